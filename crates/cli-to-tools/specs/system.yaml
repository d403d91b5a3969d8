# Databases, system packages, processes, and the guard itself.

psql: -U|--username= -h|--host= -p|--port= -d|--dbname= -c|--command=*/text -f|--file=/load -W|--password version:-V/inert
  _out:-o|--output|-L=/output _:-v|--set|--variable|-F|-P|-R= database user; untouched; sql command $file
mysql|mariadb: -u|--user= -h|--host= -P|--port= -D|--database= -e|--execute=/text -p|--password~/secret
  _:-S|--socket|--protocol|--default-character-set= database; untouched; sql execute
mysqldump mysqladmin: -u|--user= -h|--host= -P|--port= -p|--password~/secret output:-r|--result-file=/output database; untouched
sqlite3 duckdb:
  style: go
  usage: command:-cmd|-c=*/text _file:-init=/load readonly:-readonly _:-separator|-newline|-nullvalue= database/path command*/text;
    untouched; sql command $_file
pg_dump pg_dumpall: -U|--username= -h|--host= -p|--port= database:-d|--dbname= -f|--file=/output version:-V/inert
  _:-F|--format|-t|--table|-T|-n|--schema|-N|-j|--jobs|-Z|-E= database; untouched
pg_restore: -U|--username= -h|--host= -p|--port= database:-d|--dbname= -c|--clean -l|--list/inert _:-F|--format|-t|--table|-n|-j|--jobs= file/load; untouched
dropdb createdb dropuser: -U|--username= -h|--host= -p|--port= -f|--force --if-exists version:-V/inert _:-O|--owner|-T|--template|-E|--maintenance-db= database; untouched
mongosh mongo: command:--eval=*/text -f|--file=/load -u|--username= -p|--password=/secret --host= _:--port|--authenticationDatabase= database;
  untouched; sql command $file
mongodump mongorestore: -u|--username= -p|--password=/secret database:-d|--db= --drop dry_run:--dryRun/inert _:--uri|-h|--host|-o|--out=; untouched
redis-cli valkey-cli: password:-a|--pass=/secret uri:-u= host:-h= port:-p= --user= _:-n|-r|-i|--pattern= command...; untouched;
  secret command if command=AUTH|auth|requirepass|masterauth
sqlcmd bcp osql: password:-P|-z|-Z|--password=/secret

apt apt-get aptitude: {words: true, tree: untouched, usage: "dry_run:-s|--simulate|--dry-run|--just-print|--no-act/inert help:-h/inert _:-o|-t|-c=; readonly if subcommand=list|show|search|policy"}
dnf yum zypper apk choco winget snap port: {words: true, tree: untouched, usage: "dry_run:--dry-run|--simulate|--assumeno|--noop|--whatif/inert help:-h/inert; readonly if subcommand=list|info|search"}
brew: {words: true, tree: untouched, usage: "-n|--dry-run/inert help:-h/inert; readonly if subcommand=list|ls|info|search|outdated|deps|config|doctor"}
kill: signal:-s|--signal|-n= list:-l|-L/inert signal:-ANY= pids*; untouched; inert probe if signal=0
pkill killall: signal:--signal|-NUM|-KILL|-TERM|-HUP|-INT=? _:-u|-U|-P|-g|-t= full:-f|--full pattern*/text; untouched; inert probe if signal=0
crontab: remove:-r list:-l edit:-e user:-u= file/load; untouched; readonly if list
systemctl launchctl service: {words: true, tree: untouched, usage: "--dry-run/inert _:-t|--type|-p|--property|-H|-M=; readonly if subcommand=status|show|cat|list*|is-*|print"}
shutdown reboot halt poweroff: ; untouched
? ps pgrep pidof top free uptime uname whoami id groups tty locale sw_vers lscpu getconf nproc sleep yes expr bc cal man whereis
  dig nslookup host ping netstat ss clear tput uuidgen col
: ; readonly
hostname: name; readonly if !name
date gdate: _set:-s|--set= _:-d|--date|-r|-v|-f= _format/text; readonly if !_set; print date $_format
seq: _text:-f|-s=/text; readonly; print numbers if !_text
open xdg-open pbcopy pbpaste: ; untouched

agentltl:
  words: true
  usage: help:-h/inert version:-V/inert _words*/text;
    readonly if subcommand=validate|check|translate|tools|trace|library|status|doctor|explain|stats|test|schema
