# Secret stores and encryption.
# docs/shell.md explains the format.

age:
  options:
    - {flags: [-d, --decrypt], type: bool}
    - {flags: [-i, --identity], type: list}
    - {flags: [-o, --output], role: output}
    - {flags: [-r, --recipient], type: list}
    - {flags: [-p, --passphrase], type: bool}
  other_options: [-R]
  positionals: [{name: files, nargs: "*", role: load}]
  does: [untouched]

ansible-vault:
  tree: untouched
  options:
    - {flags: [--vault-password-file, --vault-pass-file], global: true}
    - {flags: [--vault-id], global: true}
  subcommands:
    decrypt encrypt:
      options: [{flags: [--output], role: output}]
      positionals: [{name: files, nargs: "*", role: load}]
      does: [edit $files unless output]
    edit: {positionals: [{name: files, nargs: "*", role: edit}]}
    encrypt_string:
      options: [{flags: [-n, --name]}]
      positionals: [{name: value, role: secret}]
    view: {positionals: [{name: files, nargs: "*", role: read}]}

bw:
  tree: untouched
  options: [{flags: [--session], dest: _session, role: secret, global: true, extra: true}]
  subcommands:
    export:
      options:
        - {flags: [--output], role: output}
        - {flags: [--format]}
    get:
      positionals:
        - {name: object}
        - {name: id}
    list: {other_options: [--search], positionals: [{name: object}]}
    unlock:
      options:
        - {flags: [--raw], type: bool}
        - {flags: [--passwordenv]}
        - {flags: [--passwordfile]}
      positionals: [{name: _password, role: secret}]

doppler:
  subcommands:
    run:
      options:
        - {flags: [-t, --token], dest: _token, role: secret, extra: true}
        - {flags: [--command], dest: _code, role: command, extra: true}
      other_options: [-p, --project, -c, --config]
      positionals: [{name: command, nargs: "...", role: command}]
      does: [shell $_code, run $command]
    secrets:
      tree: untouched
      options:
        - {flags: [-p, --project], global: true}
        - {flags: [-c, --config], global: true}
        - {flags: [--raw], type: bool, global: true}
      subcommands:
        download:
          options:
            - {flags: [--no-file], type: bool}
            - {flags: [--format]}
          positionals: [{name: file, role: output}]
        get:
          options: [{flags: [--plain], type: bool}]
          positionals: [{name: names, nargs: "*"}]
        set: {positionals: [{name: values, nargs: "*", role: secret}]}

gpg|gpg2:
  options:
    - {flags: [-d, --decrypt], type: bool}
    - {flags: [-e, --encrypt], type: bool}
    - {flags: [-o, --output], role: output}
    - {flags: [-r, --recipient], type: list}
    - {flags: [--export-secret-keys, --export-secret-key], type: bool}
    - {flags: [--export-secret-subkeys], type: bool}
    - {flags: [-a, --armor], type: bool}
    - {flags: [--batch], type: bool}
    - {flags: [--passphrase], role: secret}
    - flags: [-k, -K, --list-keys, --list-secret-keys, --export, --recv-keys, --fingerprint]
      dest: _keys
      type: bool
      extra: true
  other_options: [-u|--local-user, --keyserver, --homedir, --passphrase-file, --passphrase-fd,
    --pinentry-mode, --keyid-format]
  positionals: [{name: files, nargs: "*", role: path}]
  does:
    - untouched
    - load $files unless _keys or export_secret_keys or export_secret_subkeys

op:
  tree: untouched
  options: [{flags: [--account], global: true}]
  subcommands:
    inject:
      options:
        - {flags: [-i, --in-file], role: load}
        - {flags: [-o, --out-file], role: output}
    item:
      subcommands:
        get:
          options:
            - {flags: [--fields, --field]}
            - {flags: [--reveal], type: bool}
            - {flags: [--vault]}
            - {flags: [--format]}
          positionals: [{name: item}]
        list|ls:
          options: [{flags: [--vault]}]
    read:
      options: [{flags: [-o, --out-file], role: output}]
      positionals: [{name: reference}]
    run:
      other_options: [--env-file]
      positionals: [{name: command, nargs: "...", role: command}]
      does: [unknown, run $command]
    signin: {does: [print setup]}

infisical:
  words: true
  argv: true
  after_dashdash: _command
  options:
    - {flags: [-c, --command], dest: _code, role: command}
    - {flags: [--token, --client-secret], role: secret}
  other_options: [-e|--env, --path, --projectId]
  does: [shell $_code if subcommand=run, run $_command if subcommand=run]

aws-vault:
  words: true
  argv: true
  subcommands:
    exec:
      other_options: [-d, --duration, --region]
      positionals:
        - {name: _profile}
        - {name: _command, nargs: "...", role: command}
      does: [run $_command]

htpasswd:
  argv: true
  options: [{flags: [-b], dest: batch, type: bool}]
  other_options: [-C, -r]
  positionals:
    - {name: _names, nargs: "*"}
    - {name: password}
  does:
    - unset password unless batch
    - secret password

keytool jarsigner:
  style: go
  argv: true
  options:
    - flags: [-storepass, -keypass, -new, -srcstorepass, -deststorepass, -srckeypass, -destkeypass]
      dest: password
      role: secret

ngrok:
  argv: true
  options:
    - {flags: [--authtoken, --api-key, --basic-auth], dest: _token, role: secret, global: true}
  subcommands:
    authtoken: {positionals: [{name: _token, role: secret}]}
    config:
      subcommands:
        add-authtoken add-api-key: {positionals: [{name: _token, role: secret}]}

