# Shells, their builtins, and programs that only run another command.
# docs/shell.md explains the format.

bash sh zsh dash ksh ash:
  shell: true
  posix: true
  argv: true
  options:
    - {flags: [-c], dest: _code, type: bool}
    - {flags: [-s], dest: _stdin, type: bool}
    - {flags: [+e, +x, +u], dest: _plain, type: bool}
    - {flags: [-n], dest: syntax_only, type: bool, role: inert}
  other_options: [-o, +o, -O, +O, --rcfile, --init-file]
  positionals: [{name: _words, nargs: "*", role: command}]
  does: [interpret $_words]

fish nu:
  argv: true
  options: [{flags: [-c, --command], dest: _code, role: command}]
  does: [shell $_code]

busybox:
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

cd:
  options: [{flags: [-L, -P], dest: _, type: bool, extra: true}]
  positionals: [{name: path, role: path}]
  does: [readonly]

read: {argv: true, does: [readonly, hides]}

? pushd popd dirs shopt shift wait exit return break continue trap mapfile readarray getopts let
  unset local readonly set alias unalias hash umask ulimit jobs bg fg disown type setopt unsetopt
  history times
: {argv: true, does: [readonly]}

"true":
  style: literal
  argv: true
  does: [readonly, verbatim]

false test:
  style: literal
  argv: true
  does: [readonly]

eval:
  style: literal
  argv: true
  positionals: [{name: _words, nargs: "*", role: command}]

source:
  posix: true
  argv: true
  positionals:
    - {name: file, role: load}
    - {name: _words, nargs: "*"}

export:
  options:
    - {flags: [-p], dest: print, type: bool}
    - {flags: [-n], dest: unexport, type: bool}
  positionals: [{name: assignments, nargs: "*"}]
  does: [readonly]

declare|typeset:
  options:
    - {flags: [-p], dest: print, type: bool}
    - {flags: [-x], dest: export, type: bool}
    - {flags: [-r], dest: readonly, type: bool}
  positionals: [{name: names, nargs: "*"}]
  does: [readonly]

echo:
  style: literal
  posix: true
  options:
    - {flags: [-n], dest: no_newline, type: bool}
    - {flags: [-e], dest: escapes, type: bool}
    - {flags: [-E], dest: _, type: bool, extra: true}
  positionals: [{name: words, nargs: "*", role: text}]
  does: [readonly, print echo, succeeds, verbatim]

printf:
  style: literal
  posix: true
  argv: true
  options: [{flags: [-v], dest: _into}]
  positionals: [{name: _format, nargs: "*", role: text}]
  does:
    - readonly
    - print printf
    - succeeds if _format unless _format=*%[!sb%-]*
    - verbatim

pwd: {does: [readonly, print pwd, succeeds]}

printenv: {positionals: [{name: names, nargs: "*"}], does: [readonly]}

which: {positionals: [{name: names, nargs: "*"}], does: [readonly, print which $names]}

command:
  argv: true
  options: [{flags: [-v, -V], dest: _query, type: bool}]
  positionals: [{name: _command, nargs: "...", role: command}]
  does:
    - same_shell
    - run $_command unless _query
    - readonly if _query
    - print which $_command if _query
    - verbatim

builtin:
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [same_shell, run $_command]

nohup chronic unbuffer catchsegv rlwrap winpty:
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

exec:
  argv: true
  other_options: [-a]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

coproc:
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [background, run $_command]

setsid:
  argv: true
  options: [{flags: [-w, --wait], dest: _wait, type: bool}]
  positionals: [{name: _command, nargs: "...", role: command}]
  does:
    - background unless _wait
    - run $_command

sudo doas:
  style: gnu
  argv: true
  options:
    - {flags: [-u, --user]}
    - {flags: [-D, --chdir], dest: _folder, role: cwd}
    - {flags: [-e, --edit], dest: _edit, type: bool}
    - {flags: [-n, --non-interactive], dest: _no_prompt, type: bool}
    - {flags: [-S, --stdin], dest: _secret_stdin, type: bool}
    - {flags: [-l, --list], type: bool, role: inert}
  other_options: [-g, --group, -h, --host, -p, --prompt, -C, -r, -t, -T, -U, -R]
  positionals: [{name: _command, nargs: "...", role: command}]
  does:
    - run $_command unless _edit
    - edit $_command if _edit
    - verbatim

sudoedit: {argv: true, positionals: [{name: paths, nargs: "*", role: edit}]}

su runuser:
  argv: true
  options: [{flags: [-c, --command], dest: _code, role: command}]
  other_options: [-s, --shell, -g, -u]
  positionals: [{name: user}]
  does: [shell $_code]

env:
  argv: true
  options:
    - {flags: [-C, --chdir], dest: _folder, role: cwd}
    - {flags: [-S, --split-string], dest: _split, role: command}
  other_options: [-u, --unset, -P]
  positionals: [{name: _command, nargs: "...", role: command}]
  does:
    - readonly unless _command or _split
    - shell $_split $_command if _split
    - env $_command

cross-env:
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

timeout gtimeout:
  argv: true
  other_options: [-s, --signal, -k, --kill-after]
  positionals:
    - {name: _duration}
    - {name: _command, nargs: "...", role: command}
  does: [run $_command]

