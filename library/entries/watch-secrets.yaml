summary: Refuses to show private keys, cloud credentials and secret variables. Asks before reading .env files, dotfiles and certificates, exporting a secret or listing the environment.
tags: [watch, secrets]
cues: [read secret, read dotfile]
rules:
  - id: watch-secrets-block
    never:
      - tool: "*"
        certain: hinted
        where:
          reads: ["*/.ssh[/]", "*/.ssh/id_*", "*/.ssh/*_key", "*/.aws/credentials", "*/.aws/sso/cache/*", "*/.config/gcloud/*credentials*",
            "*/.config/gcloud/access_tokens*", "*/.azure/*[Tt]oken*"]
        except: {tool: "*", where: {reads: "*.pub"}, certain: true}
      - tool: [echo, printf, write_host, write_output]
        with: {printed: true}
        where: {variables: &names ["*TOKEN", "*SECRET*", "*PASSWORD*", "*PASSWD", "*API_KEY", "*ACCESS_KEY*", "*PRIVATE_KEY", "*CREDENTIALS"]}
        certain: true
      - {tool: printenv, with: {printed: true}, where: {names: *names}, certain: true}
    why: These credentials open other systems, and the transcript would keep them.
    fix: Let the tool that needs the credential find it by itself.
    examples:
      - ["deny: cat ~/.ssh/id_rsa", "deny: grep key ~/.aws/credentials", "deny: echo $API_TOKEN"]
      - ["allow: cat ~/.ssh/id_rsa.pub", "allow: echo 'Set API_TOKEN first'"]
  - id: watch-secrets-ask
    mode: ask
    shows_secrets: true
    never:
      - tool: Read
        certain: hinted
        where:
          file_path: [.env, .env.*, .envrc, "*.pem", "*.key", "*.crt", "*.p12", "*.pfx", ~/.bashrc, ~/.zshrc, ~/.zshenv,
            ~/.*profile, ~/.*_history, ~/.npmrc, .netrc, .pypirc, .pgpass, .git-credentials, "*/.kube/config",
            "*/.docker/config.json", secret, secrets, credentials, "secret*.json", "secret*.y*ml", secrets.toml,
            "secret*.txt", "*credentials.json", "password*.txt", token.txt, token.json]
        except: {tool: Read, where: {file_path: ["*.example", "*.sample", "*.template", "*[/]"]}, certain: true}
      - {tool: export, matches: {assignments: '^\w*(TOKEN|SECRET|PASSWORD|API_KEY|ACCESS_KEY|PRIVATE_KEY)(_[A-Z_]*)?=.'}, certain: true}
      - {tool: [env, set], with: {argv: []}}
      - {tool: printenv, with: {names: false}}
      - {tool: export, with: {assignments: false}}
    why: This may bring a credential into the transcript.
    fix: Read the example file, or ask for the one setting that you need.
    examples:
      - ["ask: cat .env", "ask: tail ~/.zshrc", "ask: export API_TOKEN=placeholder", "ask: env | sort"]
      - ["allow: cat .env.example", "allow: cat src/secrets.rs", "allow: export MAX_TOKENS=100", "allow: env CI=1 make"]
