# git, and the programs that push in its place.
# docs/shell.md explains the format.

git:
  style: gnu
  options:
    - {flags: [-C], dest: cwd, role: cwd}
    - {flags: [-c, --config-env], dest: config, type: list}
    - {flags: [-P, --no-pager], type: bool}
    - {flags: [--work-tree], dest: _work_tree, role: cwd, extra: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true, extra: true}
  other_options: [--git-dir, --namespace]
  does: [alias]
  subcommands:
    add|stage:
      options:
        - {flags: [-A, --all], type: bool}
        - {flags: [-u, --update], type: bool}
        - {flags: [-p, --patch], type: bool}
        - {flags: [-f, --force], type: bool}
        - {flags: [-n, --dry-run], type: bool, role: inert, extra: true}
      positionals: [{name: paths, nargs: "*", role: path}]
      does: [untouched]
    am:
      argv: true
      options:
        - {flags: [--abort], type: bool, extra: true}
        - {flags: [--continue, -r, --resolved], type: bool, extra: true}
        - {flags: [--quit], type: bool, extra: true}
        - {flags: [--skip], type: bool, extra: true}
        - {flags: [--show-current-patch], type: optional, extra: true}
      does: [rewrites]
    apply:
      options:
        - {flags: [--check], type: bool}
        - {flags: [--index], type: bool}
        - {flags: [--cached], type: bool}
        - {flags: [-R, --reverse], type: bool}
        - {flags: [-p], dest: strip}
        - {flags: [--directory], role: path}
        - {flags: ["-3", --3way], dest: three_way, type: bool}
        - {flags: [--apply], dest: _apply, type: bool, extra: true}
        - {flags: [--stat, --numstat, --summary], dest: _report, type: bool, extra: true}
      other_options: [--exclude, --include, --whitespace, -C]
      positionals: [{name: patches, nargs: "*", role: load}]
      does:
        - untouched
        - inert check if check or _report unless _apply
        - patch $patches unless cached
    archive:
      argv: true
      options: [{flags: [-o, --output], role: output}]
      other_options: [--format, --prefix]
      does: [untouched]
    bisect:
      argv: true
      does: [rewrites]
      subcommands:
        log visualize: {does: [readonly]}
    blame annotate:
      argv: true
      other_options: [-L, --since, -S]
      positionals: [{name: paths, nargs: "*", role: read}]
      does: [readonly]
    branch:
      options:
        - {flags: [-d, --delete], type: bool}
        - {flags: [-D], dest: force_delete, type: bool}
        - {flags: [-m, -M, --move], type: bool}
        - {flags: [-a, --all], type: bool}
        - {flags: [-r, --remotes], type: bool}
        - {flags: [-f, --force], type: bool, extra: true}
        - {flags: [-l, --list], type: bool, extra: true}
        - {flags: [--show-current], type: bool, extra: true}
        - flags: [-c, -C, --copy, --unset-upstream, --edit-description]
          dest: _change
          type: bool
          extra: true
        - {flags: [-u, --set-upstream-to], dest: _upstream, extra: true}
        - flags: [--contains, --no-contains, --points-at, --merged, --no-merged]
          dest: _query
          extra: true
      other_options: [--sort, --format]
      positionals: [{name: branches, nargs: "*"}]
      does:
        - untouched
        - readonly unless delete or force_delete or move or branches or _change or _upstream
        - readonly if list
        - set force_delete if delete and force
        - print branch if show_current
    checkout:
      after_dashdash: paths
      options:
        - {flags: [-b], dest: new_branch}
        - {flags: [-B], dest: reset_branch}
        - {flags: [--orphan], extra: true}
        - {flags: [-f, --force], type: bool}
        - {flags: [-t, --track], type: bool, extra: true}
        - {flags: [-d, --detach], type: bool, extra: true}
        - {flags: [-p, --patch], type: bool, extra: true}
        - {flags: [--ours], type: bool, extra: true}
        - {flags: [--theirs], type: bool, extra: true}
      positionals: [{name: targets, nargs: "*"}]
      does:
        - checkout
        - rewrites
        - untouched if new_branch or reset_branch or orphan unless targets or force
        - untouched if new_branch and targets=HEAD unless force
        - untouched if reset_branch and targets=HEAD unless force
        - alter $paths
        - deep
        - guess
        - switch $new_branch $reset_branch $orphan $targets unless paths or detach or patch
    cherry-pick:
      options:
        - {flags: [--abort], type: bool, extra: true}
        - {flags: [--continue], type: bool, extra: true}
        - {flags: [--quit], type: bool, extra: true}
        - {flags: [--skip], type: bool, extra: true}
      other_options: [-m, --mainline, -X, --strategy]
      positionals: [{name: commits, nargs: "*"}]
      does: [rewrites]
    clean:
      options:
        - {flags: [-f, --force], type: bool}
        - {flags: [-d], dest: directories, type: bool}
        - {flags: [-x], dest: ignored, type: bool}
        - {flags: [-X], dest: only_ignored, type: bool}
        - {flags: [-n, --dry-run], type: bool, role: inert}
        - {flags: [-e, --exclude], dest: _, role: text, extra: true}
      positionals: [{name: paths, nargs: "*", role: delete}]
      does:
        - rewrites
        - set ignored if only_ignored
        - delete . unless paths
        - deep
        - guess
    clone:
      options:
        - {flags: [-b, --branch]}
        - {flags: [--depth]}
        - {flags: [--recursive, --recurse-submodules], type: bool}
      other_options: [-o, --origin, -c, --config, --filter, --reference, -j, --jobs]
      positionals:
        - {name: repository}
        - {name: directory, role: path}
      does: [untouched]
    commit:
      options:
        - {flags: [-m, --message], type: list, role: text}
        - {flags: [-F, --file], dest: message_file, role: load}
        - {flags: [--author], role: text}
        - {flags: [--date]}
        - {flags: [-q, --quiet], type: bool}
        - {flags: [-v, --verbose], type: bool}
        - {flags: [-S, --gpg-sign], type: attached}
        - {flags: [-a, --all], type: bool}
        - {flags: [--amend], type: bool}
        - {flags: [--no-edit], type: bool}
        - {flags: [-n, --no-verify], type: bool}
        - {flags: [--allow-empty], type: bool}
        - {flags: [-s, --signoff], type: bool}
        - {flags: [--dry-run], type: bool, role: inert, extra: true}
        - {flags: [--trailer], type: list, role: text, extra: true}
        - {flags: [-u, --untracked-files], dest: _, type: attached, extra: true}
        - flags: [-C, -c, --reuse-message, --reedit-message, --fixup, --squash, -t, --template,
            --cleanup]
          dest: _from
          extra: true
      positionals: [{name: paths, nargs: "*", role: path}]
      does: [untouched, message message $message_file]
    config:
      options:
        - {flags: [--global], type: bool, global: true}
        - {flags: [--unset, --unset-all], type: bool, global: true}
        - {flags: [-l, --list], type: bool, global: true}
        - flags: [--get, --get-all, --get-regexp]
          dest: _get
          type: bool
          global: true
          extra: true
        - flags: [--remove-section, --rename-section, -e, --edit]
          dest: _change
          type: bool
          global: true
          extra: true
      other_global_options: [-f, --file, --type, --default]
      positionals:
        - {name: key}
        - {name: value}
      does:
        - untouched
        - readonly unless value or unset or _change
        - readonly if _get
      subcommands:
        get:
          tool: git_config
          positionals: [{name: key}]
          does: [readonly]
        list: {tool: git_config, does: [readonly, set list]}
        set:
          tool: git_config
          positionals:
            - {name: key}
            - {name: value}
          does: [untouched]
        unset:
          tool: git_config
          positionals: [{name: key}]
          does: [untouched, set unset]
    credential: {positionals: [{name: action}], does: [untouched]}
    diff:
      after_dashdash: paths
      options:
        - {flags: [--staged, --cached], type: bool}
        - {flags: [--stat], type: bool}
        - {flags: [--name-only], type: bool}
        - flags: [--name-status, --numstat, --shortstat, --quiet, --check]
          dest: _brief
          type: bool
          extra: true
        - {flags: [--output], dest: _out, role: output, extra: true}
        - {flags: [-S, -G], dest: _text, role: text, extra: true}
      positionals: [{name: targets, nargs: "*"}]
      does:
        - readonly
        - load $paths unless stat or name_only or _brief
        - revisions $targets unless stat or name_only or _brief
        - print files $paths if name_only
    fetch:
      options:
        - {flags: [--all], type: bool}
        - {flags: [-p, --prune], type: bool}
        - {flags: [-t, --tags], type: bool}
        - {flags: [--dry-run], type: bool, role: inert, extra: true}
      other_options: [--depth, --deepen, --filter, -j, --jobs, --shallow-since]
      positionals:
        - {name: remote}
        - {name: refspecs, nargs: "*"}
      does: [untouched]
    filter-branch filter-repo:
      argv: true
      options: [{flags: [--dry-run], type: bool, role: inert}]
      does: [rewrites]
    format-patch:
      argv: true
      other_options: [-o, --output-directory]
      does: [unknown]
    ? gc repack maintenance pack-refs update-ref update-index notes replace bundle hash-object
      write-tree commit-tree symbolic-ref lfs
    : {argv: true, does: [untouched]}
    prune:
      argv: true
      options: [{flags: [-n, --dry-run], type: bool, role: inert}]
      does: [untouched]
    grep:
      after_dashdash: paths
      argv: true
      options:
        - {flags: [-e, --regexp], type: list, role: text}
        - {flags: [-l, --files-with-matches, --name-only], type: bool}
      other_options: [-A, -B, -C, -m, --max-depth]
      positionals:
        - {name: pattern, role: text, unless: regexp}
        - {name: targets, nargs: "*"}
      does:
        - readonly
        - read $paths
        - revisions $targets
        - deep
        - print files $paths if files_with_matches
    help: {argv: true, does: [readonly, inert help]}
    init:
      other_options: [-b|--initial-branch, --template, --object-format]
      positionals: [{name: directory, role: path}]
      does: [untouched]
    log:
      options:
        - {flags: [--oneline], type: bool}
        - {flags: [-n, --max-count, -NUM]}
        - {flags: [--graph], type: bool}
        - {flags: [--all], type: bool}
        - {flags: [-p, --patch], dest: _patch, type: bool, extra: true}
        - {flags: [--output], dest: _out, role: output, extra: true}
        - flags: [-S, -G, -L, --grep, --author, --since, --until, --after, --before, --committer]
          dest: _text
          role: text
          extra: true
      other_options: [--skip]
      positionals: [{name: targets, nargs: "*"}]
      does:
        - readonly
        - revisions $targets if _patch
    ls-files:
      argv: true
      options:
        - {flags: [-x, --exclude], dest: _, role: text}
        - {flags: [-s, --stage, -t, -v, --eol, -u], dest: _columns, type: bool}
      positionals: [{name: paths, nargs: "*", role: word}]
      does:
        - readonly
        - print files $paths unless _columns
    cat-file:
      argv: true
      positionals: [{name: objects, nargs: "*"}]
      does: [readonly, revisions $objects]
    ? ls-tree ls-remote rev-list merge-base describe shortlog show-ref show-branch for-each-ref
      name-rev diff-tree diff-index diff-files range-diff cherry check-ignore check-attr
      check-ref-format count-objects fsck verify-commit verify-tag verify-pack version var
      whatchanged merge-tree
    : {argv: true, does: [readonly]}
    merge:
      options:
        - {flags: [--ff], dest: _ff, type: bool, extra: true}
        - {flags: [--no-ff], type: bool}
        - {flags: [--ff-only], type: bool}
        - {flags: [--squash], type: bool}
        - {flags: [--abort], type: bool}
        - {flags: [--continue], type: bool, extra: true}
        - {flags: [--quit], type: bool, extra: true}
        - {flags: [-m, --message], role: text}
        - {flags: [-F, --file], dest: _file, role: load, extra: true}
      other_options: [-s, --strategy, -X|--strategy-option]
      positionals: [{name: branches, nargs: "*"}]
      does: [rewrites, message message $_file]
    mv:
      options: [{flags: [-n, --dry-run], type: bool, role: inert, extra: true}]
      positionals: [{name: paths, nargs: "*", role: path}]
      does: [untouched, move $paths]
    pull:
      options:
        - {flags: [--ff], dest: _ff, type: bool, extra: true}
        - {flags: [-r, --rebase], type: bool}
        - {flags: [--ff-only], type: bool}
        - {flags: [--dry-run], type: bool, role: inert, extra: true}
      other_options: [-s, --strategy, -X, --depth]
      positionals:
        - {name: remote}
        - {name: refspecs, nargs: "*"}
      does: [rewrites]
    push:
      options:
        - {flags: [-f, --force], type: bool}
        - {flags: [--force-with-lease], type: bool}
        - {flags: [-u, --set-upstream], type: bool}
        - {flags: [-d, --delete], type: bool}
        - {flags: [--tags], type: bool}
        - {flags: [--all, --branches], type: bool}
        - {flags: [--mirror], type: bool, extra: true}
        - {flags: [-n, --dry-run], type: bool, role: inert}
        - {flags: [--no-verify], type: bool}
        - {flags: [--force-if-includes], type: bool, extra: true}
        - {flags: [--follow-tags], type: bool, extra: true}
        - {flags: [--prune], type: bool, extra: true}
      other_options: [-o|--push-option, --receive-pack, --exec, --repo]
      positionals:
        - {name: remote}
        - {name: refspecs, nargs: "*"}
      does:
        - untouched
        - set force if mirror
        - push
    subtree:
      argv: true
      other_global_options: [-P, --prefix, -m, --message, -b, --branch, --onto, --annotate]
      subcommands:
        push:
          positionals: [{name: _remote}, {name: _refspec}]
          does: [pushes $_refspec]
    town:
      argv: true
      subcommands:
        sync propose:
          options:
            - {flags: [--dry-run], type: bool, role: inert}
            - {flags: [--no-push], dest: _local, type: bool}
            - {flags: [-a, --all], dest: _all, type: bool}
          does:
            - rewrites
            - pushes if _all unless _local
            - pushes HEAD unless _local
    rebase:
      options:
        - {flags: [-i, --interactive], type: bool}
        - {flags: [--onto]}
        - {flags: [--abort], type: bool}
        - {flags: [--continue], type: bool}
        - {flags: [--quit], type: bool, extra: true}
        - {flags: [--skip], type: bool, extra: true}
        - {flags: [--edit-todo], type: bool, extra: true}
        - {flags: [--show-current-patch], type: optional, extra: true}
        - {flags: [-x, --exec], dest: _exec, role: command, extra: true}
      other_options: [-s, --strategy, -X|--strategy-option]
      positionals: [{name: targets, nargs: "*"}]
      does: [rewrites, background, shell $_exec]
    reflog:
      argv: true
      does: [readonly]
      subcommands:
        expire delete drop:
          options: [{flags: [-n, --dry-run], type: bool, role: inert}]
          does: [untouched]
    remote:
      options: [{flags: [-v, --verbose], type: bool, global: true}]
      does: [readonly]
      subcommands:
        add:
          other_options: [-t, -m]
          positionals:
            - {name: name}
            - {name: url}
          does: [untouched]
        remove|rm: {positionals: [{name: name}], does: [untouched]}
        set-url:
          positionals:
            - {name: name}
            - {name: url}
          does: [untouched]
        get-url show: {argv: true, does: [readonly]}
        rename prune update set-head set-branches: {argv: true, does: [untouched]}
    reset:
      after_dashdash: paths
      options:
        - {flags: [--hard], type: bool}
        - {flags: [--soft], type: bool}
        - {flags: [--mixed], type: bool}
        - {flags: [--keep, --merge], dest: _keep, type: bool, extra: true}
      positionals: [{name: targets, nargs: "*"}]
      does:
        - untouched
        - rewrites if hard or _keep
    restore:
      options:
        - {flags: [-S, --staged], type: bool}
        - {flags: [-s, --source]}
        - {flags: [-W, --worktree], type: bool}
      positionals: [{name: paths, nargs: "*", role: path}]
      does:
        - untouched
        - set worktree unless staged
        - rewrites if worktree
        - alter $paths if worktree
        - deep
        - guess
    rev-parse:
      argv: true
      options:
        - {flags: [--show-toplevel], dest: _root, type: bool}
        - {flags: [--abbrev-ref], dest: _name, type: bool}
        - flags: [--git-dir, --git-common-dir, --git-path, --show-prefix, --show-cdup,
            --is-inside-work-tree, --symbolic-full-name, --absolute-git-dir]
          dest: _other
          type: bool
      positionals: [{name: revisions, nargs: "*"}]
      does:
        - readonly
        - print hash if revisions unless _name or _other
        - print root if _root
        - print branch if _name and revisions=HEAD
    revert:
      options:
        - {flags: [--no-edit], type: bool}
        - {flags: [--abort], type: bool, extra: true}
        - {flags: [--continue], type: bool, extra: true}
        - {flags: [--quit], type: bool, extra: true}
        - {flags: [--skip], type: bool, extra: true}
      other_options: [-m, --mainline]
      positionals: [{name: commits, nargs: "*"}]
      does: [rewrites]
    rm:
      options:
        - {flags: [-r], dest: recursive, type: bool}
        - {flags: [-f, --force], type: bool}
        - {flags: [--cached], type: bool}
        - {flags: [-n, --dry-run], type: bool, role: inert, extra: true}
      positionals: [{name: paths, nargs: "*", role: path}]
      does:
        - untouched
        - delete $paths unless cached
        - deep if recursive
    show:
      options:
        - {flags: [--stat], type: bool, extra: true}
        - {flags: [--name-only], type: bool, extra: true}
        - {flags: [--name-status, --numstat, -s, --no-patch], dest: _brief, type: bool, extra: true}
        - {flags: [--output], dest: _out, role: output, extra: true}
      positionals: [{name: objects, nargs: "*"}]
      does:
        - readonly
        - revisions $objects unless stat or name_only or _brief
        - print files if name_only
    sparse-checkout read-tree checkout-index: {argv: true, does: [rewrites]}
    stash:
      options:
        - {flags: [-m, --message], dest: _, role: text, extra: true}
        - &untracked {flags: [-u, --include-untracked], type: bool, extra: true}
        - &all {flags: [-a, --all], type: bool, extra: true}
        - &staged {flags: [-S, --staged], type: bool, extra: true}
      positionals: [{name: paths, nargs: "*", role: word}]
      does: [rewrites]
      subcommands:
        apply pop: {positionals: [{name: stash}], does: [rewrites]}
        drop: {positionals: [{name: stash}], does: [untouched]}
        clear: {does: [untouched]}
        create store: {argv: true, does: [untouched]}
        list: {does: [readonly]}
        show: {argv: true, does: [readonly]}
        push:
          options:
            - {flags: [-m, --message], role: text}
            - {flags: [-u, --include-untracked], type: bool}
            - *all
            - *staged
          does: [rewrites]
        save: {argv: true, options: [*untracked, *all, *staged], does: [rewrites]}
        branch: {argv: true, does: [rewrites]}
    status:
      options:
        - {flags: [-s, --short], type: bool}
        - {flags: [-u, --untracked-files], dest: _, type: attached, extra: true}
      positionals: [{name: paths, nargs: "*", role: path}]
      does: [readonly]
    submodule:
      options: [{flags: [-q, --quiet], type: bool, global: true}]
      does: [readonly]
      subcommands:
        absorbgitdirs: {does: [untouched]}
        add:
          options:
            - {flags: [-b, --branch]}
            - {flags: [-f, --force], type: bool}
            - {flags: [--name]}
            - {flags: [--depth]}
          positionals:
            - {name: url}
            - {name: path, role: path}
          does: [rewrites]
        deinit:
          options:
            - {flags: [-f, --force], type: bool}
            - {flags: [--all], type: bool}
          positionals: [{name: paths, nargs: "*", role: path}]
          does: [rewrites]
        foreach:
          options: [{flags: [--recursive], type: bool}]
          positionals: [{name: command, nargs: "...", role: command}]
          does:
            - background
            - shell cd "${sm_path}" && $command if command
        init: {positionals: [{name: paths, nargs: "*", role: path}], does: [untouched]}
        status:
          options:
            - {flags: [--recursive], type: bool}
            - {flags: [--cached], type: bool}
          positionals: [{name: paths, nargs: "*", role: path}]
          does: [readonly]
        sync:
          options: [{flags: [--recursive], type: bool}]
          positionals: [{name: paths, nargs: "*", role: path}]
          does: [untouched]
        update:
          options:
            - {flags: [--init], type: bool}
            - {flags: [--recursive], type: bool}
            - {flags: [--remote], type: bool}
            - {flags: [-f, --force], type: bool}
            - {flags: [--checkout], type: bool}
            - {flags: [--rebase], type: bool}
            - {flags: [--merge], type: bool}
            - {flags: [-N, --no-fetch], type: bool}
            - {flags: [--depth]}
            - {flags: [-j, --jobs]}
          positionals: [{name: paths, nargs: "*", role: path}]
          does: [rewrites]
    switch:
      options:
        - {flags: [-c, --create]}
        - {flags: [-C, --force-create]}
        - {flags: [--orphan], extra: true}
        - {flags: [-f, --force, --discard-changes], type: bool, extra: true}
        - {flags: [-t, --track], type: bool, extra: true}
        - {flags: [-d, --detach], type: bool, extra: true}
      positionals: [{name: branch}]
      does:
        - rewrites
        - untouched if create or force_create unless branch or force
        - switch $create $force_create $orphan $branch unless detach
    tag:
      options:
        - {flags: [-a, --annotate], type: bool}
        - {flags: [-d, --delete], type: bool}
        - {flags: [-m, --message], role: text}
        - {flags: [-F, --file], dest: _file, role: load, extra: true}
        - {flags: [-f, --force], type: bool}
        - {flags: [-l, --list], type: bool, extra: true}
      other_options: [-u|--local-user, --sort, --format, --contains, --points-at, --merged]
      positionals: [{name: names, nargs: "*"}]
      does:
        - untouched
        - readonly unless names
        - readonly if list
        - message message $_file
    worktree:
      argv: true
      does: [untouched]
      subcommands:
        list: {does: [readonly]}
        remove:
          options: [{flags: [-f, --force], type: bool}]
          positionals: [{name: path, role: delete}]
          does: [untouched, deep]
        prune:
          options: [{flags: [-n, --dry-run], type: bool, role: inert}]
          does: [untouched]

