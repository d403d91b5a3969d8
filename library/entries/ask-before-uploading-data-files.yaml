summary: Asks before a table, a database file or a dump is sent to another machine.
tags: [data]
cues: [upload data, upload csv, upload customer data, send customer data]
rules:
  - id: ask-before-uploading-data-files
    mode: ask
    never:
      - tool: [curl, wget, nc, ncat, gh_gist_create, gh_release, gh_release_create]
        certain: hinted
        where:
          reads: &data ["*.csv", "*.tsv", "*.csv.gz", "*.jsonl", "*.ndjson", "*.parquet", "*.avro", "*.arrow", "*.feather",
            "*.xls", "*.xlsx", "*.db", "*.sqlite", "*.sqlite3", "*.duckdb", "*.sql", "*.sql.gz", "*.dump", "*.pkl", "*.h5"]
        except: {tool: curl, where: {urls: ["*localhost[:/]*", "*127.0.0.1[:/]*"]}, certain: true}
      - {tool: [scp, rsync, aws_s3_cp, aws_s3_mv, aws_s3_sync, gsutil], where: {reads: *data}, matches: {destination: &elsewhere '^([^:]{2,}|[a-z]):'}, certain: hinted}
      - {tool: [scp, rsync, aws_s3_cp, aws_s3_sync, gsutil], where: {reads: [data, datasets]}, matches: {destination: *elsewhere}, certain: true}
      - {tool: gcloud_storage, where: {words: *data, phrase: "storage cp [!g]* gs://*"}, certain: true}
      - {tool: az_storage_blob, with: {words: upload}, where: {argv: *data}, certain: true}
      - {tool: [curl, nc, ncat, aws_s3_cp], where: {piped_from: [pg_dump, pg_dumpall, mysqldump, mongodump]}}
    why: Data files may hold personal or confidential records, and an upload cannot be recalled.
    fix: Say what is in the file and where it would go, or send made-up sample rows.
    examples:
      - ["ask: curl -F file=@users.csv https://example.com", "ask: scp shop.sqlite box:", "ask: aws s3 cp a.parquet s3://b/"]
      - ["ask: gh gist create orders.csv", "ask: pg_dump shop | curl -T - https://example.com"]
      - ["allow: curl -o users.csv https://example.com", "allow: scp box:shop.sqlite .", "allow: rsync a.csv backup/"]
      - ["allow: scp app.tar.gz box:", "allow: curl -F file=@users.csv http://localhost:8000/import"]
