# Containers, clusters and infrastructure as code.

docker-compose: {same_as: docker compose}
podman-compose: {same_as: podman compose}
docker podman nerdctl:
  tree: untouched
  words: true
  globals: --host= --context=
  usage: host:-H= context:-c= _:--config|-l|--log-level= version:-v/inert
  subcommands:
    build: &build -t|--tag=* -f|--file=/path --no-cache --pull --build-arg=* --target= --push
      _:--platform|--progress|--secret|--label|--network|--cache-from|--cache-to|-o|--output|--ssh|--builder= context
    buildx:
      subcommands:
        build: *build
    compose:
      globals: -f|--file=*/path -p|--project-name= --env-file= --profile=* --project-directory= --ansi= --progress= --parallel=
        --dry-run/inert --compatibility
      subcommands:
        build: --no-cache --pull _:--build-arg= services*
        config: -q|--quiet --format= services*; readonly
        down: -v|--volumes --rmi= --remove-orphans _:-t|--timeout=
        exec:
          posix: true
          usage: no_tty:-T|--no-TTY|--no-tty -d|--detach -u|--user= -w|--workdir= -e|--env=*/env _:--index= service command.../command;
            unknown; remote; background if detach; run $command
        logs: -f|--follow -n|--tail= _:--since|--until= services*; readonly
        ps: -a|--all _:--format|--filter|--status=; readonly
        pull start: services*
        restart stop: _:-t|--timeout= services*
        rm: -f|--force -v|--volumes services*
        run:
          posix: true
          usage: --rm -d|--detach no_tty:-T|--no-TTY|--no-tty -u|--user= -w|--workdir= -e|--env=*/env -v|--volume=* --entrypoint=
            _:--name|-p|--publish|-l|--label|--cap-add|--cap-drop|--pull|--env-from-file= service command.../command; unknown; remote; background if detach; try $command if !entrypoint
        up: -d|--detach --build --force-recreate --remove-orphans _:--scale|-t|--timeout|--pull|--exit-code-from|--wait-timeout= services*
    # The long spellings also give the call of the short one.
    container:
      subcommands:
        rm|remove: {style: literal, usage: "_words...; run $_program rm $_words"}
        exec run kill stop start restart cp inspect logs: {style: literal, usage: "_words...; run $_program $_subcommand $_words"}
        ls|list|ps: ; readonly
    image:
      subcommands:
        rm|remove: {style: literal, usage: "_words...; run $_program rmi $_words"}
        build push pull tag inspect: {style: literal, usage: "_words...; run $_program $_subcommand $_words"}
        ls|list: ; readonly
    cp: source/location destination/location; set _deep; copy $source $destination
    exec:
      posix: true
      usage: -d|--detach -i|--interactive -t|--tty --privileged -u|--user= -w|--workdir= -e|--env=*/env _:--env-file|--detach-keys= container command.../command;
        unknown; remote; background if detach; run $command
    images: -a|--all -q|--quiet _text:--format|-f|--filter=/text; readonly
    inspect: -f|--format=/text --type= names*; readonly
    kill restart start stop: _:-s|--signal|-t|--time|--timeout= containers*
    login: -u|--username= -p|--password=/secret --password-stdin server
    logs: -f|--follow -n|--tail= _:--since|--until= container; readonly
    network:
      subcommands:
        create: _:-d|--driver|--subnet|--label= name
        ls|list: ; readonly
        rm|remove: networks*
    ps: -a|--all -q|--quiet _text:--format|-f|--filter|-n=/text; readonly
    pull push: _:--platform= image
    rm: -f|--force -v|--volumes containers*
    rmi: -f|--force images*
    run:
      posix: true
      usage: -d|--detach -i|--interactive -t|--tty --rm --privileged --name= network:--network|--net= -v|--volume=* -p|--publish=* -e|--env=*/env
        --env-file=* -w|--workdir= -u|--user= --entrypoint= --mount=*
        _:--platform|-l|--label|-m|--memory|--cpus|--restart|-h|--hostname|--add-host|--cap-add|--cap-drop|--device|--gpus|--pid|--ipc|--security-opt|--shm-size|--tmpfs|--ulimit|--pull|--dns|--expose|--link|--log-driver|--log-opt|--health-cmd|--volumes-from|--userns|--group-add|--runtime=
        _:-a|--attach|-c|--cpu-shares|--cpuset-cpus|--cpu-period|--cpu-quota|--memory-swap|--memory-reservation|--pids-limit|--oom-score-adj|--cidfile|--cgroupns|--cgroup-parent|--uts|--sysctl|--storage-opt|--stop-signal|--stop-timeout|--detach-keys|--label-file|--annotation|--ip|--ip6|--mac-address|--network-alias|--net-alias|--dns-search|--dns-option|--domainname|--health-interval|--health-retries|--health-timeout|--health-start-period|--volume-driver|--device-cgroup-rule|--isolation|--pod|--secret|--arch|--uidmap|--gidmap=
        image command.../command; unknown; remote; background if detach; try $command if !entrypoint
    system:
      subcommands:
        df: ; readonly
        prune: -a|--all -f|--force --volumes
    tag: source target
    version info stats top history port: ; readonly
    volume:
      subcommands:
        create: _:-d|--driver|-o|--opt|--label= name
        ls|list: _text:--format|-f|--filter=/text; readonly
        prune: -f|--force
        rm|remove: volumes*

