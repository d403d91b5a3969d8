summary: Steps in only for what destroys work, leaks a secret or cannot be undone.
tags: [bundle]
include:
  - no-force-push
  - ask-before-discarding-work
