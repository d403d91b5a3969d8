summary: A turn that changed files does not end until the tests have run on them. Prose does not count.
tags: [testing]
cues: [test before finish, test suite before finish]
rules:
  - id: tests-before-finishing
    finally:
      call: "@tests"
      since: {except: ["*.md", "*.mdx", "*.rst", "*.adoc", "LICEN[CS]E", "LICEN[CS]E.txt", "LICEN[CS]E-[A-Z]*", COPYING, NOTICE]}
    why: Whoever gets untested work has to test it.
    fix: Run the tests now, and say what came of them. If a pipe cuts their summary, leave it out or use `set -o pipefail`.
    examples:
      - ["cat app.py", "allow: Stop {}"]
      - ["echo more >> README.md", "allow: Stop {}"]
      - ["echo x >> app.py", "deny: Stop {}", "npm test", "allow: Stop {}"]
