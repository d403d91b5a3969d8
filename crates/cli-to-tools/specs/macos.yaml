# What a Mac has besides: zsh's builtins, and GNU's programs under Homebrew's names.
# docs/shell.md explains the format.

# It is zsh's `echo`, and a rule about that one means this one too.
print:
  tool: echo
  posix: true
  options:
    - {flags: [-n], dest: no_newline, type: bool}
    - {flags: [-r, -R], dest: _raw, type: bool}
    - {flags: [-l], dest: _lines, type: bool}
    - {flags: [-f, -v, -u, -C], dest: _otherwise}
    - {flags: [-N, -P, -o, -O, -c, -D, -m, -s, -z], dest: _changed, type: bool}
  positionals: [{name: words, nargs: "*", role: text}]
  does:
    - readonly
    - set escapes unless _raw
    - print echo
    - succeeds
    - verbatim

noglob nocorrect:
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [same_shell, run $_command]

autoload emulate zmodload zstyle unfunction whence rehash: {argv: true, does: [readonly]}

zmv:
  argv: true
  options:
    - {flags: [-n], dest: dry_run, type: bool, role: inert}
    - {flags: [-C], dest: _copy, type: bool}
    - {flags: [-L], dest: _link, type: bool}
  other_options: [-o, -p, -P]
  positionals: [{name: _words, nargs: "*", role: text}]
  does: [zmv $_words]

sandbox-exec:
  argv: true
  posix: true
  other_options: [-f, -n, -p, -D]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

gbase64: {same_as: base64}
gchmod: {same_as: chmod}
gchown: {same_as: chown}
gcut: {same_as: cut}
gdd: {same_as: dd}
gdu: {same_as: du}
gecho: {same_as: echo}
genv: {same_as: env}
ginstall: {same_as: install}
gln: {same_as: ln}
gmkdir: {same_as: mkdir}
gmktemp: {same_as: mktemp}
gnice: {same_as: nice}
gnohup: {same_as: nohup}
gpatch: {same_as: patch}
gprintf: {same_as: printf}
grealpath: {same_as: realpath}
grmdir: {same_as: rmdir}
gshred: {same_as: shred}
gsort: {same_as: sort}
gstat: {same_as: stat}
gstdbuf: {same_as: stdbuf}
gtac: {same_as: tac}
gtee: {same_as: tee}
gtouch: {same_as: touch}
gtr: {same_as: tr}
gtruncate: {same_as: truncate}
guniq: {same_as: uniq}
gunlink: {same_as: unlink}
gwc: {same_as: wc}
gxargs: {same_as: xargs}
