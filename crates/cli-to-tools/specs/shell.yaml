# Shells, their builtins, and programs that only run another command.

bash sh zsh dash ksh ash:
  posix: true
  usage: _code:-c _stdin:-s _:-o|+o|-O|+O|--rcfile|--init-file= _plain:+e|+x|+u syntax_only:-n/inert
    _words*/command; interpret $_words
fish nu: _code:-c|--command=/command; shell $_code
busybox: _command.../command; run $_command
cd:
  usage: _:-L|-P path/path; readonly
? pushd popd dirs shopt shift wait exit return break continue trap read mapfile readarray getopts let unset
  local readonly set alias unalias hash umask ulimit jobs bg fg disown type setopt unsetopt history times
: ; readonly
"true false test": {style: literal, usage: ; readonly}
eval: {style: literal, usage: _words*/command}
source: {posix: true, usage: file/load _words*}
export: print:-p unexport:-n assignments*; readonly
declare|typeset: print:-p export:-x readonly:-r names*; readonly
echo:
  style: literal
  posix: true
  usage: no_newline:-n escapes:-e _:-E words*/text; readonly; print echo; succeeds
printf:
  style: literal
  posix: true
  usage: _into:-v= _format*/text; readonly; print printf; succeeds if _format _format!=*%[!sb%-]*
pwd: ; readonly; print pwd; succeeds
printenv: names*; readonly
which: names*; readonly; print which $names
command: _query:-v|-V _command.../command; run $_command if !_query; readonly if _query; print which $_command if _query
builtin nohup chronic unbuffer catchsegv noglob nocorrect rlwrap winpty: _command.../command; run $_command
exec: _:-a= _command.../command; run $_command
coproc: _command.../command; background; run $_command
setsid: _wait:-w|--wait _command.../command; background if !_wait; run $_command
sudo doas:
  style: gnu
  usage: user:-u|--user= _:-g|--group|-h|--host|-p|--prompt|-C|-r|-t|-T|-U|-R= _folder:-D|--chdir=/cwd _edit:-e|--edit
    _no_prompt:-n|--non-interactive _secret_stdin:-S|--stdin list:-l|--list/inert _command.../command; run $_command if !_edit; edit $_command if _edit
sudoedit: paths*/edit
su runuser: _code:-c|--command=/command _:-s|--shell|-g|-u= user; shell $_code
env:
  usage: _:-u|--unset|-P= _folder:-C|--chdir=/cwd _split:-S|--split-string=/command _command.../command;
    readonly if !_command|_split; shell $_split $_command if _split; run $_command
cross-env: _command.../command; run $_command
timeout gtimeout: _:-s|--signal|-k|--kill-after= _duration _command.../command; run $_command
time gtime: _:-f|--format= _out:-o|--output=/output _command.../command; run $_command
nice: _:-n|--adjustment|-NUM= _command.../command; run $_command
ionice: _:-c|-n|-p= _command.../command; run $_command
taskset chrt: _mask _command.../command; run $_command
stdbuf: _:-i|-o|-e= _command.../command; run $_command
caffeinate: _:-t|-w= _command.../command; run $_command
arch: {style: go, usage: "_:-arch= _command.../command; run $_command"}
xcrun: {style: go, usage: "_:-sdk|-toolchain= find:-f|-find/inert _command.../command; run $_command"}
xvfb-run: _:-s|--server-args|-n|--server-num|-f|-e|-w= _command.../command; run $_command
strace ltrace valgrind: _:-e|-p|-s|-o|-P|-u= _command.../command; run $_command
flock: _:-w|--timeout|-E= _code:-c|--command=/command _lock _command.../command; shell $_code; run $_command
watch: _:-n|--interval= _command.../command; background; shell $_command
hyperfine: _:-w|--warmup|-r|--runs|-m|-M|-n|-p|--prepare|--export-json|--export-markdown|-S= _commands*/text
rtk:
  usage: _command.../command; run $_command
  subcommands:
    proxy err test summary: _command.../command; run $_command
    read: paths*/read; readonly
    gain discover init config: ""
xargs:
  usage: _replace:-I|-J= _braces:-i|--replace~ _count:-n|--max-args|-L|--max-lines= _:-P|--max-procs|-s|-E|-R|-S=
    _delimiter:-d|--delimiter= _file:-a|--arg-file=/load _command.../command; xargs $_command; readonly if !_command
parallel: _replace:-I= _:-j|--jobs|-P|-N|-n|-S|--delay|--timeout|--joblog|--halt|--colsep= _file:-a|--arg-file=/load --dry-run/inert
  _command.../command; xargs $_command
dotenv dotenvx:
  usage: _files:-e|-f|--file=*/path _:-c|-v= _command.../command; run $_command
  subcommands:
    run: _files:-f|--env-file=*/path _command.../command; run $_command
    get set list encrypt decrypt: ""
env-cmd godotenv: _:-f|--file|-e|--environments|-r|--rc-file= _command.../command; run $_command
foreman honcho overmind dotenv-linter flask: ""
direnv:
  subcommands:
    exec: _folder _command.../command; run $_command
    export hook: ; readonly; print setup
ssh-agent dircolors: ; print setup
ssh:
  usage: port:-p= identity:-i= login:-l= option:-o=* forward_agent:-A tty:-t _background:-f config_only:-G/inert
    _:-b|-c|-D|-E|-e|-F|-I|-J|-L|-m|-O|-Q|-R|-S|-W|-w|-B= host command.../command;
    untouched; remote; background if _background; shell $command; interpret if !command
ssh-add ssh-copy-id sftp mosh autossh sshfs: ""
sshpass: password:-p=/secret _file:-f=/load _command.../command; run $_command
