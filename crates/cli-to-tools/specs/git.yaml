git:
  style: gnu
  globals: help:-h/inert
  usage: cwd:-C=/cwd config:-c|--config-env=* no_pager:-P|--no-pager _work_tree:--work-tree=/cwd _:--git-dir|--namespace=; alias
  subcommands:
    add|stage: -A|--all -u|--update -p|--patch -f|--force -n|--dry-run/inert paths*/path; untouched
    am: ; rewrites
    apply: --check --index --cached -R|--reverse strip:-p= --directory=/path three_way:-3|--3way _apply:--apply
      _report:--stat|--numstat|--summary _:--exclude|--include|--whitespace|-C= patches*/load;
      untouched; inert check if check|_report !_apply; patch $patches if !cached
    archive: -o|--output=/output _:--format|--prefix=; untouched
    bisect:
      usage: ; rewrites
      subcommands:
        log visualize: ; readonly
    blame annotate: _:-L|--since|-S= paths*/read; readonly
    branch:
      usage: -d|--delete force_delete:-D move:-m|-M|--move -a|--all -r|--remotes -f|--force list:-l|--list --show-current
        _change:-c|-C|--copy|--unset-upstream|--edit-description _upstream:-u|--set-upstream-to=
        _query:--contains|--no-contains|--points-at|--merged|--no-merged= _:--sort|--format= branches*
      does:
        - untouched
        - readonly if !delete|force_delete|move|branches|_change|_upstream
        - readonly if list
        - set force_delete if delete force
        - print branch if show_current
    checkout:
      after_dashdash: paths
      usage: new_branch:-b= reset_branch:-B= --orphan= -f|--force -t|--track -d|--detach -p|--patch --ours --theirs targets*
      does:
        - checkout
        - rewrites
        - untouched if new_branch|reset_branch|orphan !targets|force
        - untouched if new_branch|reset_branch targets=HEAD !force
        - alter $paths
        - deep
        - guess
        - switch $new_branch $reset_branch $orphan $targets if !paths|detach|patch
    cherry-pick: _:-m|--mainline|-X|--strategy= commits*; rewrites
    clean: -f|--force directories:-d ignored:-x|-X -n|--dry-run/inert _:-e|--exclude=/text paths*/delete;
      rewrites; delete . if !paths; deep; guess
    clone: -b|--branch= --depth= recursive:--recursive|--recurse-submodules _:-o|--origin|-c|--config|--filter|--reference|-j|--jobs=
      repository directory/path; untouched
    commit: -m|--message=*/text message_file:-F|--file=/load --author=/text --date= -q|--quiet -v|--verbose -S|--gpg-sign~ -a|--all
      --amend --no-edit -n|--no-verify --allow-empty -s|--signoff --dry-run/inert --trailer=*/text _:-u|--untracked-files~
      _from:-C|-c|--reuse-message|--reedit-message|--fixup|--squash|-t|--template|--cleanup= paths*/path;
      untouched; message message $message_file
    config:
      globals: --global unset:--unset|--unset-all -l|--list _get:--get|--get-all|--get-regexp _:-f|--file|--type|--default=
        _change:--remove-section|--rename-section|-e|--edit
      usage: key value; untouched; readonly if !value|unset|_change; readonly if _get
      subcommands:
        get: {tool: git_config, usage: key; readonly}
        list: {tool: git_config, usage: ; readonly; set list}
        set: {tool: git_config, usage: key value; untouched}
        unset: {tool: git_config, usage: key; untouched; set unset}
    credential: action; untouched
    diff:
      after_dashdash: paths
      usage: staged:--staged|--cached --stat --name-only _brief:--name-status|--numstat|--shortstat|--quiet|--check
        _out:--output=/output _text:-S|-G=/text targets*
      does: &shows
        - readonly
        - load $paths if !stat|name_only|_brief
        - revisions $targets $objects if !stat|name_only|_brief
        - print files $paths if name_only
    fetch: --all -p|--prune -t|--tags --dry-run/inert _:--depth|--deepen|--filter|-j|--jobs|--shallow-since= remote refspecs*; untouched
    filter-branch filter-repo: --dry-run/inert; rewrites
    format-patch: _:-o|--output-directory=; unknown
    gc repack maintenance pack-refs update-ref update-index notes replace bundle hash-object write-tree commit-tree symbolic-ref lfs: ; untouched
    prune: -n|--dry-run/inert; untouched
    grep:
      after_dashdash: paths
      usage: -e|--regexp=*/text -l|--files-with-matches|--name-only _:-A|-B|-C|-m|--max-depth= pattern/text!regexp targets*;
        readonly; read $paths; revisions $targets; deep; print files $paths if files_with_matches
    help: ; readonly; inert help
    init: _:-b|--initial-branch|--template|--object-format= directory/path; untouched
    log: --oneline max_count:-n|--max-count|-NUM= --graph --all _patch:-p|--patch _out:--output=/output
      _text:-S|-G|-L|--grep|--author|--since|--until|--after|--before|--committer=/text _:--skip= targets*;
      readonly; revisions $targets if _patch
    ls-files: _:-x|--exclude=/text _columns:-s|--stage|-t|-v|--eol|-u paths*; readonly; print files $paths if !_columns
    cat-file: objects*; readonly; revisions $objects
    ? ls-tree ls-remote rev-list merge-base describe shortlog show-ref show-branch for-each-ref name-rev diff-tree diff-index
      diff-files range-diff cherry check-ignore check-attr check-ref-format count-objects fsck verify-commit verify-tag
      verify-pack version var whatchanged merge-tree
    : ; readonly
    merge: _ff:--ff --no-ff --ff-only --squash --abort -m|--message=/text _file:-F|--file=/load _:-s|--strategy|-X|--strategy-option=
      branches*; rewrites; message message $_file
    mv: -n|--dry-run/inert paths*/path; untouched; move $paths
    pull: _ff:--ff -r|--rebase --ff-only --dry-run/inert _:-s|--strategy|-X|--depth= remote refspecs*; rewrites
    push: -f|--force --force-with-lease -u|--set-upstream -d|--delete --tags all:--all|--branches --mirror -n|--dry-run/inert --no-verify
      --force-if-includes --follow-tags --prune _:-o|--push-option|--receive-pack|--exec|--repo= remote refspecs*;
      untouched; set force if mirror; push
    rebase: -i|--interactive --onto= --abort --continue _exec:-x|--exec=/command _:-s|--strategy|-X|--strategy-option= targets*;
      rewrites; background; shell $_exec
    reflog:
      usage: ; readonly
      subcommands:
        expire delete drop: -n|--dry-run/inert; untouched
    remote:
      globals: -v|--verbose
      usage: ; readonly
      subcommands:
        add: _:-t|-m= name url; untouched
        remove|rm: name; untouched
        set-url: name url; untouched
        get-url show: ; readonly
        rename prune update set-head set-branches: ; untouched
    reset:
      after_dashdash: paths
      usage: --hard --soft --mixed _keep:--keep|--merge targets*; untouched; rewrites if hard|_keep
    restore: -S|--staged -s|--source= -W|--worktree paths*/path;
      untouched; set worktree if !staged; rewrites if worktree; alter $paths if worktree; deep; guess
    rev-parse: _root:--show-toplevel _name:--abbrev-ref _other:--git-dir|--git-common-dir|--git-path|--show-prefix|--show-cdup|--is-inside-work-tree|--symbolic-full-name|--absolute-git-dir
      revisions*; readonly; print hash if revisions !_name|_other; print root if _root; print branch if _name revisions=HEAD
    revert: --no-edit _:-m|--mainline= commits*; rewrites
    rm: recursive:-r -f|--force --cached -n|--dry-run/inert paths*/path; untouched; delete $paths if !cached; deep if recursive
    show:
      usage: --stat --name-only _brief:--name-status|--numstat|-s|--no-patch _out:--output=/output objects*
      does: *shows
    sparse-checkout read-tree checkout-index: ; rewrites
    stash:
      usage: _:-m|--message=/text paths*; rewrites
      subcommands:
        apply pop: stash; rewrites
        drop: stash; untouched
        clear create store: ; untouched
        list show: ; readonly
        push: -m|--message=/text -u|--include-untracked; rewrites
        save branch: ; rewrites
    status: -s|--short _:-u|--untracked-files~ paths*/path; readonly
    submodule:
      globals: -q|--quiet
      usage: ; readonly
      subcommands:
        absorbgitdirs: ; untouched
        add: -b|--branch= -f|--force --name= --depth= url path/path; rewrites
        deinit: -f|--force --all paths*/path; rewrites
        foreach: --recursive command.../command; background; shell cd "${sm_path}" && $command if command
        init: paths*/path; untouched
        status: --recursive --cached paths*/path; readonly
        sync: --recursive paths*/path; untouched
        update: --init --recursive --remote -f|--force --checkout --rebase --merge -N|--no-fetch --depth= -j|--jobs= paths*/path; rewrites
    switch: -c|--create= -C|--force-create= --orphan= force:-f|--force|--discard-changes -t|--track -d|--detach branch;
      rewrites; untouched if create|force_create !branch|force; switch $create $force_create $orphan $branch if !detach
    tag: -a|--annotate -d|--delete -m|--message=/text _file:-F|--file=/load -f|--force list:-l|--list
      _:-u|--local-user|--sort|--format|--contains|--points-at|--merged= names*;
      untouched; readonly if !names; readonly if list; message message $_file
    worktree:
      usage: ; untouched
      subcommands:
        list: ; readonly
        remove: -f|--force path/delete; untouched; deep
        prune: -n|--dry-run/inert; untouched

