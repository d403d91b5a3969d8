summary: Every `watch-` entry. Strict, and meant for those who come from a pattern guard such as ClaudeWatch.
tags: [watch, bundle]
include: [watch-git, watch-files, watch-secrets, watch-installs, watch-aws, watch-gcloud, watch-az, watch-databases,
  watch-containers, watch-dotnet, watch-exec, watch-host, watch-su, watch-kill, watch-publish, watch-remote, watch-bash,
  watch-python, watch-node, watch-ruby, watch-pwsh]
