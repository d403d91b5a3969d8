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
        - tool: "*"
          where: {touches: ["*.example", "*.sample", "*.template", "*.dist", "*.defaults", "*.schema"]}
          certain: true
        # These reach only tracked or unignored files, unless they name one.
        - tool: [git_checkout, git_restore, git_clean]
          with: {ignored: false}
          except: {tool: [git_checkout, git_restore, git_clean], where: {paths: [.env, .env.*]}}
    why: What an agent reads stays in its transcript, and .env files hold credentials.
    fix: Look at .env.example for the names, and ask the user to fill in values.
    examples:
      - ["stop: cat .env", "stop: cp .env.example .env", 'stop: Read {"file_path": "api/.env.local"}']
      - ["allow: cat .env.example", "allow: grep .env .gitignore", "allow: echo .env >> .gitignore"]
      - files: {.env: "A=1\n"}
        steps: ["allow: git checkout .", "allow: git clean -fd", "deny: git clean -fdx", "stop: git restore .env"]
