summary: Steps in only for what destroys work, leaks a secret or cannot be undone.
tags: [bundle]
include:
  - no-force-push
  # On its own, this entry asks whatever the repository holds.
  - ask-before-discarding-work: {except: {tool: "git_*", loses: false}}
  - ask-before-erasing-history
  - ask-before-losing-files
  - no-wiping-the-machine
  - ask-before-exposing-secrets
  - ask-before-deleting-remote-data
  - ask-before-destroying-databases
  - ask-before-deleting-volumes
  # A release on GitHub can be edited or deleted, which a package's version cannot.
  - ask-before-publishing: {except: gh_release_create}
