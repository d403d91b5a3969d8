summary: The project's own sources come first, and web searches are capped.
tags: [research, bundle]
include: [internal-before-web, limit-web-searches]
