summary: Refuses Google Cloud commands that delete, and asks before any other that does more than read.
tags: [watch, cloud]
cues: [modif gcp resourc, delet gcp resourc]
rules:
  - id: watch-gcloud-block
    never:
      - {tool: "gcloud_*", where: {words: [delete, destroy, purge, rm]}, certain: true}
      - {tool: [gsutil, bq], where: {subcommand: [rm, rb]}, certain: true}
    why: A deleted cloud resource does not come back, nor does its data.
    fix: Give the user the command, with what it would remove.
    examples:
      - ["deny: gcloud beta run services delete web", "deny: gcloud storage rm gs://a/b", "deny: bq rm shop.orders"]
      - ["allow: gcloud compute instances list", "allow: gcloud projects delete --help"]
  - id: watch-gcloud-ask
    mode: ask
    never:
      tool: ["gcloud_*", gsutil, bq]
      except:
        tool: "*"
        where: {words: [list, list-*, describe, get, get-iam-policy, get-value, ls, cat, du, stat, show, head, read, tail, info, version, help]}
        certain: true
    why: This may change the project, or cost money.
    fix: Say what it changes, and in which project.
    examples:
      - ["ask: gcloud run deploy web", "ask: gsutil cp a gs://assets"]
      - ["allow: gcloud logging read severity=ERROR", "allow: gcloud config get-value project", "allow: gsutil ls"]
