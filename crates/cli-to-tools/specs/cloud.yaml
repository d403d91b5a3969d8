# Cloud providers and hosting platforms.
# docs/shell.md explains the format.

aws:
  tree: untouched
  words: true
  options:
    - {flags: [--profile], global: true}
    - {flags: [--region], global: true}
    - {flags: [--output], global: true}
    - {flags: [--dry-run, --dryrun, --generate-cli-skeleton], type: bool, role: inert, global: true}
    - {flags: [--debug], type: bool, global: true}
    - {flags: [--query], dest: _query, role: text, global: true, extra: true}
    - flags: [--master-user-password, --secret-access-key, --auth-token, --password]
      dest: _secret
      role: secret
      global: true
      extra: true
    - {flags: [--endpoint-url], type: list, global: true, extra: true}
  other_global_options: [--color, --ca-bundle, --cli-read-timeout,
    --cli-connect-timeout, --cli-binary-format]
  does: [inert help if words=help]
  subcommands:
    configure:
      subcommands:
        export-credentials:
          options: [{flags: [--format]}]
          does: [print setup if format=env]
        get: {positionals: [{name: key}]}
        list: {does: [readonly]}
        set:
          positionals:
            - {name: key}
            - {name: value, role: secret}
    ecr:
      subcommands:
        get-login-password: {}
    iam:
      subcommands:
        create-access-key list-access-keys:
          options: [{flags: [--user-name]}]
        create-login-profile:
          options:
            - {flags: [--user-name]}
            - {flags: [--password], role: secret}
    kms:
      subcommands:
        decrypt:
          options:
            - {flags: [--ciphertext-blob]}
            - {flags: [--key-id]}
          does: [upload $ciphertext_blob]
    s3:
      options:
        - flags: [--exclude, --include, --acl, --storage-class, --content-type, --cache-control,
            --sse, --metadata]
          dest: _
          role: text
          global: true
          extra: true
      subcommands:
        cp:
          options: [{flags: [--recursive], type: bool}]
          positionals:
            - {name: source, role: location}
            - {name: destination, role: location}
          does: [copy $source $destination]
        ls: {positionals: [{name: path, role: word}], does: [readonly]}
        mb: {positionals: [{name: bucket}]}
        mv:
          options: [{flags: [--recursive], type: bool}]
          positionals:
            - {name: source, role: location}
            - {name: destination, role: location}
          does: [move $source $destination]
        rb:
          options: [{flags: [--force], type: bool}]
          positionals: [{name: bucket}]
        rm:
          options: [{flags: [--recursive], type: bool}]
          positionals: [{name: path, role: word}]
        sync:
          options: [{flags: [--delete], type: bool}]
          positionals:
            - {name: source, role: location}
            - {name: destination, role: location}
          does: [set _deep, set _contents, copy $source $destination]
    secretsmanager:
      subcommands:
        batch-get-secret-value:
          options:
            - {flags: [--secret-id-list], type: greedy}
            - {flags: [--filters]}
        create-secret:
          options:
            - {flags: [--name]}
            - {flags: [--secret-string], role: secret}
            - {flags: [--secret-binary], role: secret}
          does: [upload $secret_string $secret_binary]
        delete-secret:
          options:
            - {flags: [--secret-id]}
            - {flags: [--force-delete-without-recovery], type: bool}
        get-secret-value:
          options:
            - {flags: [--secret-id]}
            - {flags: [--version-stage]}
        list-secrets: {does: [readonly]}
        put-secret-value:
          options:
            - {flags: [--secret-id]}
            - {flags: [--secret-string], role: secret}
          does: [upload $secret_string]
    ssm:
      subcommands:
        get-parameter:
          options:
            - {flags: [--name]}
            - {flags: [--with-decryption], type: bool}
        get-parameters:
          options:
            - {flags: [--names], type: greedy}
            - {flags: [--with-decryption], type: bool}
        get-parameters-by-path:
          options:
            - {flags: [--path], role: word}
            - {flags: [--with-decryption], type: bool}
            - {flags: [--recursive], type: bool}
        put-parameter:
          options:
            - {flags: [--name]}
            - {flags: [--value], role: secret}
            - {flags: [--type]}
          does: [upload $value]
    sts:
      subcommands:
        assume-role:
          options:
            - {flags: [--role-arn]}
            - {flags: [--role-session-name]}
        get-caller-identity: {does: [readonly]}
        get-session-token:
          options: [{flags: [--duration-seconds]}]

