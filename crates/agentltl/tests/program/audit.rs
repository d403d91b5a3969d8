//! The decision log as an audit trail, and `stats` and `report` over the logs of many.

use serde_json::{Value, json};

use crate::packs::NO_CURL;
use crate::project::Project;

const LOG: &str = "~/.local/state/agentltl/decisions.jsonl";

/// One of two clones of the same repository.
fn clone_of(user: &str, remote: &str, rules: &str) -> Project {
    let mut project = Project::new(rules);
    project.env.push(("USER", user.into()));
    project.git(&format!("remote add origin {remote}"));
    project
}

impl Project {
    fn logged(&self, event: &str) -> Vec<Value> {
        let log = self.read(LOG);
        let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter(|line| line["event"] == event).collect()
    }

    /// These fields of each line of a kind.
    fn fields(&self, event: &str, names: &[&str]) -> Value {
        let pick = |line: &Value| Value::from_iter(names.iter().map(|name| line[name].clone()));
        self.logged(event).iter().map(pick).collect()
    }
}

#[test]
fn a_line_says_who_where_and_whose_rule_but_no_argument() {
    let mut project = Project::administered("use: [no-force-push]");
    project.env.push(("USER", "one".into()));
    project.git("remote add origin https://ci:unsaid@example.com/acme/app.git");
    project.write("AGENTLTL.yaml", "extends: pack.yaml\nrules: [{id: no-wget, never: wget}]");
    project.write("pack.yaml", NO_CURL);
    let code = project.run("curl unsaid; wget unsaid; git push -f origin unsaid").code();
    project.cli(&["allow", "--reason", "unsaid"]).is("1");

    let [mut line] = project.logged("call").try_into().unwrap();
    assert!(line["time"].take().as_u64().unwrap() > 1_700_000_000_000);
    assert_ne!(line["host"].take().as_str().unwrap(), "");
    assert_eq!(project.root, std::path::Path::new(line["project"].take().as_str().unwrap()));
    let expected = json!({
        "time": null, "event": "call", "version": env!("CARGO_PKG_VERSION"), "user": "one",
        "host": null, "agent": "claude-code", "session": "one", "project": null,
        "repository": "example.com/acme/app", "action": "deny", "shape": "curl", "code": code,
        "rules": [
            {"rule": "no-force-push", "mode": "block", "shape": "git_push", "certain": true,
             "source": "library:no-force-push", "layer": "administrator"},
            {"rule": "no-curl", "mode": "block", "shape": "curl", "certain": true,
             "source": "pack.yaml", "pack": "pack.yaml", "layer": "project"},
            {"rule": "no-wget", "mode": "block", "shape": "wget", "certain": true,
             "source": "AGENTLTL.yaml", "layer": "project"},
        ],
    });
    assert_eq!(line, expected);
    assert!(!project.read(LOG).contains("unsaid"));
}

#[test]
fn a_call_that_two_registrations_report_is_logged_once() {
    let project = Project::new(
        "rules: [{id: a, never: curl, mode: shadow}, {id: b, never: wget}, {id: c, never: ssh, mode: ask}]",
    );
    for line in ["ls", "ls", "curl a", "wget a", "ssh a"] {
        let call = project.bash(line);
        assert_eq!(project.before(&call).decision, project.before(&call).decision);
    }
    let shapes = json!([["ls"], ["ls"], ["curl"], ["wget"], ["ssh"]]);
    assert_eq!(project.fields("call", &["shape"]), shapes);
}

#[test]
fn a_shape_names_its_subcommand_once() {
    let project = Project::new("rules: []");
    for line in ["gh pr view 7", "npm view unsaid", "echo unsaid"] {
        project.run(line);
    }
    assert_eq!(project.fields("call", &["shape"]), json!([["gh_pr_view"], ["npm view"], ["echo"]]));
}

