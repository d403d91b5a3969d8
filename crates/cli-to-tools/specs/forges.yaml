# The clients of GitHub and GitLab, and managers of git hooks.
# docs/shell.md explains the format.

gh:
  tree: untouched
  words: true
  options: [{flags: [-R, --repo], global: true}]
  subcommands:
    api:
      options:
        - {flags: [-X, --method]}
        - {flags: [-f, --raw-field], type: list, role: text}
        - {flags: [-F, --field], type: list, role: text}
        - {flags: [--input], role: load, extra: true}
        - {flags: [-H, --header], type: list, role: text, extra: true}
        - {flags: [-q, --jq, -t, --template], dest: _text, role: text, extra: true}
      other_options: [--hostname, --cache, -p]
      positionals: [{name: endpoint}]
      does:
        - upload $field
        - readonly unless method or raw_field or field or input
    auth:
      subcommands:
        login:
          options:
            - {flags: [--with-token], type: bool}
            - {flags: [-h, --hostname]}
            - {flags: [-s, --scopes]}
        logout: {}
        refresh:
          options: [{flags: [-s, --scopes]}]
        status:
          options:
            - {flags: [-t, --show-token], type: bool}
            - {flags: [-h, --hostname]}
          does: [readonly]
        token:
          options:
            - {flags: [-h, --hostname]}
            - {flags: [-u, --user]}
    gist:
      subcommands:
        create|new:
          options:
            - {flags: [-p, --public], type: bool}
            - {flags: [-d, --desc], role: text}
          other_options: [-f, --filename]
          positionals: [{name: files, nargs: "*", role: load}]
    issue:
      subcommands:
        close:
          options: [{flags: [-c, --comment, -r, --reason], dest: _text, role: text, extra: true}]
          positionals: [{name: issue}]
        create|new:
          options:
            - {flags: [-t, --title], role: text}
            - {flags: [-b, --body], role: text}
            - {flags: [-F, --body-file], role: load, extra: true}
          other_options: [-l, --label, -a, --assignee, -m, --milestone, -p, --project]
          does: [message body $body_file]
        comment edit: &comment
          argv: true
          options:
            - {flags: [-t, --title], role: text}
            - {flags: [-b, --body], role: text}
            - {flags: [-F, --body-file], role: load}
          does: [message body $body_file]
        list|ls: &list
          options:
            - flags: [-q, --jq, -t, --template, -S, --search]
              dest: _text
              role: text
              extra: true
          other_options: [--json, -L, --limit, -s, --state, -l, --label, -A, --author, -H, --head,
            -B, --base]
          does: [readonly]
        view:
          options:
            - {flags: [-q, --jq, -t, --template], dest: _text, role: text, extra: true}
            - {flags: [-c, --comments, -w, --web], dest: _shown, type: bool, extra: true}
          other_options: [--json]
          positionals: [{name: issue}]
          does: [readonly]
    pr:
      subcommands:
        checkout|co:
          options: [{flags: [-b, --branch], dest: _branch, extra: true}]
          positionals: [{name: pr}]
          does: [rewrites, switch $_branch $pr]
        close:
          options: [{flags: [-c, --comment], dest: _text, role: text, extra: true}]
          positionals: [{name: pr}]
        create|new:
          options:
            - {flags: [-t, --title], role: text}
            - {flags: [-b, --body], role: text}
            - {flags: [-F, --body-file], role: load, extra: true}
            - {flags: [-B, --base]}
            - {flags: [-H, --head]}
            - {flags: [-d, --draft], type: bool}
            - {flags: [-f, --fill], type: bool}
            - {flags: [--dry-run], type: bool, role: inert, extra: true}
          other_options: [-l, --label, -a, --assignee, -r, --reviewer, -m, --milestone, -p,
            --project]
          does: [message body $body_file]
        comment edit review: *comment
        list|ls: &list
          options:
            - flags: [-q, --jq, -t, --template, -S, --search]
              dest: _text
              role: text
              extra: true
          other_options: [--json, -L, --limit, -s, --state, -l, --label, -A, --author, -H, --head,
            -B, --base]
          does: [readonly]
        checks diff status: {<<: *list, argv: true}
        merge:
          options:
            - {flags: [-m, --merge], type: bool}
            - {flags: [-s, --squash], type: bool}
            - {flags: [-r, --rebase], type: bool}
            - {flags: [--admin], type: bool}
            - {flags: [-d, --delete-branch], type: bool}
            - {flags: [--auto], type: bool}
            - flags: [-b, --body, -t, --subject, --match-head-commit]
              dest: _text
              role: text
              extra: true
          positionals: [{name: pr}]
        view:
          options:
            - {flags: [-q, --jq, -t, --template], dest: _text, role: text, extra: true}
            - {flags: [-c, --comments, -w, --web], dest: _shown, type: bool, extra: true}
          other_options: [--json]
          positionals: [{name: pr}]
          does: [readonly]
    release:
      subcommands:
        create|new:
          options:
            - {flags: [-t, --title], role: text}
            - {flags: [-n, --notes], role: text}
            - {flags: [-F, --notes-file], role: load, extra: true}
            - {flags: [-d, --draft], type: bool}
          other_options: [--target]
          positionals:
            - {name: tag}
            - {name: files, nargs: "*", role: load}
          does: [message notes $notes_file]
        delete:
          options: [{flags: [-y, --yes], type: bool}]
          positionals: [{name: tag}]
        upload:
          argv: true
          positionals:
            - {name: tag}
            - {name: files, nargs: "*", role: load}
        list view: &list_2
          argv: true
          options: [{flags: [-q, --jq, -t, --template, -S, --search], dest: _text, role: text}]
          other_options: [--json, -L, --limit, -s, --state, -l, --label, -A, --author, -H, --head,
            -B, --base]
          does: [readonly]
    repo:
      subcommands:
        clone:
          positionals:
            - {name: repo}
            - {name: directory, role: path}
        create|new:
          options:
            - {flags: [--public], type: bool}
            - {flags: [--private], type: bool}
            - {flags: [-d, --description], dest: _text, role: text, extra: true}
          other_options: [-s, --source, -r, --remote, -p|--template]
          positionals: [{name: name}]
        delete:
          options: [{flags: [--yes, --confirm], type: bool}]
          positionals: [{name: repo}]
        edit:
          options:
            - {flags: [--visibility]}
            - {flags: [-d, --description], dest: _text, role: text, extra: true}
          positionals: [{name: repo}]
        view:
          options: [{flags: [-q, --jq, -t, --template], dest: _text, role: text, extra: true}]
          other_options: [--json, -b]
          positionals: [{name: repo}]
          does: [readonly]
    run workflow:
      argv: true
      subcommands:
        list view watch:
          options: [{flags: [-q, --jq, -t, --template, -S, --search], dest: _text, role: text}]
          other_options: [--json, -L, --limit, -s, --state, -l, --label, -A, --author, -H, --head,
            -B, --base]
          does: [readonly]
    search status: *list_2
    secret:
      subcommands:
        delete|remove:
          other_options: [-e, --env, -o, --org, -a, --app]
          positionals: [{name: name}]
        list|ls: {does: [readonly]}
        set:
          options:
            - {flags: [-b, --body], role: secret}
            - {flags: [-f, --env-file], role: load}
            - {flags: [-e, --env]}
          other_options: [-o, --org, -a, --app]
          positionals: [{name: name}]
          does: [set _secret_stdin]

glab:
  tree: untouched
  words: true
  argv: true
  options:
    - {flags: [-R, --repo]}
    - {flags: [-t, --title, -d, --description, -m, --message], dest: _text, role: text}

pre-commit prek lefthook hk:
  words: true
  argv: true
  options: [{flags: [-a, --all-files, --all], dest: all_files, type: bool}]
  does: [rewrites if subcommand=run|fix|autoupdate]