az:
  tree: untouched
  words: true
  options:
    - {flags: [--subscription], global: true}
    - {flags: [-o, --output], global: true}
    - {flags: [--debug], type: bool, global: true}
    - {flags: [-g, --resource-group], global: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true, extra: true}
    - {flags: [--dry-run, --dryrun, --what-if], type: bool, role: inert, global: true, extra: true}
    - {flags: [--query], dest: _query, role: text, global: true, extra: true}
    - flags: [--admin-password, --password, --account-key, --sas-token, --connection-string,
        --client-secret]
      dest: _secret
      role: secret
      global: true
      extra: true
  other_global_options: [-n, --name, -l, --location, --ids]
  subcommands:
    account:
      subcommands:
        get-access-token:
          options:
            - {flags: [--resource]}
            - {flags: [--scope]}
        list show: {does: [readonly]}
    acr:
      subcommands:
        credential:
          subcommands:
            show:
              options: [{flags: [-n, --name]}]
        login:
          options:
            - {flags: [-n, --name]}
            - {flags: [-p, --password], role: secret}
            - {flags: [-t, --expose-token], type: bool}
          other_options: [-u, --username]
    ad:
      subcommands:
        sp:
          subcommands:
            create-for-rbac:
              options:
                - {flags: [-n, --name]}
                - {flags: [--role]}
                - {flags: [--scopes]}
            credential:
              subcommands:
                reset:
                  options: [{flags: [--id]}]
    aks:
      subcommands:
        get-credentials:
          options:
            - {flags: [-n, --name]}
            - {flags: [-a, --admin], type: bool}
    keyvault:
      subcommands:
        key:
          subcommands:
            download:
              options:
                - {flags: [--vault-name]}
                - {flags: [-n, --name]}
                - {flags: [-f, --file], role: output}
        secret:
          subcommands:
            download:
              options:
                - {flags: [--vault-name]}
                - {flags: [-n, --name]}
                - {flags: [-f, --file], role: output}
            list:
              options: [{flags: [--vault-name]}]
              does: [readonly]
            set:
              options:
                - {flags: [--vault-name]}
                - {flags: [-n, --name]}
                - {flags: [--value], role: secret}
                - {flags: [-f, --file], role: load}
            show:
              options:
                - {flags: [--vault-name]}
                - {flags: [-n, --name]}
                - {flags: [--id]}
    login:
      options:
        - {flags: [-u, --username]}
        - {flags: [-p, --password], role: secret}
        - {flags: [--service-principal], type: bool}
      other_options: [-t, --tenant]
    storage:
      subcommands:
        account:
          subcommands:
            keys:
              subcommands:
                list:
                  options: [{flags: [-n, --account-name]}]
            show-connection-string:
              options: [{flags: [-n, --name]}]

gcloud:
  tree: untouched
  words: true
  options:
    - {flags: [--project], global: true}
    - {flags: [--account], global: true}
    - {flags: [--verbosity], global: true}
    - {flags: [--log-http], type: bool, global: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true, extra: true}
    - {flags: [--dry-run, --validate-only], type: bool, role: inert, global: true, extra: true}
    - {flags: [--format, --filter], dest: _text, role: text, global: true, extra: true}
    - {flags: [--password, --root-password], dest: _secret, role: secret, global: true, extra: true}
  other_global_options: [--configuration, --impersonate-service-account, --billing-project, --zone,
    --region, --location]
  subcommands:
    alpha beta:
      style: literal
      argv: true
      positionals: [{name: _words, nargs: "..."}]
      does: [run gcloud $_words if _words]
    auth:
      subcommands:
        activate-service-account:
          options: [{flags: [--key-file]}]
        application-default:
          subcommands:
            login print-access-token: {}
        list: {does: [readonly]}
        login:
          options:
            - {flags: [--cred-file]}
            - {flags: [--no-launch-browser], type: bool}
        print-access-token: {}
        print-identity-token:
          options: [{flags: [--audiences]}]
    compute:
      argv: true
      subcommands:
        ssh:
          options: [{flags: [--command], dest: _code, role: command}]
          does: [remote, shell $_code]
    config:
      subcommands:
        list: {does: [readonly]}
        set:
          positionals:
            - {name: property}
            - {name: value}
    container:
      subcommands:
        clusters:
          subcommands:
            get-credentials:
              options:
                - {flags: [-z, --zone]}
                - {flags: [--region]}
              positionals: [{name: cluster}]
            list: {does: [readonly]}
    iam:
      subcommands:
        service-accounts:
          subcommands:
            keys:
              subcommands:
                create:
                  options: [{flags: [--iam-account]}]
                  positionals: [{name: output_file, role: output}]
                list:
                  options: [{flags: [--iam-account]}]
                  does: [readonly]
            list: {does: [readonly]}
    secrets:
      subcommands:
        create:
          options: [{flags: [--data-file], role: load}]
          positionals: [{name: secret}]
          does: [set _secret_stdin]
        delete: {positionals: [{name: secret}]}
        describe: {positionals: [{name: secret}], does: [readonly]}
        list: {does: [readonly]}
        versions:
          subcommands:
            access:
              options:
                - {flags: [--secret]}
                - {flags: [--out-file], role: output}
              positionals: [{name: version}]
            add:
              options: [{flags: [--data-file], role: load}]
              positionals: [{name: secret}]
              does: [set _secret_stdin]
            list: {positionals: [{name: secret}], does: [readonly]}

