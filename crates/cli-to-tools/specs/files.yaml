# Programs that write, move and remove files, and editors.
# docs/shell.md explains the format.

tee:
  options: [{flags: [-a, --append], type: bool}]
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [untouched, print tee $paths, forwards]

sponge:
  options: [{flags: [-a], dest: append, type: bool}]
  positionals: [{name: file, role: path}]
  does: [untouched, print tee $file]

touch:
  other_options: [-d, -t, -r, --date, --reference]
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [untouched, create $paths]

truncate:
  options:
    - {flags: [-s, --size]}
    - {flags: [-r, --reference]}
    - {flags: [-c, --no-create], type: bool}
  positionals: [{name: paths, nargs: "*", role: write}]
  does: [untouched]

mkdir:
  options:
    - {flags: [-p, --parents], type: bool}
    - {flags: [-m, --mode]}
    - {flags: [-v, --verbose], type: bool}
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - untouched
    - print nothing unless verbose
    - mkdir $paths

rmdir:
  options: [{flags: [-p, --parents], type: bool}]
  positionals: [{name: paths, nargs: "*", role: delete}]
  does: [untouched]

rm: &rm
  style: gnu
  options:
    - {flags: [-r, -R, --recursive], type: bool}
    - {flags: [-f, --force], type: bool}
    - {flags: [-i, -I, --interactive], type: bool}
    - {flags: [-d, --dir], type: bool}
    - {flags: [-v, --verbose], type: bool}
  positionals: [{name: paths, nargs: "*", role: delete}]
  does:
    - untouched
    - deep if recursive

grm: {<<: *rm, argv: true}

unlink:
  argv: true
  positionals: [{name: paths, nargs: "*", role: delete}]
  does: [untouched]

trash trash-put rimraf del-cli:
  argv: true
  positionals: [{name: paths, nargs: "*", role: delete}]
  does: [untouched, deep]

shred:
  options:
    - {flags: [-u, --remove], type: bool}
    - {flags: [-n, --iterations]}
    - {flags: [-z, --zero], type: bool}
    - {flags: [-f, --force], type: bool}
    - {flags: [-v, --verbose], type: bool}
  other_options: [-s, --size]
  positionals: [{name: paths, nargs: "*", role: output}]
  does:
    - untouched
    - delete $paths if remove

cp: &cp
  style: gnu
  options:
    - {flags: [-r, -R, --recursive], type: bool}
    - {flags: [-a, --archive], type: bool}
    - {flags: [-f, --force], type: bool}
    - {flags: [-n, --no-clobber], type: bool}
    - {flags: [-p, --preserve], type: bool}
    - {flags: [-v, --verbose], type: bool}
    - {flags: [-t, --target-directory], dest: destination_dir, role: path}
    - {flags: [-T, --no-target-directory], type: bool}
    - {flags: [-u, --update], type: bool}
    - {flags: [-l, --link], type: bool}
    - {flags: [-s, --symbolic-link], type: bool}
  other_options: [-S, --suffix]
  positionals:
    - {name: sources, nargs: "*", role: path}
    - {name: destination, role: path, unless: destination_dir}
  does: [untouched, copy $sources $destination]

gcp: {<<: *cp, argv: true}

mv: &mv
  style: gnu
  options:
    - {flags: [-f, --force], type: bool}
    - {flags: [-n, --no-clobber], type: bool}
    - {flags: [-v, --verbose], type: bool}
    - {flags: [-t, --target-directory], dest: destination_dir, role: path}
    - {flags: [-T, --no-target-directory], type: bool}
    - {flags: [-u, --update], type: bool}
  other_options: [-S, --suffix]
  positionals:
    - {name: sources, nargs: "*", role: path}
    - {name: destination, role: path, unless: destination_dir}
  does: [untouched, move $sources $destination]

gmv: {<<: *mv, argv: true}

install:
  options:
    - {flags: [-m, --mode]}
    - {flags: [-o, --owner]}
    - {flags: [-g, --group]}
    - {flags: [-d, --directory], dest: directories, type: bool}
    - {flags: [-D], dest: create_leading, type: bool}
    - {flags: [-T, --no-target-directory], type: bool}
    - {flags: [-t, --target-directory], dest: destination_dir, role: path}
    - {flags: [-v, --verbose], type: bool}
  positionals:
    - {name: sources, nargs: "*", role: path}
    - {name: destination, role: path, unless: destination_dir}
  does:
    - untouched
    - copy $sources $destination unless directories

