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
