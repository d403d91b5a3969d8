summary: Refuses shredding, world-writable modes and wiping the machine. Asks before chmod, chown, moving system folders and deleting what cannot be restored.
tags: [watch, files]
cues: [chmod 777, shred]
include: [no-wiping-the-machine, ask-before-losing-files]
rules:
  - id: watch-files-block
    never:
      - shred
      - {tool: chmod, where: {mode: ["777", "?777", a+rwx, a=rwx, ugo+rwx, ugo=rwx]}, certain: true}
      - {tool: mv, with: {destination: /dev/null}, certain: true}
    why: This destroys a file beyond recovery, or lets every user of the machine change it.
    fix: Delete with rm, and give only the permission that is needed, such as u+x.
    examples:
      - ["deny: chmod -R 777 uploads", "deny: shred -u notes.txt", "deny: mv notes.txt /dev/null"]
      - ["allow: chmod 755 run.sh", "allow: mv a b 2>/dev/null"]
  - id: watch-files-ask
    mode: ask
    never:
      - [chmod, chown, chgrp]
      - {tool: mv, matches: {sources: '^/([^/]+|(etc|usr|bin|sbin|lib|boot|opt|System|Library)/.*)$'}, certain: true, except: {tool: mv, where: {sources: ./*}}}
    why: Permissions, owners and system folders decide what else on the machine can run.
    fix: Say which files change and why. A script also runs as `sh script.sh`.
    examples:
      - ["ask: chmod +x run.sh", "ask: chown -R app data", "ask: mv /etc /etc.old"]
      - ["allow: mv src/a.py src/b.py", "allow: ls -l run.sh"]
