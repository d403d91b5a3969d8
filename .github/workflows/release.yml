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
      - name: Build
        run: |
          git pull --ff-only release/release.bundle HEAD
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --package agentltl --target "$TARGET"
      - name: Pack
        run: |
          name=agentltl-$VERSION-$TARGET
          mkdir "$name" dist
          cp LICENSE README.md CHANGELOG.md "$name"
          if [[ $TARGET == *windows* ]]; then
            cp "target/$TARGET/release/agentltl.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/agentltl" "$name"
            tar czf "dist/$name.tar.gz" "$name"
          fi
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
      - name: Tag and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git pull --ff-only release/release.bundle HEAD
          git tag "v$VERSION"
          git push --atomic origin "HEAD:$GITHUB_REF" "v$VERSION"
          cd release
          sha256sum agentltl-* > SHA256SUMS
          gh release create "v$VERSION" --title "$VERSION" --notes-file notes.md agentltl-* SHA256SUMS
