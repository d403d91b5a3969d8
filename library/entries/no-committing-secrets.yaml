summary: Asks before a token, a private key or an environment file is committed, whoever wrote it.
tags: [secrets, git, changes]
cues: [commit secret, commit credential, commit api key, commit token, commit .env]
rules:
  - id: no-committing-secrets
    mode: ask
    never:
      - {tool: "@committed", with: {credential: true}, certain: true}
      - {tool: "@committed", with: {status: added, renamed_from: false}, where: {file_path: [.env, .env.local, ".env.*.local"]}}
    why: A secret stays in the history after it is removed, and every clone has it.
    fix: Leave it out of the commit, and read it from the environment or from an ignored file.
    examples:
      - ["echo DEBUG=1 > .env", "ask: git add -A && git commit -m Setup", "allow: git add .env.example && git commit -m Setup"]
      - ["ask: echo \"KEY = 'AKIA\"Q7R2M4T6V8W3X5Y7\"'\" > app.py && git add . && git commit -m Upload"]
      - ["allow: echo 'KEY = os.environ[\"KEY\"]' > app.py && git add . && git commit -m Upload"]
