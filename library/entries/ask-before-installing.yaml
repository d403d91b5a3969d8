summary: Asks before a package manager installs or adds anything, for a language or for the system.
tags: [dependencies]
cues: [install package, install dependenc, add dependenc, introduc dependenc]
rules:
  - id: ask-before-installing
    mode: ask
    never:
      - pip_install
      - {tool: [npm, pnpm, yarn, bun, deno], where: {subcommand: [install, i, add, a]}}
      - {tool: yarn, where: {phrase: ["global add *", "workspace * add *"]}}
      - {tool: [uv, poetry, pdm, pipenv, pipx, pixi, rye, conda, mamba, micromamba], where: {subcommand: [install, add, inject]}}
      - {tool: uv, where: {phrase: ["pip install*", "tool install*", "python install*"]}}
      - {tool: [cargo, go, gem, bundle, composer], where: {subcommand: [install, binstall, add, get, require]}}
      - {tool: composer, where: {phrase: "global require *"}}
      - {tool: dotnet, where: {phrase: ["add*package *", "package add *", "tool install *"]}}
      - {tool: [dart, flutter], where: {phrase: "pub add *"}}
      - tool: [apt, apt_get, aptitude, dnf, yum, zypper, apk, brew, port, snap, choco, winget, nuget]
        where: {subcommand: [install, reinstall, add]}
      - {tool: [pacman, yay, paru], where: {argv: [-S, -Sy, -Syu, -U]}}
    why: A package runs its authors' code here, and stays a part of the project or the machine.
    fix: Say which package you need and why, or use what is already installed.
    examples:
      - ["ask: pip install httpx", "ask: uv pip install ruff", "ask: npm i -D vite", "ask: bun add zod"]
      - ["ask: go get example.com/x", "ask: cargo install just", "ask: sudo dnf install jq"]
      - ["ask: composer require monolog/monolog", "ask: dotnet add package Serilog", "ask: pnpm -F web add zod"]
      - ["allow: pip list", "allow: npm run install-hooks", "allow: brew info jq", "allow: npm ci"]
      - ["allow: pip install --dry-run httpx", "allow: cargo test install", "allow: go test ./install"]
