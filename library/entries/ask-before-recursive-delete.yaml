summary: Asks before every recursive delete, whatever the folder.
tags: [files]
cues: [rm -r, recursive delet, delet recursively]
rules:
  - id: ask-before-recursive-delete
    mode: ask
    never:
      - {tool: [rm, remove_item], with: {recursive: true}}
      - {tool: find, with: {delete: true}}
      - [rimraf, del_cli]
    why: A whole folder goes at once, and there is no way to bring it back.
    fix: Name the files that should go, or list the folder first so that the user can see what is lost.
    examples:
      - ["ask: rm -rf build", "ask: sudo rm -fR /srv/data", "ask: ls | xargs rm -r", "ask: npx rimraf dist"]
      - ["ask: find . -name '*.log' -delete", "ask: docker exec db rm -rf /var/lib/data"]
      - ["allow: rm -f a.txt", "allow: rmdir empty", "allow: git rm -r --cached .idea", "allow: echo rm -rf x"]
