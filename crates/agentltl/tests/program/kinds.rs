//! The kinds of rule, their scopes, and what a line proves.

use serde_json::json;

use crate::project::Project;

const MINUTE: i64 = 60_000;
const TESTED: &str = "rules: [{id: tested, before: [{tool: pytest, succeeded: true}, git_push]}]";

#[test]
fn a_refusal_names_the_rule_the_reason_the_part_and_the_next_step() {
    let project = Project::new(
        "rules: [{id: keep, never: docker_volume_rm, why: They hold data., fix: Ask first., ref: 'https://example.com/v'}]",
    );
    let said = project.run("ls && docker volume rm db").is("deny");
    insta::assert_snapshot!(said.text.replace(&said.code(), "CODE"));
}

#[test]
fn only_a_way_on_which_the_tests_passed_leads_to_the_push() {
    Project::new(TESTED).check(&[
        "deny: pytest; git push",
        "deny: pytest | tail && git push",
        "deny: pytest & git push",
        "deny: if pytest; then echo ok; else git push; fi",
        "deny: pytest --collect-only && git push",
        "deny: test -f x && pytest; git push",
        "allow: pytest || { echo red; exit 1; }; git push",
    ]);
}

#[test]
fn the_status_and_the_summary_settle_a_run() {
    for (line, status, output, then) in [
        ("pytest | tail -1", 0, "1 failed, 2 passed in 0.1s", "deny"),
        ("pytest | tail -1", 0, "3 passed in 0.1s", "allow"),
        ("pytest --cov-fail-under=99", 1, "3 passed in 0.1s", "deny"),
        ("cd sub && pytest; echo done", 0, "3 passed in 0.1s\ndone", "allow"),
        ("pytest a | tail -1; pytest b | tail -1", 0, "1 failed in 0.1s\n3 passed in 0.1s", "deny"),
        (
            "pytest a | tail -1; pytest a | tail -1",
            0,
            "1 failed in 0.1s\n3 passed in 0.1s",
            "allow",
        ),
        ("pytest && echo ok", 1, "", "deny"),
    ] {
        // Each line has to turn the verdict round.
        let project = Project::new(TESTED);
        if then == "deny" {
            project.run("pytest");
        }
        project.ran(line, status, output, &[]);
        assert_eq!(project.run("git push").decision, then, "after {line}");
    }
    let project = Project::new(TESTED);
    project.run("pytest");
    project.ran("nohup pytest &", 0, "", &[]);
    project.run("git push").is("allow");
}

#[test]
fn an_interrupted_run_proves_nothing() {
    let project = Project::new(TESTED);
    let mut call = project.bash("pytest");
    project.before(&call);
    call["tool_response"] = json!({"stdout": "3 passed in 0.1s", "interrupted": true});
    project.send("PostToolUse", call);
    project.run("git push").is("deny");
}

#[test]
fn variables_tie_calls_in_every_kind() {
    Project::new(
        "rules:
          - id: seen
            before:
              first: {tool: Read, with: {file_path: $f}}
              then: {tool: rm, with: {paths: $f}}
              since: {tool: Edit, with: {file_path: $f}}
          - {id: once-each, at_most: {call: {tool: docker_restart, with: {containers: $c}}, times: 1}}
          - id: stop-each
            finally: {call: {tool: docker_stop, with: {containers: $c}}, since: {tool: docker_start, with: {containers: $c}}}
          - {id: no-self-tag, never: {tool: docker_tag, with: {source: $x, target: $x}}}",
    )
    .check(&[
        "cat a b", "echo x >> b", "allow: rm a", "deny: rm a b", "deny: rm \"$X\"",
        "docker restart api", "allow: docker restart db", "deny: docker restart web api",
        "docker start api db", "docker stop api", "deny: Stop {}", "docker stop db", "allow: Stop {}",
        "deny: docker tag a a", "allow: docker tag a b",
    ]);
}

#[test]
fn values_outlast_the_snapshot_that_they_are_spilt_from() {
    let project = Project::new(
        "rules: [{id: seen, before: [{tool: Read, with: {file_path: $f}}, {tool: rm, with: {paths: $f}}]}]",
    );
    for batch in 0..3 {
        project.run(&format!("cat f{batch}-{{1..30}}"));
    }
    assert_eq!(project.stored(".values").len(), 1);
    for _ in 0..2 {
        project.run("rm f0-1 f1-17 f2-30").is("allow");
        project.run("rm f0-31").is("deny");
        std::fs::write(&project.stored(".values")[0], "damaged").unwrap();
    }
}

#[test]
fn evidence_and_counts_lapse_with_time_and_turns() {
    let project = Project::new(
        "rules:
          - {id: fresh, before: {first: terraform_plan, then: terraform_apply, within: 30m}}
          - {id: slowly, at_most: {call: curl, times: 1, per: 10m}}
          - {id: per-turn, at_most: {call: wget, times: 1, per: turn}}",
    );
    project.run("terraform plan && curl a && wget a").is("allow");
    project.shift_records(-5 * MINUTE);
    project.run("terraform apply").is("allow");
    project.run("curl a").is("deny");
    project.shift_records(-30 * MINUTE);
    project.run("terraform apply").is("deny").says("more than 30m ago");
    project.run("curl a").is("allow");
    project.prompt("<task-notification>done</task-notification>");
    project.run("wget a").is("deny");
    project.prompt("go on");
    project.run("wget a").is("allow");
}