gsutil:
  tree: untouched
  words: true
  argv: true
  other_options: [-o, -h, -u, -i]
  subcommands:
    cp:
      options: [{flags: [-r, -R], dest: recursive, type: bool}]
      positionals:
        - {name: sources, nargs: "*", role: location}
        - {name: destination, role: location}
      does: [copy $sources $destination]
    mv:
      positionals:
        - {name: sources, nargs: "*", role: location}
        - {name: destination, role: location}
      does: [move $sources $destination]
    rsync:
      options:
        - {flags: [-n], dest: dry_run, type: bool, role: inert}
        - {flags: [-d], dest: delete, type: bool}
        - {flags: [-r, -R], dest: recursive, type: bool}
      other_options: [-x]
      positionals:
        - {name: source, role: location}
        - {name: destination, role: location}
      does: [set _contents, copy $source $destination]
    rm:
      options: [{flags: [-r, -R], dest: recursive, type: bool}]
      positionals: [{name: urls, nargs: "*"}]
    ls du stat: {does: [readonly]}

rclone:
  words: true
  argv: true
  options: [{flags: [-n, --dry-run], type: bool, role: inert}]
  other_options: [--config, --exclude, --include, --filter]

bq:
  tree: untouched
  words: true
  argv: true
  options: [{flags: [--dry_run], type: bool, role: inert}]
  other_options: [--project_id, --location, --format]
  subcommands:
    query:
      options: [{flags: [--dry_run], type: bool, role: inert}]
      positionals: [{name: command, nargs: "*", role: text}]
      does: [sql command]

heroku:
  tree: untouched
  options: [{flags: [-a, --app], global: true}]
  subcommands:
    auth:token: {}
    config:
      options:
        - {flags: [-s, --shell], type: bool}
        - {flags: [-j, --json], type: bool}
    pg:psql|psql:
      argv: true
      options:
        - {flags: [-c, --command], role: text}
        - {flags: [-f, --file], role: load}
      does: [sql command $file]
    run:
      argv: true
      other_options: [-e|--env, -s|--size, -r|--remote]
      positionals: [{name: _command, nargs: "*", role: command}]
      does: [remote, shell $_command]
    config:get: {positionals: [{name: key}]}
    config:set: {positionals: [{name: values, nargs: "*", role: secret}]}

vercel:
  tree: untouched
  words: true
  options:
    - {flags: [-t, --token], role: secret, global: true}
    - {flags: [--cwd], dest: _folder, role: cwd, global: true, extra: true}
  other_global_options: [-S, --scope]
  subcommands:
    env:
      subcommands:
        add:
          positionals:
            - {name: name}
            - {name: environment}
          does: [set _secret_stdin]
        ls|list: {does: [readonly]}
        pull:
          options:
            - {flags: [--environment]}
            - {flags: [-y, --yes], type: bool}
          positionals: [{name: file, role: output}]
          does: [output .env.local unless file]
        rm|remove: {positionals: [{name: name}]}

netlify|netlify-cli doctl hcloud azd pscale neonctl s3cmd mc: &platform
  words: true
  argv: true
  options:
    - {flags: [--dry-run], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [--token, --access-token, --auth], role: secret}
  other_options: [-a, --app, -c, --config, --project, -e, --env]

supabase: {<<: *platform, does: [tests if subcommand=test unless words=new]}

firebase|firebase-tools:
  <<: *platform
  subcommands:
    emulators:exec:
      other_options: [--only, --project, --import]
      positionals: [{name: _code, role: command}]
      does: [shell $_code]

wrangler:
  <<: *platform
  usage: --command=/text _file:--file=/load
  does: [sql command $_file if subcommand=d1 and words=execute]

turso:
  <<: *platform
  positionals: [{name: _group}, {name: _verb}, {name: database}, {name: command, role: text}]
  does: [sql command if _verb=shell]

fly flyctl:
  <<: *platform
  usage: _code:-C|--command=/command
  does: [remote, shell $_code if subcommand=ssh|console]

railway:
  <<: *platform
  subcommands:
    run:
      other_options: [-s|--service, -e|--environment]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [run $_command]

kamal:
  <<: *platform
  usage: _destination:-d|--destination= _group _verb _command*/command
  does: [remote, shell $_command if _verb=exec unless _group=accessory]