#[test]
fn an_approval_is_logged_once_wherever_it_is_given() {
    let project =
        Project::new("rules: [{id: asks, never: curl, mode: ask}, {id: no-wget, never: wget}]");
    let (accepted, declined) = (project.bash("curl a"), project.bash("curl b"));
    project.before(&accepted).is("ask");
    project.after(&accepted, 0, "");
    project.after(&accepted, 0, "");
    project.before(&declined).is("ask");
    project.prompt("no");
    project.run("curl c").is("ask");
    let code = |number: usize| project.logged("call")[number]["code"].clone();
    project.prompt(&format!("approve {}", code(2).as_str().unwrap()));
    project.run("curl c").is("allow");
    project.run("wget a").is("deny");
    project.cli(&["approve"]).is("0");
    project.run("wget a").is("allow");
    assert_eq!(
        project.fields("approve", &["by", "code", "names", "session"]),
        json!([
            ["dialog", code(0), ["asks"], "one"],
            ["message", code(2), ["asks"], "one"],
            ["terminal", code(4), ["no-wget"], "one"],
        ])
    );
    project.cli(&["stats"]).is("0").says("asks: 3 asked, 0 denied, 1 noted, 2 approved");
}

#[test]
fn each_command_that_changes_the_guard_is_logged_without_its_words() {
    let project = Project::new(
        "rules:\n  - {id: no-curl, never: curl}\n  - {id: halt, never: wget, mode: stop}\n",
    );
    let code = project.run("curl localhost").code();
    project.run("wget a").is("stop");
    let file = json!(["AGENTLTL.yaml"]);
    let allow = format!("allow {code} --until 2999-01-01 --reason unsaid");
    for (command, event, names, files) in [
        (&*allow, "allow", json!(["no-curl"]), &file),
        ("trust", "trust", Value::Null, &file),
        ("trust --revoke", "distrust", Value::Null, &file),
        ("use no-force-push --mode shadow", "use", json!(["no-force-push"]), &file),
        ("unuse no-force-push", "unuse", json!(["no-force-push"]), &file),
        ("disable no-curl", "disable", json!(["no-curl"]), &file),
        ("enable no-curl", "enable", json!(["no-curl"]), &file),
        ("resume", "resume", json!(["halt"]), &Value::Null),
        ("reset", "reset", Value::Null, &Value::Null),
    ] {
        project.cli(&Vec::from_iter(command.split(' '))).is("0");
        assert_eq!(project.fields(event, &["names", "files"]), json!([[names, files]]), "{event}");
    }
    project.cli(&["enable", "no-curl"]);
    assert_eq!(project.logged("enable").len(), 1);
    assert_eq!(project.fields("allow", &["code", "until"]), json!([[code, "2999-01-01"]]));
    let log = project.read(LOG);
    assert!(!log.contains("unsaid") && !log.contains(" localhost"), "{log}");
    project.cli(&["stats"]).is("0").says("use no-force-push as shadow (AGENTLTL.yaml)");
}

#[test]
fn a_disable_that_is_written_by_hand_is_logged_by_the_next_hook() {
    let project = Project::new("use: [no-force-push]");
    project.run("ls");
    project.run("ls");
    project.write("AGENTLTL.yaml", "use: [no-force-push]\ndisable: [no-force-push, protect-rules]");
    project.run("ls");
    project.prompt("go on");
    assert_eq!(
        project.fields("rules", &["files", "names"]),
        json!([[["AGENTLTL.yaml"], null], [["AGENTLTL.yaml"], ["no-force-push"]]])
    );
}

#[test]
fn a_rule_in_shadow_is_logged_at_a_finish_too() {
    let project = Project::new("rules: [{id: lint, finally: make lint, mode: shadow}]");
    project.finish().is("allow");
    project.run("make lint");
    project.finish().is("allow");
    assert_eq!(project.fields("finish", &["action"]), json!([["allow"]]));
    project
        .cli(&["stats"])
        .is("0")
        .says("1 call")
        .says("lint: 0 asked, 0 denied, 0 noted, 1 in shadow");
}