openssl:
  style: go
  tree: untouched
  options:
    - flags: [-pass, -passin, -passout, -password, -passcerts]
      dest: _pass
      role: secret
      global: true
      extra: true
  subcommands:
    ec pkey rsa:
      options:
        - {flags: [-in], dest: input, role: load}
        - {flags: [-out], dest: output, role: output}
        - {flags: [-text], type: bool}
        - {flags: [-noout], type: bool}
        - {flags: [-passin], role: secret}
        - {flags: [-pubout], type: bool}
    enc:
      options:
        - {flags: [-d], dest: decrypt, type: bool}
        - {flags: [-in], dest: input, role: load}
        - {flags: [-out], dest: output, role: output}
        - {flags: [-k], dest: password, role: secret}
        - {flags: [-pass], role: secret}
        - {flags: [-K], dest: _key, role: secret, extra: true}
    pkcs12:
      options:
        - {flags: [-in], dest: input, role: load}
        - {flags: [-out], dest: output, role: output}
        - {flags: [-nodes, -noenc], type: bool}
        - {flags: [-passin], role: secret}
        - {flags: [-passout, -password], dest: _out, role: secret, extra: true}
        - {flags: [-export], type: bool}
    passwd:
      argv: true
      other_options: [-salt, -in]
      positionals: [{name: _passwords, nargs: "*", role: secret}]
    rand:
      options:
        - {flags: [-hex], type: bool}
        - {flags: [-base64], type: bool}
        - {flags: [-out], dest: _out, role: output, extra: true}
      positionals: [{name: bytes}]
    x509:
      options:
        - {flags: [-in], dest: input, role: load}
        - {flags: [-out], dest: _out, role: output, extra: true}
        - {flags: [-text], type: bool}
        - {flags: [-noout], type: bool}
    genrsa genpkey req:
      argv: true
      options:
        - {flags: [-out, -keyout], dest: output, type: list, role: output}
        - {flags: [-pass, -passout, -passin], dest: _pass, role: secret}

pass:
  tree: untouched
  positionals: [{name: name}]
  subcommands:
    edit: {positionals: [{name: name}]}
    generate:
      positionals:
        - {name: name}
        - {name: length}
    insert|add:
      options: [{flags: [-m, --multiline], type: bool}]
      positionals: [{name: name}]
      does: [set _secret_stdin]
    ls|list: {positionals: [{name: subfolder}]}
    rm|remove|delete: {positionals: [{name: name}]}
    show:
      options: [{flags: [-c, --clip], type: bool}]
      positionals: [{name: name}]
    init find grep git mv cp otp: {argv: true}

secret-tool:
  tree: untouched
  subcommands:
    lookup: {positionals: [{name: attributes, nargs: "*"}]}
    search:
      options:
        - {flags: [--all], type: bool}
        - {flags: [--unlock], type: bool}
      positionals: [{name: attributes, nargs: "*"}]
    store:
      options: [{flags: [--label], role: text}]
      positionals: [{name: attributes, nargs: "*"}]
      does: [set _secret_stdin]

security:
  tree: untouched
  subcommands:
    dump-keychain:
      options: [{flags: [-d], dest: decrypt, type: bool}]
      positionals: [{name: keychain}]
    find-generic-password find-internet-password:
      options:
        - {flags: [-w], dest: print_password, type: bool}
        - {flags: [-g], dest: show_password, type: bool}
        - {flags: [-s], dest: service}
        - {flags: [-a], dest: account}
      other_options: [-l]
      positionals: [{name: keychain}]
    add-generic-password add-internet-password:
      argv: true
      options: [{flags: [-w], dest: password, role: secret}]

sops:
  options:
    - {flags: [-d, --decrypt], type: bool}
    - {flags: [-e, --encrypt], type: bool}
    - {flags: [-i, --in-place], type: bool}
    - {flags: [--output], role: output}
    - {flags: [--extract], role: text}
  other_options: [--input-type, --output-type, --config, -a, --age, -k, --kms, -p, --pgp]
  positionals: [{name: files, nargs: "*", role: load}]
  does:
    - untouched
    - set decrypt if files=decrypt
    - set encrypt if files=encrypt
    - edit $files if in_place

ssh-keygen:
  argv: true
  options:
    - {flags: [-N, -P], dest: _passphrase, role: secret}
    - {flags: [-f], dest: file, role: path}
  other_options: [-t, -b, -C, -R, -F]
  does: [untouched]

vault:
  style: go
  tree: untouched
  other_global_options: [-address, -namespace]
  subcommands:
    kv:
      subcommands:
        delete list:
          options: [{flags: [-mount]}]
          positionals: [{name: path, role: word}]
        get: &get
          options:
            - {flags: [-field]}
            - {flags: [-format]}
            - {flags: [-mount]}
            - {flags: [-version]}
          positionals: [{name: path, role: word}]
        put:
          options: [{flags: [-mount]}]
          positionals:
            - {name: path, role: word}
            - {name: data, nargs: "*", role: secret}
          does: [upload $data]
    login:
      options: [{flags: [-method]}]
      positionals: [{name: data, nargs: "*", role: secret}]
    print:
      subcommands:
        token: {}
    read: *get
    token:
      subcommands:
        create:
          options:
            - {flags: [-policy], type: list}
            - {flags: [-ttl]}
            - {flags: [-field]}
        lookup: {positionals: [{name: token, role: secret}]}
    write:
      positionals:
        - {name: path, role: word}
        - {name: data, nargs: "*", role: secret}
      does: [upload $data]
