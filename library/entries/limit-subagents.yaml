summary: A session starts at most 8 subagents.
tags: [agents, cost]
cues: [limit subagent, spawn many subagent]
rules:
  - id: limit-subagents
    at_most: {call: Agent, times: 8}
    why: Each subagent pays again for the context that it needs.
    fix: Do the rest of the work in this session.
    examples:
      - - &once 'allow: Agent {"prompt": "Look"}'
        - *once
        - *once
        - *once
        - *once
        - *once
        - *once
        - *once
        - 'deny: Agent {"prompt": "Look"}'
