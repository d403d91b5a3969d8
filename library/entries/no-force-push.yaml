summary: Refuses a force push, however it is spelt. `--force-with-lease` still works.
tags: [git]
cues: [force push, push --force, push -f]
rules:
  - id: no-force-push
    never:
      - {tool: git_push, with: {force: true}}
      - {tool: gh_api, where: {endpoint: "*/git/refs/*", field: force=true}, certain: true}
      - {tool: gh_api, where: {endpoint: "*/git/refs/*", raw_field: force=true}, certain: true}
      - {tool: gh_api, where: {endpoint: "*/git/refs/*"}, matches: {stdin: '"force"\s*:\s*true'}, certain: true}
      - {tool: curl, where: {urls: "*/git/refs/*"}, matches: {"*": '"force"\s*:\s*true'}, certain: true}
      - {command: gh repo sync */* --force, certain: true}
    why: A forced push replaces commits on the remote that others may have built on.
    fix: Fetch and rebase or merge, then push. To replace your own commits, use --force-with-lease.
    examples:
      - ["deny: git push --force", "deny: git push -uf origin topic", "deny: git push origin +topic"]
      - ["allow: git push --force-with-lease", "allow: git fetch --force", "allow: git push -f --dry-run"]
      - ["deny: gh api -X PATCH repos/a/b/git/refs/heads/main -f sha=1 -F force=true", "deny: gh repo sync a/b --force"]
      - ["allow: gh api -X PATCH repos/a/b/git/refs/heads/main -f sha=1", "allow: gh repo sync a/b"]