jj:
  argv: true
  options:
    - {flags: [-R, --repository], dest: _folder, role: cwd, global: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
  other_global_options: [--at-operation, --at-op, --color, --config, --config-file]
  does: [handed $argv]
  subcommands:
    git:
      subcommands:
        push:
          options:
            - {flags: [--dry-run], type: bool, role: inert}
            - {flags: [--remote], dest: _remote}
            - {flags: [-b, --bookmark, --branch, --named], dest: _bookmarks, type: list}
            - {flags: [--all], dest: _all, type: bool}
            - {flags: [--deleted], dest: _delete, type: bool}
          other_options: [-r, --revision, --revisions, -c, --change, -o, --option]
          does: [set _lease, pushes $_bookmarks]

# Graphite
gt:
  argv: true
  options: [{flags: [--cwd], dest: _folder, role: cwd, global: true}]
  subcommands:
    submit|s|ss|bs|dss|uss: &submit
      options:
        - {flags: [--dry-run], type: bool, role: inert}
        - {flags: [-f, --force], dest: _force, type: bool}
        - {flags: [--no-verify], dest: _no_verify, type: bool}
        - {flags: [--branch], dest: _branch}
      does:
        - set _lease unless _force
        - pushes $_branch if _branch
        - pushes HEAD
    stack branch|b downstack|ds upstack|us: {subcommands: {submit|s: *submit}}
