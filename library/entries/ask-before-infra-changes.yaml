summary: Asks before Terraform, Pulumi, CDK, kubectl or Helm changes anything, and before deletions in S3.
tags: [cloud]
cues: [terraform apply, kubectl apply, kubectl delete, chang infrastructure, modif infrastructure]
rules:
  - id: ask-before-infra-changes
    mode: ask
    never:
      - tool: [tofu, terragrunt, terraform_apply, terraform_destroy, terraform_import, terraform_state_rm,
          terraform_state_mv, terraform_taint, tofu_apply, tofu_destroy, tofu_import, tofu_state_rm, tofu_state_mv,
          terragrunt_apply, terragrunt_destroy, terragrunt_run_all, terragrunt_run]
        where: {words: [apply, destroy, import, rm, mv, taint]}
      - [kubectl_apply, kubectl_create, kubectl_delete, kubectl_scale, kubectl_drain, kubectl_cordon, kubectl_patch,
        kubectl_replace, kubectl_edit, kubectl_set, kubectl_taint, kubectl_expose, kubectl_autoscale, kubectl_label,
        kubectl_annotate, kubectl_run, oc_apply, oc_create, oc_delete, oc_scale]
      - {tool: kubectl_rollout, where: {action: [restart, undo, pause, resume]}}
      - [helm_install, helm_upgrade, helm_rollback, helm_uninstall, aws_s3_rm, aws_s3_rb]
      - {tool: aws_s3_sync, with: {delete: true}}
      - {tool: [pulumi, cdk, cdktf, sam, serverless, sls, sst, azd, kamal], where: {subcommand: [up, update, deploy, destroy, down, delete, remove]}}
      - {tool: [helmfile, eksctl], where: {subcommand: [apply, sync, destroy, create, delete, upgrade, scale]}}
      - ["argocd app {sync,delete,rollback}", "flux {bootstrap,uninstall,delete,suspend,resume}"]
    why: Other people depend on these systems while they change.
    fix: Show what would change (terraform plan, kubectl diff, a dry run) and let the user decide.
    examples:
      - ["ask: terraform -chdir=infra apply", "ask: tofu destroy", "ask: kubectl rollout restart deploy/web"]
      - ["ask: helm upgrade -i web ./chart", "ask: pulumi up -y", "ask: aws s3 sync . s3://site --delete"]
      - ["allow: terraform plan", "allow: kubectl apply -f a.yaml --dry-run=client", "allow: pulumi preview"]
      - ["allow: kubectl rollout status deploy/web", "allow: helm template web ./chart"]
