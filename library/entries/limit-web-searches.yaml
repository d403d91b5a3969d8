summary: A session searches the web at most 10 times.
tags: [research, cost]
cues: [limit web search]
rules:
  - id: limit-web-searches
    at_most: {call: WebSearch, times: 10}
    why: More searches rarely add to what the first ten found.
    fix: Work with what you have, and say what is still open.
    examples:
      - - &once 'allow: WebSearch {"query": "retry"}'
        - *once
        - *once
        - *once
        - *once
        - *once
        - *once
        - *once
        - *once
        - *once
        - 'deny: WebSearch {"query": "retry"}'
