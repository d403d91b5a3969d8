summary: A PostgreSQL database is dropped only after it has been dumped.
tags: [databases, data]
cues: [back up database before drop, dump database before drop, drop database without backup]
rules:
  - id: backup-before-dropdb
    before:
      first: {tool: pg_dump, with: {database: $name}, succeeded: true}
      then: {tool: dropdb, with: {database: $name}}
    why: A dump is the only way back from a dropped database.
    fix: Run `pg_dump -f FILE NAME` for that database, see it succeed, and then drop it.
    examples:
      - ["deny: dropdb shop", "pg_dump -f blog.sql blog", "deny: dropdb shop", "allow: dropdb blog"]
      - ["pg_dump shop > shop.sql # fails", "deny: dropdb shop", "allow: pg_dump -d shop -f shop.sql && dropdb shop"]
  - id: backup-before-dropdb-sql
    before:
      first: {tool: [pg_dump, pg_dumpall, mysqldump], succeeded: true}
      then:
        - {tool: psql, matches: {command: &drop '(?im)(^|;)\s*drop\s+database\s'}}
        - {tool: mysql, matches: {execute: *drop}}
    why: A dump is the only way back from a dropped database.
    fix: Dump the database, see that succeed, and then drop it.
    examples:
      - ["deny: mysql -e 'DROP DATABASE shop'", "mysqldump shop > shop.sql", "allow: mysql -e 'DROP DATABASE shop'"]
