use cli_to_tools::{ArgType, SPEC_KEYS, Spec, Specs, tool_name};
use serde_json::json;

use crate::support::Project;

/// Listed as paths, although they are output formats or names in a remote store.
fn is_no_file(tool: &str, name: &str) -> bool {
    let format = name == "output"
        && ["aws", "az", "kubectl", "helm"].iter().any(|program| tool.starts_with(program));
    format
        || tool == "terraform_state_mv"
        || name == "path" && (tool.starts_with("vault") || tool.starts_with("aws"))
}

#[test]
fn every_released_name_is_still_there_with_its_type() {
    let specs = Specs::default();
    let mut wrong = Vec::new();
    for (tool, arguments) in
        include_str!("released-names.txt").lines().filter_map(|line| line.split_once(':'))
    {
        let info = specs.tool(tool).unwrap_or_else(|| panic!("no tool {tool}"));
        for argument in arguments.split_whitespace() {
            let name = argument.trim_end_matches(['?', '[', ']', '#', '/']);
            let path = argument.ends_with('/') && !is_no_file(tool, name);
            let fitting: &[ArgType] = match argument[name.len()..].trim_end_matches('/') {
                "?" => &[ArgType::Flag],
                "#" => &[ArgType::Number],
                "[]" if path => &[ArgType::Paths],
                "[]" => &[ArgType::List, ArgType::Paths],
                _ if path => &[ArgType::Path],
                _ => &[ArgType::Text, ArgType::Path],
            };
            if !info.arguments.iter().any(|(own, kind)| own == name && fitting.contains(kind)) {
                wrong.push(format!("{tool} {argument}"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn one_tool_is_described_as_in_the_whole_list() {
    let specs = Specs::default();
    for tool in specs.tools() {
        assert_eq!(specs.tool(&tool.name), Some(tool));
    }
    assert!(specs.has_program("git_psuh") && specs.tool("git_psuh").is_none());
    assert!(!specs.has_program("deploy_sh") && !specs.has_program("test_all"));
}

#[test]
fn names_are_normalised() {
    let names =
        ["/usr/bin/apt-get", "./deploy.sh", "python3.11", "pip3", "7z", "Git.exe"].map(tool_name);
    assert_eq!(names, ["apt_get", "deploy_sh", "python", "pip", "7z", "git"]);
    Project::with(&[]).assert_calls(&[
        (
            "aws --profile p ec2 stop-instances --force",
            "aws_ec2 +profile=p +words=ec2,stop-instances",
        ),
        (
            "terraform -chdir=x taint a; tofu apply",
            "terraform_taint +argv=-chdir=x,taint,a; tofu +subcommand=apply",
        ),
        ("terraform plan -out p --var=a=b", "terraform_plan +out=p +var=a=b"),
        ("npm --prefix x run install", "npm +subcommand=run +words=run,install"),
        ("docker-compose -f a up -d", "docker_compose_up +file=a +detach"),
        ("git push --mirror -q --odd=1", "git_push +extra_args=--mirror,-q,--odd=1"),
        (
            "kubectl get po -v=8 -oyaml; pytest -vv",
            "kubectl_get +verbosity=8 +output=yaml; pytest +verbose=2",
        ),
        (
            "chmod -R -x f; kill -9 1; head -3",
            "chmod +recursive +mode=-x; kill +signal=9 +pids=1; head +lines=3",
        ),
        ("heroku config:get K -a x", "heroku_config_get +key=K +app=x"),
    ]);
}

fn add(specs: &mut Specs, program: &str, spec: serde_json::Value) -> Result<(), String> {
    let spec: Spec = serde_json::from_value(spec).map_err(|error| error.to_string())?;
    specs.add(program, spec).map_err(|error| error.to_string())
}

#[test]
fn a_team_can_describe_its_own_commands() {
    let mut specs = Specs::default();
    let shipit = json!({
        "aliases": ["ship"],
        "options": [{"flags": ["-e", "--env"], "global": true, "choices": ["prod"], "help": "x"}],
        "subcommands": {"roll-back": {
            "options": [{"flags": ["--skip-checks"], "type": "bool"}, {"flags": ["-n"], "type": "int", "dest": "steps"}],
            "positionals": [{"name": "service"}, {"name": "files", "nargs": "*"}],
        }},
    });
    add(&mut specs, "ship-it", shipit).unwrap();
    add(
        &mut specs,
        "git",
        json!({"subcommands": {"push": {"options": [{"flags": ["--signed"], "type": "bool"}]}}}),
    )
    .unwrap();
    add(
        &mut specs,
        "docker",
        json!({"extend": false, "positionals": [{"name": "all", "nargs": "+"}]}),
    )
    .unwrap();
    add(&mut specs, "in-vm", json!("--image= command.../command; run $command")).unwrap();

    let mut project = Project::with(&[]);
    project.specs = postcard::from_bytes(&postcard::to_stdvec(&specs).unwrap()).unwrap();
    project.assert_calls(&[
        (
            "ship roll-back -n 2 --env=prod api a --skip-checks",
            "ship_it_roll_back +steps=2 +env=prod +service=api +files=a +skip_checks",
        ),
        ("ship-it other x", "ship_it_other +argv=other,x"),
        ("git push --signed o +x; git status", "git_push +signed +force; git_status"),
        ("docker rm x", "docker +all=rm,x"),
        ("in-vm --image a rm x", "in_vm; rm"),
    ]);
    assert!(
        project.specs.tool("docker_rm").is_none()
            && project.specs.tool("ship_it_roll_back").is_some()
    );
}

#[test]
fn a_wrong_spec_is_refused_and_changes_nothing() {
    let mut specs = Specs::default();
    for (spec, complaint) in [
        (json!({"option": []}), "unknown field `option`"),
        (json!({"options": [{"flags": ["force"]}]}), "spellings"),
        (json!({"options": [{"flags": ["-f"], "type": "boolean"}]}), "unknown variant"),
        (json!({"positionals": [{"name": "a", "nargs": "many"}]}), "nargs"),
        (json!({"subcommands": {"a": {"does": ["explode"]}}}), "`x a`"),
    ] {
        let error = add(&mut specs, "x", spec).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
    assert_eq!(specs, Specs::default());
}

#[test]
fn the_list_of_keys_is_complete() {
    for spec in
        [json!({"?": 1}), json!({"options": [{"?": 1}]}), json!({"positionals": [{"?": 1}]})]
    {
        let error = add(&mut Specs::default(), "x", spec).unwrap_err();
        let expected = error.split('`').skip(3).step_by(2);
        assert_eq!(expected.filter(|key| !SPEC_KEYS.contains(key)).collect::<Vec<_>>(), [""; 0]);
    }
}
