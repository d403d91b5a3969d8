# Clusters and infrastructure as code.
# docs/shell.md explains the format.

kubectl: &kubectl
  tree: untouched
  words: true
  options:
    - {flags: [-n, --namespace], global: true}
    - {flags: [--context], global: true}
    - {flags: [--kubeconfig], global: true}
    - {flags: [-A, --all-namespaces], type: bool, global: true}
    - {flags: [-v, --v], dest: verbosity, global: true}
    - {flags: [--dry-run], type: optional, role: inert, global: true, extra: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true, extra: true}
    - {flags: [--token, --password], dest: _token, role: secret, global: true, extra: true}
  other_global_options: [--cluster, --user, -s, --server, --as, --request-timeout, --timeout, -o,
    --output, --field-selector, --field-manager, --sort-by, --template]
  subcommands:
    apply:
      options:
        - {flags: [-f, --filename], type: list, role: load}
        - {flags: [-k, --kustomize]}
      other_options: [-l|--selector]
    config:
      subcommands:
        current-context get-contexts: {does: [readonly]}
        set-credentials:
          options:
            - {flags: [--token], role: secret}
            - {flags: [--password], role: secret}
            - {flags: [--client-key]}
          other_options: [--username, --client-certificate]
          positionals: [{name: name}]
        use-context|use: {positionals: [{name: context}]}
        view:
          options:
            - {flags: [--raw], type: bool}
            - {flags: [--minify], type: bool}
            - {flags: [--flatten], type: bool}
            - {flags: [-o, --output]}
          does: [readonly]
    cordon uncordon: {positionals: [{name: nodes, nargs: "*"}]}
    create:
      options:
        - {flags: [-f, --filename], type: list, role: load}
        - {flags: [--from-literal], type: list, role: secret}
        - {flags: [--from-file], type: list}
        - {flags: [--from-env-file], type: list, role: load}
        - {flags: [--docker-password], role: secret}
      other_options: [--image, --docker-server, --docker-username, --cert, --key, --from]
      positionals:
        - {name: resource}
        - {name: names, nargs: "*"}
      does: [load $from_file unless from_file=*=*]
    delete:
      options:
        - {flags: [-f, --filename], type: list, role: load}
        - {flags: [-l, --selector]}
        - {flags: [--all], type: bool}
        - {flags: [--force], type: bool}
        - {flags: [--grace-period]}
      other_options: [-k, --kustomize]
      positionals:
        - {name: resource}
        - {name: names, nargs: "*"}
    describe:
      other_options: [-l|--selector, -f]
      positionals:
        - {name: resource}
        - {name: names, nargs: "*"}
      does: [readonly]
    drain:
      options:
        - {flags: [--force], type: bool}
        - {flags: [--ignore-daemonsets], type: bool}
        - {flags: [--delete-emptydir-data], type: bool}
      other_options: [--grace-period, -l|--selector]
      positionals: [{name: nodes, nargs: "*"}]
    exec:
      options:
        - {flags: [-i, --stdin], type: bool}
        - {flags: [-t, --tty], type: bool}
        - {flags: [-c, --container]}
      positionals:
        - {name: pod}
        - {name: command, nargs: "...", role: command}
      does: [remote, run $command]
    get:
      options:
        - {flags: [-o, --output]}
        - {flags: [-l, --selector]}
      other_options: [-f, --filename, -L]
      positionals:
        - {name: resource}
        - {name: names, nargs: "*"}
      does: [readonly]
    logs:
      options:
        - {flags: [-f, --follow], type: bool}
        - {flags: [-c, --container]}
      other_options: [--tail, --since, -l|--selector]
      positionals: [{name: names, nargs: "*"}]
      does: [readonly]
    port-forward:
      other_options: [--address]
      positionals:
        - {name: target}
        - {name: ports, nargs: "*"}
    rollout:
      other_options: [--to-revision, -l|--selector]
      positionals:
        - {name: action}
        - {name: resource}
        - {name: names, nargs: "*"}
      does: [readonly if action=status|history]
    scale:
      options: [{flags: [--replicas]}]
      other_options: [-l|--selector, --current-replicas]
      positionals:
        - {name: resource}
        - {name: names, nargs: "*"}
    patch replace edit label annotate taint expose autoscale set run debug attach:
      argv: true
      options:
        - {flags: [-f, --filename], type: list, role: load}
        - {flags: [-l, --selector]}
        - {flags: [--all], type: bool}
        - {flags: [--force], type: bool}
        - {flags: [-p, --patch, --type, --image, --port, --env], dest: _text, role: text}
      positionals:
        - {name: resource}
        - {name: names, nargs: "*"}
    cp:
      argv: true
      other_options: [-c, --container]
      positionals:
        - {name: source, role: location}
        - {name: destination, role: location}
      does: [set _deep, copy $source $destination]
    ? diff top explain version cluster-info api-resources api-versions events wait kustomize auth
    :
      argv: true
      other_options: [-f, --filename, -l|--selector]
      does: [readonly unless words=reconcile]

oc: {<<: *kubectl, argv: true}

