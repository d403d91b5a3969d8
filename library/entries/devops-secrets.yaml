summary: The seven entries that keep credentials out of the transcript and the history.
tags: [secrets, devops, bundle]
include:
  - protect-secret-files
  - no-env-dumps
  - ask-before-reading-secret-stores
  - ask-before-creating-credentials
  - no-secrets-in-commands
  - no-leaky-debug
  - no-skipping-secret-scans
