summary: Warns when a linter or type checker is silenced in the code, and asks before its settings are loosened.
tags: [quality, changes]
cues: [noqa, "type: ignore", ts-ignore, eslint-disable, disable lint, suppress warning, silence lint, loosen lint]
rules:
  - id: no-silenced-checks
    mode: warn
    never:
      tool: "@change"
      where:
        file_path: ["*.py", "*.pyi", "*.rs", "*.go", "*.[jt]s", "*.[jt]sx", "*.[cm][jt]s", "*.vue", "*.svelte", "*.java", "*.kt", "*.cs",
          "*.rb", "*.php", "*.swift", "*.c", "*.cc", "*.cpp", "*.h", "*.sh"]
      matches:
        # What is in quotes only speaks of such a comment. A Rust attribute that gives its reason is deliberate.
        gained: |-
          (?x) ^([^"'`]|"[^"]*"|'[^']*'|`[^`]*`)*(
              \#\s*(noqa\b|nosec\b|(type|pyright|ty|pyrefly):\s*ignore|(ruff|flake8):\s*noqa|mypy:\s*(ignore-errors|disable)|pylint:\s*(disable|skip)|rubocop:(disable|todo)|shellcheck\s+disable)
            | (//|/\*)\s*(@ts-(ignore|nocheck)|(es|ox|ts)lint[-:]disable|biome-ignore|deno-lint-ignore|nolint\b|NOLINT|lint:ignore|swiftlint:disable|@phpstan-ignore|phpcs:(ignore|disable)) )
          | ^\s*( \#!?\[allow\([\w:,\ ]*\)\] | @Suppress(Warnings)?\( | \#pragma\s+warning\s+disable )
      except: {tool: "@change", where: {file_path: ["vendor/*", "third_party/*", "dist/*", "*.min.js", "*.gen.*", "*.generated.*", "*_pb2.py", "*.pb.go"]}}
    why: A silenced check hides the fault that it has found, and the next one too.
    fix: Fix what the check reports. If the check is wrong there, say so to the user.
    examples:
      - ["deny: echo 'import os  # noqa' >> app.py", "deny: echo '// @ts-ignore' >> app.ts", "deny: echo '#[allow(dead_code)]' >> lib.rs"]
      - ["deny: echo '/* eslint-disable */' > app.js", "deny: echo 'f() //nolint' >> app.go"]
      - ['allow: Edit {"file_path": "app.py", "old_string": "a = f()  # type: ignore", "new_string": "b = f()  # type: ignore"}']
      - ["allow: echo 'MARK = \"# noqa\"' >> app.py", "allow: echo 'Avoid # noqa' >> README.md"]

  - id: no-loosened-checks
    mode: ask
    never:
      - tool: "@change"
        with: {status: modified}
        where:
          file_path: &settings [pyproject.toml, setup.cfg, tox.ini, Cargo.toml, "tsconfig*.json", &own [mypy.ini, .mypy.ini, ruff.toml, .ruff.toml,
            .flake8, .pylintrc, pyrightconfig.json, ".eslintrc*", "eslint.config.*", "biome.json*", ".golangci.*", .rubocop.yml, "phpstan.neon*"]]
        matches:
          gained:
            - '^\s*"?(strict\w*|noImplicit\w+|noUnused\w+|noUnchecked\w+|checkJs|(disallow|warn)_\w+|check_untyped_defs|Enabled)"?\s*[:=]\s*[Ff]alse'
            - '^\s*(ignore_errors|ignore_missing_imports)\s*=\s*[Tt]rue'
            - '^\s*((lint\.)?(extend[-_])?(ignore|per-file-ignores)|disable(_error_code)?)\s*='
            - '[:=]\s*(\[|\{ *level *=)?\s*["''](off|allow)["'']'
            - '^\s*"?report[A-Z]\w+"?\s*[:=]\s*(false|"none")'
      - tool: "@change"
        with: {status: modified}
        where: {file_path: *settings}
        matches:
          lost:
            - '^\s*"?(strict\w*|noImplicit\w+|noUnchecked\w+|disallow_\w+|check_untyped_defs)"?\s*[:=]\s*[Tt]rue'
            - '[:=]\s*(\[|\{ *level *=)?\s*["''](error|deny|forbid|strict)["'']'
        except: {tool: "@change", matches: {added: '^\s*("extends"|workspace *= *true)'}}
      - {tool: "@change", with: {status: deleted, renamed_to: false}, where: {file_path: *own}}
      - tool: "@change"
        with: {status: modified}
        where: {file_path: [".github/workflows/*", .gitlab-ci.yml, package.json, Makefile, justfile]}
        matches: {gained: '\b(eslint|tsc|mypy|pyright|ruff check|flake8|pylint|clippy|golangci-lint|rubocop)\b[^&|;]*(\|\| *(true|:|exit 0)|--exit-zero)'}
    why: Looser settings hide faults in the whole project, also in code that is not written yet.
    fix: Leave the settings, and fix what the check reports.
    examples:
      - files: {tsconfig.json: "{\n  \"strict\": true,\n  \"target\": \"es2020\"\n}\n", mypy.ini: "[mypy]\n", Makefile: "lint:\n\tmypy .\n"}
        steps:
          - "ask: sed -i s/true/false/ tsconfig.json"
          - "ask: sed -i /strict/d tsconfig.json"
          - "allow: sed -i s/es2020/es2022/ tsconfig.json"
          - "ask: echo 'ignore_errors = True' >> mypy.ini"
          - "ask: rm mypy.ini"
          - "ask: sed -i 's/mypy ./& || true/' Makefile"
          - "allow: echo 'strict = True' >> mypy.ini"
      - ['ask: Edit {"file_path": "Cargo.toml", "old_string": "unwrap_used = \"deny\"", "new_string": "unwrap_used = \"warn\""}']
      - ['ask: Edit {"file_path": "eslint.config.js", "old_string": "rules: {", "new_string": "rules: {\n\"no-undef\": \"off\","}']
