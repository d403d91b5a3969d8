summary: Asks before a binary file of more than 1 MiB is committed.
tags: [git, changes]
cues: [commit large file, commit binary, commit binaries, commit build artifact]
rules:
  - id: no-committing-large-binaries
    mode: ask
    never: {tool: "@committed", with: {binary: true, large: true}}
    why: Every clone fetches it for ever, even after it is deleted.
    fix: Leave it out of the commit, and ignore it or track it with Git LFS.
    examples:
      - files: {model.bin: {bytes: 2000000}, icon.png: {bytes: 2000}}
        steps:
          - "ask: cp model.bin copy.bin && git add copy.bin && git commit -m Model"
          - "allow: cp icon.png logo.png && git add logo.png && git commit -m Logo"
