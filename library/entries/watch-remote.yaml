summary: Refuses to delete a repository, destroy a stack, or delete a namespace or everything of a kind in a cluster.
tags: [watch, cloud]
cues: [delet namespace, pulumi destroy]
rules:
  - id: watch-remote-block
    never:
      - [gh_repo_delete, terraform_destroy]
      - {tool: glab, where: {phrase: "repo delete*"}}
      - {tool: gh_api, where: {method: [DELETE, delete]}, matches: {endpoint: '^/?repos/[^/]+/[^/]+/?$'}, certain: true}
      - {tool: [tofu, terragrunt, pulumi, cdk], where: {words: [destroy, down]}, certain: true}
      - {tool: [terraform_apply, tofu, terragrunt], with: {words: apply, destroy: true}}
      - {tool: kubectl_delete, where: {resource: [ns, namespace, namespaces, ns/*, namespace/*]}, certain: true}
      - {tool: kubectl_delete, with: {all: true}}
      - {tool: kubectl_delete, with: {all_namespaces: true}}
    why: This removes a whole environment or repository, with all that is in it.
    fix: Remove single resources, or give the user the command to run.
    examples:
      - ["deny: gh repo delete acme/web", "deny: terraform apply -destroy", "deny: pulumi destroy", "deny: kubectl delete po --all"]
      - ["allow: tofu plan -destroy", "allow: kubectl delete po web-1", "allow: kubectl get ns"]
