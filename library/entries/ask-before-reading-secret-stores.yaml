summary: Asks before a command prints values from a vault, a cloud secret manager, a keychain or an encrypted file.
tags: [secrets, devops]
cues: [read vault, read secret manager, read keychain, read password manager]
rules:
  - id: ask-before-reading-secret-stores
    mode: ask
    shows_secrets: true
    never:
      - tool: kubectl_get
        where: {resource: [secret, secrets, "secret[/,.]*", "secrets[/,.]*", "*,secret", "*,secrets", "*,secret*,*"]}
        with: {output: true}
        certain: true
        except: {tool: kubectl_get, where: {output: [name, wide]}, certain: true}
      - {tool: kubectl_config_view, with: {raw: true}}
      - {tool: kubectl_config_view, with: {flatten: true}}
      - [helm_get_values, helm_get_all, terraform_output, terraform_show, terraform_state_pull, terraform_console,
        tofu_output, tofu_show, tofu_state_pull, tofu_console]
      - {tool: pulumi, with: {argv: --show-secrets}}
      - [aws_secretsmanager_get_secret_value, aws_secretsmanager_batch_get_secret_value, aws_kms_decrypt,
        aws_configure_export_credentials]
      - {tool: aws_configure_get, except: {tool: aws_configure_get, where: {key: ["*region", "*output"]}}}
      - {tool: [aws_ssm_get_parameter, aws_ssm_get_parameters, aws_ssm_get_parameters_by_path], with: {with_decryption: true}}
      - gcloud_secrets_versions_access
      # A login token that goes straight to another program is not seen.
      - tool: &logins [gh_auth_token, aws_ecr_get_login_password, gcloud_auth_print_access_token,
          gcloud_auth_print_identity_token, gcloud_auth_application_default_print_access_token]
        with: {printed: true}
      - {tool: *logins, with: {overwrite_to: true}}
      - [az_keyvault_secret_show, az_keyvault_secret_download, az_keyvault_key_download, az_account_get_access_token,
        az_acr_credential_show, az_storage_account_keys_list, az_storage_account_show_connection_string]
      - [vault_kv_get, vault_read, vault_print_token, vault_token_lookup]
      - {tool: gh_auth_status, with: {show_token: true}}
      - {tool: git_credential, with: {action: fill}}
      - [heroku_config, heroku_config_get, heroku_auth_token, doppler_secrets, doppler_secrets_get,
        doppler_secrets_download, vercel_env_pull, ansible_vault_view, ansible_vault_decrypt]
      - {tool: [sops, gpg, age], with: {decrypt: true}}
      - {tool: gpg, with: {export_secret_keys: true}}
      - {tool: gpg, with: {export_secret_subkeys: true}}
      - [op_read, op_item_get, bw_get, bw_export, pass_show, secret_tool_lookup, security_dump_keychain,
        security_find_generic_password, security_find_internet_password]
      - {tool: pass, with: {name: true}, except: "pass_*"}
      - {tool: [openssl_rsa, openssl_pkey, openssl_ec], with: {text: true}}
      - {tool: openssl_pkcs12, with: {nodes: true}}
    why: A value that leaves its store ends up in the transcript.
    fix: List names instead of values, or have the tool hand the secret to the program (op run, doppler run).
    examples:
      - ["ask: kubectl get secret db -o json", "ask: vault kv get app/db", "ask: sops -d prod.yaml"]
      - ["ask: pass work/mail", "ask: op read op://dev/db/password", "ask: kubectl get cm,secrets -o yaml"]
      - ["ask: gh auth token", "allow: TOKEN=$(gh auth token) make", "allow: kubectl get secrets"]
      - ["allow: vault kv list app", "allow: kubectl get secretstores", "allow: aws configure get region"]
      - ["allow: gh auth status", "allow: sops -e prod.yaml", "allow: aws ssm get-parameter --name /web/port"]
