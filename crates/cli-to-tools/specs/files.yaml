# Programs that read, write and move files.

cat gcat: -n|--number paths*/read; readonly; print cat $paths
head ghead: lines:-n|--lines|-NUM= -c|--bytes= paths*/read; readonly; print head $paths
tail gtail: lines:-n|--lines|-NUM= -c|--bytes= follow:-f|-F|--follow _:--pid|-s= paths*/read; readonly; print tail $paths
less more most: _:-x|-z|-P|-p|+ANY paths*/read; readonly; print cat $paths
bat batcat: _:-r|--line-range|-l|--language|--style|--theme|--color|--paging|-H= paths*/read; readonly; print cat $paths
nl: _:-b|-w|-s|-n|-v|-i= paths*/read; readonly
tac shuf: _:-s|-n= paths*/read; readonly
rev zcat bzcat xzcat zstdcat zless expand unexpand comm cmp sum cksum b2sum base32 colordiff delta difft pr lolcat glow:
  paths*/read; readonly
paste column fold fmt join: _:-d|-s|-w|-1|-2|-o= paths*/read; readonly
iconv: _:-f|-t|--from-code|--to-code= -o|--output=/output paths*/read; readonly
cut: -d|--delimiter=/text -f|--fields= -c|--characters= -b|--bytes= paths*/read; readonly
sort: -r|--reverse -n|--numeric-sort -u|--unique -k|--key= -t|--field-separator=/text -o|--output=/output _:-S|-T=
  paths*/read; readonly; print lines $paths
uniq: -c|--count _:-f|-s|-w= paths*/read; readonly; print lines $paths
tr: -d|--delete -s|--squeeze-repeats -c|-C|--complement sets*/text; readonly
wc: -l|--lines -w|--words -c|--bytes -m|--chars paths*/path; readonly; print number if !paths
base64: decode:-d|-D|--decode -w|--wrap= _in:-i|--input=/read _out:-o|--output=/output paths*/read; readonly
md5sum|sha1sum|sha256sum sha224sum sha384sum sha512sum: -c|--check paths*/path; readonly
shasum md5: _:-a|--algorithm|-s= paths*/path; readonly
hexdump: canonical:-C -n|--length= _:-s|-e= paths*/read; readonly
od: -A|--address-radix= -t|--format= chars:-c _:-j|-N= paths*/read; readonly
xxd: revert:-r plain:-p|-ps length:-l|-len= _:-c|-g|-s= paths*/read; readonly
strings: -n|--bytes= -a|--all paths*/read; readonly
diff: -u|--unified -r|--recursive -q|--brief _:-U|-C|-x|--exclude|-I|--label|-W= paths*/read; readonly; deep if recursive
ls gls: long:-l -a|--all -h|--human-readable -R|--recursive sort_time:-t -r|--reverse one_per_line:-1 _:-I|--ignore=
  paths*/path; readonly; print names $paths if !long
du: -s|--summarize -h|--human-readable _:-d|--max-depth|--exclude|-B= paths*/path; readonly
stat: _:-c|-f|--format|--printf=/text paths*/path; readonly
tree eza exa lsd: _:-L|-I|-P|--level|--ignore=/text _out:-o=/output paths*/path; readonly
file df lsof lsblk readelf objdump otool nm ldd getfacl lsattr namei cloc tokei scc: ; readonly
basename: -s|--suffix= -a|--multiple names*; readonly; print basename $names if !multiple|suffix
dirname: names*; readonly; print dirname $names
readlink greadlink: canonicalize:-f|-e|-m|--canonicalize paths*/path; readonly; print absolute $paths if canonicalize
realpath: _relative:--relative-to|--relative-base= _lexical:-s paths*/path; readonly; print absolute $paths if !_relative|_lexical
mktemp: _temporary:-t _folder:-p= _folder:--tmpdir=? _suffix:--suffix= _template; untouched; print temporary $_template

