summary: Asks before a statement or a migration changes a database.
tags: [watch, databases]
cues: [run migration, run database migration, modif database]
include: [ask-before-destroying-databases]
rules:
  - id: watch-databases-ask
    mode: ask
    never:
      - {tool: psql, matches: {command: &sql '(?im)(^|;)\s*(insert\s+into|update\s+\S+\s+set|delete\s+from|truncate|alter|create|drop|grant|revoke)\s'}}
      - {tool: "mcp__*", matches: {sql: *sql}}
      - {tool: mysql, matches: {execute: *sql}}
      - {tool: [mongosh, mongo], matches: {command: '\.(insert|update|delete|replace)(One|Many)\('}}
      - {tool: [redis_cli, valkey_cli], matches: {command: '(?i)^(del|unlink|shutdown)$'}, certain: true}
      - [pg_restore, mongorestore, dropuser]
      - {tool: prisma, where: {phrase: ["migrate deploy*", "db push*"]}}
      - {tool: [rails, rake], where: {words: [db:migrate, db:rollback]}, certain: true}
      - {tool: [alembic, flyway], where: {argv: [upgrade, downgrade, migrate]}, certain: true}
      - {tool: [python, php], where: {script: [manage.py, artisan], script_args: migrate}, certain: true}
      - {tool: [manage_py, django_admin], with: {subcommand: migrate}, certain: true}
    why: The database may be shared, and git does not track what happens to it.
    fix: Show the statement, and say which database it runs on.
    examples:
      - ["ask: psql -c 'delete from users where id = 1'", "ask: alembic upgrade head", "ask: redis-cli del cart"]
      - ["allow: psql -c 'select updated from users'", "allow: alembic history", "allow: redis-cli get cart"]
