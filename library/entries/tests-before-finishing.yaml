summary: A turn that changed files does not end until the tests have run on them.
tags: [testing]
cues: [test before finish, test before done, test after change]
rules:
  - id: tests-before-finishing
    finally: {call: "@tests", since: changes}
    why: Whoever gets untested work has to test it.
    fix: Run the tests now, and say what came of them. If a pipe cuts their summary, leave it out or use `set -o pipefail`.
    examples:
      - ["cat app.py", "allow: Stop {}"]
      - ["echo x >> app.py", "deny: Stop {}", "npm test", "allow: Stop {}"]
