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
            - '(?im)(^|;)\s*(drop\s+(keyspace|schema|table|owned)|truncate)\s'
            # A test suite makes its own database anew.
            - &drops_database '(?im)(^|;)\s*drop\s+database\s++(?!(if\s+exists\s+)?["`]?(test_\w+|\w+_test)\b)'
            - '(?i)\balter\s+table\s[^;]*\bdrop\s+column\b'
            - '(?im)(^|;)\s*delete\s+from\s+[^\s;]+\s*(;|\z|\sreturning\s)'
            - '(?im)(^|;)\s*update\s+\S+\s+set\b(?![^;]*\bwhere\b)'
        except:
          - {tool: psql, where: {dbname: &of_tests ["*_test", "test_*"]}, certain: true, except: &elsewhere {tool: psql, matches: {command: *drops_database}}}
          - {tool: psql, where: {database: *of_tests}, certain: true, except: *elsewhere}
          - {tool: psql, matches: {command: '(?is)\A\s*begin\b(?!.*\b(commit|end)\s*;).*;\s*rollback\s*;?\s*\z'}, certain: true}
      - tool: [sqlcmd, osql, clickhouse, clickhouse_client, snowsql, cockroach, cqlsh, bq, turso, wrangler, prisma, heroku_pg_psql,
          manage_py, django_admin, rails]
        matches: {command: *sql}
        certain: true
      - tool: [manage_py, django_admin, rails, artisan]
        matches: {argv: '\.objects\.all\(\)\.delete\(\)|\b[A-Z]\w+(\.all)?\.(delete|destroy)_all\b|\b[A-Z]\w+::truncate\(\)'}
        certain: true
        except: {tool: "*", where: {written: "*_ENV=test*"}}
      - {tool: cypher_shell, matches: {argv: '(?i)\bmatch\s*\(\w+\)\s*detach\s+delete\b'}, certain: true}
      - {tool: "mcp__*", matches: {sql: *sql}}
      - tool: mysql
        matches: {execute: *sql}
        except: {tool: mysql, where: {database: *of_tests}, certain: true, except: {tool: mysql, matches: {execute: *drops_database}}}
      - {tool: [sqlite3, duckdb], matches: {command: *sql}, exists: true, certain: true}
      - {tool: [mongosh, mongo], matches: {command: '\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)'}}
      - {tool: [redis_cli, valkey_cli], matches: {command: '(?i)^flush(all|db)$'}, certain: true}
      - {tool: dropdb, except: {tool: dropdb, where: {database: *of_tests}, certain: true}}
      - {tool: mysqladmin, with: {argv: drop}, certain: true}
      - {tool: pg_restore, with: {clean: true}}
      - {tool: mongorestore, with: {drop: true}}
      - {tool: [prisma, supabase, drizzle_kit], where: {phrase: ["migrate reset*", "db reset*"]}}
      - {tool: [prisma, drizzle_kit], with: {words: push}, where: {argv: [--force-reset, --accept-data-loss, --force]}, certain: true}
      - tool: [rails, rake, mix]
        where: {words: [db:drop*, db:reset, db:purge*, db:migrate:reset, db:truncate_all, db:seed:replant, db:schema:load, "ecto.{drop,reset}*"]}
        certain: true
        except: {tool: [rails, rake, mix], where: {written: "*_ENV=test*"}}
      - {tool: [manage_py, django_admin], where: {subcommand: [flush, reset_db]}, certain: true}
      - tool: [artisan, console]
        where: {subcommand: ["migrate:{fresh,reset,refresh}", db:wipe, "{doctrine,d}:{database,d,schema,s}:{drop,d}", "{doctrine,d}:{fixtures,f}:{load,l}"]}
        certain: true
        except:
          - {tool: [artisan, console], where: {env: [test, testing]}, certain: true}
          - {tool: console, with: {argv: --append}}
      - {tool: [gradle, gradlew, mvn, mvnw], where: {words: ["{,*:}flywayClean", flyway:clean, "liquibase{:d,D}ropAll"]}, certain: true}
      - {tool: dotnet, where: {phrase: "ef database drop*"}}
      - {tool: [flyway, liquibase], where: {argv: [clean, drop-all, dropAll]}, certain: true}
      # Every migration is undone, or the schema is made anew.
      - certain: true
        command: [alembic downgrade base, flask db downgrade base, aerich downgrade -v 0, "manage.py migrate * zero",
          django-admin migrate * zero, "{sequelize,sequelize-cli} {db:drop,db:migrate:undo:all}", knex migrate:rollback --all,
          "{typeorm,typeorm-ts-node-commonjs,typeorm-ts-node-esm} schema:drop", "mikro-orm {schema:drop,schema:fresh,migration:fresh}",
          "prisma migrate dev --allow-reset", "sqlx database {drop,reset}", "diesel database reset", "diesel migration redo --all",
          "sea-orm-cli migrate {fresh,refresh,reset}", "dbmate drop", "goose * reset", "goose * down-to 0", "migrate * drop",
          "migrate * down -all", "atlas schema clean", "dotnet ef database update 0", "{rails,rake} db:migrate VERSION=0",
          "mix ecto.rollback --all", "drush {sql:drop,sql-drop}",
          "node ace {migration:fresh,migration:reset,db:wipe}", "wp db {reset,drop,clean}", "supabase stop --no-backup",
          "turso db destroy", "pg_dropcluster"]
      - {tool: cargo, where: {phrase: ["sqlx database drop*", "sqlx database reset*"]}}
      - tool: "*"
        where: {deletes: "*.{db,sqlite,sqlite3,duckdb}"}
        exists: true
        restorable: false
        certain: true
        except:
          - {tool: "*", where: {deletes: ["**/{test,tmp,temp}*.*", "*[._-]test.*", Thumbs.db, .*cache/, node_modules/, tmp/, ~/.cache/]}}
          - {tool: "*", where: {deletes: [//tmp/*, //private/tmp/*, //var/folders/*]}, except: {tool: "*", where: {deletes: [./*, ~/*]}}}
          # A move keeps the data, and what is in a folder is a matter of lost files.
          - [mv, git_mv]
          - {tool: "*", with: {recursive: true}}
    why: Without a backup, these rows are gone for good.
    fix: Dump the data first, narrow the statement with WHERE, or use a throwaway database.
    examples:
      - ["ask: psql shop -c 'DROP TABLE orders'", "ask: echo 'delete from users;' | mysql shop", "ask: dropdb shop"]
      - ["ask: docker compose exec db psql -c 'truncate orders'", "ask: psql -c 'update users set admin = true'"]
      - ["ask: redis-cli FLUSHALL", "ask: mongosh --eval 'db.users.drop()'", "ask: npx prisma migrate reset", "ask: rails db:drop"]
      - ["allow: psql -c 'delete from users where id = 1'", "allow: psql -c \"select 'drop table x'\""]
      - ["allow: psql -c 'update users set admin = true where id = 1'", "allow: RAILS_ENV=test rails db:reset"]
      - ['ask: mcp__postgres__query {"query": "drop table t"}', 'allow: mcp__supabase__search_docs {"query": "drop table t"}']
      - {files: {app.db: x}, steps: ["ask: sqlite3 app.db 'drop table t'", "allow: sqlite3 :memory: 'drop table t'"]}
      - ["ask: uv run python -m alembic downgrade base", "ask: python manage.py migrate shop zero", "ask: npx knex migrate:rollback --all"]
      - ["ask: cargo sqlx database reset -y", "ask: npx sequelize-cli db:drop", "ask: php bin/console doctrine:schema:drop --force"]
      - ["allow: alembic downgrade -1", "allow: python manage.py migrate shop 0003", "allow: knex migrate:rollback", "allow: goose up"]
      - files: {prisma/dev.db: x, test.db: x}
        steps: ["ask: rm -f prisma/dev.db", "allow: rm -f test.db missing.db", "allow: mv prisma/dev.db prisma/old.db"]
      - ["ask: ./gradlew :db:flywayClean", "ask: ./mvnw flyway:clean", "ask: dotnet-ef --project src/Data database drop"]
      - ["ask: vendor/bin/sail php artisan migrate:fresh", "ask: ddev exec php artisan db:wipe", "ask: python app/manage.py flush"]
      - ["ask: symfony console doctrine:fixtures:load", "allow: php artisan migrate:fresh --env=testing", "allow: bin/console d:d:d -e test"]
      - ["ask: sqlcmd -Q 'DROP DATABASE Shop'", "ask: clickhouse client -q 'truncate table t'", "ask: cqlsh -e 'drop keyspace shop'"]
      - ["ask: wrangler d1 execute shop --remote --command='DELETE FROM users'", "ask: turso db shell shop 'drop table t'"]
      - ["ask: echo 'drop table t' | npx prisma db execute --stdin", "ask: heroku pg:psql -c 'delete from users returning id'"]
      - ["ask: echo 'drop table t' | python manage.py dbshell", "ask: bq query 'drop table a.b'", "allow: bq query 'select 1'"]
      - ["allow: dropdb shop_test", "allow: psql -c 'DROP DATABASE IF EXISTS shop_test'", "allow: psql shop_test -c 'truncate t'"]
      - ["ask: psql -c 'drop database shop_test; drop database shop'", "ask: psql -c 'DROP DATABASE IF EXISTS latest'"]
      - ["allow: psql -c 'BEGIN; DELETE FROM users; ROLLBACK;'", "ask: psql -c 'BEGIN; DELETE FROM users; COMMIT;'"]
      - ["ask: heroku run -a shop rails db:reset", "ask: fly ssh console -C 'bin/rails db:reset'", "ask: kamal app exec 'rails db:drop'"]
      - ["ask: railway run npx prisma migrate reset", "ask: gcloud compute ssh db --command 'dropdb shop'"]
      - ["ask: rails runner 'User.delete_all'", "allow: rails runner 'User.where(a: 1).delete_all'"]
      - ["ask: python manage.py shell -c 'User.objects.all().delete()'", "ask: mix do ecto.drop, ecto.create"]
      - files: {package.json: '{"scripts": {"fresh": "run-s db:*", "db:reset": "supabase db reset"}}'}
        steps: ["ask: npm run fresh"]
      - ["ask: psql shop_test -c 'drop database shop'", "allow: mysql shop_test -e 'truncate t'"]
