//! Rules that depend on what earlier commands of the line have set up.

use crate::support::{AGENTS, load, play_examples};

const RULES: &str = r#"
rules:
  - id: cluster
    never: kubectl_delete
    when: {kube_context: "*prod*"}
    examples:
      - ["deny: kubectx prod; kubectx -c && kubectl delete pod a", "allow: kubectx dev && kubectl delete pod a"]
  - id: workspace
    never: terraform_apply
    when: {terraform_workspace: prod}
    examples:
      - files: {prod/.terraform/environment: prod}
        steps:
          - "deny: cd prod; (cd ../dev && terraform workspace select dev); terraform apply"
          - "allow: cd prod; terraform workspace select dev && terraform apply"
  - id: profile
    never: "aws_*"
    when: {env: {AWS_PROFILE: "prod*"}}
    examples:
      - files: {Makefile: "d:\n\taws s3 ls\n", a.env: "export AWS_PROFILE='prod'\n", b.env: "AWS_PROFILE=prod\n"}
        steps:
          - "deny: make d AWS_PROFILE=prod"
          - "allow: make d AWS_PROFILE=dev"
          - "deny: source a.env && aws s3 ls"
          - "allow: source a.env && AWS_PROFILE=dev aws s3 ls"
          - "allow: . b.env && aws s3 ls"
          - "deny: set -a; . b.env; aws s3 ls"
  - id: generated
    never: {tool: "*", where: {writes: "gen/*"}}
    examples:
      - files: {gen/a.py: ""}
        steps: ["deny: tar xf a.tar -C gen", "deny: unzip a.zip -d gen", "deny: black gen", "allow: tar xf a.tar"]
"#;

#[test]
fn contexts_variables_and_folders_come_from_the_line() {
    let played = play_examples(&load(RULES, AGENTS[0]));
    assert_eq!(played.len(), 4);
    for (step, verdict) in played.into_iter().flat_map(|(_, examples)| examples.concat()) {
        assert!(step.accepts(&verdict), "{} got {}", step.text, verdict.action);
    }
}
