# Programs that show, search and filter text.
# docs/shell.md explains the format.

cat: &cat
  options: [{flags: [-n, --number], type: bool}]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, print cat $paths, verbatim]

gcat: {<<: *cat, argv: true}

head: &head
  options:
    - {flags: [-n, --lines, -NUM]}
    - {flags: [-c, --bytes]}
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, print head $paths]

ghead: {<<: *head, argv: true}

tail: &tail
  options:
    - {flags: [-n, --lines, -NUM]}
    - {flags: [-c, --bytes]}
    - {flags: [-f, -F, --follow], type: bool}
  other_options: [--pid, -s, -b]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, print tail $paths]

gtail: {<<: *tail, argv: true}

less more most:
  argv: true
  options: [{flags: [-x, -z, -P, -p, +ANY], dest: _, type: bool}]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, print cat $paths]

bat batcat:
  argv: true
  other_options: [-r|--line-range, -l, --language, --style, --theme, --color, --paging, -H]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, print cat $paths]

nl:
  argv: true
  other_options: [-b, -w, -s, -n, -v, -i]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

tac shuf:
  argv: true
  other_options: [-s, -n]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

? rev zcat bzcat xzcat zstdcat zless expand unexpand comm cmp sum cksum b2sum base32 colordiff
  delta difft pr lolcat glow
:
  argv: true
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

paste column fold fmt join:
  argv: true
  other_options: [-d, -s, -w, "-1", "-2", -o]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

iconv:
  argv: true
  options: [{flags: [-o, --output], role: output}]
  other_options: [-f, -t, --from-code, --to-code]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

cut:
  options:
    - {flags: [-d, --delimiter], role: text}
    - {flags: [-f, --fields]}
    - {flags: [-c, --characters]}
    - {flags: [-b, --bytes]}
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, selects]

sort:
  options:
    - {flags: [-r, --reverse], type: bool}
    - {flags: [-n, --numeric-sort], type: bool}
    - {flags: [-u, --unique], type: bool}
    - {flags: [-k, --key]}
    - {flags: [-t, --field-separator], role: text}
    - {flags: [-o, --output], role: output}
  other_options: [-S, -T]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, print lines $paths]

uniq:
  options: [{flags: [-c, --count], type: bool}]
  other_options: [-f, -s, -w]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, print lines $paths]

tr:
  options:
    - {flags: [-d, --delete], type: bool}
    - {flags: [-s, --squeeze-repeats], type: bool}
    - {flags: [-c, -C, --complement], type: bool}
  positionals: [{name: sets, nargs: "*", role: text}]
  does: [readonly]

wc:
  options:
    - {flags: [-l, --lines], type: bool}
    - {flags: [-w, --words], type: bool}
    - {flags: [-c, --bytes], type: bool}
    - {flags: [-m, --chars], type: bool}
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - readonly
    - print number unless paths
    - hides

base64:
  options:
    - {flags: [-d, -D, --decode], type: bool}
    - {flags: [-w, --wrap, -b, --break]}
    - {flags: [-i, --input], dest: _in, role: read, extra: true}
    - {flags: [-o, --output], dest: _out, role: output, extra: true}
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly, untouched if _out]

md5sum|sha1sum|sha256sum: &md5sum
  options: [{flags: [-c, --check], type: bool}]
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [readonly, hides]

sha224sum sha384sum sha512sum: {<<: *md5sum, argv: true}

shasum md5:
  argv: true
  other_options: [-a, --algorithm, -s]
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [readonly, hides]

hexdump:
  options:
    - {flags: [-C], dest: canonical, type: bool}
    - {flags: [-n, --length]}
  other_options: [-s, -e]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

od:
  options:
    - {flags: [-A, --address-radix]}
    - {flags: [-t, --format]}
    - {flags: [-c], dest: chars, type: bool}
  other_options: [-j, -N]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

xxd:
  options:
    - {flags: [-r], dest: revert, type: bool}
    - {flags: [-p, -ps], dest: plain, type: bool}
    - {flags: [-l, -len], dest: length}
  other_options: [-c, -g, -s]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

