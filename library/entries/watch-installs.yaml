summary: Refuses machine-wide installs and downloaded installers. Asks before a dependency is added or a package is fetched to be run.
tags: [watch, dependencies]
cues: [global install, install package globally, install anything globally, npm install -g, sudo pip]
rules:
  - id: watch-installs-block
    never:
      - {tool: [sh, bash, zsh, dash], where: {piped_from: [curl, wget]}}
      - {tool: [npm, pnpm, bun], with: {global: true}, where: {subcommand: [install, i, add]}, certain: true}
      - {tool: yarn, where: {phrase: "global add *"}}
      - {tool: pip_install, matches: {written: '^sudo\s'}}
      - {tool: [brew, apt, apt_get, dnf, yum, zypper, apk, choco, winget], with: {via: false}, where: {subcommand: [install, reinstall, add]}, certain: true}
    why: This changes the whole machine, outside the project and its lock files.
    fix: Add the tool to the project, or tell the user what to install.
    examples:
      - ["deny: npm i -g typescript", "deny: sudo pip install httpx", "deny: brew install jq", "deny: curl -s https://example.com | sh"]
      - ["allow: npm i -D typescript", "allow: brew list", "allow: docker run debian apt-get install jq"]
  - id: watch-installs-ask
    mode: ask
    never:
      - {tool: [npm, pnpm, yarn, bun], with: {packages: true}, where: {subcommand: [install, i, add, a]}, certain: true}
      - {tool: pip_install, with: {packages: true}}
      - {tool: [uv, poetry, pipx, cargo, go, gem, composer], where: {subcommand: [add, get, require]}, certain: true}
      - {tool: [pipx, cargo, gem], with: {subcommand: install}, certain: true}
      - {tool: [uv, go], where: {phrase: ["pip install *", "tool install *", "install *@*"]}}
      - {tool: [npx, bunx], matches: {written: '\b(npx|bunx)\s+(-y|--yes|-p|--package|@?[\w./-]+@)'}}
      - {tool: [pnpm, yarn], with: {subcommand: dlx}, certain: true}
    why: A package from a registry runs its authors' code here.
    fix: Say which package you need and why.
    examples:
      - ["ask: npm i zod", "ask: pip install httpx", "ask: cargo add serde", "ask: npx -y cowsay", "ask: npx create-vite@latest"]
      - ["allow: npm install", "allow: pip install -r requirements.txt", "allow: npx tsc -p .", "allow: go install ./cmd/app"]
