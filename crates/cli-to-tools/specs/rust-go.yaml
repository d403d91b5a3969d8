# The tools of Rust and Go.

cargo:
  words: true
  argv: true
  options:
    - {flags: [+ANY], dest: _toolchain, type: bool}
    - {flags: [-C], dest: _folder, role: cwd}
    - {flags: [-V], dest: version, type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
    - {flags: [--manifest-path], dest: _manifest, global: true}
  other_global_options: [-p, --package, --features, -F, --target, --target-dir, --profile, -j,
    --jobs, --color, --config, -Z, --bin, --example, --test, --bench, --exclude, --message-format,
    --registry]
  subcommands:
    test|t:
      options:
        - {flags: [--no-run], type: bool, role: inert}
        - {flags: [--no-fail-fast], type: bool}
      positionals: [{name: _filters, nargs: "*"}]
      does:
        - tests
        - within $_manifest
        - inert list if _filters=--list
        - inert help if _filters=--help
    nextest:
      subcommands:
        run|r:
          options: [{flags: [--no-run], type: bool, role: inert}]
          does: [tests, within $_manifest]
    llvm-cov tarpaulin:
      options: [{flags: [--no-run], type: bool, role: inert}]
      does:
        - tests unless words=report|clean|show-env
        - within $_manifest
    insta:
      does:
        - tests if words=test
        - rewrites if words=accept|review
        - rewrites if argv=--accept
    run|r: {positionals: [{name: _arguments, nargs: "*"}], does: [handed $_tail]}
    fmt:
      does:
        - untouched
        - rewrites unless argv=--check
    clippy:
      options: [{flags: [--fix], dest: _fix, type: bool}]
      does:
        - untouched
        - rewrites if _fix
    fix add remove|rm update init new generate-lockfile:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      does: [rewrites]
    build|b check|c doc|d clean fetch uninstall audit deny bench: {does: [untouched]}
    install:
      options:
        - {flags: [--list], type: bool, role: inert}
        - {flags: [-n, --dry-run], type: bool, role: inert}
      does: [untouched]
    publish package yank:
      options:
        - {flags: [-n, --dry-run], type: bool, role: inert}
        - {flags: [--token], role: secret}
      does: [untouched]
    login: {positionals: [{name: token, role: secret}], does: [untouched]}
    tree metadata search info version locate-project pkgid: {does: [readonly]}

cargo-nextest:
  words: true
  argv: true
  options: [{flags: [--no-run], type: bool, role: inert}]
  does: [tests if words=run]

rustup:
  words: true
  argv: true
  subcommands:
    run:
      positionals:
        - {name: _toolchain}
        - {name: _command, nargs: "...", role: command}
      does: [run $_command]

go:
  style: go
  words: true
  argv: true
  options: [{flags: [-C], dest: _folder, role: cwd, global: true}]
  other_global_options: [-tags, -ldflags, -gcflags, -mod, -p]
  subcommands:
    test:
      options:
        - {flags: [-c], dest: compile_only, type: bool, role: inert}
        - {flags: [-list], role: inert}
        - {flags: [-n], dest: dry_run, type: bool, role: inert}
        - {flags: [-run], role: text}
      other_options: [-count, -timeout, -bench, -benchtime, -coverprofile, -covermode, -coverpkg,
        -parallel, -cpu, -skip, -o, -fuzz, -fuzztime, -shuffle]
      does:
        - tests unless run=^$
        - inert compile_only if run=^$
    build:
      options: [{flags: [-o], dest: output, role: output}]
      does: [untouched]
    run: {positionals: [{name: _arguments, nargs: "..."}], does: [handed $_tail]}
    vet install clean: {does: [untouched]}
    fmt generate fix get:
      options: [{flags: [-n], dest: dry_run, type: bool, role: inert}]
      does: [rewrites]
    mod:
      does: [untouched]
      subcommands:
        tidy init edit vendor:
          options: [{flags: [-diff], dest: _check, type: bool}]
          does:
            - untouched
            - rewrites unless _check
    env:
      options: [{flags: [-w, -u], dest: _write, type: bool}]
      does: [readonly unless _write]
    list doc version help: {does: [readonly]}
    tool: {positionals: [{name: _command, nargs: "...", role: command}], does: [try $_command]}

gotestsum:
  argv: true
  options: [{flags: [--watch], dest: _watch, type: bool}]
  does: [tests unless _watch]

ginkgo:
  argv: true
  options: [{flags: [--dry-run], type: bool, role: inert}]
  positionals: [{name: _verb}]
  does: [tests unless _verb=watch|build|bootstrap|generate|help|version]

gofmt goimports gofumpt shfmt golines:
  argv: true
  options: [{flags: [-w, --write], dest: _write, type: bool}]
  other_options: [-r, -i, -m, -local, -ln]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - readonly
    - rewrites if _write
    - alter $_paths