time gtime:
  argv: true
  options: [{flags: [-o, --output], dest: _out, role: output}]
  other_options: [-f, --format]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

nice:
  argv: true
  other_options: [-n|--adjustment, -NUM]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

ionice:
  argv: true
  other_options: [-c, -n, -p]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

taskset chrt:
  argv: true
  positionals:
    - {name: _mask}
    - {name: _command, nargs: "...", role: command}
  does: [run $_command]

stdbuf:
  argv: true
  other_options: [-i, -o, -e]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

caffeinate:
  argv: true
  other_options: [-t, -w]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

arch:
  style: go
  argv: true
  other_options: [-arch, -d]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

xcrun:
  style: go
  argv: true
  options: [{flags: [-f, -find], type: bool, role: inert}]
  other_options: [-sdk, -toolchain]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

xvfb-run:
  argv: true
  other_options: [-s, --server-args, -n|--server-num, -f, -e, -w]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

strace ltrace valgrind:
  argv: true
  other_options: [-e, -p, -s, -o, -P, -u]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

flock:
  argv: true
  options: [{flags: [-c, --command], dest: _code, role: command}]
  other_options: [-w|--timeout, -E]
  positionals:
    - {name: _lock}
    - {name: _command, nargs: "...", role: command}
  does: [shell $_code, run $_command]

watch:
  argv: true
  other_options: [-n|--interval]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [background, shell $_command]

hyperfine:
  argv: true
  other_options: [-w, --warmup, -r, --runs, -m, -M, -n, -p, --prepare, --export-json,
    --export-markdown, -S]
  positionals: [{name: _commands, nargs: "*", role: text}]

rtk:
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]
  subcommands:
    proxy err test summary:
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [run $_command]
    read: {positionals: [{name: paths, nargs: "*", role: read}], does: [readonly]}
    gain discover init config: {}

xargs:
  argv: true
  options:
    - {flags: [-I], dest: _replace}
    - {flags: [-J], dest: _all}
    - {flags: [-i, --replace], dest: _braces, type: attached}
    - {flags: [-n, --max-args, -L, --max-lines], dest: _count}
    - {flags: [-d, --delimiter], dest: _delimiter}
    - {flags: [-a, --arg-file], dest: _file, role: load}
  other_options: [-P|--max-procs, -s, -E, -R, -S]
  positionals: [{name: _command, nargs: "...", role: command}]
  does:
    - set _plain_braces
    - xargs $_command
    - readonly unless _command

parallel:
  argv: true
  options:
    - {flags: [-I], dest: _replace}
    - {flags: [-a, --arg-file], dest: _file, role: load}
    - {flags: [--dry-run], type: bool, role: inert}
  other_options: [-j, --jobs, -P, -N, -n, -S, --delay, --timeout, --joblog, --halt, --colsep]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [set _through_shell, xargs $_command]

dotenv dotenvx:
  argv: true
  options: [{flags: [-e, -f, --file], dest: _files, type: list, role: path}]
  other_options: [-c, -v]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]
  subcommands:
    run:
      options: [{flags: [-f, --env-file], dest: _files, type: list, role: path}]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [run $_command]
    get set list encrypt decrypt: {}

env-cmd godotenv:
  argv: true
  other_options: [-f, --file, -e, --environments, -r, --rc-file]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

foreman honcho overmind dotenv-linter: {argv: true}

flask: {argv: true, other_options: [-A|--app], does: [tests if subcommand=test]}

direnv:
  argv: true
  subcommands:
    exec:
      positionals:
        - {name: _folder}
        - {name: _command, nargs: "...", role: command}
      does: [run $_command]
    export hook: {does: [readonly, print setup]}

ssh-agent dircolors: {argv: true, does: [print setup]}

ssh:
  options:
    - {flags: [-p], dest: port}
    - {flags: [-i], dest: identity}
    - {flags: [-l], dest: login}
    - {flags: [-o], dest: option, type: list}
    - {flags: [-A], dest: forward_agent, type: bool}
    - {flags: [-t], dest: tty, type: bool}
    - {flags: [-f], dest: _background, type: bool, extra: true}
    - {flags: [-G], dest: config_only, type: bool, role: inert, extra: true}
  other_options: [-b, -c, -D, -E, -e, -F, -I, -J, -L, -m, -O, -Q, -R, -S, -W, -w, -B]
  positionals:
    - {name: host}
    - {name: command, nargs: "...", role: command}
  does:
    - untouched
    - remote
    - background if _background
    - shell $command
    - interpret unless command

ssh-add ssh-copy-id sftp mosh autossh sshfs: {argv: true}

sshpass:
  argv: true
  options:
    - {flags: [-p], dest: password, role: secret}
    - {flags: [-f], dest: _file, role: load}
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

wsl:
  argv: true
  options:
    - {flags: [-e, --exec], dest: _exec, type: bool}
    - {flags: [--cd], dest: _folder, role: cwd}
    - {flags: [-l, --list, --status, --shutdown, --update, --install], dest: _manage, type: bool}
  other_options: [-d, --distribution, -u, --user, --shell-type, -t, --terminate, --unregister,
    --export, --import, -s, --set-default]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command unless _manage]