kubectl oc:
  tree: untouched
  words: true
  globals: -n|--namespace= --context= --kubeconfig= -A|--all-namespaces verbosity:-v|--v= --dry-run=?/inert help:-h/inert _token:--token|--password=/secret
    _:--cluster|--user|-s|--server|--as|--request-timeout|--timeout|-o|--output|--field-selector|--field-manager|--sort-by|--template=
  subcommands:
    apply: -f|--filename=*/load -k|--kustomize= _:-l|--selector=
    config:
      subcommands:
        current-context get-contexts: ; readonly
        set-credentials: --token=/secret --password=/secret --client-key= _:--username|--client-certificate= name
        use-context|use: context
        view: --raw --minify --flatten -o|--output=; readonly
    cordon uncordon: nodes*
    create: -f|--filename=*/load --from-literal=*/secret --from-file=* --from-env-file=*/load --docker-password=/secret
      _:--image|--docker-server|--docker-username|--cert|--key|--from= resource names*; load $from_file if from_file!=*=*
    delete: -f|--filename=*/load -l|--selector= --all --force --grace-period= _:-k|--kustomize= resource names*
    describe: _:-l|--selector|-f= resource names*; readonly
    drain: --force --ignore-daemonsets --delete-emptydir-data _:--grace-period|-l|--selector= nodes*
    exec: -i|--stdin -t|--tty -c|--container= pod command.../command; remote; run $command
    get: -o|--output= -l|--selector= _:-f|--filename|-L= resource names*; readonly
    logs: -f|--follow -c|--container= _:--tail|--since|-l|--selector= names*; readonly
    port-forward: _:--address= target ports*
    rollout: _:--to-revision|-l|--selector= action resource names*; readonly if action=status|history
    scale: --replicas= _:-l|--selector|--current-replicas= resource names*
    patch replace edit label annotate taint expose autoscale set run debug attach: -f|--filename=*/load -l|--selector= --all --force
      _text:-p|--patch|--type|--image|--port|--env=/text resource names*
    cp: _:-c|--container= source/location destination/location; set _deep; copy $source $destination
    diff top explain version cluster-info api-resources api-versions events wait kustomize auth: _:-f|--filename|-l|--selector=; readonly if words!=reconcile
helm:
  tree: untouched
  words: true
  globals: -n|--namespace= --kube-context= --debug help:-h/inert _:--kubeconfig|--timeout= _token:--kube-token|--password=/secret
  subcommands:
    get:
      subcommands:
        all manifest: _:--revision= release; readonly
        values: -a|--all -o|--output= _:--revision= release; readonly
    install upgrade:
      usage: &values -f|--values=*/load --set=* --set-string=* --set-file=* --dry-run/inert --wait -i|--install --create-namespace
        --version= --atomic _:--repo|--set-json|--description|-o|--output|--username|--history-max|--post-renderer= release chart
    template: {usage: *values, tree: readonly}
    list|ls status history search show lint version env: ; readonly
    rollback: --dry-run/inert release revision
    uninstall|delete|del|un: --dry-run/inert releases*

terraform tofu terragrunt:
  style: go
  tree: untouched
  words: true
  usage: -chdir=/cwd version:-v/inert
  globals: _:-state|-lock-timeout|-parallelism|-backend-config|-replace=
  subcommands:
    apply: -auto-approve -target=* -var=* -var-file=* -destroy plan
    console: ""
    destroy: -auto-approve -target=* -var=* -var-file=*
    fmt: _check:-check paths*/path; rewrites if !_check
    import: -var=* -var-file=* address id
    init: -upgrade -reconfigure
    output: -raw -json name; readonly
    plan: -out= -target=* -var=* -var-file=* -destroy
    show: -json path/path; readonly
    state:
      subcommands:
        list pull: ; readonly
        mv: -dry-run/inert source destination
        rm: -dry-run/inert addresses*
        show: address; readonly
    test: ; tests
    validate version providers graph: ; readonly
    workspace:
      subcommands:
        delete new select: name
        list show: ; readonly
pulumi: {words: true, tree: untouched, usage: "_folder:-C|--cwd=/cwd -s|--stack= -y|--yes --preview-only/inert help:-h/inert _:-c|--config|-t|--target= _text:-m|--message=/text"}
cdk cdktf sam serverless sls: {words: true, usage: "--profile= --stage= no_execute:--no-execute|--no-execute-changeset/inert help:-h/inert _:-a|--app|-c|--context|--require-approval|--region="}
ansible-playbook ansible: {words: true, tree: untouched, usage: "check:-C|--check|--syntax-check|--list-tasks|--list-hosts/inert -i|--inventory=* -l|--limit= _text:-e|--extra-vars|-a|-t|--tags=/text"}
