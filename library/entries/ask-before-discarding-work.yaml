summary: Asks before a git command that throws away uncommitted changes, a stash or an unmerged branch.
tags: [git]
cues: [reset --hard, hard reset, git clean, git clean -fd, discard chang, discard uncommitted, stash drop, destructive git command, destructive git operation]
rules:
  - id: ask-before-discarding-work
    mode: ask
    never:
      - {tool: git_reset, with: {hard: true}}
      - {tool: [git_checkout, git_switch, git_submodule_deinit], with: {force: true}}
      - {tool: git_worktree, with: {argv: remove, force: true}, certain: true, except: {tool: git_worktree, matches: {written: '\s/(private/)?tmp/'}}}
      - {tool: git_checkout, with: {paths: true, ours: false, theirs: false}}
      - {tool: git_restore, with: {worktree: true}}
      - {tool: git_branch, with: {force_delete: true}}
      - [git_clean, git_stash_drop, git_stash_clear]
    why: Git keeps no copy of what these commands remove, and it may be the user's work.
    fix: Set the changes aside with git stash, or undo your own edits one by one.
    examples:
      - ["ask: git reset --hard HEAD~1", "ask: git checkout .", "ask: git checkout main -- app.py"]
      - ["ask: git restore app.py", "ask: git switch -f main", "ask: git clean -fd", "ask: git stash clear"]
      - ["ask: git branch --delete --force spike", "ask: git worktree remove --force ../spike"]
      - ["allow: git restore --staged .", "allow: git checkout -b topic", "allow: git clean -nd"]
      - ["allow: git reset HEAD~1", "allow: git stash pop", "allow: git checkout --theirs Cargo.lock", "allow: git branch -d merged"]
      - ['allow: git checkout "$BRANCH"', "allow: git worktree remove ../spike"]
