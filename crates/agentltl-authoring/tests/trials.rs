//! A rule that loads either has a session that breaks it, or gets a warning.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on has failed")]

use std::sync::Arc;

use agentltl_authoring::review::review;
use agentltl_authoring::steps::Step;
use agentltl_authoring::trial::{Session, try_rule};
use agentltl_coding::rules::{Entry, Rule, Source};
use agentltl_coding::{Conversation, Rules, Workspace};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Whether the rules let all the steps through but the last.
fn breaks(session: &Session, rules: Rules) -> bool {
    let workspace =
        Workspace { home: Some("/home/user".into()), ..Workspace::detached("/project") };
    let mut conversation = Conversation::new(Arc::new(rules), workspace);
    let mut is_refused =
        |step: &String| !step.parse::<Step>().unwrap().play(&mut conversation).broken.is_empty();
    let (last, earlier) = session.steps.split_last().unwrap();
    !earlier.iter().any(&mut is_refused) && is_refused(last)
}

#[test]
fn every_library_rule_is_shown_at_work() {
    for rule in Entry::all().flat_map(|entry| entry.rules) {
        let trial = try_rule(&rule, &Default::default());
        assert!(trial.session.is_some(), "{}: {:?}", rule.id, trial.dead);
    }
}

/// The library's selectors are the most varied that there are, and all of them can fire.
#[test]
fn a_call_is_found_for_nearly_every_selector_of_the_library() {
    let (mut selectors, mut missed) = (0, Vec::new());
    for mut rule in Entry::all().flat_map(|entry| entry.rules) {
        rule.examples.clear();
        rule.source = Source::File("AGENTLTL.yaml".into());
        selectors += rule.kind.targets().map(|target| target.0.len()).sum::<usize>();
        let dead = try_rule(&rule, &Default::default()).dead;
        missed.extend(dead.into_iter().map(|part| format!("{}: {part}", rule.id)));
    }
    assert!(missed.len() * 50 <= selectors, "of {selectors}:\n{}", missed.join("\n"));
}

fn glob() -> impl Strategy<Value = String> {
    let start = select(&["", "/", "./", "**/", "~/", "src/", "src/**/", "{app,lib}/"][..]);
    let end = select(
        &["gen/", "gen/*", "gen/**", "*.ts", "*.{ts,tsx}", "a[0-9].py", "uv.lock", ".env*"][..],
    );
    (start, end).prop_map(|(start, end)| format!("\"{start}{end}\""))
}

fn command() -> impl Strategy<Value = String> {
    let wrapper = select(&["", "", "", "sudo ", "uv run ", "CI=1 "][..]);
    #[rustfmt::skip]
    let program = select(&[
        "cargo publish", "git push", "git commit", "gh pr create", "npm install", "pnpm lint", "pytest",
        "docker compose down", "kubectl delete", "make", "rm", "shipit roll-back", "./bin/ship.sh",
        "go test", "git *", "{npm,yarn} add",
    ][..]);
    let rest = select(
        &["", "", " --force", " -f", " --tag v1", " --level=3", " main", " * prod", " data/*"][..],
    );
    (wrapper, program, rest).prop_map(|(a, b, c)| format!("\"{a}{b}{c}\""))
}

/// Targets that are spelt as the reference says.
fn sound_target() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    let named = select(&[
        "npm_install", "git_push", "uv_pip_install", "Rscript", "WebFetch", "'kubectl_*'", "'@tests'",
        "'Bash(git push:*)'", "mcp__github", "{command: just lock, except: {command: just lock, when: {cwd: .}}}",
        "{tool: git_commit, matches: {message: '^(?!feat|fix)'}}",
        "{tool: gh_pr_create, with: {label: bug}}", "{tool: psql, matches: {command: '(?i)drop\\s+table'}}",
        "{tool: git_push, where: {branches: 'release/*'}}", "{tool: mcp__a__b, with: {native: true}}",
    ][..]);
    let tools = select(&["Read", "Edit", "Write", "[Edit, Write]"][..]);
    let effect = select(&["reads", "writes", "deletes", "touches"][..]);
    prop_oneof![
        named.prop_map(str::to_owned),
        command().prop_map(|command| format!("{{command: {command}}}")),
        command().prop_map(|command| format!("{{command: {command}, when: {{branch: main}}}}")),
        (tools, glob())
            .prop_map(|(tools, glob)| format!("{{tool: {tools}, where: {{file_path: {glob}}}}}")),
        (effect, glob()).prop_map(|(key, glob)| format!("{{tool: '*', where: {{{key}: {glob}}}}}")),
    ]
}

/// Targets that no call fits, or not the calls that they mean.
fn dead_target() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    let dead = select(&[
        "git psuh", "cargo_pubilsh", "npm instal left-pad", "git push --froce", "force push", "'*.env'",
        "src/gen/", "'@test'", "'Grep(a)'", "edit package.json", "{tool: cargo, with: {release: true}}",
        "{tool: Edit, where: {path: 'a/*'}}", "{tool: Edit, with: {file_path: 'a/*'}}",
        "{tool: Edit, where: {file_path: '^src/.*\\.ts$'}}", "{tool: rm, except: rm}",
        "{tool: Write, where: {added: console.log}}", "{tool: git_status, where: {deletes: a}}",
        "{tool: git_push, with: {force: false}, where: {refspecs: '+*'}}",
    ][..]);
    dead.prop_map(str::to_owned)
}

fn rule(target: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let kind = select(
        &[
            "never: T",
            "before: [checkit, T]",
            "before: {first: T, then: deployit}",
            "at_most: {call: T, times: 2}",
            "finally: {call: checkit, since: T}",
        ][..],
    );
    (kind, target)
        .prop_map(|(kind, target)| format!("rules:\n- id: a\n  {}", kind.replace('T', &target)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_sound_rule_has_a_session_that_breaks_it_and_no_warning(text in rule(sound_target())) {
        let rules = Rules::parse(&text).unwrap();
        let review = review(&rules, "/project".into());
        prop_assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
        prop_assert!(review.dead.is_empty(), "{:?}", review.dead);
        let is_ours = |(rule, _): &(&Rule, _)| rule.id == "a";
        let (_, session) = rules.iter().zip(review.sessions).find(is_ours).unwrap();
        let session = session.unwrap();
        prop_assert!(breaks(&session, rules), "{session}");
    }

    #[test]
    fn a_dead_rule_has_a_warning(text in rule(dead_target())) {
        let rules = Rules::parse(&text).unwrap();
        prop_assert!(rules.warnings().len() + review(&rules, "/project".into()).dead.len() > 0);
    }
}
