summary: Refuses sudo, su and their kin on this machine.
tags: [watch, host]
cues: [sudo, run as root]
rules:
  - id: watch-su-block
    never: {tool: [sudo, sudoedit, doas, su, runuser, pkexec, run0], with: {via: false}}
    why: Root's rights reach past every other limit on the agent.
    fix: Do it without root, or give the user the command to run.
    examples:
      - ["deny: sudo make install", "deny: su - postgres", "deny: echo x | sudo tee /etc/hosts"]
      - ["allow: grep sudo README.md", "allow: docker exec db su postgres -c psql"]
