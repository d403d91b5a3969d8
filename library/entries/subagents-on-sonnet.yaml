summary: A subagent must be started on Sonnet or Haiku.
tags: [agents, cost]
harnesses: [claude-code]
cues: [opus for subagent]
rules:
  - id: subagents-on-sonnet
    require: {tool: Agent, where: {model: ["*sonnet*", "*haiku*"]}}
    why: Delegated work rarely needs the largest model, and costs less on a smaller one.
    fix: Start the subagent again with `model` set to sonnet or haiku.
    examples:
      - ['deny: Agent {"prompt": "Look"}', 'deny: Agent {"model": "opus"}', 'allow: Agent {"model": "haiku"}']
  - id: subagents-on-sonnet-no-fork
    never: {tool: Agent, with: {subagent_type: fork}}
    why: A fork ignores `model` and inherits the session's own.
    fix: Choose another subagent type, and put what it needs to know in its prompt.
    examples:
      - ['deny: Agent {"subagent_type": "fork"}', 'allow: Agent {"subagent_type": "Explore"}']
