summary: "Asks before something is deleted on another system: cloud resources, buckets, clusters, repositories, releases, and through HTTP or MCP."
tags: [cloud, data]
cues: [delet bucket, delet cloud resourc, terraform destroy, delet remote data, delet repositor]
rules:
  - id: ask-before-deleting-remote-data
    mode: ask
    never:
      - [terraform_destroy, terraform_state_rm, terraform_workspace_delete, helm_uninstall,
        gh_repo_delete, gh_release_delete, gh_secret_delete, vault_kv_delete, vercel_env_rm]
      - tool: "aws_*"
        matches: {phrase: '^(s3 r[mb]|\S+ ((batch-|admin-)?delete|terminate|purge|deregister|schedule-key-deletion))\b'}
        except:
          tool: "aws_*"
          matches:
            endpoint_url: &here '^(\w+://)?([^/@]*@)?(localhost(\.localstack\.cloud)?|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|[\w.-]+\.(test|localhost)|host\.docker\.internal)([:/]|$)'
          certain: true
      - tool: ["gcloud_*", "az_*"]
        where: {words: [delete, delete-batch, destroy, purge, rm]}
        certain: true
        except: "gcloud_config*"
      - gcloud storage rsync --delete-unmatched-destination-objects
      - {tool: [gsutil, bq], where: {subcommand: [rm, rb]}, certain: true}
      # A host or a bucket, and no drive.
      - {tool: [aws_s3_sync, gsutil, rsync], with: {delete: true}, matches: {destination: '^([^:]{2,}|[a-z]):'}, certain: true}
      - {tool: rclone, where: {subcommand: [delete, deletefile, purge]}, certain: true}
      - {tool: rclone, matches: {phrase: '^sync \S+ \S*(:|\$)'}}
      - {tool: [tofu, terragrunt, pulumi, cdk, cdktf, helmfile, azd], where: {words: [destroy, down]}, certain: true}
      - {tool: [terraform_apply, tofu, terragrunt], with: {destroy: true, words: apply}}
      # Nobody has seen the plan, which may replace a database.
      - {tool: [terraform_apply, tofu, terragrunt], with: {auto_approve: true, refresh_only: false}}
      - {tool: [sam, serverless, sls, sst], where: {subcommand: [delete, remove]}, certain: true}
      # A controller brings back a single pod, and a job can be run again.
      - {tool: kubectl_delete, except: {tool: kubectl_delete, with: {all: false}, where: {resource: [po, pod, pods, pod/*, job, jobs, job/*]}}}
      - {tool: oc, with: {subcommand: delete}, certain: true}
      - {tool: ["heroku_*destroy", heroku_pg_reset, vercel_remove, vercel_rm]}
      - tool: [fly, flyctl, netlify, wrangler, firebase, supabase, railway, doctl, hcloud, pscale, neonctl, eksctl, kops, argocd, flux, velero]
        where: {words: [destroy, delete, "*:delete", "*:remove"]}
        certain: true
        except: [{tool: [wrangler, supabase], with: {argv: --local}}, {tool: argocd, with: {words: context}}]
      - certain: true
        command: ["{tofu,terragrunt} state rm", "{tofu,terragrunt} workspace delete", pulumi stack rm, pulumi state delete, flux uninstall,
          talosctl reset, "kamal {remove,app remove,accessory remove}", railway down, "doctl * {rm,del}", "s3cmd {del,rm,rb}", "mc {rm,rb}",
          "kafka-topics{,.sh} --delete", gh release delete-asset, gh variable delete]
      - {tool: [gh_issue_delete, glab], with: {words: delete}, certain: true}
      - {tool: gh_api, where: {method: &delete [DELETE, delete, Delete]}, certain: true}
      - tool: curl
        where: {request: *delete}
        certain: true
        except: {tool: curl, matches: {urls: *here}, certain: true}
      - {tool: [http, https, xh], where: {argv: *delete}, certain: true, except: {tool: [http, https, xh], matches: {argv: [*here, '^:']}, certain: true}}
      - {tool: [curl, gh_api], matches: {"*": '(?s)\bmutation\b.*\b(delete[A-Z]\w+|\w+[a-z]Delete)\s*\('}, certain: true}
      - {tool: git_push, with: {delete: true}, where: {branches: [main, master, develop, "release*"]}, certain: true}
      - ["mcp__*__delete*", "mcp__*[a-z]_delete", "mcp__*[a-z][_-]delete[_-]*", "mcp__*__drop[_-]*", "mcp__*__destroy*", "mcp__*__purge*"]
    why: There is no local copy of what is deleted there, and others may rely on it.
    fix: List what would go, or do a dry run, and let the user confirm it.
    examples:
      - ["ask: aws s3 rm s3://assets --recursive", "ask: aws --region eu-west-1 rds delete-db-instance"]
      - ["ask: gcloud sql instances delete shop", "ask: az group delete -n web", "ask: gsutil -m rm -r gs://assets"]
      - ["ask: terraform destroy", "ask: tofu apply -auto-approve", "ask: pulumi destroy", "ask: kubectl delete ns web"]
      - ["ask: gh repo delete acme/web", "ask: curl -X DELETE https://example.com/users/1", "ask: heroku apps:destroy web"]
      - ["ask: rsync -a --delete site/ web:/srv/site", "ask: git push origin :main", 'ask: mcp__drive__delete_file {"id": 1}']
      - ["allow: aws logs tail delete-user", "allow: terraform plan -destroy", "allow: kubectl delete pod web-1"]
      - ["allow: gcloud compute instances delete --help", "allow: curl -X DELETE localhost:3000/users/1"]
      - ["allow: rsync -a --delete site/ copy/", "allow: git push origin --delete merged", "allow: mcp__drive__list_deleted {}"]
      - ["ask: curl https://example.com/graphql -d 'mutation { volumeDelete(id: 1) }'"]
      - ["ask: eksctl delete cluster --name shop", "ask: argocd app delete shop", "ask: helmfile destroy", "ask: npx aws-cdk destroy"]
      - ["ask: tofu state rm a.b", "ask: bin/kamal accessory remove db", "ask: minikube kubectl -- delete ns web"]
      - ["ask: http DELETE example.com/users/1", "allow: http DELETE :3000/users/1", "allow: curl -X DELETE 'http://[::1]:3000/a'"]
      - ["allow: tofu plan -destroy", "ask: tofu apply -destroy", "allow: terraform apply -refresh-only -auto-approve"]
      - ["allow: aws --endpoint-url=http://localhost:4566 s3 rm s3://a", "ask: aws --endpoint-url https://example.com s3 rm s3://a"]
      - ["allow: wrangler kv key delete a --local", "allow: gcloud config configurations delete old"]
      - ["ask: rclone sync site drive:site", "allow: rclone sync site copy"]
      - ["ask: curl -X DELETE 'https://example.com/a?next=http://localhost/b'", 'allow: curl -X DELETE "localhost:$PORT/a"']