ln:
  options:
    - {flags: [-s, --symbolic], type: bool}
    - {flags: [-f, --force], type: bool}
    - {flags: [-t, --target-directory], dest: destination_dir, role: path, extra: true}
    - {flags: [-T, -n, --no-target-directory], type: bool, extra: true}
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [untouched, link $paths]

ditto:
  argv: true
  options: [{flags: [-x], dest: _extract, type: bool}]
  other_options: [--arch, --bom, --zlibCompressionLevel]
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - untouched
    - set _deep
    - set _contents
    - set no_target_directory
    - copy $paths unless _extract
    - rewrites if _extract
    - fill $paths if _extract

chmod:
  style: literal
  options:
    - {flags: [-R, --recursive], type: bool}
    - {flags: [-v, -f, -c, -h, --verbose], dest: _, type: bool, extra: true}
    - {flags: [--help], type: bool, role: inert, extra: true}
    - {flags: [--reference], dest: _reference, extra: true}
  positionals:
    - {name: mode, unless: _reference}
    - {name: paths, nargs: "*", role: path}
  does:
    - untouched
    - touch $paths
    - deep if recursive

chown:
  options:
    - {flags: [-R, --recursive], type: bool}
    - {flags: [--reference], dest: _reference, extra: true}
  positionals:
    - {name: owner, unless: _reference}
    - {name: paths, nargs: "*", role: path}
  does:
    - untouched
    - touch $paths
    - deep if recursive

chgrp:
  argv: true
  options: [{flags: [-R, --recursive], type: bool}]
  positionals:
    - {name: group}
    - {name: paths, nargs: "*", role: path}
  does:
    - untouched
    - touch $paths
    - deep if recursive

chattr chflags setfacl xattr: {argv: true, does: [untouched]}

dos2unix unix2dos:
  argv: true
  positionals: [{name: paths, nargs: "*", role: edit}]
  does: [untouched]

dd:
  key_value: true
  options:
    - {flags: [--if], role: read, extra: true}
    - {flags: [--of], role: write, extra: true}
  does: [untouched]

split:
  options:
    - {flags: [-l, --lines]}
    - {flags: [-b, --bytes]}
    - {flags: [-n, --number]}
    - {flags: [-d, --numeric-suffixes], type: bool}
    - {flags: [-a, --suffix-length]}
  positionals:
    - {name: file, role: load}
    - {name: prefix}
  does: [rewrites]

patch:
  options:
    - {flags: [-p, --strip]}
    - {flags: [-i, --input], role: load}
    - {flags: [-d, --directory], role: cwd}
    - {flags: [-R, --reverse], type: bool}
    - {flags: [-N, --forward], type: bool}
    - {flags: [-o, --output], role: write}
    - {flags: [-b, --backup], type: bool}
    - {flags: [--dry-run, --check, -C], type: bool, role: inert}
    - {flags: [-f, --force], type: bool}
    - {flags: [-s, --quiet, --silent], type: bool}
  other_options: [-F, -r, -z, -B, -D]
  positionals:
    - {name: file, role: path}
    - {name: patchfile, role: load}
  does:
    - untouched
    - edit $file unless output
    - patch $input $patchfile unless file or output

apply_patch applypatch:
  argv: true
  positionals: [{name: _patch, role: text}]
  does: [untouched, patch $_patch]

vim|vi|nvim|ex|view:
  options:
    - {flags: [-c, --cmd], dest: commands, type: list, role: text}
    - {flags: [-e, -E], dest: ex_mode, type: bool}
    - {flags: [-s], dest: silent, type: bool}
    - {flags: [-R], dest: readonly, type: bool}
    - {flags: [-n], dest: no_swap, type: bool}
    - {flags: [+ANY], dest: _start, type: bool, extra: true}
  other_options: [-u, -S, -i]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [edit $paths unless readonly]

nano:
  options:
    - {flags: [-B, --backup], type: bool}
    - {flags: [+ANY], dest: _start, type: bool, extra: true}
  positionals: [{name: paths, nargs: "*", role: edit}]

ed:
  options:
    - {flags: [-s, --quiet, --silent], type: bool}
    - {flags: [-p, --prompt], role: text}
  positionals: [{name: paths, role: edit}]

emacs micro hx: {argv: true, positionals: [{name: paths, nargs: "*", role: edit}]}

code:
  options:
    - {flags: [-n, --new-window], type: bool}
    - {flags: [-r, --reuse-window], type: bool}
    - {flags: [-g, --goto], type: bool}
    - {flags: [-d, --diff], type: bool}
    - {flags: [-w, --wait], type: bool}
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [untouched]