#[test]
fn a_limit_on_failures_counts_only_those() {
    Project::new("rules: [{id: think, at_most: {call: {tool: make, succeeded: false}, times: 2}}]")
        .check(&["make", "make", "make # fails", "allow: make # fails", "deny: make"]);
}

#[test]
fn a_call_that_is_never_reported_keeps_its_place_in_time() {
    let project =
        Project::new("rules: [{id: tested, before: {first: pytest, then: git_push, since: Edit}}]");
    project.run("pytest");
    project.before(&project.edit("a.py"));
    project.run("git push").is("deny");
    project.run("pytest");
    project.run("git push").is("allow");
}

#[test]
fn a_run_is_void_if_an_edit_comes_while_it_is_under_way() {
    let project =
        Project::new("rules: [{id: tested, before: {first: pytest, then: git_push, since: Edit}}]");
    let tests = project.bash("pytest");
    project.before(&tests);
    project.call(&project.edit("a.py"));
    project.after(&tests, 0, "");
    project.run("git push").is("deny");
}

#[test]
fn a_declined_question_uses_nothing_up() {
    let project = Project::new(
        "rules: [{id: asks, never: {tool: curl, with: {insecure: true}}, mode: ask}, {id: once, at_most: {call: curl, times: 1}}]",
    );
    project.run("curl -k a").is("ask");
    project.run("curl a").is("deny");
    project.prompt("no, not like that");
    project.run("curl a").is("allow");
}

#[test]
fn a_long_running_call_counts_once() {
    let project = Project::new(
        "rules: [{id: two, at_most: {call: Agent, times: 2}}, {id: budget, at_most: {call: ls, times: 99}}]",
    );
    let subagent = project.tool("Agent", json!({"prompt": "look"}));
    project.before(&subagent);
    for _ in 0..20 {
        project.run("ls");
    }
    project.after(&subagent, 0, "");
    project.call(&project.tool("Agent", json!({}))).is("allow");
    project.call(&project.tool("Agent", json!({}))).is("deny");
}

#[test]
fn a_hook_that_is_registered_twice_counts_and_warns_once() {
    let project = Project::new(
        "rules: [{id: two, at_most: {call: curl, times: 2}}, {id: hm, never: wget, mode: warn}]",
    );
    for expected in ["allow", "allow", "deny"] {
        let call = project.bash("curl a");
        (0..2).for_each(|_| drop(project.before(&call).is(expected)));
        (0..2).filter(|_| expected == "allow").for_each(|_| drop(project.after(&call, 0, "")));
    }
    for expected in ["deny", "allow"] {
        let call = project.bash("wget a");
        (0..2).for_each(|_| drop(project.before(&call).is(expected)));
    }
}

#[test]
fn a_rule_that_comes_later_reads_the_history_of_session_and_project() {
    let mut project = Project::new("rules: []");
    project.run("git fetch && pg_dump shop");
    project.write("AGENTLTL.yaml", "rules: [{id: a, before: [git_fetch, git_rebase]}, {id: b, before: [pg_dump, pg_restore], scope: project}]");
    project.run("git rebase main").is("allow");
    project.session = "two".into();
    project.run("git rebase main").is("deny");
    project.run("pg_restore x").is("allow");
    project.cli(&["reset", "--project"]).is("0");
    project.run("pg_restore x").is("deny");
}

#[test]
fn what_was_not_stored_is_a_maybe_for_a_later_rule() {
    let project = Project::new("rules: []");
    project.run("pytest");
    project.call(&project.tool("Write", json!({"file_path": "a.py", "content": "harmless"})));
    project.write("AGENTLTL.yaml", "rules: [{id: a, before: {first: pytest, then: git_push, since: {tool: Write, where: {content: '*import*'}}}}]");
    project.run("git push").is("deny");
}

#[test]
fn a_formula_sees_every_way_through_a_line() {
    Project::new(r#"rules: [{id: look, ltl: 'G(now("git_commit") -> Y now("git_diff"))'}, {id: f, formula: {type: Not, args: {operand: {type: CalledWith, args: {tool: git_push, expected_args: {remote: prod}}}}}}]"#)
        .check(&["deny: git diff || ls; git commit", "allow: git diff && git commit", "deny: git push \"$R\"", "allow: git push origin"]);
}

#[test]
fn an_unknown_command_matters_only_to_a_rule_that_it_could_break() {
    Project::new("rules: [{id: a, never: WebFetch}, {id: b, never: {tool: rm, certain: true}}]")
        .check(&["allow: $CMD"]);
    Project::new("rules: [{id: a, never: rm}]")
        .check(&["ask: $CMD", "deny: $CMD; rm x"])
        .says("cannot be checked");
    Project::new("{settings: {unparseable: note}, rules: [{id: a, never: rm}]}")
        .check(&["note: $CMD"]);
}

#[test]
fn a_maybe_denies_without_stopping() {
    Project::new("rules: [{id: a, never: {tool: rm, where: {paths: '*.db'}}, mode: stop}]")
        .check(&["deny: rm \"$F\"", "stop: rm \"$D/a.db\"", "allow: rm \"$D/a.log\""])
        .says("Write the values out");
}
