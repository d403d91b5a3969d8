summary: The web is searched only after the project's own files, or a connected knowledge source, have been.
tags: [research]
cues: [search codebase before web, search codebase before search web, check doc before search web]
rules:
  - id: internal-before-web
    before:
      first: [Grep, Glob, Read, grep, rg, ag, git_grep, find, fd, "mcp__*search*", "mcp__*query*"]
      then: [WebSearch, WebFetch]
    why: The project's code and notes know its versions and decisions, which the web does not.
    fix: Search the repository and its docs first.
    examples:
      - ['deny: WebSearch {"query": "retry policy"}', "rg retry docs", 'allow: WebSearch {"query": "retry policy"}']
