# Terminals, sandboxes, virtual machines and watchers: programs that run the command they are given.
# docs/shell.md explains the format.

tmux:
  argv: true
  posix: true
  other_options: [-L, -S, -f]
  subcommands:
    ? new-session|new new-window|neww split-window|splitw respawn-pane|respawnp
      respawn-window|respawnw run-shell|run display-popup|popup
    : posix: true
      options:
        - {flags: [-c], dest: _folder, role: cwd}
        - {flags: [-e], dest: _settings, type: list, role: env}
      other_options: [-s, -n, -t, -x, -y, -F, -l, -p]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [background, tmux $_command]
    send-keys|send:
      posix: true
      other_options: [-t, -N]
      positionals: [{name: _keys, nargs: "...", role: command}]
      does: [set _typed, background, tmux $_keys]

screen:
  argv: true
  posix: true
  options: [{flags: [-X], dest: _sends, type: bool}]
  other_options: [-S, -p, -c, -t, -T, -h, -r, -x, -Logfile]
  positionals: [{name: _command, nargs: "...", role: command}]
  does:
    - background
    - keys $_command if _sends and _command=stuff
    - try $_command unless _sends

systemd-run:
  argv: true
  posix: true
  options:
    - {flags: [--wait, --scope, -t, --pty, -P, --pipe], dest: _waits, type: bool}
    - {flags: [-E, --setenv], dest: _settings, type: list, role: env}
    - {flags: [--working-directory], dest: _folder, role: cwd}
    - {flags: [-H, --host, -M, --machine], dest: _machine}
  other_options: [-u|--unit, -p|--property, --description, --slice, --uid, --gid, --nice,
    --on-active, --on-calendar, --on-boot, --service-type, --timer-property]
  positionals: [{name: _command, nargs: "...", role: command}]
  does:
    - background unless _waits
    - remote if _machine
    - run $_command

# Their options are written with `=`, or take no value.
? firejail proxychains proxychains4 torsocks tsocks fakeroot eatmydata unshare prlimit setpriv
  numactl pkexec run0 systemd-inhibit dbus-run-session gamemoderun
: argv: true
  posix: true
  other_options: [-f, -D]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [try $_command]

faketime gosu su-exec setarch:
  argv: true
  posix: true
  positionals: [{name: _setting}, {name: _command, nargs: "...", role: command}]
  does: [run $_command]

chroot:
  argv: true
  posix: true
  positionals: [{name: _root}, {name: _command, nargs: "...", role: command}]
  does: [remote, run $_command]

script:
  argv: true
  options:
    - {flags: [-c, --command], dest: _code, role: command}
    - {flags: [-t], dest: _bsd_number}
  other_options: [-T, -B, -I, -O, -E, -m, -o]
  positionals: [{name: _log, role: output}, {name: _command, nargs: "...", role: command}]
  does: [shell $_code, run $_command]

entr watchexec:
  argv: true
  posix: true
  other_options: [-w|--watch, -e|--exts, -i|--ignore, -f|--filter]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [background, shell $_command]

concurrently:
  argv: true
  other_options: [-n|--names, -c|--prefix-colors, -p|--prefix, -m|--max-processes]
  options: [{flags: [-s, --success], dest: _success}]
  positionals: [{name: _commands, nargs: "*", role: command}]
  does: [set _parallel, background if _success, scripts $_commands]

npm-run-all|npm-run-all2 run-s: &run_all
  argv: true
  options:
    - {flags: [-p, --parallel, -c, --continue-on-error], dest: _parallel, type: bool}
    - {flags: [-r, --race], dest: _race, type: bool}
  other_options: [--max-parallel, --npm-path]
  after_dashdash: _arguments
  positionals: [{name: _scripts, nargs: "*", role: command}]
  does: [background if _race, scripts $_scripts]

run-p: {<<: *run_all, does: [set _parallel, background if _race, scripts $_scripts]}

# A server's script, its address, and the tests' script.
start-server-and-test|start-test|server-test:
  argv: true
  positionals: [{name: _scripts, nargs: "*", role: command}]
  does: [set _parallel, scripts $_scripts]

at batch:
  argv: true
  does: [background, interpret]

lxc incus multipass vagrant limactl distrobox toolbox:
  argv: true
  after_dashdash: _command
  options: [{flags: [-c, --command], dest: _code, role: command}]
  does:
    - remote
    - try $_command
    - shell $_code if argv=ssh

devcontainer:
  argv: true
  subcommands:
    exec:
      other_options: [--workspace-folder, --config, --container-id, --id-label, --remote-env]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [remote, run $_command]

minikube microk8s k3s k0s:
  words: true
  argv: true
  other_options: [-p|--profile]
  subcommands:
    kubectl helm:
      style: literal
      positionals: [{name: _words, nargs: "...", role: command}]
      does: [run $_subcommand $_words]