strings:
  options:
    - {flags: [-n, --bytes]}
    - {flags: [-a, --all], type: bool}
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

diff:
  options:
    - {flags: [-u, --unified], type: bool}
    - {flags: [-r, --recursive], type: bool}
    - {flags: [-q, --brief], type: bool}
  other_options: [-U, -C, -x|--exclude, -I, --label, -W]
  positionals: [{name: paths, nargs: "*", role: read}]
  does:
    - readonly
    - deep if recursive

ls: &ls
  options:
    - {flags: [-l], dest: long, type: bool}
    - {flags: [-a, --all], type: bool}
    - {flags: [-h, --human-readable], type: bool}
    - {flags: [-R, --recursive], type: bool}
    - {flags: [-t], dest: sort_time, type: bool}
    - {flags: [-r, --reverse], type: bool}
    - {flags: ["-1"], dest: one_per_line, type: bool}
  other_options: [-I, --ignore]
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - readonly
    - print names $paths unless long

gls: {<<: *ls, argv: true}

du:
  options:
    - {flags: [-s, --summarize], type: bool}
    - {flags: [-h, --human-readable], type: bool}
  other_options: [-d|--max-depth, --exclude, -B]
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [readonly]

stat:
  argv: true
  options:
    - {flags: [-c, --format, --printf], dest: _, role: text}
    - {flags: [-f, -t], dest: _bsd_format, role: text}
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [readonly]

tree eza exa lsd:
  argv: true
  options:
    - {flags: [-L, -I, -P, --level, --ignore], dest: _, role: text}
    - {flags: [-o], dest: _out, role: output}
  positionals: [{name: paths, nargs: "*", role: path}]
  does: [readonly]

file df lsof lsblk readelf objdump otool nm ldd getfacl lsattr namei cloc tokei scc:
  argv: true
  does: [readonly]

basename:
  options:
    - {flags: [-s, --suffix]}
    - {flags: [-a, --multiple], type: bool}
  positionals: [{name: names, nargs: "*"}]
  does:
    - readonly
    - print basename $names unless multiple or suffix

dirname: {positionals: [{name: names, nargs: "*"}], does: [readonly, print dirname $names]}

readlink: &readlink
  options: [{flags: [-f, -e, -m, --canonicalize], type: bool}]
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - readonly
    - print absolute $paths if canonicalize

greadlink: {<<: *readlink, argv: true}

realpath:
  argv: true
  options:
    - {flags: [--relative-to, --relative-base], dest: _relative}
    - {flags: [-s], dest: _lexical, type: bool}
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - readonly
    - print absolute $paths unless _relative or _lexical

mktemp:
  argv: true
  options:
    - {flags: [-t], dest: _temporary, type: bool}
    - {flags: [-p], dest: _folder}
    - {flags: [--tmpdir], dest: _folder, type: optional}
    - {flags: [--suffix], dest: _suffix}
  positionals: [{name: _template}]
  does: [untouched, print temporary $_template]

grep|egrep|fgrep: &grep
  style: gnu
  options:
    - {flags: [-r, -R, --recursive, --dereference-recursive], type: bool}
    - {flags: [-i, --ignore-case], type: bool}
    - {flags: [-n, --line-number], type: bool}
    - {flags: [-v, --invert-match], type: bool}
    - {flags: [-l, --files-with-matches], type: bool}
    - {flags: [-c, --count], type: bool}
    - {flags: [-w, --word-regexp], type: bool}
    - {flags: [-o, --only-matching], type: bool}
    - {flags: [-E, --extended-regexp], type: bool}
    - {flags: [-F, --fixed-strings], type: bool}
    - {flags: [-e, --regexp], type: list, role: text}
    - {flags: [--include], type: list, role: text}
    - {flags: [--exclude], type: list, role: text}
    - {flags: [--exclude-dir], type: list, role: text}
    - {flags: [-A, --after-context]}
    - {flags: [-B, --before-context]}
    - {flags: [-C, --context, -NUM]}
    - {flags: [-f, --file], dest: pattern_file, type: list, role: load, extra: true}
    - {flags: [-q, --quiet], type: bool, extra: true}
    - {flags: [-m, --max-count], extra: true}
  other_options: [-d, -D, --label, --binary-files, --exclude-from]
  positionals:
    - {name: pattern, role: text, unless: [regexp, pattern_file]}
    - {name: paths, nargs: "*", role: read}
  does:
    - readonly
    - read . if recursive unless paths
    - deep if recursive
    - print grep $paths
    - print files $paths if files_with_matches
    - selects unless invert_match
    - hides if quiet or count

