summary: Asks before an access key, a token, a service-account key or a service principal is created.
tags: [secrets, devops]
cues: [creat access key, creat token, creat credential, creat api key, creat service account key]
rules:
  - id: ask-before-creating-credentials
    mode: ask
    never:
      - [aws_iam_create_access_key, aws_iam_create_login_profile, aws_iam_create_service_specific_credential,
        aws_sts_get_session_token, aws_sts_get_federation_token, aws_sts_assume_role,
        gcloud_iam_service_accounts_keys_create, az_ad_sp_create_for_rbac, az_ad_sp_credential_reset,
        az_storage_account_keys_renew, vault_token_create, gh_auth_refresh]
      - {tool: az_ad_app, where: {phrase: "ad app credential reset*"}}
      - {tool: gcloud_services, where: {phrase: "services api-keys create*"}}
      - {tool: kubectl_create, with: {resource: token}, certain: true}
      - {tool: [npm, fly, flyctl], where: {phrase: ["token create*", "tokens create*"]}}
    why: A new credential stays valid after the session, and someone has to know that it exists.
    fix: Use the login that is already there, or let the user create the credential and store it.
    examples:
      - ["ask: aws iam create-access-key", "ask: az ad sp create-for-rbac -n ci", "ask: npm token create"]
      - ["ask: kubectl create token deployer", "ask: az ad app credential reset --id 1"]
      - ["allow: aws iam list-access-keys", "allow: npm token list", "allow: kubectl create ns web"]
