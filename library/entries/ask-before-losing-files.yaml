summary: Asks before a delete or an overwrite of work that exists nowhere else, and names it. Build output, scratch folders, what git can restore and the agent's own new files go without a question.
tags: [files]
cues: [delet folder, delet director, rm -rf]
rules:
  - id: ask-before-losing-files
    mode: ask
    never:
      - {tool: "*", where: {deletes: "*"}, loses: true, except: &discards [git_clean, git_worktree]}
      - {tool: "*", where: {writes: "*"}, with: {native: false}, loses: true, except: [*discards, git_checkout, git_restore, git_reset, git_switch, git_branch]}
      # These move a branch away from its commits, which ask-before-discarding-work does not cover.
      - {tool: git_checkout, where: {reset_branch: "*"}, with: {force: false}, loses: true}
      - {tool: git_switch, where: {force_create: "*"}, with: {force: false}, loses: true}
      - {tool: git_branch, with: {force: true, force_delete: false}, loses: true}
      - {tool: [rm, rimraf], matches: {deletes: '^\.git/?$'}, exists: true, certain: true}
      - tool: rm
        with: {recursive: true, via: ssh}
        except:
          tool: rm
          where:
            paths: ["@build-output", "@scratch-folders", "*/target/*", "*/.cache/*", //tmp/*, //var/tmp/*, //private/tmp/*,
              //var/folders/*, //private/var/folders/*]
    why: Git cannot restore this, and it does not look like build output.
    fix: Delete only what you created, by name, or commit it or move it aside first. Spell out a path that is in a variable.
    examples:
      - files: {uploads/a.png: picture, dist/a.js: x, web/node_modules/a/b.js: x, src/__pycache__/a.pyc: x}
        steps:
          - "ask: rm -rf uploads"
          - "ask: rm -rf dist uploads"
          - "ask: rm -rf ./*"
          - 'ask: rm -rf "$DIR"/*'
          - "ask: find uploads -name '*.png' -delete"
          - "ask: mv uploads old && rm -rf old"
          - "ask: python -c \"import shutil; shutil.rmtree('uploads')\""
          - "allow: rm -rf dist web/node_modules missing"
          - "allow: rm -rf dist/*"
          - "allow: find . -name __pycache__ -exec rm -rf {} +"
          - "allow: find . -name '*.pyc' -delete"
          - "ask: rm uploads/a.png"
          - "ask: cp dist/a.js uploads/a.png"
          - "allow: cp -r uploads kept && rm -rf uploads"
      - ['allow: d=$(mktemp -d); rm -rf "$d"', 'allow: rm -rf "$TMPDIR/probe"', "allow: docker exec web rm -rf /app/cache"]
      - ["ask: ssh web 'rm -rf /srv/uploads'", "allow: ssh web 'rm -rf /tmp/release'"]
      - files: {uploads/a.png: picture}
        steps:
          - 'ask: for f in $(find uploads -type f); do rm "$f"; done'
          - "ask: find uploads -type f | sed s/a/b/ | xargs rm"
          - "ask: fd -e png -x rm"
          - "ask: pwsh -c 'Get-ChildItem uploads | ForEach-Object { Remove-Item $_.FullName }'"
          - "allow: pwsh -c 'Get-ChildItem uploads; Remove-Item $other'"
          - "allow: find uploads -empty | xargs rm"