#[test]
fn a_finish_that_two_registrations_log_counts_once() {
    let project = Project::new("rules: [{id: lint, finally: make lint, mode: shadow}]");
    project.finish();
    let finish = project.logged("finish").remove(0);
    let later = |millis: u64| {
        let mut line = finish.clone();
        line["time"] = (finish["time"].as_u64().unwrap() + millis).into();
        format!("{line}\n")
    };
    project.write(LOG, [0, 3, 9000, 9002].map(later).concat());
    project.cli(&["stats"]).is("0").says("2 in shadow");
}

#[test]
fn stats_and_report_add_up_the_logs_of_many_however_often_they_were_copied() {
    let rules = "rules: [{id: no-curl, never: curl, mode: shadow}, {id: no-wget, never: wget}]\n";
    let one = clone_of("one", "git@example.com:acme/app.git", rules);
    let two = clone_of("<i>two", "https://example.com/acme/app", rules);
    let lead = Project::bare();
    one.run("curl a");
    lead.write("logs/monday/one.jsonl", one.read(LOG));
    one.run("wget a").is("deny");
    one.cli(&["approve"]).is("0");
    two.cli(&["disable", "no-wget"]).is("0");
    two.run("curl a && wget a").is("allow");
    lead.write(
        "logs/tuesday/one.jsonl",
        format!("\u{feff}{}", one.read(LOG).replace('\n', "\r\n")),
    );
    lead.write("logs/two/decisions.jsonl.old", two.read(LOG) + "{\"time\":17");
    lead.write("logs/two/sessions/a/journal.jsonl", "{}\n");
    let first_release =
        r#"{"time":5,"agent":"codex","project":"/old","action":"allow","shape":"ls"}"#;
    let later_release = r#"{"time":6,"event":"teleport","project":"/old","to":"there"}"#;
    lead.write("logs/other.jsonl", format!("{first_release}\n{later_release}\n"));

    let stats = lead.cli(&["stats", "logs", "--json"]).is("0").json();
    assert_eq!([&stats["calls"], &stats["interrupted"], &stats["unreadable"]], [4, 1, 1]);
    let (wget, curl) = (&stats["rules"][0], &stats["rules"][1]);
    assert_eq!(
        [&wget["denied"], &wget["approved"], &curl["shadowed"], &curl["users"]],
        [1, 1, 2, 2]
    );
    assert_eq!(stats["repositories"][0]["calls"], 3);
    assert_eq!(
        stats["disabled"],
        json!([{"rule": "no-wget", "repository": "example.com/acme/app", "users": ["<i>two"]}])
    );
    lead.cli(&["stats", "logs", "--since", "1d"])
        .is("0")
        .says("3 calls")
        .says("no-curl: 0 asked, 0 denied, 0 noted, 2 in shadow; 2 users (AGENTLTL.yaml)")
        .says("one in example.com/acme/app: approve no-wget")
        .says("1 line of the log could not be read");
    lead.cli(&["report", "logs", "-o", "-"])
        .is("0")
        .says("4 calls")
        .says("disable no-wget")
        .says("&lt;i&gt;two")
        .lacks("<i>");
}

#[test]
fn what_is_no_log_is_named() {
    let lead = Project::new(NO_CURL);
    lead.write("empty/a.txt", "");
    for command in ["stats", "report"] {
        lead.cli(&[command, "gone.jsonl"]).is("1").says("gone.jsonl cannot be read");
        lead.cli(&[command, "empty"]).is("1").says("empty holds no *.jsonl file");
        lead.cli(&[command, "AGENTLTL.yaml"]).is("1").says("AGENTLTL.yaml is no decision log");
    }
}

#[test]
fn the_command_that_stats_suggests_quiets_a_rule_of_the_users_file() {
    let project = Project::new("rules: []");
    project.write("~/.config/agentltl/AGENTLTL.yaml", "use: [no-force-push]");
    project.run("git push -f").is("deny");
    let said = project.cli(&["stats"]).text;
    let suggested = said.split('`').find(|words| words.starts_with("agentltl disable")).unwrap();
    project.cli(&Vec::from_iter(suggested.split(' ').skip(1))).is("0");
    project.check(&["allow: git push -f"]);
}
