# A Python pipeline whose raw data is irreplaceable, with a command of its own.
use: [recommended, theme-data-safety]

tools:
  pipeline:
    subcommands:
      validate: dataset
      load: --dry-run/inert dataset

rules:
  - id: raw-data-is-read-only
    never:
      - {tool: "*", where: {writes: data/raw/*}, certain: hinted}
      - {tool: "*", where: {deletes: data/raw/*}, certain: hinted}
    why: These files cannot be downloaded again.
    fix: Write to data/derived.
    examples:
      - ["deny: sort -o data/raw/a.csv data/raw/a.csv", "deny: rm -rf data", "allow: cp data/raw/a.csv data/derived/"]

  - id: validate-before-load
    before:
      first: {tool: pipeline_validate, with: {dataset: $name}, succeeded: true}
      then: {tool: pipeline_load, with: {dataset: $name}}
    why: The warehouse accepts rows that break the reports.
    fix: Run `pipeline validate` on that dataset.
    examples:
      - ["pipeline validate users", "deny: pipeline load orders", "allow: uv run pipeline load users"]
      - ["allow: pipeline load --dry-run orders", "allow: pipeline validate orders && pipeline load orders"]

  - id: lint-before-finishing
    finally: {call: ruff, since: {changes: "*.py"}}
    why: CI rejects what ruff does.
    fix: Run `uv run ruff check`.
    examples:
      - ["echo >> README.md", "allow: Stop {}", "echo >> etl.py", "deny: Stop {}", "uv run ruff check", "allow: Stop {}"]
