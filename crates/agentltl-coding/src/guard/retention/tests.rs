//! Whatever has happened, the records that are kept give the verdicts that all of them give.

use cli_to_tools::NoHost;
use proptest::prelude::*;

use super::*;
use crate::guard::{Guard, Keeping, Memory, Reported};
use crate::harness::{Abilities, Outcome, Status, ToolUse};
use crate::matching::{Situation, Tense};

const RULES: &str = r#"
settings: {scope: project}
rules:
  - {id: tested, before: {first: {tool: t, succeeded: true}, then: push, since: edit}}
  - {id: seen, before: {first: {tool: look, with: {argv: $x}}, then: {tool: drop, with: {argv: $x}}, since: edit}}
  - {id: few, at_most: {call: {tool: get, with: {argv: $x}}, times: 70}}
  - {id: each-turn, at_most: {call: get, times: 3, per: turn}}
  - {id: owed, finally: {call: {tool: look, with: {argv: $x}}, since: {tool: get, with: {argv: $x}}}}
  - {id: paired, ltl: 'G(now("push") -> Y(!now("edit") S now("look")))'}
"#;

#[rustfmt::skip]
const LINES: [&str; 14] = [
    "t", "t; other", "edit", "edit && t", "t || edit", "look a", "look b", "look a b", "look $X",
    "get a", "get a; get b", "get $X", "other", "push",
];

const PROBES: [&str; 6] = ["push", "drop a", "drop b", "get a", "get b", "get c"];

const STATUSES: [Status; 5] =
    [Status::Succeeded, Status::Failed, Status::Unknown, Status::Interrupted, Status::NotRun];

fn consult<T>(rules: &Rules, memory: &Memory, now: u64, ask: impl FnOnce(Guard) -> T) -> T {
    let (folders, facts, masker) = Default::default();
    let situation = &Situation {
        cwd: "/project".into(),
        home: None,
        roots: &[],
        trees: &[],
        host: &NoHost,
        folders: &folders,
        facts: &facts,
        authorship: crate::facts::Authorship::NONE,
        masker: &masker,
        tense: Tense::Present,
        now: 0,
    };
    let (abilities, keeping) = (Abilities::default(), Keeping::InHindsight);
    ask(Guard { rules, memory, situation, abilities, now, session: 0, keeping, broken_files: None })
}

/// A step is a line with its status, or without one a message of the user's.
fn records_of(rules: &Rules, steps: &[(usize, Option<usize>)]) -> Vec<Record> {
    let (mut memory, mut records) = (Memory::default(), Vec::new());
    for ((line, status), now) in steps.iter().zip(1..) {
        let call = ToolUse { id: Some(now.to_string()), ..ToolUse::shell(LINES[*line]) };
        let mut keep = |event: &dyn Fn(Guard) -> Vec<Record>| {
            for record in consult(rules, &memory, now, event) {
                memory.apply(&record, rules);
                records.extend(record.what.concerns_project().then_some(record));
            }
        };
        match status.map(|status| Outcome { status: STATUSES[status], output: String::new() }) {
            None => keep(&|guard| guard.prompt("").1),
            Some(outcome) => {
                keep(&|guard| guard.before(&call, &guard.label(&call)).1);
                keep(&|guard| guard.after(Reported::Call(&call), &outcome).into_iter().collect());
            }
        }
    }
    records
}

fn retained(rules: &Rules, records: &[Record]) -> Vec<Record> {
    let mut retention = Retention::new(rules);
    records.iter().zip(0..).for_each(|(record, at)| retention.see(record.clone(), at..at + 1));
    retention.finish().into_iter().map(|at| records[at.start as usize].clone()).collect()
}

/// The rules that object to each probe, and to the finish.
fn objections(rules: &Rules, records: &[Record]) -> Vec<Vec<String>> {
    let mut memory = Memory::default();
    records.iter().for_each(|record| memory.project.apply(record, rules, Scope::Project));
    let verdicts = consult(rules, &memory, u64::MAX, |guard| {
        let probes =
            PROBES.map(ToolUse::shell).map(|call| guard.before(&call, &guard.label(&call)).0);
        [&probes[..], &[guard.finish().0]].concat()
    });
    verdicts.into_iter().map(|own| own.broken.into_iter().map(|own| own.rule).collect()).collect()
}

#[test]
fn a_history_that_repeats_itself_stops_growing() {
    let rules = Rules::parse(RULES).unwrap();
    let kept = [1000, 2000].map(|count| {
        let steps: Vec<_> = (0..count).map(|step| (step % 10, Some(step / 10 % 2))).collect();
        retained(&rules, &records_of(&rules, &steps)).len()
    });
    assert!(kept[1] <= kept[0] && kept[0] < 1000, "{kept:?}");
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn what_is_kept_gives_the_same_verdicts(
        phases in prop::collection::vec(
            ((0..LINES.len(), prop::option::weighted(0.9, 0..STATUSES.len())), 1..30usize),
            1..40,
        ),
    ) {
        let rules = Rules::parse(RULES).unwrap();
        let steps: Vec<_> = phases.into_iter().flat_map(|(step, times)| vec![step; times]).collect();
        let all = records_of(&rules, &steps);
        let once = retained(&rules, &all);
        prop_assert_eq!(objections(&rules, &once), objections(&rules, &all));
        prop_assert_eq!(objections(&rules, &retained(&rules, &once)), objections(&rules, &all));
    }
}
