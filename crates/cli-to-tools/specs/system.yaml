# Databases, system packages, processes, and the guard itself.
# docs/shell.md explains the format.

psql:
  options:
    - {flags: [-U, --username]}
    - {flags: [-h, --host]}
    - {flags: [-p, --port]}
    - {flags: [-d, --dbname]}
    - {flags: [-c, --command], type: list, role: text}
    - {flags: [-f, --file], role: load}
    - {flags: [-W, --password], type: bool}
    - {flags: [-V], dest: version, type: bool, role: inert, extra: true}
    - {flags: [-o, --output, -L], dest: _out, role: output, extra: true}
  other_options: [-v|--set, --variable, -F, -P, -R]
  positionals:
    - {name: database}
    - {name: user}
  does: [untouched, sql command $file]

mysql|mariadb:
  options:
    - {flags: [-u, --user]}
    - {flags: [-h, --host]}
    - {flags: [-P, --port]}
    - {flags: [-D, --database]}
    - {flags: [-e, --execute], role: text}
    - {flags: [-p, --password], type: attached, role: secret}
  other_options: [-S, --socket, --protocol, --default-character-set]
  positionals: [{name: database}]
  does: [untouched, sql execute]

mysqldump mysqladmin:
  argv: true
  options:
    - {flags: [-u, --user]}
    - {flags: [-h, --host]}
    - {flags: [-P, --port]}
    - {flags: [-p, --password], type: attached, role: secret}
    - {flags: [-r, --result-file], dest: output, role: output}
  positionals: [{name: database}]
  does: [untouched]

sqlite3 duckdb:
  style: go
  argv: true
  options:
    - {flags: [-cmd, -c], dest: command, type: list, role: text}
    - {flags: [-init], dest: _file, role: load}
    - {flags: [-readonly], type: bool}
  other_options: [-separator, -newline, -nullvalue]
  positionals:
    - {name: database, role: path}
    - {name: command, nargs: "*", role: text}
  does: [untouched, sql command $_file]

pg_dump pg_dumpall:
  argv: true
  options:
    - {flags: [-U, --username]}
    - {flags: [-h, --host]}
    - {flags: [-p, --port]}
    - {flags: [-d, --dbname], dest: database}
    - {flags: [-f, --file], role: output}
    - {flags: [-V], dest: version, type: bool, role: inert}
  other_options: [-F, --format, -t, --table, -T, -n|--schema, -N, -j, --jobs, -Z, -E]
  positionals: [{name: database}]
  does: [untouched]

pg_restore:
  argv: true
  options:
    - {flags: [-U, --username]}
    - {flags: [-h, --host]}
    - {flags: [-p, --port]}
    - {flags: [-d, --dbname], dest: database}
    - {flags: [-c, --clean], type: bool}
    - {flags: [-l, --list], type: bool, role: inert}
  other_options: [-F, --format, -t, --table, -n, -j, --jobs]
  positionals: [{name: file, role: load}]
  does: [untouched]

dropdb createdb dropuser:
  argv: true
  options:
    - {flags: [-U, --username]}
    - {flags: [-h, --host]}
    - {flags: [-p, --port]}
    - {flags: [-f, --force], type: bool}
    - {flags: [--if-exists], type: bool}
    - {flags: [-V], dest: version, type: bool, role: inert}
  other_options: [-O, --owner, -T, --template, -E, --maintenance-db]
  positionals: [{name: database}]
  does: [untouched]

mongosh mongo:
  argv: true
  options:
    - {flags: [--eval], dest: command, type: list, role: text}
    - {flags: [-f, --file], role: load}
    - {flags: [-u, --username]}
    - {flags: [-p, --password], role: secret}
    - {flags: [--host]}
  other_options: [--port, --authenticationDatabase]
  positionals: [{name: database}]
  does: [untouched, sql command $file]

mongodump mongorestore:
  argv: true
  options:
    - {flags: [-u, --username]}
    - {flags: [-p, --password], role: secret}
    - {flags: [-d, --db], dest: database}
    - {flags: [--drop], type: bool}
    - {flags: [--dryRun], dest: dry_run, type: bool, role: inert}
  other_options: [--uri, -h, --host, -o, --out]
  does: [untouched]

redis-cli: &redis_cli
  options:
    - {flags: [-a, --pass], dest: password, role: secret}
    - {flags: [-u], dest: uri}
    - {flags: [-h], dest: host}
    - {flags: [-p], dest: port}
    - {flags: [--user]}
  other_options: [-n, -r, -i, --pattern]
  positionals: [{name: command, nargs: "..."}]
  does:
    - untouched
    - secret command if command=AUTH|auth|requirepass|masterauth

