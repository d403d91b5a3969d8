summary: Steps in only for what destroys work, leaks a secret or cannot be undone.
tags: [bundle]
include:
  - no-force-push
  - ask-before-discarding-work
  - ask-before-erasing-history
  - ask-before-losing-files
  - no-wiping-the-machine
  - ask-before-exposing-secrets
  - ask-before-deleting-remote-data
  - ask-before-destroying-databases
  - ask-before-deleting-volumes
  - ask-before-publishing
