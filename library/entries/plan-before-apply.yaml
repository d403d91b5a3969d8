summary: A Terraform or OpenTofu apply needs a successful plan of the configuration as it is now.
tags: [cloud]
cues: [plan before apply, terraform plan before apply, terraform plan before terraform apply, apply without plan]
rules:
  - id: plan-before-apply
    before:
      first:
        - {tool: terraform_plan, succeeded: true}
        - {tool: [tofu, terragrunt], with: {words: plan}, succeeded: true}
      then: [terraform_apply, {tool: [tofu, terragrunt], with: {words: apply}, certain: true}]
      since: {changes: ["*.tf", "*.tf.json", "*.tofu", "*.tfvars", "*.tfvars.json", terragrunt.hcl]}
    why: Only a plan of the current files shows what an apply will create and destroy.
    fix: Run the plan, read it, and then apply.
    examples:
      - ["deny: terraform apply", "terraform plan", "allow: terraform apply", "echo >> main.tf", "deny: terraform apply"]
      - ["tofu plan # fails", "deny: tofu apply", "tofu plan", "echo >> README.md", "allow: tofu apply"]
