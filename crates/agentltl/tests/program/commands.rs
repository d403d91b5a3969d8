//! The commands that show things.

use serde_json::{Value, json};

use crate::project::Project;

#[test]
fn translate_gives_calls_and_what_is_opaque() {
    let translated =
        Project::bare().cli(&["translate", "--json", "git tag -a v1; eval \"$X\""]).is("0").json();
    assert_eq!(
        translated["calls"][0],
        json!({"tool_name": "git_tag", "arguments": {"annotate": true, "names": ["v1"]}})
    );
    assert_eq!(translated["opaque"][0]["source"], "$X");
}

#[test]
fn check_takes_drafts_and_fails_on_a_wrong_expectation() {
    let project = Project::new("rules: [{id: a, never: curl}]");
    project.write("draft.yaml", "rules: [{id: b, never: wget, mode: log}]");
    let rows = project
        .cli(&["check", "--json", "--add", "draft.yaml", "allow: curl a", "wget a"])
        .is("1")
        .json();
    let seen =
        |row: &Value| json!([row["result"], row["rule"], row["ok"], row["calls"][0]["tool_name"]]);
    assert_eq!(
        [seen(&rows[0]), seen(&rows[1])],
        [json!(["deny", "a", false, "curl"]), json!(["note", "b", true, "wget"])]
    );
    project.cli(&["check", "--rules", "draft.yaml", "allow: curl a"]).is("0");
    project.cli(&["check", "--auto", "deny: $X"]).is("0");
    project.cli(&["check", "dney: curl a"]).is("1").says("did you mean `deny`");
    project.cli(&["check", "Edit {bad"]).is("1").says("no JSON");
    assert!(project.stored("journal").is_empty());
}

#[test]
fn test_runs_the_examples_of_the_rules() {
    let project = Project::new(
        "rules:\n  - id: a\n    never: curl\n    examples:\n      - [deny: curl a, 'allow: wget a']\n      - ['deny: wget a']\n",
    );
    project.cli(&["test"]).is("1").says("FAIL a, example 2").says("1 passed, 1 failed");
}

#[test]
fn the_listings_and_generated_files_are_there() {
    let project =
        Project::new("{use: [no-force-push], tools: {ship: {positionals: [{name: service}]}}}");
    project.cli(&["tools", "sh*"]).is("0").says("ship(service: text)");
    project.cli(&["library"]).is("0").says("on no-force-push");
    project.cli(&["completions", "zsh"]).is("0").says("#compdef agentltl");
    project.cli(&["man"]).is("0").says(".TH agentltl");
    project.cli(&["status"]).is("0").says("1 rule, not fired");
}

#[test]
fn colour_is_only_for_who_wants_it() {
    let mut project = Project::new("rules: []");
    project.cli(&["check", "ls"]).lacks("\x1b[");
    project.env.push(("CLICOLOR_FORCE", "1".into()));
    project.cli(&["check", "ls"]).says("\x1b[");
    project.env.push(("NO_COLOR", "1".into()));
    project.cli(&["check", "ls"]).lacks("\x1b[");
}

#[test]
fn verify_scores_a_finished_trace() {
    let project = Project::bare();
    project.write(
        "trace.json",
        r#"{"tool_calls": [{"tool_name": "fetch", "arguments": {"id": 1}}, "save"]}"#,
    );
    project.write("c.yaml", "- {name: order, ltl: 'before(\"fetch\", \"save\")', weight: 3}\n- {name: done, formula: {type: Called, args: {tool: close}}}");
    let score = project.cli(&["verify", "trace.json", "c.yaml", "--json"]).is("1").json();
    assert_eq!(
        (&score["compliance_score"], &score["compliance_label"]),
        (&json!(0.75), &json!("PARTIAL"))
    );
    project
        .cli(&["verify", "trace.json", "-f", r#"called_with("fetch", id=1)"#])
        .is("0")
        .says("FULL");
}

#[test]
fn an_example_with_files_does_not_see_the_environment() {
    let mut project = Project::new(
        "rules:\n  - id: a\n    never: curl\n    when: {env: {STAGE: prod}}\n    examples:\n      \
         - {files: {a.txt: a}, steps: ['allow: curl a', 'deny: STAGE=prod curl a']}\n",
    );
    project.env.push(("STAGE", "prod".into()));
    project.check(&["deny: curl a"]);
    project.cli(&["test"]).is("0").says("1 passed");
}

/// The page after its own script has run, and then `script`.
fn in_browser(project: &Project, script: &str) -> String {
    project.write(
        "tried.html",
        project.read("agentltl-report.html") + &format!("<script>{script}</script>"),
    );
    let quiet = [
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ];
    let is_root = project.command("id").arg("-u").output().unwrap().stdout == b"0\n";
    let mut browser = project.command("chromium");
    browser
        .args(quiet)
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", project.path("~/browser").display()));
    String::from_utf8(
        browser
            .arg("--dump-dom")
            .arg(project.path("tried.html"))
            .output()
            .expect("chromium")
            .stdout,
    )
    .unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn in_a_browser_the_report_filters_and_commands_stay_text() {
    let project = Project::new("rules: [{id: no-curl, never: curl}]");
    project.run("ls");
    project.run("curl '</code><script>document.title = 1 + 1</script><img src=x>'");
    project.run("git status");
    project.cli(&["report"]).is("0");
    let page = in_browser(&project, "");
    assert!(
        page.contains("3 of 3 shown") && !page.contains("<title>2") && !page.contains("<img"),
        "{page}"
    );
    assert!(
        in_browser(&project, "document.querySelector('#rules button').click()")
            .contains("1 of 3 shown")
    );
    assert!(
        in_browser(&project, "document.querySelector('[value=deny]').click()")
            .contains("2 of 3 shown")
    );
}
