summary: Asks before a recursive delete of files that exist nowhere else. Build output, scratch folders and what git can restore go without a question.
tags: [files]
cues: [delet folder, delet director, rm -rf]
rules:
  - id: ask-before-losing-files
    mode: ask
    never:
      - tool: [rm, remove_item]
        with: {recursive: true}
        where: {deletes: "*"}
        exists: true
        restorable: false
        except: &disposable
          - tool: "*"
            where:
              deletes:
                - &output ["@build-output", "@scratch-folders"]
                - [./bin, ./dist/*, ./build/*, ./target/*, ./out/*, ./coverage/*,
                  ./*/dist/*, ./*/build/*, ./*/target/*, "*/node_modules/*", "*/.next/*", "*/.venv/*", "*/__pycache__/*",
                  ~/.cache/*, ~/Library/Caches/*, "*/DerivedData/*"]
          - tool: "*"
            where: {deletes: &temporary [//tmp/*, //var/tmp/*, //private/tmp/*, //var/folders/*, //private/var/folders/*]}
            # A project or a home may itself lie in a temporary folder.
            except: {tool: "*", where: {deletes: [./*, ~/*]}, certain: true}
          - {tool: "*", matches: {deletes: '^\$\{?(TMPDIR|TEMP|TMP|RUNNER_TEMP)\b.*/.'}, certain: true}
      - tool: [rimraf, del_cli, find]
        with: {empty: false}
        where: {deletes: "*"}
        exists: true
        restorable: false
        except: *disposable
      # A search takes as much with it as -r does.
      - {tool: rm, where: {deletes: "*", written: "find *"}, exists: true, restorable: false, except: *disposable}
      - {tool: rm, where: {deletes: "*", piped_from: [find, fd]}, exists: true, restorable: false, except: *disposable}
      - tool: rsync
        with: {delete: true}
        where: {destination: "/*"}
        exists: true
        restorable: false
        certain: true
        except:
          - {tool: rsync, where: {destination: *output}}
          - {tool: rsync, where: {destination: *temporary}, except: {tool: rsync, where: {destination: [./*, ~/*]}}}
      - {tool: [rm, rimraf], where: {deletes: ./.git}, exists: true, certain: true}
      - tool: rm
        with: {recursive: true, via: ssh}
        except: {tool: rm, where: {paths: [*output, *temporary, "*/target/*", "*/.cache/*"]}}
    why: Git cannot restore these files, and they do not look like build output.
    fix: Delete only what you created, by name, or move the folder aside. Spell out a path that is in a variable.
    examples:
      - files: {uploads/a.png: x, dist/a.js: x, web/node_modules/a/b.js: x, src/__pycache__/a.pyc: x}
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
          - "allow: rm uploads/a.png"
      - ['allow: d=$(mktemp -d); rm -rf "$d"', 'allow: rm -rf "$TMPDIR/probe"', "allow: docker exec web rm -rf /app/cache"]
      - ["ask: ssh web 'rm -rf /srv/uploads'", "allow: ssh web 'rm -rf /tmp/release'"]