ggrep: {<<: *grep, argv: true}

zgrep:
  argv: true
  options: [{flags: [-e, --regexp], type: list, role: text}]
  other_options: [-A, -B, -C, -m]
  positionals:
    - {name: pattern, role: text, unless: regexp}
    - {name: paths, nargs: "*", role: read}
  does: [readonly]

rg ag ack:
  argv: true
  options:
    - {flags: [-i, --ignore-case], type: bool}
    - {flags: [-n, --line-number], type: bool}
    - {flags: [-v, --invert-match], type: bool}
    - {flags: [-l, --files-with-matches], type: bool}
    - {flags: [-c, --count], type: bool}
    - {flags: [-o, --only-matching], type: bool}
    - {flags: [-F, --fixed-strings], type: bool}
    - {flags: [-e, --regexp], type: list, role: text}
    - {flags: [-g, --glob, --iglob], dest: include, type: list, role: text}
    - {flags: [-f, --file], dest: pattern_file, type: list, role: load}
    - {flags: [-q, --quiet], type: bool}
    - {flags: [-m, --max-count]}
    - {flags: [--files, --type-list], dest: list_files, type: bool}
    - {flags: [--hidden], type: bool}
    - {flags: [--pre], dest: _preprocessor}
    - {flags: [-r, --replace], dest: _replace, role: text}
  other_options: [-A, -B, -C, -t, -T, -j, -M, -d, -E, --after-context, --before-context, --context,
    --type, --type-not, --type-add, --max-depth, --max-columns, --max-filesize, --threads, --sort,
    --sortr, --color, --colors, --engine, --encoding, --ignore-file, --context-separator]
  positionals:
    - {name: pattern, role: text, unless: [regexp, pattern_file, list_files]}
    - {name: paths, nargs: "*", role: path}
  does:
    - readonly unless _preprocessor
    - read $paths unless list_files
    - read . unless paths or _piped or list_files
    - deep
    - print grep $paths
    - print files $paths if files_with_matches or list_files
    - selects unless invert_match
    - hides if quiet or count
    - set _extended

fd fdfind:
  argv: true
  options:
    - {flags: [-e, --extension], type: list}
    - flags: [-t, --type, -d, --max-depth, -E, --exclude, --changed-within, -S]
      dest: _
      role: text
    - {flags: [-x, --exec, -X, --exec-batch], dest: _exec, type: last, role: command}
  positionals:
    - {name: pattern, role: text, unless: _exec}
    - {name: paths, nargs: "*", role: path, unless: _exec}
  does:
    - readonly unless _exec
    - set _listing
    - print files $paths unless _exec
    - xargs $_exec $_tail if _exec

find: &find
  style: go
  options:
    - {flags: [-exec, -execdir, -ok, -okdir], type: greedy, role: command}
    - {flags: [-name], role: text}
    - {flags: [-iname], role: text}
    - {flags: [-path, -wholename, -ipath], dest: path_pattern, role: text}
    - {flags: [-type]}
    - {flags: [-maxdepth]}
    - {flags: [-mindepth]}
    - {flags: [-mtime]}
    - {flags: [-size]}
    - {flags: [-delete], type: bool}
    - {flags: [-print], type: bool}
    - {flags: [-print0], type: bool}
    - {flags: [-printf], role: text}
    - {flags: [-ls], type: bool}
    - {flags: [-empty], type: bool}
    - {flags: [-prune], type: bool}
    - {flags: [-regex, -iregex], role: text}
    - {flags: [-perm]}
    - {flags: [-user]}
    - {flags: [-group]}
    - {flags: [-newer]}
    - {flags: [-mmin]}
    - {flags: [-atime]}
    - {flags: [-ctime]}
    - {flags: [-inum]}
    - {flags: [-L, -follow], dest: follow_links, type: bool}
    - {flags: [-fprint, -fprint0, -fls, -fprintf], dest: _out, role: output, extra: true}
  other_options: [-newermt, -amin, -cmin, -links, -uid, -gid, -lname, -samefile, -regextype,
    -fstype, -xtype]
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - readonly unless exec or delete
    - untouched if delete
    - find

