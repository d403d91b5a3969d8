# Secret stores and encryption.

age: -d|--decrypt -i|--identity=* -o|--output=/output -r|--recipient=* -p|--passphrase _:-R= files*/load; untouched
ansible-vault:
  tree: untouched
  globals: vault_password_file:--vault-password-file|--vault-pass-file= --vault-id=
  subcommands:
    decrypt encrypt: --output=/output files*/load; edit $files if !output
    edit: files*/edit
    encrypt_string: -n|--name= value/secret
    view: files*/read
bw:
  tree: untouched
  globals: _session:--session=/secret
  subcommands:
    export: --output=/output --format=
    get: object id
    list: _:--search= object
    unlock: --raw --passwordenv= --passwordfile= _password/secret
doppler:
  subcommands:
    run: _:-p|--project|-c|--config= _token:-t|--token=/secret _code:--command=/command command.../command; shell $_code; run $command
    secrets:
      tree: untouched
      globals: -p|--project= -c|--config= --raw
      subcommands:
        download: --no-file --format= file/output
        get: --plain names*
        set: values*/secret
gpg|gpg2: -d|--decrypt -e|--encrypt -o|--output=/output -r|--recipient=* export_secret_keys:--export-secret-keys|--export-secret-key
  --export-secret-subkeys -a|--armor --batch --passphrase=/secret _:-u|--local-user|--keyserver|--homedir|--passphrase-file|--passphrase-fd|--pinentry-mode|--keyid-format=
  _keys:-k|-K|--list-keys|--list-secret-keys|--export|--recv-keys|--fingerprint files*/path; untouched; load $files if !_keys|export_secret_keys|export_secret_subkeys
op:
  tree: untouched
  globals: --account=
  subcommands:
    inject: -i|--in-file=/load -o|--out-file=/output
    item:
      subcommands:
        get: fields:--fields|--field= --reveal --vault= --format= item
        list|ls: --vault=
    read: -o|--out-file=/output reference
    run: _:--env-file= command.../command; unknown; run $command
    signin: ; print setup
aws-vault:
  words: true
  subcommands:
    exec: _:-d|--duration|--region= _profile _command.../command; run $_command
htpasswd: batch:-b _:-C|-r= _names* password; unset password if !batch; secret password
keytool jarsigner: {style: go, usage: "password:-storepass|-keypass|-new|-srcstorepass|-deststorepass|-srckeypass|-destkeypass=/secret"}
ngrok:
  globals: _token:--authtoken|--api-key|--basic-auth=/secret
  subcommands:
    authtoken: _token/secret
    config:
      subcommands:
        add-authtoken add-api-key: _token/secret
openssl:
  style: go
  globals: _pass:-pass|-passin|-passout|-password|-passcerts=/secret
  tree: untouched
  subcommands:
    ec pkey rsa: input:-in=/load output:-out=/output -text -noout -passin=/secret -pubout
    enc: decrypt:-d input:-in=/load output:-out=/output password:-k=/secret -pass=/secret _key:-K=/secret
    pkcs12: input:-in=/load output:-out=/output nodes:-nodes|-noenc -passin=/secret _out:-passout|-password=/secret -export
    passwd: _:-salt|-in= _passwords*/secret
    rand: -hex -base64 _out:-out=/output bytes
    x509: input:-in=/load _out:-out=/output -text -noout
    genrsa genpkey req: output:-out|-keyout=*/output _pass:-pass|-passout|-passin=/secret
pass:
  tree: untouched
  usage: name
  subcommands:
    edit: name
    generate: name length
    insert|add: -m|--multiline name; set _secret_stdin
    ls|list: subfolder
    rm|remove|delete: name
    show: -c|--clip name
    init find grep git mv cp otp: ""
secret-tool:
  tree: untouched
  subcommands:
    lookup: attributes*
    search: --all --unlock attributes*
    store: --label=/text attributes*; set _secret_stdin
security:
  tree: untouched
  subcommands:
    dump-keychain: decrypt:-d keychain
    find-generic-password find-internet-password: print_password:-w show_password:-g service:-s= account:-a= _:-l= keychain
    add-generic-password add-internet-password: password:-w=/secret
sops: -d|--decrypt -e|--encrypt -i|--in-place --output=/output --extract=/text _:--input-type|--output-type|--config|-a|--age|-k|--kms|-p|--pgp=
  files*/load; untouched; set decrypt if files=decrypt; set encrypt if files=encrypt; edit $files if in_place
ssh-keygen: _passphrase:-N|-P=/secret file:-f=/path _:-t|-b|-C|-R|-F=; untouched
vault:
  style: go
  tree: untouched
  globals: _:-address|-namespace=
  subcommands:
    kv:
      subcommands:
        delete list: -mount= path
        get: &read -field= -format= -mount= -version= path
        put: -mount= path data*/secret; upload $data
    login: -method= data*/secret
    print:
      subcommands:
        token: ""
    read: *read
    token:
      subcommands:
        create: -policy=* -ttl= -field=
        lookup: token/secret
    write: path data*/secret; upload $data
