# Programs that copy to and from other machines.
# docs/shell.md explains the format.

rsync:
  options:
    - {flags: [-a, --archive], type: bool}
    - {flags: [-r, --recursive], type: bool}
    - {flags: [-v, --verbose], type: bool}
    - {flags: [-z, --compress], type: bool}
    - {flags: [-n, --dry-run], type: bool, role: inert}
    - flags: [--delete, --del, --delete-after, --delete-before, --delete-during, --delete-excluded]
      type: bool
    - {flags: [-e, --rsh]}
    - {flags: [--exclude], type: list, role: text}
    - {flags: [--remove-source-files], type: bool, extra: true}
  other_options: [--include, --filter, -f, --exclude-from, --include-from, --files-from, --port,
    --chmod, --chown, --rsync-path, --timeout, --bwlimit, --link-dest]
  positionals:
    - {name: sources, nargs: "*", role: location}
    - {name: destination, role: location}
  does:
    - untouched
    - copy $sources $destination unless remove_source_files
    - move $sources $destination if remove_source_files

scp:
  options:
    - {flags: [-r], dest: recursive, type: bool}
    - {flags: [-P], dest: port}
    - {flags: [-i], dest: identity}
  other_options: [-o, -F, -J, -c, -l, -S]
  positionals:
    - {name: sources, nargs: "*", role: location}
    - {name: destination, role: location}
  does: [untouched, copy $sources $destination]

curl:
  options:
    - {flags: [-X, --request]}
    - {flags: [-H, --header], type: list, role: text}
    - {flags: [-d, --data, --data-ascii], type: list, role: text}
    - {flags: [--data-raw], type: list, role: text}
    - {flags: [--data-binary], type: list, role: text}
    - {flags: [-F, --form], type: list, role: text}
    - {flags: [--data-urlencode], type: list, role: text, extra: true}
    - {flags: [--json], type: list, role: text, extra: true}
    - {flags: [-o, --output], role: output}
    - {flags: [-O, --remote-name], type: bool}
    - {flags: [--output-dir]}
    - {flags: [-J, --remote-header-name], type: bool}
    - {flags: [-T, --upload-file], role: load}
    - {flags: [-u, --user], role: secret}
    - {flags: [-L, --location], type: bool}
    - {flags: [-s, --silent], type: bool}
    - {flags: [-S, --show-error], type: bool}
    - {flags: [-f, --fail], type: bool}
    - {flags: [-k, --insecure], type: bool}
    - {flags: [-I, --head], type: bool}
    - {flags: [-v, --verbose], type: bool}
    - {flags: [--url], dest: urls, type: list}
    - flags: [--oauth2-bearer, -U, --proxy-user, --pass, -b, --cookie]
      dest: _secret
      role: secret
      extra: true
    - {flags: [-K, --config, --netrc-file], dest: _in, role: load, extra: true}
    - flags: [-D, --dump-header, -c, --cookie-jar, --trace, --trace-ascii]
      dest: _out
      role: output
      extra: true
    - flags: [-w, --write-out, -A, --user-agent, -e, --referer, --form-string]
      dest: _text
      role: text
      extra: true
  other_options: [-m, --max-time, --connect-timeout, --retry, --retry-delay, --retry-max-time, -x,
    --proxy, -r, --range, -C, --cacert, --cert, -E, --key, --resolve, --proto, --max-redirs,
    --limit-rate, --unix-socket]
  positionals: [{name: urls, nargs: "*"}]
  does:
    - untouched
    - upload $data $data_binary $data_urlencode $json $form $header $urls
    - download $urls if remote_name
    - download $urls if output and output_dir unless remote_name

wget:
  options:
    - {flags: [-O, --output-document], role: output}
    - {flags: [-P, --directory-prefix]}
    - {flags: [-q, --quiet], type: bool}
    - {flags: [-c, --continue], type: bool}
    - {flags: [--no-check-certificate], type: bool}
    - {flags: [--spider], type: bool, extra: true}
    - {flags: [--header], type: list, role: text, extra: true}
    - {flags: [--post-data], role: text, extra: true}
    - {flags: [--post-file, --body-file], role: load, extra: true}
    - {flags: [--password, --http-password, --ftp-password], role: secret, extra: true}
    - {flags: [-o, --output-file], dest: _out, role: output, extra: true}
  other_options: [-t, --tries, -T, --timeout, -U, --user-agent, --user, -i, --method, -e]
  positionals: [{name: urls, nargs: "*"}]
  does:
    - untouched
    - download $urls unless output_document or spider

http https xh:
  argv: true
  options:
    - {flags: [-a, --auth], role: secret}
    - {flags: [-o, --output], role: output}
  positionals: [{name: _items, nargs: "*", role: text}]
  does: [untouched]