grep|egrep|fgrep ggrep:
  style: gnu
  usage: recursive:-r|-R|--recursive|--dereference-recursive -i|--ignore-case -n|--line-number -v|--invert-match
    -l|--files-with-matches -c|--count -w|--word-regexp -o|--only-matching -E|--extended-regexp -F|--fixed-strings
    -e|--regexp=*/text --include=*/text --exclude=*/text --exclude-dir=*/text -A|--after-context= -B|--before-context=
    context:-C|--context|-NUM= pattern_file:-f|--file=*/load -q|--quiet -m|--max-count= _:-d|-D|--label|--binary-files|--exclude-from=
    pattern/text!regexp|pattern_file paths*/read
  does: &search
    - readonly
    - read . if recursive !paths
    - deep if recursive
    - print grep $paths
    - print files $paths if files_with_matches
zgrep: -e|--regexp=*/text _:-A|-B|-C|-m= pattern/text!regexp paths*/read; readonly
rg ag ack:
  usage: -i|--ignore-case -n|--line-number -v|--invert-match -l|--files-with-matches -c|--count -o|--only-matching
    -F|--fixed-strings -e|--regexp=*/text include:-g|--glob|--iglob=*/text pattern_file:-f|--file=*/load -q|--quiet
    -m|--max-count= list_files:--files|--type-list --hidden _preprocessor:--pre= _replace:-r|--replace=/text
    _:-A|-B|-C|-t|-T|-j|-M|-d|-E|--after-context|--before-context|--context|--type|--type-not|--type-add|--max-depth|--max-columns|--max-filesize|--threads|--sort|--sortr|--color|--colors|--engine|--encoding|--ignore-file|--context-separator=
    pattern/text!regexp|pattern_file|list_files paths*/path
  does:
    - readonly if !_preprocessor
    - read $paths if !list_files
    - read . if !paths|_piped|list_files
    - deep
    - print grep $paths
    - print files $paths if files_with_matches|list_files
fd fdfind:
  usage: extension:-e|--extension=* _:-t|--type|-d|--max-depth|-E|--exclude|--changed-within|-S=/text
    _exec:-x|--exec|-X|--exec-batch=./command pattern/text!_exec paths*/path!_exec
  does:
    - readonly if !_exec
    - print files $paths if !_exec
    - xargs $_exec $_tail if _exec
find gfind:
  style: go
  usage: exec:-exec|-execdir|-ok|-okdir=+/command -name=/text -iname=/text path_pattern:-path|-wholename|-ipath=/text -type=
    -maxdepth= -mindepth= -mtime= -size= -delete -print -print0 -printf=/text ls:-ls -empty -prune regex:-regex|-iregex=/text -perm=
    -user= -group= -newer= -mmin= -atime= -ctime= -inum= follow_links:-L|-follow _out:-fprint|-fprint0|-fls|-fprintf=/output
    _:-newermt|-amin|-cmin|-links|-uid|-gid|-lname|-samefile|-regextype|-fstype|-xtype= paths*/path;
    readonly if !exec|delete; untouched if delete; find
sed gsed:
  style: gnu
  usage: quiet:-n|--quiet|--silent extended:-E|-r|--regexp-extended -e|--expression=*/text script_file:-f|--file=/load
    -s|--separate -z|--null-data -i|--in-place|-I~ _:-l= script/text!expression|script_file paths*/path;
    readonly; untouched if in_place; edit $paths if in_place; read $paths if !in_place; print sed $paths
