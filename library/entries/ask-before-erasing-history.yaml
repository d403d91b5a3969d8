summary: Asks before git rewrites a whole history, or drops the records by which lost commits are found.
tags: [git]
cues: [filter-branch, filter-repo, reflog expire]
rules:
  - id: ask-before-erasing-history
    mode: ask
    never:
      - [git_filter_branch, git_filter_repo, git_prune]
      - {tool: git_reflog, where: {argv: [expire, delete, drop]}, certain: true}
      - {tool: git_gc, where: {argv: [--prune=now, --prune=all]}, certain: true}
      - tool: [rm, unlink, rimraf, find, shred]
        where: {deletes: ["*/.git/{packed-refs,HEAD,index,config}", "*/.git/{objects,refs,logs,modules}", "*/.git/{objects,refs,logs}/*"]}
        # A folder that holds a whole repository is a matter of lost files.
        matches: {deletes: '/\.git/'}
        certain: true
        except:
          - {tool: "*", where: {deletes: ["*.lock", "*/tmp_*", "*/refs/remotes/*", "*/refs/original*"]}}
      - {tool: Write, where: {file_path: "*/.git/{packed-refs,objects/*}"}, certain: true}
      - {command: git update-ref -d refs/stash}
    why: After this, git can no longer bring back the commits as they were.
    fix: Work on a fresh clone, or leave the clean-up to git's own schedule.
    examples:
      - ["ask: git reflog expire --expire=now --all", "ask: git gc --prune=now", "ask: git filter-repo --path a"]
      - ["allow: git reflog -5", "allow: git gc", "allow: git fetch --prune", "allow: git worktree prune"]
      - ["ask: rm -f .git/packed-refs", "ask: rm -rf .git/objects", "ask: rm .git/refs/heads/main"]
      - ["allow: rm -f .git/index.lock .git/refs/heads/main.lock", "allow: rm -rf .git/rebase-merge", "allow: rm .git/hooks/pre-commit"]
