use std::collections::BTreeMap;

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
    let stray = json!({"?": 1});
    for spec in [
        stray.clone(),
        json!({"options": [stray]}),
        json!({"positionals": [stray]}),
        json!({"summary": stray}),
        json!({"summary": {"lines": [stray]}}),
        json!({"summary": {"labels": stray}}),
        json!({"summary": {"last_stage": stray}}),
    ] {
        let error = add(&mut Specs::default(), "x", spec).unwrap_err();
        let expected = error.split('`').skip(3).step_by(2);
        assert_eq!(expected.filter(|key| !SPEC_KEYS.contains(key)).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn a_misspelt_step_is_refused_with_what_was_meant() {
    for (step, complaint) in [
        ("edti $files", "unknown verb `edti`. Did you mean `edit`?"),
        ("xarg $files", "unknown verb `xarg`. Did you mean `xargs`?"),
        ("edit $filez", "unknown argument `filez`. Did you mean `files`?"),
        ("edit files", "Did you mean `$files`?"),
        ("edit", "needs an operand"),
        ("edit $files if in_plaec", "unknown argument `in_plaec`. Did you mean `in_place`?"),
        ("edit $files if !in_place|tokn", "Did you mean `token`?"),
        ("edit $files unless subcomand=a", "Did you mean `subcommand`?"),
        ("edit $files if", "a condition is missing"),
        ("edit $files unless in_place and token", "joined by `or`"),
        ("edit $files if !in_place or token", "negated condition"),
        ("rewrites in_place", "`in_place` is one word too many"),
        ("set in_plaec", "Did you mean `in_place`?"),
        ("set if token", "`set` needs an argument's name"),
        ("secret $token", "Did you mean `token`?"),
        ("unset verbose", "unknown argument `verbose`"),
        ("print cta $files", "unknown kind of output `cta`. Did you mean `cat`?"),
    ] {
        let spec = json!({"usage": "--in-place --token= files*", "does": [step]});
        let error = add(&mut Specs::default(), "x", spec).unwrap_err();
        assert!(
            error.contains(&format!("in the step `{step}`")) && error.contains(complaint),
            "{error}"
        );
    }
}

#[test]
fn names_outside_steps_are_checked_too() {
    for (spec, complaint) in [
        (json!("--regexp= pattern!regex"), "the `unless` of `pattern`: unknown argument `regex`"),
        (json!({"summary": {"lines": [{"line": "{pased} ok"}]}}), "Did you mean `passed`?"),
        (json!({"summary": {"failures": ["  failed"]}}), "without the blanks"),
        (json!({"summary": {}}), "needs `lines` or `failures`"),
    ] {
        let error = add(&mut Specs::default(), "x", spec).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_step_may_name_what_its_spec_extends_or_inherits() {
    let mut project = Project::with(&[]);
    let push = json!({"does": ["set risky if force and config", "set reviewed unless risky"]});
    add(&mut project.specs, "git", json!({"subcommands": {"push": push}})).unwrap();
    project.assert_calls(&[
        ("git -c a=b push o +x", "git_push +risky +!reviewed"),
        ("git push o +x", "git_push +!risky +reviewed"),
    ]);
    let replacing = json!({"extend": false, "does": ["rewrites if recursive"]});
    assert!(add(&mut project.specs, "rm", replacing).unwrap_err().contains("`recursive`"));
}

#[test]
fn conditions_mean_the_same_in_words_and_in_signs() {
    for step in [
        "set hit if a or b and mode=x*|y unless c or mode=xx",
        "set hit if a|b mode=x*|y !c mode!=xx",
    ] {
        let mut project = Project::with(&[]);
        add(&mut project.specs, "t", json!({"usage": "-a -b -c --mode=", "does": [step]})).unwrap();
        project.assert_calls(&[
            ("t -a --mode x1; t -b --mode y", "t +hit; t +hit"),
            (
                "t --mode y; t -a; t -ac --mode y; t -a --mode xx",
                "t +!hit; t +!hit; t +!hit; t +!hit",
            ),
        ]);
    }
}

#[test]
fn a_spec_says_how_its_calls_are_named_and_shown() {
    let mut project = Project::with(&[("run.sh", "#!/usr/bin/env mysh\nrm a")]);
    let named = json!({"options": [{"flags": ["-x"], "extra": true}], "other_options": ["--skip"]});
    for (program, spec) in [
        ("named", named),
        ("plain", json!({"argv": true, "subcommands": {"go": {"does": ["tests"]}}})),
        ("digest", json!({"does": ["readonly", "hides"]})),
        ("pick", json!({"does": ["readonly", "selects"]})),
        ("mysh", json!({"shell": true})),
    ] {
        add(&mut project.specs, program, spec).unwrap();
    }
    project.assert_calls(&[
        ("named -x 1 --skip 2", "named +x=1 +extra_args=-x,--skip"),
        ("plain go a", "plain +argv=go,a"),
        ("./run.sh", "run_sh; rm"),
    ]);
    let first = |text| project.line(text).calls.remove(0);
    assert!(first("plain go").runs_tests && first("env | digest").captured);
    assert!(first("env | pick").filtered && !first("env | pick").captured);
}

#[test]
fn the_manual_shows_specs_that_load() {
    let manual = include_str!("../../../../docs/shell.md");
    let examples = manual.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let mut specs = Specs::default();
    for example in examples {
        let tools: BTreeMap<String, Spec> = serde_saphyr::from_str(example).unwrap();
        tools.into_iter().for_each(|(program, spec)| specs.add(&program, spec).unwrap());
    }
    assert!(specs.tool("shipit_render").is_some());
}
