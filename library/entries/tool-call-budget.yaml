summary: A session makes at most 300 tool calls. Each command of a shell line counts as one.
tags: [cost]
cues: [tool call budget, limit tool call]
rules:
  - id: tool-call-budget
    at_most: {call: "*", times: 300}
    why: A session this long is often going round in circles.
    fix: Stop, and tell the user what is done and what is left.
    examples:
      - - &hundred 'allow: for n in {1..100}; do ls; done'
        - *hundred
        - *hundred
        - 'deny: ls'
