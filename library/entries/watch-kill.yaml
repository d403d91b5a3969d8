summary: Asks before processes are killed by name, which may hit the user's own.
tags: [watch, host]
cues: [pkill, killall, kill process by name]
rules:
  - id: watch-kill-ask
    mode: ask
    never:
      - {tool: [pkill, killall], with: {via: false}}
      - {tool: kill, where: {piped_from: [pgrep, pidof, ps]}}
      - {tool: kill, matches: {written: '(\$\(|`)(pgrep|pidof) '}}
    why: A name also fits processes that the agent did not start.
    fix: Kill the process that you started, by its id.
    examples:
      - ["ask: pkill -f node", "ask: killall python", "ask: pgrep node | xargs kill", "ask: kill $(pgrep node)"]
      - ["allow: kill 4321", "allow: pgrep -f node", "allow: pkill -0 node"]
