# Archives and compression.
# docs/shell.md explains the format.

tar: &tar
  style: tar
  options:
    - {flags: [-x, --extract, --get], type: bool}
    - {flags: [-c, --create], type: bool}
    - {flags: [-t, --list], type: bool}
    - {flags: [-z, --gzip], type: bool}
    - {flags: [-j, --bzip2], type: bool}
    - {flags: [-v, --verbose], type: bool}
    - {flags: [-f, --file], role: path}
    - {flags: [-C, --directory], role: path}
    - {flags: [-r, --append, -u, --update], type: bool, extra: true}
    - {flags: [-O, --to-stdout], type: bool, extra: true}
    - {flags: [--remove-files], type: bool, extra: true}
  other_options: [--exclude, --strip-components, --transform, -X, -T|--files-from, -I, --owner,
    --group]
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - untouched
    - readonly if list
    - rewrites if extract unless to_stdout
    - load $paths if create or append unless directory
    - load $directory if create or append
    - delete $paths if remove_files unless directory
    - deep
    - output $file if create or append
    - load $file if extract or list
    - fill . $directory if extract unless to_stdout
    - output $paths if extract unless to_stdout or directory

gtar bsdtar: {<<: *tar, argv: true}

zip:
  options:
    - {flags: [-r, --recurse-paths], dest: recursive, type: bool}
    - {flags: [-q, --quiet], type: bool}
    - {flags: [-d, --delete], type: bool}
    - {flags: [-m, --move], type: bool}
    - {flags: [-x, --exclude, -i, --include], dest: _, type: greedy, role: text, extra: true}
    - {flags: [-P, --password], role: secret, extra: true}
  positionals:
    - {name: archive, role: path}
    - {name: paths, nargs: "*", role: path}
  does:
    - untouched
    - load $paths unless delete
    - delete $paths if move
    - deep if recursive
    - output $archive

unzip:
  options:
    - {flags: [-d], dest: directory, role: path}
    - {flags: [-o], dest: overwrite, type: bool}
    - {flags: [-n], dest: never_overwrite, type: bool}
    - {flags: [-q], dest: quiet, type: bool}
    - {flags: [-l, -v, -Z, -t], dest: list, type: bool}
    - {flags: [-p, -c], dest: to_stdout, type: bool, extra: true}
    - {flags: [-P], dest: password, role: secret, extra: true}
  positionals:
    - {name: archive, role: load}
    - {name: members, nargs: "*"}
  does:
    - rewrites
    - readonly if list or to_stdout
    - fill . $directory unless list or to_stdout

gzip|gunzip:
  options:
    - {flags: [-d, --decompress], type: bool}
    - {flags: [-c, --stdout], type: bool}
    - {flags: [-k, --keep], type: bool}
    - {flags: [-f, --force], type: bool}
    - {flags: [-r, --recursive], type: bool}
    - {flags: [-l, --list, -t, --test], dest: _look, type: bool, extra: true}
  positionals: [{name: paths, nargs: "*", role: load}]
  does:
    - rewrites
    - readonly if stdout or _look
    - untouched unless paths
    - delete $paths unless stdout or keep or _look
    - deep if recursive

bzip2 bunzip2 xz unxz:
  argv: true
  options:
    - {flags: [-d, --decompress], type: bool}
    - {flags: [-c, --stdout], type: bool}
    - {flags: [-k, --keep], type: bool}
    - {flags: [-f, --force], type: bool}
    - {flags: [-r, --recursive], type: bool}
    - {flags: [-l, --list, -t, --test], dest: _look, type: bool}
  positionals: [{name: paths, nargs: "*", role: load}]
  does:
    - rewrites
    - readonly if stdout or _look
    - untouched unless paths
    - delete $paths unless stdout or keep or _look
    - deep if recursive

7z: &7z
  subcommands:
    a:
      options: [{flags: [-p], dest: _password, role: secret, extra: true}]
      positionals:
        - {name: archive, role: output}
        - {name: paths, nargs: "*", role: load}
      does: [untouched, deep]
    l:
      options: [{flags: [-p], dest: _password, role: secret, extra: true}]
      positionals: [{name: archive, role: load}]
      does: [readonly]
    x|e:
      options:
        - {flags: [-o], dest: directory, role: path}
        - {flags: [-y], dest: assume_yes, type: bool}
        - {flags: [-p], dest: _password, role: secret, extra: true}
      positionals:
        - {name: archive, role: load}
        - {name: members, nargs: "*"}
      does: [rewrites, fill . $directory]

7za 7zz: {<<: *7z, argv: true}
