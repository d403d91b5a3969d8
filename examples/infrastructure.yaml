# Terraform and Kubernetes, with a staging and a production cluster.
use: [recommended, plan-before-apply, devops-secrets]

rules:
  - id: production-is-deployed-by-ci
    never: [kubectl_apply, kubectl_delete, helm_upgrade]
    when: {kube_context: prod-*}
    why: Production follows the main branch, and would undo a change made by hand.
    fix: Change the manifests and open a pull request.
    examples:
      - ["deny: kubectl --context prod-eu apply -f web.yaml", "allow: kubectl --context staging apply -f web.yaml"]

  - id: diff-before-apply
    before:
      first: kubectl_diff
      then: {tool: kubectl_apply, where: {namespace: shared}}
      within: 30m
    why: Other teams run in the shared namespace.
    fix: Run kubectl diff first.
    examples:
      - ["deny: kubectl -n shared apply -f web.yaml", "kubectl diff -f web.yaml", "allow: kubectl -n shared apply -f web.yaml"]

  - id: name-the-namespace
    require: {tool: kubectl_delete, where: {namespace: "?*"}}
    why: The current context's namespace is easy to forget.
    fix: Add -n.
    examples:
      - ["deny: kubectl delete deploy web", "allow: kubectl -n web delete deploy web"]

  - id: two-restarts-a-turn
    mode: ask
    at_most: {call: {tool: kubectl_rollout, with: {action: restart}}, times: 2, per: turn}
    why: If two restarts did not help, a third will not.
    fix: Read the logs and events.
    examples:
      - - kubectl rollout restart deploy/web
        - kubectl rollout restart deploy/web
        - "ask: kubectl rollout restart deploy/web"
        - Prompt {}
        - "allow: kubectl rollout restart deploy/web"