helm:
  tree: untouched
  words: true
  options:
    - {flags: [-n, --namespace], global: true}
    - {flags: [--kube-context], global: true}
    - {flags: [--debug], type: bool, global: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true, extra: true}
    - {flags: [--kube-token, --password], dest: _token, role: secret, global: true, extra: true}
  other_global_options: [--kubeconfig, --timeout]
  subcommands:
    get:
      subcommands:
        all manifest:
          other_options: [--revision]
          positionals: [{name: release}]
          does: [readonly]
        values:
          options:
            - {flags: [-a, --all], type: bool}
            - {flags: [-o, --output]}
          other_options: [--revision]
          positionals: [{name: release}]
          does: [readonly]
    install upgrade:
      options:
        - {flags: [-f, --values], type: list, role: load}
        - {flags: [--set], type: list}
        - {flags: [--set-string], type: list}
        - {flags: [--set-file], type: list}
        - {flags: [--dry-run], type: bool, role: inert}
        - {flags: [--wait], type: bool}
        - {flags: [-i, --install], type: bool}
        - {flags: [--create-namespace], type: bool}
        - {flags: [--version]}
        - {flags: [--atomic], type: bool}
      other_options: [--repo, --set-json, --description, -o, --output, --username, --history-max,
        --post-renderer]
      positionals:
        - {name: release}
        - {name: chart}
    template:
      tree: readonly
      options:
        - {flags: [-f, --values], type: list, role: load}
        - {flags: [--set], type: list}
        - {flags: [--set-string], type: list}
        - {flags: [--set-file], type: list}
        - {flags: [--dry-run], type: bool, role: inert}
        - {flags: [--wait], type: bool}
        - {flags: [-i, --install], type: bool}
        - {flags: [--create-namespace], type: bool}
        - {flags: [--version]}
        - {flags: [--atomic], type: bool}
      other_options: [--repo, --set-json, --description, -o, --output, --username, --history-max,
        --post-renderer]
      positionals:
        - {name: release}
        - {name: chart}
    list|ls: {does: [readonly]}
    unittest: {argv: true, does: [tests]}
    status history search show lint version env: {argv: true, does: [readonly]}
    rollback:
      options: [{flags: [--dry-run], type: bool, role: inert, extra: true}]
      positionals:
        - {name: release}
        - {name: revision}
    uninstall|delete|del|un:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      positionals: [{name: releases, nargs: "*"}]

terraform: &terraform
  style: go
  tree: untouched
  words: true
  options:
    - {flags: [-chdir], role: cwd}
    - {flags: [-v], dest: version, type: bool, role: inert, extra: true}
  other_global_options: [-state, -lock-timeout, -parallelism, -backend-config, -replace]
  subcommands:
    apply:
      options:
        - {flags: [-auto-approve], type: bool}
        - {flags: [-target], type: list}
        - {flags: [-var], type: list}
        - {flags: [-var-file], type: list}
        - {flags: [-destroy], type: bool, extra: true}
        - {flags: [-refresh-only], type: bool, extra: true}
      positionals: [{name: plan}]
    console: {}
    destroy:
      options:
        - {flags: [-auto-approve], type: bool}
        - {flags: [-target], type: list}
        - {flags: [-var], type: list, extra: true}
        - {flags: [-var-file], type: list, extra: true}
    fmt:
      options: [{flags: [-check], dest: _check, type: bool, extra: true}]
      positionals: [{name: paths, nargs: "*", role: path}]
      does: [rewrites unless _check]
    import:
      options:
        - {flags: [-var], type: list, extra: true}
        - {flags: [-var-file], type: list, extra: true}
      positionals:
        - {name: address}
        - {name: id}
    init:
      options:
        - {flags: [-upgrade], type: bool}
        - {flags: [-reconfigure], type: bool}
    output:
      options:
        - {flags: [-raw], type: bool}
        - {flags: [-json], type: bool}
      positionals: [{name: name}]
      does: [readonly]
    plan:
      options:
        - {flags: [-out]}
        - {flags: [-target], type: list}
        - {flags: [-var], type: list}
        - {flags: [-var-file], type: list}
        - {flags: [-destroy], type: bool}
    show:
      options: [{flags: [-json], type: bool}]
      positionals: [{name: path, role: path}]
      does: [readonly]
    state:
      subcommands:
        list pull: {does: [readonly]}
        mv:
          options: [{flags: [-dry-run], type: bool, role: inert, extra: true}]
          positionals:
            - {name: source}
            - {name: destination, role: word}
        rm:
          options: [{flags: [-dry-run], type: bool, role: inert, extra: true}]
          positionals: [{name: addresses, nargs: "*"}]
        show: {positionals: [{name: address}], does: [readonly]}
    test: {argv: true, does: [tests]}
    validate: {does: [readonly]}
    version providers graph: {argv: true, does: [readonly]}
    workspace:
      subcommands:
        delete new select: {positionals: [{name: name}]}
        list: {does: [readonly]}
        show: {argv: true, does: [readonly]}

tofu terragrunt: {<<: *terraform, argv: true}

pulumi:
  tree: untouched
  words: true
  argv: true
  options:
    - {flags: [-C, --cwd], dest: _folder, role: cwd}
    - {flags: [-s, --stack]}
    - {flags: [-y, --yes], type: bool}
    - {flags: [--preview-only], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-m, --message], dest: _text, role: text}
  other_options: [-c, --config, -t, --target]

cdk|aws-cdk cdktf sam serverless sls sst:
  words: true
  argv: true
  options:
    - {flags: [--profile]}
    - {flags: [--stage]}
    - {flags: [--no-execute, --no-execute-changeset], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
  other_options: [-a, --app, -c, --context, --require-approval, --region]

ansible-playbook ansible:
  tree: untouched
  words: true
  argv: true
  options:
    - {flags: [-C, --check, --syntax-check, --list-tasks, --list-hosts], type: bool, role: inert}
    - {flags: [-i, --inventory], type: list}
    - {flags: [-l, --limit]}
    - {flags: [-e, --extra-vars, -a, -t, --tags], dest: _text, role: text}

argocd flux helmfile eksctl kops talosctl velero:
  tree: untouched
  words: true
  argv: true
  options:
    - {flags: [-n, --namespace]}
    - {flags: [--context, --kube-context]}
    - {flags: [--dry-run], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [--auth-token, --password, --token], role: secret}
  other_options: [--server, --kubeconfig, -e|--environment, -f|--file, --name, --region, --nodes]