gh:
  tree: untouched
  words: true
  globals: -R|--repo=
  subcommands:
    api: -X|--method= -f|--raw-field=*/text -F|--field=*/text input:--input=/load -H|--header=*/text _text:-q|--jq|-t|--template=/text
      _:--hostname|--cache|-p= endpoint; upload $field; readonly if !method|raw_field|field|input
    auth:
      subcommands:
        login: --with-token -h|--hostname= -s|--scopes=
        logout: ""
        refresh: -s|--scopes=
        status: -t|--show-token -h|--hostname=; readonly
        token: -h|--hostname= -u|--user=
    gist:
      subcommands:
        create|new: -p|--public -d|--desc=/text _:-f|--filename= files*/load
    issue:
      subcommands:
        close: _text:-c|--comment|-r|--reason=/text issue
        create|new: -t|--title=/text -b|--body=/text body_file:-F|--body-file=/load _:-l|--label|-a|--assignee|-m|--milestone|-p|--project=;
          message body $body_file
        comment edit: &comment -t|--title=/text -b|--body=/text body_file:-F|--body-file=/load; message body $body_file
        list|ls: &query _text:-q|--jq|-t|--template|-S|--search=/text _:--json|-L|--limit|-s|--state|-l|--label|-A|--author|-H|--head|-B|--base=; readonly
        view: _text:-q|--jq|-t|--template=/text _:--json= issue; readonly
    pr:
      subcommands:
        checkout|co: _branch:-b|--branch= pr; rewrites; switch $_branch $pr
        close: _text:-c|--comment=/text pr
        create|new: -t|--title=/text -b|--body=/text body_file:-F|--body-file=/load -B|--base= -H|--head= -d|--draft -f|--fill
          --dry-run/inert _:-l|--label|-a|--assignee|-r|--reviewer|-m|--milestone|-p|--project=; message body $body_file
        comment edit review: *comment
        list|ls checks diff status: *query
        merge: -m|--merge -s|--squash -r|--rebase --admin -d|--delete-branch --auto
          _text:-b|--body|-t|--subject|--match-head-commit=/text pr
        view: _text:-q|--jq|-t|--template=/text _:--json= pr; readonly
    release:
      subcommands:
        create|new: -t|--title=/text -n|--notes=/text notes_file:-F|--notes-file=/load -d|--draft _:--target= tag files*/load;
          message notes $notes_file
        delete: -y|--yes tag
        upload: tag files*/load
        list view: *query
    repo:
      subcommands:
        clone: repo directory/path
        create|new: --public --private _text:-d|--description=/text _:-s|--source|-r|--remote|-p|--template= name
        delete: yes:--yes|--confirm repo
        edit: --visibility= _text:-d|--description=/text repo
        view: _text:-q|--jq|-t|--template=/text _:--json|-b= repo; readonly
    run workflow:
      subcommands:
        list view watch: *query
    search status: *query
    secret:
      subcommands:
        delete|remove: _:-e|--env|-o|--org|-a|--app= name
        list|ls: ; readonly
        set: -b|--body=/secret -f|--env-file=/load -e|--env= _:-o|--org|-a|--app= name; set _secret_stdin
glab: {tree: untouched, words: true, usage: "-R|--repo= _text:-t|--title|-d|--description|-m|--message=/text"}
pre-commit prek lefthook hk: {words: true, usage: "; rewrites if subcommand=run|fix|autoupdate"}
