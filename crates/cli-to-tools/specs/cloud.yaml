# Cloud providers and hosting platforms.

aws:
  tree: untouched
  words: true
  globals: --profile= --region= --output= dry_run:--dry-run|--dryrun|--generate-cli-skeleton/inert --debug _query:--query=/text
    _:--endpoint-url|--color|--ca-bundle|--cli-read-timeout|--cli-connect-timeout|--cli-binary-format=
    _secret:--master-user-password|--secret-access-key|--auth-token|--password=/secret
  does: [inert help if words=help]
  subcommands:
    configure:
      subcommands:
        export-credentials: --format=
        get: key
        list: ; readonly
        set: key value/secret
    ecr:
      subcommands:
        get-login-password: ""
    iam:
      subcommands:
        create-access-key list-access-keys: --user-name=
        create-login-profile: --user-name= --password=/secret
    kms:
      subcommands:
        decrypt: --ciphertext-blob= --key-id=; upload $ciphertext_blob
    s3:
      globals: _:--exclude|--include|--acl|--storage-class|--content-type|--cache-control|--sse|--metadata=/text
      subcommands:
        cp: --recursive source/location destination/location; copy $source $destination
        ls: path; readonly
        mb: bucket
        mv: --recursive source/location destination/location; move $source $destination
        rb: --force bucket
        rm: --recursive path
        sync: --delete source/location destination/location; set _deep; set _contents; copy $source $destination
    secretsmanager:
      subcommands:
        batch-get-secret-value: --secret-id-list=+ --filters=
        create-secret: --name= --secret-string=/secret --secret-binary=/secret; upload $secret_string $secret_binary
        delete-secret: --secret-id= --force-delete-without-recovery
        get-secret-value: --secret-id= --version-stage=
        list-secrets: ; readonly
        put-secret-value: --secret-id= --secret-string=/secret; upload $secret_string
    ssm:
      subcommands:
        get-parameter: --name= --with-decryption
        get-parameters: --names=+ --with-decryption
        get-parameters-by-path: --path= --with-decryption --recursive
        put-parameter: --name= --value=/secret --type=; upload $value
    sts:
      subcommands:
        assume-role: --role-arn= --role-session-name=
        get-caller-identity: ; readonly
        get-session-token: --duration-seconds=
az:
  tree: untouched
  words: true
  globals: --subscription= -o|--output= --debug -g|--resource-group= help:-h/inert dry_run:--dry-run|--dryrun|--what-if/inert _query:--query=/text
    _:-n|--name|-l|--location|--ids= _secret:--admin-password|--password|--account-key|--sas-token|--connection-string|--client-secret=/secret
  subcommands:
    account:
      subcommands:
        get-access-token: --resource= --scope=
        list show: ; readonly
    acr:
      subcommands:
        credential:
          subcommands:
            show: -n|--name=
        login: -n|--name= -p|--password=/secret -t|--expose-token _:-u|--username=
    ad:
      subcommands:
        sp:
          subcommands:
            create-for-rbac: -n|--name= --role= --scopes=
            credential:
              subcommands:
                reset: --id=
    aks:
      subcommands:
        get-credentials: -n|--name= -a|--admin
    keyvault:
      subcommands:
        key:
          subcommands:
            download: &download --vault-name= -n|--name= -f|--file=/output
        secret:
          subcommands:
            download: *download
            list: --vault-name=; readonly
            set: --vault-name= -n|--name= --value=/secret -f|--file=/load
            show: --vault-name= -n|--name= --id=
    login: -u|--username= -p|--password=/secret --service-principal _:-t|--tenant=
    storage:
      subcommands:
        account:
          subcommands:
            keys:
              subcommands:
                list: -n|--account-name=
            show-connection-string: -n|--name=
gcloud:
  tree: untouched
  words: true
  globals: --project= --account= --verbosity= --log-http help:-h/inert dry_run:--dry-run|--validate-only/inert _text:--format|--filter=/text
    _:--configuration|--impersonate-service-account|--billing-project|--zone|--region|--location= _secret:--password|--root-password=/secret
  subcommands:
    # The release tracks also give the call without the track.
    alpha beta: {style: literal, usage: "_words...; run gcloud $_words if _words"}
    auth:
      subcommands:
        activate-service-account: --key-file=
        application-default:
          subcommands:
            login print-access-token: ""
        list: ; readonly
        login: --cred-file= --no-launch-browser
        print-access-token: ""
        print-identity-token: --audiences=
    config:
      subcommands:
        list: ; readonly
        set: property value
    container:
      subcommands:
        clusters:
          subcommands:
            get-credentials: -z|--zone= --region= cluster
            list: ; readonly
    iam:
      subcommands:
        service-accounts:
          subcommands:
            keys:
              subcommands:
                create: --iam-account= output_file/output
                list: --iam-account=; readonly
            list: ; readonly
    secrets:
      subcommands:
        create: --data-file=/load secret; set _secret_stdin
        delete: secret
        describe: secret; readonly
        list: ; readonly
        versions:
          subcommands:
            access: --secret= --out-file=/output version
            add: --data-file=/load secret; set _secret_stdin
            list: secret; readonly
gsutil:
  tree: untouched
  words: true
  usage: _:-o|-h|-u|-i=
  subcommands:
    cp: recursive:-r|-R sources*/location destination/location; copy $sources $destination
    mv: sources*/location destination/location; move $sources $destination
    rsync: dry_run:-n/inert delete:-d recursive:-r|-R _:-x= source/location destination/location; set _contents; copy $source $destination
    rm: recursive:-r|-R urls*
    ls du stat: ; readonly
rclone: {words: true, usage: "-n|--dry-run/inert _:--config|--exclude|--include|--filter="}
bq: {words: true, tree: untouched, usage: "dry_run:--dry_run/inert _:--project_id|--location|--format="}
heroku:
  tree: untouched
  globals: -a|--app=
  subcommands:
    auth:token: ""
    config: -s|--shell -j|--json
    config:get: key
    config:set: values*/secret
vercel:
  tree: untouched
  words: true
  globals: -t|--token=/secret _:-S|--scope= _folder:--cwd=/cwd
  subcommands:
    env:
      subcommands:
        add: name environment; set _secret_stdin
        ls|list: ; readonly
        pull: --environment= -y|--yes file/output; output .env.local if !file
        rm|remove: name
fly flyctl netlify wrangler firebase supabase railway doctl: {words: true, usage: "--dry-run/inert help:-h/inert token:--token|--access-token|--auth=/secret _:-a|--app|-c|--config|--project|-e|--env="}
