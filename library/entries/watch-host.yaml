summary: Refuses to shut down or restart the machine, to erase the crontab, and fork bombs.
tags: [watch, host]
cues: [reboot, reboot machine, shut down machine, crontab -r]
rules:
  - id: watch-host-block
    never:
      - [reboot, halt, poweroff, restart_computer, stop_computer]
      - {tool: shutdown, except: {tool: shutdown, with: {argv: -c}}}
      - {tool: [systemctl, launchctl], where: {subcommand: [reboot, poweroff, halt, suspend, hibernate, kexec]}, certain: true}
      - {tool: [init, telinit], where: {argv: ["0", "6"]}, certain: true}
      - {tool: crontab, with: {remove: true}}
      - {tool: Bash, where: {command: "*()*{*|*&*}*"}, matches: {command: '(?m)^\s*([\w:]+)\s*\(\)\s*\{\s*\1\s*\|\s*\1\s*&'}}
    why: This stops everything else that runs on the machine, or is scheduled to.
    fix: Restart the one service, or tell the user that a restart is due.
    examples:
      - ["deny: sudo reboot", "deny: shutdown -h now", "deny: systemctl poweroff", "deny: crontab -r"]
      - ["allow: crontab -l", "allow: systemctl restart nginx", "allow: last reboot", "allow: redis-cli shutdown"]
