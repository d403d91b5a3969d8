name: Prepare
description: Makes an Ubuntu runner ready to build AgentLTL and drive the real agents

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - name: Select the oldest supported Rust
      shell: bash
      run: |
        rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
        rustup toolchain install "$rust" --profile minimal --component clippy,rustfmt
        rustup default "$rust"
    - name: Let the tests make a network namespace
      shell: bash
      run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cargo/registry
          ~/.cache/agentltl-e2e
          target
        key: ${{ runner.os }}-${{ hashFiles('Cargo.lock', 'e2e/package.json', 'e2e/requirements.txt') }}
