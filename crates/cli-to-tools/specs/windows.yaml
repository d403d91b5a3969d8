# `cmd`, its commands, and the programs of Windows. On a line of `cmd`, `cmd-NAME` goes before the
# program NAME. docs/shell.md explains the format.

cmd:
  style: windows
  posix: true
  argv: true
  options: [{flags: [-c, -k], dest: _runs, type: bool}]
  positionals: [{name: _line, nargs: "...", role: command}]
  does: [cmd $_line if _runs]

rd|cmd-rmdir:
  style: windows
  argv: true
  options:
    - {flags: [-s], dest: recursive, type: bool}
    - {flags: [-q], dest: force, type: bool}
  positionals: [{name: paths, nargs: "*"}]
  does: [untouched, delete $paths if recursive, deep]

del|cmd-erase:
  style: windows
  argv: true
  options:
    - {flags: [-s], dest: recursive, type: bool}
    - {flags: [-f], dest: force, type: bool}
    - {flags: [-q], dest: _quiet, type: bool}
  positionals: [{name: paths, nargs: "*", role: delete}]
  # With `/s`, a file's name stands for those in every folder below.
  does: ["set _by_name if paths=*[*?]*", items paths, untouched, deep]

cmd-type:
  style: windows
  argv: true
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [items paths, readonly, print cat $paths]

cmd-copy: &copy
  style: windows
  argv: true
  positionals: [{name: sources, nargs: "*"}, {name: destination}]
  does: [items sources, untouched, copy $sources $destination]

cmd-move: {<<: *copy, does: [items sources, untouched, move $sources $destination]}

cmd-ren|cmd-rename: {<<: *copy, does: [set _beside, untouched, move $sources $destination]}

cmd-md:
  argv: true
  positionals: [{name: paths, nargs: "*"}]
  does: [untouched, mkdir $paths]

cmd-cd|cmd-chdir:
  style: windows
  argv: true
  positionals: [{name: _folder}]
  does: [readonly, same_shell, builtin cd $_folder if _folder]

cmd-start:
  style: windows
  argv: true
  options:
    - {flags: [-wait, -normal], dest: _manner, type: bool}
    - {flags: [-d], dest: _folder, role: cwd}
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [background, cmd_start $_command]

cmd-dir cmd-find cmd-ver cmd-cls cmd-timeout where tasklist systeminfo ipconfig chcp:
  style: windows
  argv: true
  does: [readonly]

findstr:
  style: windows
  argv: true
  options: [{flags: [-c], dest: pattern, role: text}]
  positionals:
    - {name: pattern, role: text, unless: pattern}
    - {name: paths, nargs: "*", role: read}
  does: [items paths if paths, readonly, selects]

xcopy:
  style: windows
  argv: true
  options:
    - {flags: [-s, -e], dest: recursive, type: bool}
    - {flags: [-l], dest: dry_run, type: bool, role: inert}
    - {flags: [-exclude], dest: _excluded}
  positionals: [{name: sources}, {name: destination}]
  does: [set _contents if recursive, untouched, copy $sources $destination]

robocopy:
  style: windows
  argv: true
  options:
    - {flags: [-mir, -purge], dest: delete, type: bool}
    - {flags: [-mov, -move], dest: _moves, type: bool}
    - {flags: [-l], dest: dry_run, type: bool, role: inert}
    - {flags: [-log, -log+, -unilog], dest: _log, role: output}
    - {flags: [-copyall, -nocopy, -dcopy, -copy, -maxage, -minage, -bytes], dest: _manner, type: bool}
  positionals: [{name: sources}, {name: destination}, {name: _names, nargs: "*"}]
  does:
    - set _contents
    - set _deep
    - untouched
    - delete $destination if delete
    - deep
    - copy $sources $destination unless _moves
    - move $sources $destination if _moves

taskkill:
  style: windows
  argv: true
  options:
    - {flags: [-f], dest: force, type: bool}
    - {flags: [-im], dest: names, type: list}
    - {flags: [-pid], dest: pids, type: list}
    - {flags: [-fi], dest: filters, type: list, role: text}
    - {flags: [-p], dest: password, role: secret}
  does: [untouched]
