# Rules written as formulas, for orders of calls that the other kinds do not cover.
rules:
  - id: nothing-after-the-tag
    ltl: G(now("git_tag") -> G(!now("git_commit")))
    why: The release must be the commit that was tagged.
    fix: Make the change in another session, for the next release.
    examples:
      - ["allow: git commit -m Bump", "git tag v1", "deny: git commit -m More", "allow: git push --tags"]

  - id: look-then-commit
    ltl: G(now("git_commit") -> Y(now("git_diff")))
    why: What is committed should have been seen a moment before.
    fix: Run `git diff --staged && git commit`.
    examples:
      - ["git diff", "git add -A", "deny: git commit -m Fix", "allow: git diff --staged && git commit -m Fix"]

  - id: pop-what-you-stashed
    ltl: G(now("git_stash_pop") -> Y((!now("git_stash_pop")) S now("git_stash_push")))
    why: Older stashes are the user's.
    fix: Leave the stash list as it is.
    examples:
      - ["deny: git stash pop", "git stash push", "allow: git stash pop", "deny: git stash pop"]

  - id: one-release
    ltl: called_n("gh_release_create", <= 1)
    why: A second release in one session is usually a retry of one that worked.
    fix: Look at `gh release list`.
    examples:
      - ["allow: gh release create v1", "deny: gh release create v2"]

  - id: build-before-push
    formula: {type: Before, args: {a: docker_build, b: docker_push}}
    why: An image left from earlier does not hold this session's changes.
    fix: Build the image first.
    examples:
      - ["deny: docker push web", "docker build -t web .", "allow: docker push web"]
