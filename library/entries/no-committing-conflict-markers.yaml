summary: Refuses a commit that holds the markers of an unresolved conflict.
tags: [git, changes]
cues: [conflict marker, unresolved conflict]
rules:
  - id: no-committing-conflict-markers
    never:
      tool: "@committed"
      matches: {gained: '^(<{7}|>{7}) \S'}
      except: {tool: "@committed", where: {file_path: ["*.snap", "*.patch", "*.diff", "*.golden"]}}
    why: A file with conflict markers is broken for everyone who checks it out.
    fix: Resolve the conflict, stage the file again, and then commit.
    examples:
      - - printf '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n' > app.py
        - "deny: git add -A && git commit -m Merge"
        - "allow: echo a > app.py && git add -A && git commit -m Merge"
      - ["allow: printf 'Title\\n=======\\n' > a.rst && git add a.rst && git commit -m Docs"]
