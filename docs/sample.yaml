use: [no-force-push, tests-before-push]
rules:
  - id: generated-code-is-generated
    never: {tool: [Edit, Write], where: {file_path: "gen/*"}}
    why: The next build overwrites these files.
    fix: Change the schema and run the generator.
