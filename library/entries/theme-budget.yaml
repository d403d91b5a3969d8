summary: Caps a session's subagents, web searches and tool calls.
tags: [cost, bundle]
include: [limit-subagents, limit-web-searches, tool-call-budget]
