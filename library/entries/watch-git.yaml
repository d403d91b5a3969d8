summary: Refuses git commands that destroy work or history, and asks before each commit, push, stash and reset.
tags: [watch, git]
cues: [git command that chang, git write operation]
rules:
  - id: watch-git-block
    never:
      - {tool: git_push, with: {force: true}}
      - {tool: git_checkout, with: {paths: .}, certain: true}
      - {tool: git_restore, with: {paths: ., worktree: true}, certain: true}
      - {tool: [git_checkout, git_restore], matches: {written: '\s(\.|:/)\s*$'}, except: {tool: git_restore, with: {worktree: false}}}
      - [git_clean, git_stash_drop, git_stash_clear, git_prune, git_filter_branch, git_filter_repo]
      - {tool: git_reflog, where: {argv: [expire, delete, drop]}, certain: true}
      - {tool: git_gc, where: {argv: [--prune=now, --prune=all]}, certain: true}
    why: This removes changes or commits that git cannot bring back.
    fix: Restore single files by name, keep the stash, and push with --force-with-lease.
    examples:
      - ["deny: git -C api push -f", "deny: git checkout -- .", "deny: cd api && git restore .", "deny: git clean -fd"]
      - ["deny: git stash clear", "deny: git reflog expire --all", "deny: git gc --prune=now"]
      - ["allow: git restore --staged .", "allow: git clean -n", "allow: git checkout -- app.py", "allow: git gc"]
  - id: watch-git-ask
    mode: ask
    never:
      - [git_commit, git_push, git_stash, git_stash_push, git_stash_save]
      - {tool: git_reset, with: {hard: true}}
      - {tool: git_checkout, with: {paths: true}}
      - {tool: git_restore, with: {worktree: true}}
      - {tool: [git_checkout, git_switch], with: {force: true}}
      - {tool: git_branch, with: {force_delete: true}}
    why: The user wants to see each change to the history, the remote and uncommitted work.
    fix: Say what the command will record or discard.
    examples:
      - ["ask: git commit -m Fix", "ask: git push --force-with-lease", "ask: git stash", "ask: git branch -D spike"]
      - ["allow: git add -A", "allow: git stash list", "allow: git switch main", "allow: git push --dry-run"]
