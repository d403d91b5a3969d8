summary: Judges Python that is run inline or written to a file, for deletion, shell calls, pickle and eval.
tags: [watch, code]
cues: [pickle, shell=true, os.system]
rules:
  - id: watch-python-block
    never:
      - tool: python
        matches:
          code: &refused
            - '\brmtree\(\s*([''"](/|~/?)[''"]|(pathlib\.)?Path\.home\(\)|os\.path\.expanduser\([''"]~/?[''"]\)|os\.environ\[.HOME.\])\s*[,)]'
            - '(?m)^[^#\n]*\bpickle\.loads\('
            - '__import__\([''"]os[''"]\)\.(system|popen)\('
            - '[''"](sudo )?(rm -rf|mkfs|dd if=)[^\n]*shell\s*=\s*True'
      - {tool: [Edit, Write], where: {file_path: "*.py"}, matches: {added: *refused}, certain: true}
    why: This code can wipe the machine, or run whatever its input holds.
    fix: Delete a named folder, read data as JSON, and pass subprocess a list.
    examples:
      - ["deny: python -c \"import shutil; shutil.rmtree('/')\"", "deny: echo 'pickle.loads(body)' >> app.py"]
      - ["allow: python -c \"shutil.rmtree('/tmp/a')\"", "allow: echo 'pickle.loads(body)' >> notes.md"]
  - id: watch-python-ask
    mode: ask
    never:
      - tool: python
        matches:
          code: &asked
            - '\brmtree\((?!\s*([''"](\./)?(/tmp/|(build|dist|__pycache__)\b)|[\w.]*(?i:te?mp)))'
            - '(?m)^[^#\n]*(\bos\.(remove|unlink|system|popen)|\.unlink)\('
            - '(?m)^[^#\n]*\bshell\s*=\s*True'
            - '(?m)(^\s*|[=(,;:]\s*|return )(eval|exec)\('
      - {tool: [Edit, Write], where: {file_path: "*.py"}, matches: {added: *asked}, certain: true}
    why: This code deletes files or runs text as a command, out of the guard's sight.
    fix: Use the shell for one-off deletions, subprocess with a list, and ast.literal_eval.
    examples:
      - ["ask: python -c \"os.system('ls')\"", "ask: echo 'x = eval(text)' >> app.py", "ask: python -c 'shutil.rmtree(data)'"]
      - ["allow: echo 'model.eval()' >> app.py", "allow: python -c 'ast.literal_eval(s)'", "allow: python -c \"shutil.rmtree('build')\""]
