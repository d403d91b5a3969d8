# Nothing reaches the default branch, and no tag is made, until every binary has been built.
name: Release

on:
  workflow_dispatch:
    inputs:
      version:
        description: The new version, such as 0.2.0
        required: true

permissions:
  contents: read

concurrency: release

env:
  VERSION: ${{ inputs.version }}

jobs:
  prepare:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - name: Set the version
        run: .github/set-version "$VERSION" > "$RUNNER_TEMP/notes.md"
      - run: .ci/run
      - name: Commit it
        run: |
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --all --message "Release $VERSION"
          git bundle create "$RUNNER_TEMP/release.bundle" HEAD^..HEAD
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            ${{ runner.temp }}/notes.md
            ${{ runner.temp }}/release.bundle

  build:
    needs: prepare
    strategy:
      matrix:
        include:
          - {os: ubuntu-22.04, target: x86_64-unknown-linux-gnu}
          - {os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu}
          - {os: macos-latest, target: aarch64-apple-darwin}
          - {os: macos-latest, target: x86_64-apple-darwin}
          - {os: windows-latest, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - name: Prepare
        run: |
          git pull --ff-only release/release.bundle HEAD
          rustup toolchain install stable --profile minimal --target "$TARGET"
      # A new version has new names for its sections. With the old list it is only slower.
      - name: Lay out what a hook touches
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        continue-on-error: true
        run: |
          sudo apt-get update -qq && sudo apt-get install -qq --yes valgrind
          RUSTUP_TOOLCHAIN=stable CARGO_BUILD_TARGET=$TARGET bench/run layout
      - name: Build
        run: cargo +stable build --release --locked --package agentltl --target "$TARGET"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Pack
        run: |
          packaging/archive "$TARGET" "target/$TARGET/release/agentltl$([[ $TARGET != *windows* ]] || echo .exe)" dist
          pip install --constraint packaging/requirements.txt maturin
          RUSTUP_TOOLCHAIN=stable maturin build --release --target "$TARGET" --compatibility pypi --out dist/wheels
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Add the npm packages, the installers and the checksums
        run: |
          git pull --ff-only release/release.bundle HEAD
          cargo install --locked cargo-npm@0.1.4
          packaging/assemble release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/v$VERSION"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            release/npm
            release/wheels
      - name: Tag and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git tag "v$VERSION"
          git push --atomic origin "HEAD:$GITHUB_REF" "v$VERSION"
          cd release
          gh release create "v$VERSION" --title "$VERSION" --notes-file notes.md agentltl-* install.* SHA256SUMS

  # One job for each registry, so that one that fails can be run again alone.
  npm:
    needs: publish
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Publish the binaries, then the package that depends on them
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          tag=$([[ $VERSION == *-* ]] && echo next || echo latest)
          for package in ./npm/agentltl-[a-z]*.tgz "./npm/agentltl-$VERSION.tgz"; do
            npm publish --tag "$tag" "$package"
          done

  pypi:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels

  crates:
    needs: publish
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          ref: v${{ inputs.version }}
      - run: cargo publish --locked --workspace --exclude agentltl-bench --exclude agentltl-e2e
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
