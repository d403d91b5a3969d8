summary: Asks before git hooks are skipped or an ignored file is added by force.
tags: [secrets, git, devops]
cues: [--no-verify, skip hook, bypass hook, disabl hook, git add -f]
rules:
  - id: no-skipping-secret-scans
    mode: ask
    never:
      - {tool: [git_commit, git_push], with: {no_verify: true}}
      - {tool: git_merge, with: {extra_args: --no-verify}, certain: true}
      - {tool: &hooked [git_commit, git_push, git_merge], matches: {config: '(?i)^core\.hookspath='}, certain: true}
      - tool: *hooked
        matches: {written: '^(export |env )?(\w+=\S* +)*((HUSKY|LEFTHOOK)=["'']?(0|false)\b|(SKIP|LEFTHOOK_EXCLUDE|HUSKY_SKIP_HOOKS)=|GIT_CONFIG_KEY_\d=(?i:core\.hookspath))'}
      # The user's own environment does not count, so the line must have set the variable too.
      - {tool: *hooked, when: {env: {HUSKY: "0"}}, matches: {earlier: '\bHUSKY='}}
      - {tool: *hooked, when: {env: {LEFTHOOK: ["0", "false"]}}, matches: {earlier: '\bLEFTHOOK='}}
      - {tool: *hooked, when: {env: {SKIP: "?*"}}, matches: {earlier: '\bSKIP='}}
      # By itself it is meant for later lines.
      - {tool: Bash, where: {command: ["export HUSKY=0", "export LEFTHOOK=0"]}}
      - tool: git_config
        with: {value: true}
        matches: {key: &path '(?i)^core\.hookspath$'}
        certain: true
        except: {tool: git_config, where: {value: [".githooks*", "./.githooks*", ".husky*", ".git/hooks", "githooks*", ".hooks*"]}}
      - {tool: git_config, with: {unset: true}, matches: {key: *path}, certain: true}
      - {tool: git_add, with: {force: true}}
    why: Hooks and ignore rules are what keeps secrets out of the history.
    fix: Fix what the hook reports, and leave ignored files out of the commit.
    examples:
      - ["ask: git commit -nm wip", "ask: git push --no-verify", "ask: git add --force .env.local"]
      - ["ask: git -c core.hooksPath=/dev/null commit -m wip", "ask: HUSKY=0 git commit -m wip"]
      - ["ask: export HUSKY=0 && git commit -m wip", "ask: export HUSKY=0", "ask: CI=1 env HUSKY=0 git push", "ask: SKIP=gitleaks git commit"]
      - ["ask: git config core.hooksPath /dev/null", "ask: git config --unset core.hookspath"]
      - ["allow: git config core.hooksPath .githooks", "allow: git config core.hooksPath", "allow: export HUSKY=0 && npm ci"]
      - ["allow: HUSKY=0 npm ci && git commit -m Update", "allow: git commit -m 'Explain HUSKY=0'"]
      - ["allow: git commit -m 'Explain --no-verify'", "allow: git push -n", "allow: git add -A"]
