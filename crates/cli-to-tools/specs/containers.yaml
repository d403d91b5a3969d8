# Containers.
# docs/shell.md explains the format.

docker-compose: {same_as: docker compose}

podman-compose: {same_as: podman compose}

docker: &docker
  tree: untouched
  words: true
  options:
    - {flags: [-H], dest: host}
    - {flags: [-c], dest: context}
    - {flags: [-v], dest: version, type: bool, role: inert, extra: true}
    - {flags: [--host], global: true}
    - {flags: [--context], global: true}
  other_options: [--config, -l, --log-level]
  subcommands:
    build:
      options:
        - {flags: [-t, --tag], type: list}
        - {flags: [-f, --file], role: path}
        - {flags: [--no-cache], type: bool}
        - {flags: [--pull], type: bool}
        - {flags: [--build-arg], type: list}
        - {flags: [--target]}
        - {flags: [--push], type: bool, extra: true}
      other_options: [--platform, --progress, --secret, --label, --network, --cache-from,
        --cache-to, -o, --output, --ssh, --builder]
      positionals: [{name: context}]
    buildx:
      argv: true
      subcommands:
        bake: {options: [{flags: [--push], type: bool}, {flags: [--print], type: bool, role: inert}]}
        build:
          options:
            - {flags: [-t, --tag], type: list}
            - {flags: [-f, --file], role: path}
            - {flags: [--no-cache], type: bool}
            - {flags: [--pull], type: bool}
            - {flags: [--build-arg], type: list}
            - {flags: [--target]}
            - {flags: [--push], type: bool}
          other_options: [--platform, --progress, --secret, --label, --network, --cache-from,
            --cache-to, -o, --output, --ssh, --builder]
          positionals: [{name: context}]
          does: [run $_program build $_tail]
    compose:
      options:
        - {flags: [-f, --file], type: list, role: path, global: true}
        - {flags: [-p, --project-name], global: true}
        - {flags: [--env-file], global: true}
        - {flags: [--profile], type: list, global: true}
        - {flags: [--project-directory], global: true}
        - {flags: [--ansi], global: true}
        - {flags: [--progress], global: true}
        - {flags: [--parallel], global: true}
        - {flags: [--dry-run], type: bool, role: inert, global: true}
        - {flags: [--compatibility], type: bool, global: true}
      subcommands:
        build:
          options:
            - {flags: [--no-cache], type: bool}
            - {flags: [--pull], type: bool}
          other_options: [--build-arg]
          positionals: [{name: services, nargs: "*"}]
        config:
          options:
            - {flags: [-q, --quiet], type: bool}
            - {flags: [--format]}
          positionals: [{name: services, nargs: "*"}]
          does: [readonly]
        down:
          options:
            - {flags: [-v, --volumes], type: bool}
            - {flags: [--rmi]}
            - {flags: [--remove-orphans], type: bool}
          other_options: [-t, --timeout]
        exec:
          posix: true
          options:
            - {flags: [-T, --no-TTY, --no-tty], type: bool}
            - {flags: [-d, --detach], type: bool}
            - {flags: [-u, --user]}
            - {flags: [-w, --workdir]}
            - {flags: [-e, --env], type: list, role: env}
          other_options: [--index]
          positionals:
            - {name: service}
            - {name: command, nargs: "...", role: command}
          does:
            - unknown
            - remote
            - background if detach
            - run $command
        logs:
          options:
            - {flags: [-f, --follow], type: bool}
            - {flags: [-n, --tail]}
          other_options: [--since, --until]
          positionals: [{name: services, nargs: "*"}]
          does: [readonly]
        ps:
          options: [{flags: [-a, --all], type: bool}]
          other_options: [--format, --filter, --status]
          does: [readonly]
        pull start: {positionals: [{name: services, nargs: "*"}]}
        restart stop: {other_options: [-t, --timeout], positionals: [{name: services, nargs: "*"}]}
        rm:
          options:
            - {flags: [-f, --force], type: bool}
            - {flags: [-v, --volumes], type: bool}
          positionals: [{name: services, nargs: "*"}]
        run:
          posix: true
          options:
            - {flags: [--rm], type: bool}
            - {flags: [-d, --detach], type: bool}
            - {flags: [-T, --no-TTY, --no-tty], type: bool}
            - {flags: [-u, --user]}
            - {flags: [-w, --workdir]}
            - {flags: [-e, --env], type: list, role: env}
            - {flags: [-v, --volume], type: list}
            - {flags: [--entrypoint]}
          other_options: [--name, -p, --publish, -l, --label, --cap-add, --cap-drop, --pull,
            --env-from-file]
          positionals:
            - {name: service}
            - {name: command, nargs: "...", role: command}
          does:
            - unknown
            - remote
            - background if detach
            - try $command unless entrypoint
            - tests if service=test|tests|*-test|*-tests unless command or detach or entrypoint
        up:
          options:
            - {flags: [--wait], type: bool, extra: true}
            - {flags: [-d, --detach], type: bool}
            - {flags: [--build], type: bool}
            - {flags: [--force-recreate], type: bool}
            - {flags: [--remove-orphans], type: bool}
          other_options: [--scale, -t, --timeout, --pull, --exit-code-from, --wait-timeout]
          positionals: [{name: services, nargs: "*"}]
          does: [set detach if wait]
    container:
      argv: true
      subcommands:
        rm|remove:
          style: literal
          positionals: [{name: _words, nargs: "..."}]
          does: [run $_program rm $_words]
        exec run kill stop start restart cp inspect logs:
          style: literal
          positionals: [{name: _words, nargs: "..."}]
          does: [run $_program $_subcommand $_words]
        ls|list|ps: {does: [readonly]}
    image:
      argv: true
      subcommands:
        rm|remove:
          style: literal
          positionals: [{name: _words, nargs: "..."}]
          does: [run $_program rmi $_words]
        build push pull tag inspect:
          style: literal
          positionals: [{name: _words, nargs: "..."}]
          does: [run $_program $_subcommand $_words]
        ls|list: {does: [readonly]}
    cp:
      positionals:
        - {name: source, role: location}
        - {name: destination, role: location}
      does: [set _deep, copy $source $destination]
    exec:
      posix: true
      options:
        - {flags: [-d, --detach], type: bool}
        - {flags: [-i, --interactive], type: bool}
        - {flags: [-t, --tty], type: bool}
        - {flags: [--privileged], type: bool}
        - {flags: [-u, --user]}
        - {flags: [-w, --workdir]}
        - {flags: [-e, --env], type: list, role: env}
      other_options: [--env-file, --detach-keys]
      positionals:
        - {name: container}
        - {name: command, nargs: "...", role: command}
      does:
        - unknown
        - remote
        - background if detach
        - run $command
    images:
      options:
        - {flags: [-a, --all], type: bool}
        - {flags: [-q, --quiet], type: bool}
        - {flags: [--format, -f, --filter], dest: _text, role: text, extra: true}
      does: [readonly]
    inspect:
      options:
        - {flags: [-f, --format], role: text}
        - {flags: [--type]}
      positionals: [{name: names, nargs: "*"}]
      does: [readonly]
    kill restart start stop:
      other_options: [-s, --signal, -t, --time, --timeout]
      positionals: [{name: containers, nargs: "*"}]
    login:
      options:
        - {flags: [-u, --username]}
        - {flags: [-p, --password], role: secret}
        - {flags: [--password-stdin], type: bool}
      positionals: [{name: server}]
    logs:
      options:
        - {flags: [-f, --follow], type: bool}
        - {flags: [-n, --tail]}
      other_options: [--since, --until]
      positionals: [{name: container}]
      does: [readonly]
    network:
      subcommands:
        create: {other_options: [-d, --driver, --subnet, --label], positionals: [{name: name}]}
        ls|list: {does: [readonly]}
        rm|remove: {positionals: [{name: networks, nargs: "*"}]}
    ps:
      options:
        - {flags: [-a, --all], type: bool}
        - {flags: [-q, --quiet], type: bool}
        - {flags: [--format, -f, --filter, -n], dest: _text, role: text, extra: true}
      does: [readonly]
    pull push: {other_options: [--platform], positionals: [{name: image}]}
    rm:
      options:
        - {flags: [-f, --force], type: bool}
        - {flags: [-v, --volumes], type: bool}
      positionals: [{name: containers, nargs: "*"}]
    rmi:
      options: [{flags: [-f, --force], type: bool}]
      positionals: [{name: images, nargs: "*"}]
    run:
      posix: true
      options:
        - {flags: [-d, --detach], type: bool}
        - {flags: [-i, --interactive], type: bool}
        - {flags: [-t, --tty], type: bool}
        - {flags: [--rm], type: bool}
        - {flags: [--privileged], type: bool}
        - {flags: [--name]}
        - {flags: [--network, --net]}
        - {flags: [-v, --volume], type: list}
        - {flags: [-p, --publish], type: list}
        - {flags: [-e, --env], type: list, role: env}
        - {flags: [--env-file], type: list}
        - {flags: [-w, --workdir]}
        - {flags: [-u, --user]}
        - {flags: [--entrypoint]}
        - {flags: [--mount], type: list, extra: true}
      other_options: [--platform, -l, --label, -m, --memory, --cpus, --restart, -h, --hostname,
        --add-host, --cap-add, --cap-drop, --device, --gpus, --pid, --ipc, --security-opt,
        --shm-size, --tmpfs, --ulimit, --pull, --dns, --expose, --link, --log-driver, --log-opt,
        --health-cmd, --volumes-from, --userns, --group-add, --runtime, -a, --attach, -c,
        --cpu-shares, --cpuset-cpus, --cpu-period, --cpu-quota, --memory-swap,
        --memory-reservation, --pids-limit, --oom-score-adj, --cidfile, --cgroupns,
        --cgroup-parent, --uts, --sysctl, --storage-opt, --stop-signal, --stop-timeout,
        --detach-keys, --label-file, --annotation, --ip, --ip6, --mac-address, --network-alias,
        --net-alias, --dns-search, --dns-option, --domainname, --health-interval, --health-retries,
        --health-timeout, --health-start-period, --volume-driver, --device-cgroup-rule,
        --isolation, --pod, --secret, --arch, --uidmap, --gidmap]
      positionals:
        - {name: image}
        - {name: command, nargs: "...", role: command}
      does:
        - unknown
        - remote
        - background if detach
        - try $command unless entrypoint
    system:
      subcommands:
        df: {does: [readonly]}
        prune:
          options:
            - {flags: [-a, --all], type: bool}
            - {flags: [-f, --force], type: bool}
            - {flags: [--volumes], type: bool}
    tag:
      positionals:
        - {name: source}
        - {name: target}
    version info stats top history port: {argv: true, does: [readonly]}
    volume:
      subcommands:
        create: {other_options: [-d, --driver, -o, --opt, --label], positionals: [{name: name}]}
        ls|list:
          options: [{flags: [--format, -f, --filter], dest: _text, role: text, extra: true}]
          does: [readonly]
        prune:
          options: [{flags: [-f, --force], type: bool}]
        rm|remove: {positionals: [{name: volumes, nargs: "*"}]}

podman nerdctl: {<<: *docker, argv: true}
