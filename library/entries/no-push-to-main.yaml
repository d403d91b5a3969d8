summary: Refuses a push that lands on main or master, a bare `git push` too.
tags: [git]
cues: [push main, push master, direct push main]
rules:
  - id: no-push-to-main
    never: {tool: git_push, where: {branches: [main, master]}, certain: true}
    why: Work reaches the main branch through review.
    fix: Push a branch of your own and open a pull request.
    examples:
      - ["deny: git push origin main", "deny: git push origin HEAD:refs/heads/master"]
      - ["allow: git push origin fix/domain", "allow: git push origin main:backup"]
      - files: {.git/HEAD: "ref: refs/heads/main\n"}
        steps: ["deny: git push", "allow: git switch -c topic && git push -u origin HEAD"]
