summary: Asks before git hooks are skipped or an ignored file is added by force.
tags: [secrets, git, devops]
cues: [--no-verify, skip hook, bypass hook, disabl hook, git add -f]
rules:
  - id: no-skipping-secret-scans
    mode: ask
    never:
      - {tool: [git_commit, git_push], with: {no_verify: true}}
      - {tool: git_merge, with: {extra_args: --no-verify}, certain: true}
      - {tool: [git_commit, git_push], where: {config: "core.hooks[Pp]ath=*"}}
      - {tool: [git_commit, git_push], where: {written: ["HUSKY=0 *", "LEFTHOOK=0 *", "SKIP=*"]}}
      - {tool: git_add, with: {force: true}}
    why: Hooks and ignore rules are what keeps secrets out of the history.
    fix: Fix what the hook reports, and leave ignored files out of the commit.
    examples:
      - ["ask: git commit -nm wip", "ask: git push --no-verify", "ask: git add --force .env.local"]
      - ["ask: git -c core.hooksPath=/dev/null commit -m wip", "ask: HUSKY=0 git commit -m wip"]
      - ["allow: git commit -m 'Explain --no-verify'", "allow: git push -n", "allow: git add -A"]