sd: preview:-p|--preview _:-f|-n= _find/text _replace/text paths*/path; untouched; edit $paths if !preview; read $paths if preview
awk|gawk mawk nawk:
  usage: -F|--field-separator=/text -v|--assign=*/text program_file:-f|--file=*/load -i|--include=* program/text!program_file paths*/path
  does:
    - readonly if !program_file program!=*system(*|*print*>*"*|*getline*
    - read $paths if include!=inplace
    - edit $paths if include=inplace
jq gojq jaq: _pair:--arg|--argjson==/text _files:--slurpfile|--rawfile== _from:-f|--from-file=/load _:--indent|-L=
  _words:--args|--jsonargs filter/text!_from paths*/path; readonly; read $paths if !_words
yq:
  usage: &yq _:-o|--output-format|-p|--input-format|-I|--indent= _pair:--arg|--argjson==/text in_place:-i|--inplace|--in-place
    filter/text paths*/path; readonly; untouched if in_place; edit $paths if in_place; read $paths if !in_place; read $filter if !paths filter=*.y*ml|*.json|*.env
  subcommands:
    eval|e|eval-all|ea: *yq
xmllint: _:--xpath|--schema=/text -o|--output=/output paths*/read; readonly
envsubst: ; readonly

tee: -a|--append paths*/path; untouched; print tee $paths
sponge: append:-a file/path; untouched; print tee $file
touch: _:-d|-t|-r|--date|--reference= paths*/path; untouched; create $paths
truncate: -s|--size= -r|--reference= -c|--no-create paths*/write; untouched
mkdir: -p|--parents -m|--mode= -v|--verbose paths*/path; untouched; print nothing if !verbose
rmdir: -p|--parents paths*/delete; untouched
rm grm:
  style: gnu
  usage: recursive:-r|-R|--recursive -f|--force interactive:-i|-I|--interactive -d|--dir -v|--verbose paths*/delete;
    untouched; deep if recursive
unlink: paths*/delete; untouched
trash trash-put rimraf del-cli: paths*/delete; untouched; deep
shred: -u|--remove -n|--iterations= -z|--zero -f|--force -v|--verbose _:-s|--size= paths*/output; untouched; delete $paths if remove
cp gcp:
  style: gnu
  usage: recursive:-r|-R|--recursive -a|--archive -f|--force -n|--no-clobber -p|--preserve -v|--verbose
    destination_dir:-t|--target-directory=/path -T|--no-target-directory -u|--update -l|--link -s|--symbolic-link _:-S|--suffix=
    sources*/path destination/path!destination_dir; untouched; copy $sources $destination
mv gmv:
  style: gnu
  usage: -f|--force -n|--no-clobber -v|--verbose destination_dir:-t|--target-directory=/path -T|--no-target-directory
    -u|--update _:-S|--suffix= sources*/path destination/path!destination_dir; untouched; move $sources $destination
install: -m|--mode= -o|--owner= -g|--group= directories:-d|--directory create_leading:-D -T|--no-target-directory
  destination_dir:-t|--target-directory=/path -v|--verbose sources*/path destination/path!destination_dir;
  untouched; copy $sources $destination if !directories
ln: -s|--symbolic -f|--force destination_dir:-t|--target-directory=/path no_target_directory:-T|-n|--no-target-directory
  paths*/path; untouched; link $paths
ditto: paths*/path; untouched; set _deep; set no_target_directory; copy $paths
chmod:
  style: literal
  usage: -R|--recursive _:-v|-f|-c|-h|--verbose help:--help/inert _reference:--reference= mode!_reference paths*/path;
    untouched; touch $paths; deep if recursive
chown: -R|--recursive _reference:--reference= owner!_reference paths*/path; untouched; touch $paths; deep if recursive
chgrp: -R|--recursive group paths*/path; untouched; touch $paths; deep if recursive
chattr chflags setfacl xattr: ; untouched
dos2unix unix2dos: paths*/edit; untouched
dd:
  key_value: true
  usage: if:--if=/read of:--of=/write; untouched
split: -l|--lines= -b|--bytes= -n|--number= -d|--numeric-suffixes -a|--suffix-length= file/load prefix; rewrites
patch: -p|--strip= -i|--input=/load -d|--directory=/cwd -R|--reverse -N|--forward -o|--output=/write -b|--backup
  dry_run:--dry-run|--check|-C/inert -f|--force quiet:-s|--quiet|--silent _:-F|-r|-z|-B|-D= file/path patchfile/load;
  untouched; edit $file if !output; patch $input $patchfile if !file|output
apply_patch applypatch: _patch/text; untouched; patch $_patch

vim|vi|nvim|ex|view: commands:-c|--cmd=*/text ex_mode:-e|-E silent:-s readonly:-R no_swap:-n _:-u|-S|-i= _start:+ANY
  paths*/read; edit $paths if !readonly
nano: -B|--backup _start:+ANY paths*/edit
ed: quiet:-s|--quiet|--silent -p|--prompt=/text paths/edit
emacs micro hx: paths*/edit
code: -n|--new-window -r|--reuse-window -g|--goto -d|--diff -w|--wait paths*/path; untouched

tar gtar bsdtar:
  style: tar
  usage: extract:-x|--extract|--get -c|--create -t|--list -z|--gzip -j|--bzip2 -v|--verbose -f|--file=/path -C|--directory=/path
    append:-r|--append|-u|--update to_stdout:-O|--to-stdout remove_files:--remove-files
    _:--exclude|--strip-components|--transform|-X|-T|--files-from|-I|--owner|--group= paths*/path
  does:
    - untouched
    - readonly if list
    - rewrites if extract !to_stdout
    - load $paths if create|append !directory
    - load $directory if create|append
    - delete $paths if remove_files !directory
    - deep
    - output $file if create|append
    - load $file if extract|list
    - fill . $directory if extract !to_stdout
    - output $paths if extract !to_stdout|directory
zip: recursive:-r|--recurse-paths -q|--quiet -d|--delete -m|--move _:-x|--exclude|-i|--include=+/text password:-P|--password=/secret
  archive/path paths*/path; untouched; load $paths if !delete; delete $paths if move; deep if recursive; output $archive
unzip: directory:-d=/path overwrite:-o never_overwrite:-n quiet:-q list:-l|-v|-Z|-t to_stdout:-p|-c password:-P=/secret
  archive/load members*; rewrites; readonly if list|to_stdout; fill . $directory if !list|to_stdout
gzip|gunzip: &compress -d|--decompress -c|--stdout -k|--keep -f|--force -r|--recursive _look:-l|--list|-t|--test paths*/load;
  rewrites; readonly if stdout|_look; untouched if !paths; delete $paths if !stdout|keep|_look; deep if recursive
bzip2 bunzip2 xz unxz: *compress
7z 7za 7zz:
  subcommands:
    a: _password:-p=/secret archive/output paths*/load; untouched; deep
    l: _password:-p=/secret archive/load; readonly
    x|e: directory:-o=/path assume_yes:-y _password:-p=/secret archive/load members*; rewrites; fill . $directory

rsync: -a|--archive -r|--recursive -v|--verbose -z|--compress -n|--dry-run/inert
  delete:--delete|--del|--delete-after|--delete-before|--delete-during|--delete-excluded -e|--rsh= --exclude=*/text
  --remove-source-files _:--include|--filter|-f|--exclude-from|--include-from|--files-from|--port|--chmod|--chown|--rsync-path|--timeout|--bwlimit|--link-dest=
  sources*/location destination/location; untouched; copy $sources $destination if !remove_source_files; move $sources $destination if remove_source_files
scp: recursive:-r port:-P= identity:-i= _:-o|-F|-J|-c|-l|-S= sources*/location destination/location; untouched; copy $sources $destination
curl:
  usage: -X|--request= -H|--header=*/text -d|--data|--data-ascii=*/text --data-raw=*/text --data-binary=*/text -F|--form=*/text
    --data-urlencode=*/text --json=*/text -o|--output=/output -O|--remote-name --output-dir= -J|--remote-header-name -T|--upload-file=/load
    -u|--user=/secret -L|--location -s|--silent -S|--show-error -f|--fail -k|--insecure -I|--head -v|--verbose urls:--url=*
    _secret:--oauth2-bearer|-U|--proxy-user|--pass|-b|--cookie=/secret _in:-K|--config|--netrc-file=/load
    _out:-D|--dump-header|-c|--cookie-jar|--trace|--trace-ascii=/output _text:-w|--write-out|-A|--user-agent|-e|--referer|--form-string=/text
    _:-m|--max-time|--connect-timeout|--retry|--retry-delay|--retry-max-time|-x|--proxy|-r|--range|-C|--cacert|--cert|-E|--key|--resolve|--proto|--max-redirs|--limit-rate|--unix-socket=
    urls*; untouched; upload $data $data_binary $data_urlencode $json $form $header $urls; download $urls if remote_name
wget: -O|--output-document=/output -P|--directory-prefix= -q|--quiet -c|--continue --no-check-certificate --spider
  --header=*/text --post-data=/text post_file:--post-file|--body-file=/load password:--password|--http-password|--ftp-password=/secret
  _out:-o|--output-file=/output _:-t|--tries|-T|--timeout|-U|--user-agent|--user|-i|--method|-e= urls*;
  untouched; download $urls if !output_document|spider
http https xh: auth:-a|--auth=/secret -o|--output=/output _items*/text; untouched
