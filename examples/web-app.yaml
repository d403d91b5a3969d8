# A TypeScript service with generated code, migrations and a reviewed main branch.
use: [recommended, no-push-to-main, tests-before-push]

settings:
  tests: {tool: [pnpm, npm], where: {phrase: [test, run test]}}

rules:
  - id: pnpm-only
    never: {tool: [npm, yarn], where: {subcommand: [install, i, ci, add]}}
    why: A second lock file would drift from pnpm-lock.yaml.
    fix: Use pnpm.
    examples:
      - ["deny: npm i zod", "allow: pnpm add zod", "allow: npm view zod"]

  - id: generated-client
    never: {tool: [Edit, Write], where: {file_path: src/generated/*}}
    why: The next `pnpm generate` overwrites these files.
    fix: Change openapi.yaml and generate the client again.
    examples:
      - ["deny: sed -i s/a/b/ src/generated/api.ts", "allow: cat src/generated/api.ts"]

  - id: migrations-are-append-only
    never: {tool: "*", where: {writes: migrations/*}, exists: true}
    why: A migration that has run somewhere will not run there again.
    fix: Add a new migration.
    examples:
      - files: {migrations/001.sql: "create table a (id int);\n"}
        steps: ["deny: echo >> migrations/001.sql", "allow: echo > migrations/002.sql"]

  - id: no-focused-tests
    mode: warn
    never: {tool: [Edit, Write], where: {file_path: "*.test.ts"}, matches: {added: '\b(it|test|describe)\.only\('}}
    why: A focused test switches off the others in its file.
    fix: Pick the test on the command line, with -t.
    examples:
      - ["deny: echo 'it.only(\"adds\")' >> cart.test.ts", "allow: echo 'it(\"adds\")' >> cart.test.ts"]