gfind: {<<: *find, argv: true}

sed: &sed
  style: gnu
  options:
    - {flags: [-n, --quiet, --silent], type: bool}
    - {flags: [-E, -r, --regexp-extended], dest: extended, type: bool}
    - {flags: [-e, --expression], type: list, role: text}
    - {flags: [-f, --file], dest: script_file, role: load}
    - {flags: [-s, --separate], type: bool}
    - {flags: [-z, --null-data], type: bool}
    - {flags: [-i, --in-place, -I], type: attached}
  other_options: [-l]
  positionals:
    - {name: script, role: text, unless: [expression, script_file]}
    - {name: paths, nargs: "*", role: path}
  does:
    - readonly
    - untouched if in_place
    - edit $paths if in_place
    - read $paths unless in_place
    - print sed $paths
    - selects

gsed: {<<: *sed, argv: true}

sd:
  argv: true
  options: [{flags: [-p, --preview], type: bool}]
  other_options: [-f, -n]
  positionals:
    - {name: _find, role: text}
    - {name: _replace, role: text}
    - {name: paths, nargs: "*", role: path}
  does:
    - untouched
    - edit $paths unless preview
    - read $paths if preview

awk|gawk: &awk
  options:
    - {flags: [-F, --field-separator], role: text}
    - {flags: [-v, --assign], type: list, role: text}
    - {flags: [-f, --file], dest: program_file, type: list, role: load}
    - {flags: [-i, --include], type: list}
  positionals:
    - {name: program, role: text, unless: program_file}
    - {name: paths, nargs: "*", role: path}
  does:
    - readonly unless program_file or program=*system(*|*print*>*"*|*getline*
    - read $paths unless include=inplace
    - edit $paths if include=inplace
    - selects

mawk nawk: {<<: *awk, argv: true}

jq gojq jaq:
  argv: true
  options:
    - {flags: [--arg, --argjson], dest: _pair, type: pair, role: text}
    - {flags: [--slurpfile, --rawfile], dest: _files, type: pair}
    - {flags: [-f, --from-file], dest: _from, role: load}
    - {flags: [--args, --jsonargs], dest: _words, type: bool}
  other_options: [--indent, -L]
  positionals:
    - {name: filter, role: text, unless: _from}
    - {name: paths, nargs: "*", role: path}
  does:
    - readonly
    - read $paths unless _words
    - selects

yq:
  argv: true
  options:
    - {flags: [--arg, --argjson], dest: _pair, type: pair, role: text}
    - {flags: [-i, --inplace, --in-place], dest: in_place, type: bool}
  other_options: [-o, --output-format, -p|--input-format, -I, --indent]
  positionals:
    - {name: filter, role: text}
    - {name: paths, nargs: "*", role: path}
  does:
    - readonly
    - untouched if in_place
    - edit $paths if in_place
    - read $paths unless in_place
    - read $filter if filter=*.y*ml|*.json|*.env unless paths
  subcommands:
    eval|e|eval-all|ea:
      options:
        - {flags: [--arg, --argjson], dest: _pair, type: pair, role: text}
        - {flags: [-i, --inplace, --in-place], dest: in_place, type: bool}
      other_options: [-o, --output-format, -p|--input-format, -I, --indent]
      positionals:
        - {name: filter, role: text}
        - {name: paths, nargs: "*", role: path}
      does:
        - readonly
        - untouched if in_place
        - edit $paths if in_place
        - read $paths unless in_place
        - read $filter if filter=*.y*ml|*.json|*.env unless paths

xmllint:
  argv: true
  options:
    - {flags: [--xpath, --schema], dest: _, role: text}
    - {flags: [-o, --output], role: output}
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

envsubst: {argv: true, does: [readonly]}
