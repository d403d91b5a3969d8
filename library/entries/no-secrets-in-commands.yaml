summary: Refuses a literal password or token in a flag, a header or a URL. A variable such as `$TOKEN` is fine.
tags: [secrets, devops]
cues: [password command line, secret command line, token command line]
rules:
  - id: no-secrets-in-commands
    never:
      - tool: [curl, wget]
        where: {header: ["*: [!$`]*", "*:[!$` ]*"]}
        matches:
          header: '(?i)^[a-z-]*(authorization: *(bearer|basic|token) +|-token: *|(api|(?<!idempotency)(?<!websocket)(?<!cache)-)key: *)[a-z0-9]'
      - {tool: curl, where: {user: "*:[!$`]*"}, except: {tool: curl, where: {user: ["*:x-oauth-basic", "*${*:[-?]*"]}}}
      - {tool: [mysql, mysqldump, mysqladmin], where: {password_suffix: &literal "[!$`]*"}}
      - tool: [redis_cli, docker_login, podman_login, az_login, az_acr_login, kubectl_config_set_credentials, sshpass,
          mongosh, mongodump, mongorestore, wget, twine, sqlcmd, htpasswd, aws_iam_create_login_profile]
        where: {password: *literal}
      - {tool: [helm_registry, helm_repo], matches: {written: ' --password[ =]["'']?\w'}}
      - {tool: vault_login, matches: {data: '^(\w[\w.-]*$|(password|token)=\w)'}}
      - {tool: kubectl_config_set_credentials, where: {token: *literal}}
      - {tool: kubectl_create, with: {resource: secret}, where: {from_literal: "*=[!$`]*"}}
      - {tool: kubectl_create, where: {docker_password: *literal}}
      - tool: [aws_secretsmanager_create_secret, aws_secretsmanager_put_secret_value]
        where: {secret_string: *literal}
        except: {tool: "aws_*", where: {secret_string: "file://*"}}
      - tool: aws_ssm_put_parameter
        with: {type: SecureString}
        where: {value: *literal}
        except: {tool: aws_ssm_put_parameter, where: {value: "file://*"}}
      - {tool: az_keyvault_secret_set, where: {value: *literal}}
      - {tool: gh_secret_set, where: {body: *literal}}
      - {tool: [psql, pg_dump, pg_restore], when: {env: {PGPASSWORD: *literal}}, where: {written: "*PGPASSWORD=*"}, certain: true}
      - tool: "*"
        where: {written: "*://*:[!$`/]*@*"}
        matches: {written: '://[\w.%+-]*:[\w%+!~.=-][\w%+!~.=*^&#$-]*@'}
        except: [grep, rg, git_grep, git_log, git_commit, gh_pr_create, gh_issue_create]
    why: A command line is kept in the transcript, and other processes can see it while it runs.
    fix: Refer to a variable that is already set, or pass the value by file or standard input.
    examples:
      - ["deny: mysql -u app -pswordfish", "deny: curl -u ci:swordfish https://example.com"]
      - ["deny: curl -H 'X-Api-Key: swordfish' https://example.com", "deny: PGPASSWORD=swordfish psql shop"]
      - ["deny: git clone https://ci:swordfish@example.com/a.git", "deny: gh secret set KEY -b swordfish"]
      - ['allow: curl -H "Authorization: Bearer $TOKEN" https://example.com', "allow: mysql -u app -p shop"]
      - ['allow: git clone "https://ci:$TOKEN@example.com/a.git"', "allow: curl http://localhost:3000/@vite/client"]
      - ["deny: vault login swordfish", "allow: curl -H 'Idempotency-Key: order-1' https://example.com"]
      - ["allow: kubectl create configmap web --from-literal=port=80", 'allow: redis-cli -a "$PASS" ping']
      - ["deny: sqlcmd -U sa -P swordfish", "deny: htpasswd -b users ci swordfish", "allow: htpasswd users ci"]
