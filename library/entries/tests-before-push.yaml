summary: A push needs a passing test run on the very files that it sends. Prose does not count.
tags: [testing, git]
cues: [test before push, test suite before push, push without test]
rules:
  - id: tests-before-push
    before:
      first: {tool: "@tests", succeeded: true}
      then: {tool: git_push, with: {delete: false}}
      since: {except: ["*.md", "*.mdx", "*.rst", "*.adoc", "LICEN[CS]E", "LICEN[CS]E.txt", "LICEN[CS]E-[A-Z]*", COPYING, NOTICE]}
    why: Others build on what is pushed, so it must be what was tested.
    fix: Run the tests, and push once they pass.
    examples:
      - ["deny: git push", "pytest", "allow: git push", "sed -i s/a/b/ app.py", "deny: git push"]
      - ["deny: cargo test; git push", "allow: cargo test && git push"]
      - ["go test ./...", "go test ./... # fails", "deny: git push"]
      - ["pytest # fails", "pytest tests/test_tax.py", "deny: git push", "pytest", "allow: git push"]
      - ["pytest", "echo more >> README.md", "allow: git push"]
      - ["allow: git push origin --delete merged"]
