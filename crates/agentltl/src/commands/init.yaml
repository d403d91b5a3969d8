# Rules for coding agents. AgentLTL checks every tool call against them.
#   agentltl library              lists the packaged rules
#   agentltl check "git push -f"  tries a command without running it
use:
  - recommended # what destroys work, leaks secrets or cannot be undone
  - TESTS

# Your own rules look like this:
# rules:
#   - {id: releases-by-hand, never: cargo publish}
#   - id: generated-code-is-generated
#     never: {tool: [Edit, Write], where: {file_path: gen/}}
#     why: These files are overwritten by the next build.
#     fix: Change the schema and run the generator.
