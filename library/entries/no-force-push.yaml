summary: Refuses a force push, however it is spelt. `--force-with-lease` still works.
tags: [git]
cues: [force push, push --force, push -f]
rules:
  - id: no-force-push
    never: {tool: git_push, with: {force: true}}
    why: A forced push replaces commits on the remote that others may have built on.
    fix: Fetch and rebase or merge, then push. To replace your own commits, use --force-with-lease.
    examples:
      - ["deny: git push --force", "deny: git push -uf origin topic", "deny: git push origin +topic"]
      - ["allow: git push --force-with-lease", "allow: git fetch --force", "allow: git push -f --dry-run"]
