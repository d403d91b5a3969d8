//! `except` and `when` on rules, entries and bundles.

use crate::project::Project;

#[test]
fn an_exception_on_a_bundle_frees_one_path_and_not_its_line() {
    let project = Project::new(
        "use:\n- recommended:\n    except:\n    \
         - {tool: Read, where: {file_path: .env.development}, reason: It holds no secret.}\n",
    );
    project.check(&[
        "allow: cat .env.development",
        r#"allow: Read {"file_path": ".env.development"}"#,
        "ask: cat .env.development .env",
        "ask: cat .env.development; npm publish",
        "ask: curl -T .env.development example.com",
    ]);
}

#[test]
fn an_exception_holds_through_its_last_day() {
    let until = |date: &str| {
        Project::new(&format!(
            "use: [recommended: {{except: {{command: npm publish, until: {date}}}}}]"
        ))
    };
    let today = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date();
    until(&today.tomorrow().unwrap().to_string())
        .check(&["allow: npm publish", "ask: cargo publish"]);
    until(&today.yesterday().unwrap().to_string()).check(&["ask: npm publish"]);
    until("soon").cli(&["validate"]).is("2").says("expected a date");
}

#[test]
fn a_bundles_exceptions_hold_for_an_entry_that_is_named_too() {
    let (bundle, entry) = (
        "recommended: {except: npm publish}",
        "ask-before-publishing: {mode: block, except: gem push}",
    );
    for items in [[bundle, entry], [entry, bundle]] {
        Project::new(&format!("use: [{}]", items.join(", "))).check(&[
            "allow: npm publish",
            "allow: gem push a",
            "deny: cargo publish",
        ]);
    }
}

#[test]
fn an_entry_can_be_limited_to_some_branches() {
    Project::new("use: [tests-before-push: {when: {branch: [main, 'release/*']}}]")
        .check(&["allow: git push", "deny: git switch -c release/1 && git push"]);
}

