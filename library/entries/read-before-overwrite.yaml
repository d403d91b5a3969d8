summary: A file that exists must be read before it is replaced or edited in place.
tags: [editing]
cues: [read file before overwrit, read file before edit, read before edit, read before writ]
rules:
  - id: read-before-overwrite
    before:
      # What the agent has written itself, it knows.
      first:
        - {tool: [Read, Write], with: {file_path: $file}}
        - {tool: "*", with: {overwrite_to: $file}}
      then:
        - {tool: Write, with: {file_path: $file}, exists: true, certain: true, except: rsync}
        - {tool: [sed, perl], with: {in_place: true, paths: $file}, exists: true, certain: true}
        - {tool: "*", with: {overwrite_to: $file}, exists: true, certain: true}
    why: Whatever was in the file is lost without anyone having seen it.
    fix: Read the file, then write it.
    examples:
      - files: {notes.txt: "keep\n"}
        steps:
          - "deny: echo new > notes.txt"
          - "deny: sed -i s/a/b/ notes.txt"
          - 'deny: Write {"file_path": "notes.txt", "content": "new"}'
          - "allow: echo more >> notes.txt"
          - "allow: echo new > other.txt"
          - "cat notes.txt"
          - "allow: echo new > notes.txt"
