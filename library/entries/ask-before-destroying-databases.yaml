summary: Asks before a database, table or column is dropped, or all its rows are deleted or overwritten.
tags: [databases, data]
cues: [drop table, drop database, truncat table, reset database, delet database, wipe database]
rules:
  - id: ask-before-destroying-databases
    mode: ask
    never:
      - tool: psql
        matches:
          command: &sql
            - '(?im)(^|;)\s*(drop\s+(database|schema|table|owned)|truncate)\s'
            - '(?i)\balter\s+table\s[^;]*\bdrop\s+column\b'
            - '(?im)(^|;)\s*delete\s+from\s+[^\s;]+\s*(;|\z)'
            - '(?im)(^|;)\s*update\s+\S+\s+set\b(?![^;]*\bwhere\b)'
      - {tool: mysql, matches: {execute: *sql}}
      - {tool: [sqlite3, duckdb], matches: {command: *sql}, exists: true, certain: true}
      - {tool: [mongosh, mongo], matches: {command: '\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)'}}
      - {tool: [redis_cli, valkey_cli], matches: {command: '(?i)^flush(all|db)$'}, certain: true}
      - dropdb
      - {tool: mysqladmin, with: {argv: drop}, certain: true}
      - {tool: pg_restore, with: {clean: true}}
      - {tool: mongorestore, with: {drop: true}}
      - {tool: [prisma, supabase, drizzle_kit], where: {phrase: ["migrate reset*", "db reset*"]}}
      - {tool: [prisma, drizzle_kit], with: {words: push}, where: {argv: [--force-reset, --accept-data-loss, --force]}, certain: true}
      - tool: [rails, rake, mix]
        where: {words: [db:drop*, db:reset, db:purge*, db:migrate:reset, db:truncate_all, db:schema:load, ecto.drop, ecto.reset]}
        certain: true
        except: {tool: [rails, rake, mix], where: {written: "*_ENV=test*"}}
      - {tool: [manage_py, django_admin], where: {subcommand: [flush, reset_db]}, certain: true}
      - {tool: python, where: {script: manage.py, script_args: [flush, reset_db]}, certain: true}
      - {tool: php, where: {script: artisan, script_args: [migrate:fresh, migrate:reset, migrate:refresh, db:wipe]}, certain: true}
      - {tool: dotnet, where: {phrase: "ef database drop*"}}
      - {tool: [flyway, liquibase], where: {argv: [clean, drop-all, dropAll]}, certain: true}
    why: Without a backup, these rows are gone for good.
    fix: Dump the data first, narrow the statement with WHERE, or use a throwaway database.
    examples:
      - ["ask: psql shop -c 'DROP TABLE orders'", "ask: echo 'delete from users;' | mysql shop", "ask: dropdb shop"]
      - ["ask: docker compose exec db psql -c 'truncate orders'", "ask: psql -c 'update users set admin = true'"]
      - ["ask: redis-cli FLUSHALL", "ask: mongosh --eval 'db.users.drop()'", "ask: npx prisma migrate reset", "ask: rails db:drop"]
      - ["allow: psql -c 'delete from users where id = 1'", "allow: psql -c \"select 'drop table x'\""]
      - ["allow: psql -c 'update users set admin = true where id = 1'", "allow: RAILS_ENV=test rails db:reset"]
      - {files: {app.db: x}, steps: ["ask: sqlite3 app.db 'drop table t'", "allow: sqlite3 :memory: 'drop table t'"]}