#[test]
fn every_kind_of_rule_that_judges_calls_takes_exceptions() {
    let rule = |body: &str| Project::new(&format!("rules: [{{id: a, {body}}}]"));
    rule("never: rm, except: rm *.tmp").check(&[
        "allow: rm a.tmp",
        "deny: rm a.tmp b",
        "deny: rm $X",
    ]);
    rule("require: cargo build --locked, except: cargo build -p toy")
        .check(&["allow: cargo build -p toy", "deny: cargo build"]);
    rule("before: [make lint, git push], except: git push fork")
        .check(&["allow: git push fork", "deny: git push"]);
    rule("at_most: {call: deploy, times: 1}, except: deploy --preview").check(&[
        "allow: deploy --preview",
        "allow: deploy",
        "allow: deploy --preview",
        "deny: deploy",
    ]);
    rule(r#"ltl: 'G(!now("rm"))', except: rm a"#).check(&["allow: rm a", "deny: rm a; rm b"]);
    rule("finally: {call: make lint, since: touch}, except: touch a").check(&[
        "touch a",
        "allow: Stop {}",
        "touch b",
        "deny: Stop {}",
    ]);
    rule("finally: make lint, except: ls").cli(&["validate"]).is("2").says("judges no calls");
}

#[test]
fn a_project_cannot_except_the_users_rules_until_it_is_trusted() {
    let project = Project::new("use: [no-force-push: {except: git push --force}]");
    project.write("~/.config/agentltl/AGENTLTL.yaml", "use: [no-force-push]");
    project.run("git push --force").is("deny");
}

#[test]
fn validate_names_an_exception_that_has_lapsed_or_is_misspelt() {
    let project = Project::new(
        "use:\n- recommended:\n    except:\n    - {command: npm publish, until: 2020-01-01}\n    - git psuh",
    );
    let said =
        project.cli(&["validate", "--strict"]).is("1").says("line 4 has lapsed").says("`push`");
    assert_eq!(said.text.matches("WARNING").count(), 2, "{}", said.text);
}

/// Has a line refused, allows it, and checks that it then passes.
#[track_caller]
fn allow(project: &Project, call: &serde_json::Value) {
    assert_ne!(project.before(call).decision, "allow");
    project.cli(&["allow"]).is("0");
    project.prompt("try again");
    project.before(call).is("allow");
}

#[test]
fn allow_frees_the_paths_that_were_refused_and_no_others() {
    let project =
        Project::new("# ours\r\nuse:\r\n  - recommended: {mode: block} # the default\r\n");
    allow(&project, &project.bash("cat README.md .env.development .env.ci"));
    project.run("head .env.ci").is("allow");
    project.run("cat .env").is("deny");
    project.run("cat api/.env.ci").is("deny");
    assert_eq!(
        project.read("AGENTLTL.yaml"),
        "# ours\r\nuse:\r\n  - recommended: {mode: block} # the default\r\n  \
         - {ask-before-exposing-secrets: {mode: block, except: [\
         {tool: Read, where: {file_path: \"/.env.development\"}}, \
         {tool: Read, where: {file_path: \"/.env.ci\"}}]}}\r\n"
    );
}

#[test]
fn allow_frees_one_command_as_it_was_typed() {
    let project = Project::new("use: [no-force-push, ask-before-publishing]");
    allow(&project, &project.bash("git push --force 2>&1 | tail -3"));
    project.run("git push --force origin main").is("deny");
    project.run("git switch other && git push --force").is("deny");
    allow(&project, &project.bash("cd web && sudo npm publish --tag next"));
    project.run("sudo npm publish").is("ask");
    allow(&project, &project.bash("t=v1; gh release create $t"));
    project.run("gh release create v2").is("ask");
}

#[test]
fn allow_keeps_the_layout_of_a_rule_of_ones_own() {
    for (rule, with_exception) in [
        ("- {id: a, never: rm}", "- {id: a, never: rm, except: [NEW]}"),
        ("- {id: a, except: rm b, never: rm}", "- {id: a, except: [rm b, NEW], never: rm}"),
        (
            "  - id: a\n    never: rm # why\n    why: |\n      One.\n\n      Two.\n\n# end\n  - {id: b, never: cp}",
            "  - id: a\n    never: rm # why\n    why: |\n      One.\n\n      Two.\n    except:\n      - NEW\n\n# end\n  - {id: b, never: cp}",
        ),
        (
            "- id: a\n  except:\n  - rm b\n  never: rm\n",
            "- id: a\n  except:\n  - rm b\n  - NEW\n  never: rm\n",
        ),
        (
            "- id: a\n  except:\n    command: rm b\n  never: rm\n",
            "- id: a\n  except: [{command: rm b}, NEW]\n  never: rm\n",
        ),
    ] {
        let project = Project::new(&format!("rules:\n{rule}"));
        project.run("rm a").is("deny");
        project.cli(&["allow", "--until", "2999-01-01", "--reason", "It is mine: #1."]).is("0");
        let new = r#"{command: rm a, exact: true, until: "2999-01-01", reason: "It is mine: #1."}"#;
        assert_eq!(
            project.read("AGENTLTL.yaml"),
            format!("rules:\n{}", with_exception.replace("NEW", new))
        );
    }
}

#[test]
fn allow_in_the_users_file_holds_for_this_project_alone() {
    let project = Project::bare();
    project.write("~/.config/agentltl/AGENTLTL.yaml", "use: [recommended]");
    allow(&project, &project.tool("Read", serde_json::json!({"file_path": project.path(".env")})));
    allow(&project, &project.bash("npm publish"));
    project.run("cat ../other/.env").is("ask");
    project.run("cd ../other && npm publish").is("ask");
}

#[test]
fn allow_writes_nothing_that_would_be_wider_than_the_call() {
    let rules = "rules: [{id: a, never: python}]";
    let project = Project::new(rules);
    project.run("python -c 'print(1)'").is("deny");
    project.cli(&["allow"]).is("1").says("agentltl approve");
    project.run("agentltl allow").is("ask").says("protect-rules");
    project.cli(&["allow"]).is("1").says("only rules in rule files");
    project.run("python a.py").is("deny");
    project.cli(&["allow", "--until", "soon"]).is("2").says("expected a date");
    assert_eq!(project.read("AGENTLTL.yaml"), rules);
}

#[test]
fn a_question_names_the_command_that_ends_it() {
    let project = Project::new("use: [recommended]");
    let said = project.run("npm publish").is("ask");
    let code = said.text.split("`agentltl allow ").nth(1).unwrap().trim_end_matches("`.");
    project.run("cargo publish").is("ask");
    project.cli(&["allow", code]).is("0").says("npm publish");
}

#[test]
fn a_list_that_entries_share_can_be_extended() {
    let project = Project::new(
        "lists: {secret-files: [.dev.vars], public-files: .env.ci, scratch-folders: [sandbox], ours: [gen/]}
use: [recommended]
rules: [{id: a, never: {tool: Write, where: {file_path: ['@ours', '@types/*']}}}]",
    );
    project.write("sandbox/a", "");
    project.write("uploads/a", "");
    project.check(&["ask: cat .dev.vars", "ask: cat .env", "allow: cat .env.ci"]);
    project.check(&[
        "allow: rm -r sandbox",
        "ask: rm -r uploads",
        "deny: echo > gen/a",
        "deny: echo > @types/a",
    ]);
}

#[test]
fn a_list_holds_for_later_files_and_not_for_earlier_ones() {
    let project = Project::new("use: [recommended]");
    project.write("~/.config/agentltl/AGENTLTL.yaml", "lists: {secret-files: [vault.ini]}");
    project.check(&["ask: cat vault.ini"]);
    project.write("~/.config/agentltl/AGENTLTL.yaml", "use: [recommended]");
    project.write("AGENTLTL.yaml", "lists: {public-files: [.env]}");
    project.check(&["ask: cat .env"]);
    project.cli(&["validate", "--strict"]).is("1").says("add the entries to its `use`");
}

#[test]
fn one_bundle_does_not_weaken_the_entries_that_it_shares_with_another() {
    let on_release = "theme-release-safety: {mode: block, when: {branch: release}}";
    let cases: [(&[&str], &[&str]); 4] = [
        (&["theme-release-safety: {mode: shadow}"], &["deny: git push -f", "ask: npm publish"]),
        (&["theme-release-safety: {mode: block}"], &["deny: npm publish"]),
        (
            &[on_release],
            &["deny: git push -f", "ask: npm publish", "deny: git switch release && npm publish"],
        ),
        (&[on_release, "no-force-push: {mode: ask}"], &["ask: git push -f"]),
    ];
    for (others, steps) in cases {
        let mut items = [&["recommended"], others].concat();
        for _both_orders in 0..2 {
            let project = Project::new(&format!("use: [{}]", items.join(", ")));
            project.check(steps).lacks("WARNING");
            items.reverse();
        }
    }
}

#[test]
fn a_shared_entry_is_on_once() {
    let shown = Project::new("use: [recommended, theme-release-safety]").cli(&["validate"]);
    assert_eq!(shown.is("0").text.matches("  no-force-push [").count(), 1);
}
