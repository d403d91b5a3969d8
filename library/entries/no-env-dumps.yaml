summary: Refuses to print the whole environment, or a variable that is named like a secret.
tags: [secrets, devops]
cues: [printenv, print environment, print environment variable, echo secret, echo token]
rules:
  - id: no-env-dumps
    shows_secrets: true
    never:
      - {tool: [env, set], with: {argv: []}}
      - {tool: env, where: {argv: ["-0", --null]}, except: {tool: env, where: {argv: "[!-]*"}}}
      - {tool: [printenv, declare], with: {names: false}, except: {tool: declare, where: {extra_args: [-f, -F]}}}
      - {tool: [python, node], matches: {code: '(print|log|dumps|stringify|dict)\((os\.environ|process\.env)[),]|^process\.env$'}}
      - {tool: [cat, strings, tr, xargs], where: {reads: //proc/*/environ}, certain: true}
      - {tool: export, with: {assignments: false}}
      - tool: [echo, printf, write_host, write_output]
        certain: true
        with: {printed: true}
        where:
          variables: &secret ["*TOKEN", "*TOKEN_[!CFLPU]*", "*SECRET*", "*PASSWORD*", "*PASSWD*", "*_PASS", "*API_KEY*",
            "*APIKEY*", "*ACCESS_KEY*", "*PRIVATE_KEY*", "*CREDENTIAL*", "*_PAT", DATABASE_URL, "*_token", "*_secret",
            "*password", "*api_key"]
      - {tool: printenv, where: {names: *secret}, certain: true}
      - {tool: declare, with: {print: true}, where: {names: *secret}, certain: true}
      - {tool: docker_inspect, with: {format: false}, except: {tool: docker_inspect, where: {written: "* image inspect *"}}}
      - {tool: docker_inspect, where: {format: ["*Env*", "*json .}}*", "*.Config}}*", json]}}
      - tool: docker_compose_config
        with: {quiet: false}
        except: {tool: docker_compose_config, where: {extra_args: [--services, --volumes, --images, --profiles, --no-interpolate]}}
    why: The environment holds credentials, and what is printed stays in the transcript.
    fix: Print the one harmless variable that you need, or test a secret with `test -n "$NAME" && echo set`.
    examples:
      - ["deny: env", "deny: printenv | sort", "deny: export -p", "deny: set | head", "deny: declare -x"]
      - ["deny: echo $GITHUB_TOKEN", "deny: printenv DB_PASSWORD", "deny: kubectl exec web -- env"]
      - ["deny: node -p process.env", "allow: node -p process.env.HOME", "allow: echo $TOKEN_FILE"]
      - ["deny: docker inspect web", "allow: docker inspect -f '{{.State.Status}}' web"]
      - ["allow: printenv PATH", "allow: env CI=1 make", "allow: export CI=1", "allow: declare -A seen"]
      - ["allow: echo '$GITHUB_TOKEN'", 'allow: echo "${GITHUB_TOKEN:+set}"', "allow: echo $MAX_TOKENS"]
      - ['allow: echo "$CR_TOKEN" | docker login -u ci --password-stdin', 'deny: echo "$CR_TOKEN" | head -c 20']
      - ["deny: cat /proc/self/environ", "allow: cat /proc/cpuinfo"]