valkey-cli: {<<: *redis_cli, argv: true}

sqlcmd osql:
  argv: true
  options:
    - {flags: [-P, -z, -Z, --password], role: secret}
    - {flags: [-Q, -q, --query], dest: command, role: text}
    - {flags: [-i, --input-file], dest: _file, role: load}
  does: [sql command $_file]

bcp:
  argv: true
  options: [{flags: [-P, -z, -Z, --password], role: secret}]

clickhouse clickhouse-client snowsql:
  argv: true
  options:
    - {flags: [-q, --query], dest: command, type: list, role: text}
    - {flags: [--queries-file, --filename], dest: _file, role: load}
    - {flags: [--password], role: secret}
  does: [sql command $_file]

cockroach cqlsh:
  argv: true
  options:
    - {flags: [-e, --execute], dest: command, type: list, role: text}
    - {flags: [-f, --file], dest: _file, role: load}
    - {flags: [--password], role: secret}
  does: [sql command $_file]

apt apt-get aptitude:
  tree: untouched
  words: true
  argv: true
  options:
    - flags: [-s, --simulate, --dry-run, --just-print, --no-act]
      dest: dry_run
      type: bool
      role: inert
    - {flags: [-h], dest: help, type: bool, role: inert}
  other_options: [-o, -t, -c]
  does: [readonly if subcommand=list|show|search|policy]

dnf yum zypper apk choco winget snap port:
  tree: untouched
  words: true
  argv: true
  options:
    - {flags: [--dry-run, --simulate, --assumeno, --noop, --whatif], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
  does: [readonly if subcommand=list|info|search]

brew:
  tree: untouched
  words: true
  argv: true
  options:
    - {flags: [-n, --dry-run], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
  does: [readonly if subcommand=list|ls|info|search|outdated|deps|config|doctor]

kill:
  options:
    - {flags: [-s, --signal, -n]}
    - {flags: [-l, -L], dest: list, type: bool, role: inert, extra: true}
    - {flags: [-ANY], dest: signal}
  positionals: [{name: pids, nargs: "*"}]
  does:
    - untouched
    - inert probe if signal=0

pkill killall:
  argv: true
  options:
    - {flags: [--signal, -NUM, -KILL, -TERM, -HUP, -INT], type: optional}
    - {flags: [-f, --full], type: bool}
  other_options: [-u, -U, -P, -g, -t]
  positionals: [{name: pattern, nargs: "*", role: text}]
  does:
    - untouched
    - inert probe if signal=0

crontab:
  argv: true
  options:
    - {flags: [-r], dest: remove, type: bool}
    - {flags: [-l], dest: list, type: bool}
    - {flags: [-e], dest: edit, type: bool}
    - {flags: [-u], dest: user}
  positionals: [{name: file, role: load}]
  does:
    - untouched
    - readonly if list

systemctl launchctl service:
  tree: untouched
  words: true
  argv: true
  options: [{flags: [--dry-run], type: bool, role: inert}]
  other_options: [-t, --type, -p, --property, -H, -M]
  does: [readonly if subcommand=status|show|cat|list*|is-*|print]

shutdown reboot halt poweroff: {argv: true, does: [untouched]}

? ps pgrep pidof top free uptime uname whoami id groups tty locale sw_vers lscpu getconf nproc
  sleep yes expr bc cal man whereis dig nslookup host ping netstat ss clear tput uuidgen col
: {argv: true, does: [readonly]}

hostname:
  argv: true
  positionals: [{name: name}]
  does: [readonly unless name]

date gdate:
  argv: true
  options: [{flags: [-s, --set], dest: _set}]
  other_options: [-d, --date, -r, -v, -f]
  positionals: [{name: _format, role: text}]
  does:
    - readonly unless _set
    - print date $_format

seq:
  argv: true
  options: [{flags: [-f, -s], dest: _text, role: text}]
  does:
    - readonly
    - print numbers unless _text

open xdg-open pbcopy pbpaste: {argv: true, does: [untouched]}

agentltl:
  words: true
  argv: true
  options:
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-V], dest: version, type: bool, role: inert}
  positionals: [{name: _words, nargs: "*", role: text}]
  does:
    - readonly if
      subcommand=validate|check|translate|tools|trace|library|status|doctor|explain|stats|test|schema
