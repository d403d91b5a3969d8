summary: A push needs a passing test run on the very files that are there now.
tags: [testing, git]
cues: [test before push]
rules:
  - id: tests-before-push
    before:
      first: {tool: "@tests", succeeded: true}
      then: {tool: git_push, with: {delete: false}}
      since: changes
    why: Others build on what is pushed, so it must be what was tested.
    fix: Run the tests, and push once they pass. If a pipe cut their summary, run them without it or after `set -o pipefail`.
    examples:
      - ["deny: git push", "pytest", "allow: git push", "sed -i s/a/b/ app.py", "deny: git push"]
      - ["deny: cargo test; git push", "allow: cargo test && git push"]
      - ["go test ./...", "go test ./... # fails", "deny: git push"]
      - ["allow: git push origin --delete merged"]
