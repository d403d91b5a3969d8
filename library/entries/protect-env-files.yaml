summary: Stops the agent when it reads, writes, copies or deletes a .env file. `.env.example` is fine.
tags: [secrets]
cues: [.env]
rules:
  - id: protect-env-files
    mode: stop
    never:
      tool: "*"
      where: {touches: [.env, .env.*]}
      certain: hinted
      except:
        tool: "*"
        where: {touches: ["*.example", "*.sample", "*.template", "*.dist", "*.defaults", "*.schema"]}
        certain: true
    why: What an agent reads stays in its transcript, and .env files hold credentials.
    fix: Look at .env.example for the names, and ask the user to fill in values.
    examples:
      - ["stop: cat .env", "stop: cp .env.example .env", 'stop: Read {"file_path": "api/.env.local"}']
      - ["allow: cat .env.example", "allow: grep .env .gitignore", "allow: echo .env >> .gitignore"]
