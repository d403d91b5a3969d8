name: watch-code
filter: never-in-a-command
extensions: [.py]
owner: platform
rules:
  block:
    - {name: pickle, target: file-content, pattern: 'pickle\.loads\(', reason: runs its input}
  ask:
    - {name: eval, target: file-content, pattern: '(?<![.\w])eval\(', reason: runs text, except: '# reviewed'}
