summary: Stops the agent when it reads, writes, copies or deletes a .env file. `.env.example` is fine.
tags: [secrets]
cues: [read .env, touch .env, access .env, open .env]
rules:
  - id: protect-env-files
    mode: stop
    shows_secrets: true
    never:
      - tool: "*"
        where: {touches: &files [.env, .env.*]}
        certain: hinted
        except:
          - tool: "*"
            where: {touches: &public "@public-files"}
            certain: true
          # These reach only tracked or unignored files, unless they name one.
          - tool: [git_checkout, git_restore, git_clean]
            with: {ignored: false}
            except: {tool: [git_checkout, git_restore, git_clean], where: {paths: *files}}
      - {tool: git_add, where: {paths: *files}, certain: true, except: {tool: git_add, where: {paths: *public}}}
      # Files in a container or on another host are no effects.
      - tool: &readers [cat, head, tail, less, grep, sed, awk, base64, strings]
        with: {via: true}
        where: {paths: *files}
        certain: true
        except: {tool: *readers, where: {paths: *public}}
    why: What an agent reads stays in its transcript, and .env files hold credentials.
    fix: Look at .env.example for the names, and ask the user to fill in values.
    examples:
      - ["stop: cat .env", "stop: cp .env.example .env", 'stop: Read {"file_path": "api/.env.local"}']
      - ["allow: cat .env.example", "allow: grep .env .gitignore", "allow: echo .env >> .gitignore"]
      - files: {.env: "A=1\n"}
        steps: ["allow: git checkout .", "allow: git clean -fd", "deny: git clean -fdx", "stop: git restore .env"]
      - ["stop: git add .env", "stop: ssh web cat /srv/.env", "allow: docker exec web cat .env.example"]
      - files: {.env: "A=1\n"}
        steps: ["deny: mytool .env", "deny: python dump.py --file=.env", "allow: uvicorn app:app --env-file .env"]
      - files: {.env: "A=1\n", .env.example: "A=\n"}
        steps: ["allow: mytool .env.example", "allow: flask -e .env run"]
