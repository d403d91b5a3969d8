summary: Asks before a deployment, cloud or database tool acts on production, whether the line or the current context names it.
tags: [cloud, release]
cues: [deploy production, deploy prod, touch production, modif production database, command against production]
rules:
  - id: ask-before-prod-targets
    mode: ask
    never:
      - tool: ["kubectl_*", "helm_*"]
        when: {kube_context: &prod [prod, production, prd, "prod[-_.0-9]*", "production[-_.]*", "*[-_./@=]prod",
          "*[-_./@=]production", "*[-_./@=]prod[-_./:0-9]*", "*[-_./@=]production[-_./:]*", "*-prd", "*-prd-*"]}
        certain: true
        except: &looking
          - [kubectl_get, kubectl_describe, kubectl_logs, kubectl_top, kubectl_diff, kubectl_explain, kubectl_version,
            kubectl_events, kubectl_wait, kubectl_auth, kubectl_kustomize, kubectl_cluster_info, "kubectl_api_*",
            "kubectl_config*", helm_list, helm_status, helm_history, helm_template, helm_lint, helm_show, helm_search,
            helm_repo, helm_version, helm_dependency, "helm_get*"]
          - {tool: kubectl_rollout, where: {action: [status, history]}}
      - {tool: ["kubectl_*", "helm_*"], where: {namespace: *prod}, certain: true, except: *looking}
      - {tool: &terraform [terraform_apply, terraform_destroy, terraform_import], when: {terraform_workspace: *prod}, certain: true}
      - {tool: *terraform, where: {var_file: *prod}, certain: true}
      - {tool: *terraform, when: {cwd: [./prod/*, ./production/*, ./*/prod/*, ./*/production/*]}, certain: true}
      - tool: "aws_*"
        where: {profile: *prod}
        certain: true
        except: &reading {tool: "*", where: {words: [ls, list, show, describe, tail, read, "get-*", "list-*", "describe-*", "head-*"]}, certain: true}
      - {tool: "aws_*", with: {profile: false}, when: {env: {AWS_PROFILE: *prod}}, certain: true, except: *reading}
      - {tool: "gcloud_*", where: {project: *prod}, certain: true, except: *reading}
      - {tool: "az_*", where: {subscription: *prod}, certain: true, except: *reading}
      - {tool: "az_*", where: {resource_group: *prod}, certain: true, except: *reading}
      - {tool: [psql, mysql, mongosh, redis_cli, ssh], where: {host: *prod}, certain: true}
      - {tool: [psql, mysql, mongosh, dropdb], where: {database: *prod}, certain: true}
      - {tool: psql, where: {dbname: *prod}, certain: true}
      - {tool: "heroku_*", where: {app: *prod}, certain: true, except: heroku_logs}
      - tool: [vercel, netlify, fly, flyctl, wrangler, firebase, serverless, sls, pulumi, cdk, ansible_playbook]
        where: {"*": [--prod, *prod]}
        certain: true
        except:
          - {tool: "*", where: {subcommand: [logs, tail, status, preview, diff, synth, build]}, certain: true}
          - {tool: vercel, where: {words: [ls, list, pull, inspect]}, certain: true}
    why: Real users depend on this environment.
    fix: Try it on staging, or give the user the exact command to approve.
    examples:
      - ["ask: kubectl --context prod-eu apply -f a.yaml", "ask: helm -n production upgrade web ./chart"]
      - ["ask: TF_WORKSPACE=prod terraform apply", "ask: psql -h db.prod.example.com", "ask: vercel --prod"]
      - ["ask: AWS_PROFILE=acme-prod aws s3 cp a s3://b", "allow: aws --profile prod ec2 describe-instances"]
      - {files: {~/.kube/config: "current-context: prod\n"}, steps: ["ask: KUBECONFIG=~/.kube/config kubectl delete po a"]}
      - ["allow: kubectl --context prod get po", "allow: kubectl --context dev -n products apply -f a.yaml"]
      - ["allow: npm run build -- --mode production", "allow: psql -h localhost products"]
