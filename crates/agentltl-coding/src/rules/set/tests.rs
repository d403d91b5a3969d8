//! The index may keep a rule from a call only if the call cannot fit it.

use cli_to_tools::{NoHost, Place};
use proptest::prelude::*;

use super::*;
use crate::harness::{ToolCall, ToolUse};
use crate::matching::{Fit, Situation, Subject};

fn place() -> Place<'static> {
    Place { cwd: "/home/lib/project".into(), home: Some("/home/lib".into()), host: &NoHost }
}

/// For each call of a line: whether it fits the rule, and whether the index finds the rule for it.
fn fits_and_finds(rules: &Rules, rule: &Rule, text: &str) -> Vec<(bool, bool)> {
    let (folders, facts, masker) = Default::default();
    let place = place();
    let situation = Situation {
        cwd: place.cwd,
        home: place.home,
        roots: &[place.cwd.into()],
        trees: &[],
        host: &NoHost,
        folders: &folders,
        facts: &facts,
        authorship: crate::facts::Authorship::NONE,
        masker: &masker,
        tense: Tense::Present,
        now: 0,
    };
    let line = crate::calls::translate(&ToolUse::shell(text), rules.specs(), &place);
    let of_call = |(index, call)| {
        let subject = Subject::new(call, &line.calls[..index], &situation);
        let fits = rule.kind.targets().any(|own| own.find(&subject).fit > Fit::No);
        let concerned = rules.concerning(std::slice::from_ref(call), Tense::Present);
        (fits, concerned.iter().any(|own| own.number == rule.number))
    };
    line.calls.iter().enumerate().map(of_call).collect()
}

/// The library's examples are made to fit its rules, in many spellings.
#[test]
fn the_index_hides_no_packaged_rule_from_a_call_that_fits_it() {
    let rules = Rules::of(Entry::all().flat_map(|entry| entry.rules).collect(), Specs::default());
    let (mut fitting, mut hidden) = (0, 0);
    for rule in rules.iter() {
        for step in rule.examples.iter().flat_map(|example| &example.steps) {
            let command = step.split_once(": ").map_or(&**step, |(_, command)| command);
            for (fits, is_found) in fits_and_finds(&rules, rule, command) {
                assert!(is_found || !fits, "{} is hidden from {step}", rule.id);
                (fitting, hidden) = (fitting + usize::from(fits), hidden + usize::from(!is_found));
            }
        }
    }
    assert!(fitting > 300 && hidden > 300, "{fitting} {hidden}");
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn nor_a_rule_on_words_or_paths(
        target in prop::sample::select(&[
            "{tool: '*', where: {touches: 'GLOB'}}",
            "{tool: [Read, Edit, Write], where: {file_path: 'GLOB'}}",
            "{tool: '*', where: {argv: 'GLOB'}}",
            "{command: '{tool,cat,rm} GLOB'}",
            "{command: 'tool --key GLOB'}",
        ]),
        glob in r"(\*|\*/|~/|/|\./)?(abc|Abc|project|home|lib|\.\.)(\*|/|/\*|/abc|\.key)?",
        lines in prop::collection::vec(
            concat!(
                r"(cd abc; |ssh box )?(tool |tool --key=|cat |rm -r )",
                r"(~/|'~'/|/|\.\./|\$X)?(abc|Abc|lib|x|\.|\.\.)(/abc|/x|\.key|\*)?",
            ),
            20,
        ),
    ) {
        let file = format!("rules: [{{id: a, never: {}}}]", target.replace("GLOB", &glob));
        let rules = Rules::parse(&file).unwrap();
        let rule = rules.iter().find(|rule| rule.id == "a").unwrap();
        for (fits, is_found) in lines.iter().flat_map(|line| fits_and_finds(&rules, rule, line)) {
            prop_assert!(is_found || !fits);
        }
    }
}

/// Loading one of these rules can be a tenth of a hook's time.
#[test]
fn a_line_that_builds_or_looks_loads_no_recommended_rule() {
    let rules = Rules::parse("use: [recommended]").unwrap();
    let lines = "cargo build 2>&1 | tail -20; cargo test; npm run build; npm test; pnpm install; \
        npx tsc --noEmit; python -m pytest; python app.py; go test ./...; make; ./gradlew build; \
        mvn -q test; git status --short; git diff --stat; git log -5; git add -A; ls -la; \
        docker compose ps; gh pr view; grep -rn TODO src | head -20; cat README.md; rg total";
    for text in lines.split("; ") {
        let line = crate::calls::translate(&ToolUse::shell(text), rules.specs(), &place());
        let loaded = rules.concerning(&line.calls, Tense::Present);
        assert_eq!(loaded.first().map(|rule| &rule.id), None, "{text}");
    }
}

#[test]
fn a_rule_on_what_programs_write_is_not_loaded_for_an_edit() {
    let file = "rules: [{id: a, never: {tool: '*', where: {writes: '*'}, with: {native: false}}}]";
    let rules = Rules::parse(file).unwrap();
    let is_loaded = |tool_use: ToolUse| {
        let line = crate::calls::translate(&tool_use, rules.specs(), &place());
        rules.concerning(&line.calls, Tense::Present).iter().any(|rule| rule.id == "a")
    };
    assert!(is_loaded(ToolUse::shell("cp a b")));
    assert!(!is_loaded(ToolUse::of(ToolCall::new("Edit", [("file_path", "b".to_owned())]))));
}
