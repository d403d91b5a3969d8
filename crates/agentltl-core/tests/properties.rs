//! The monitor against the definitions, on generated formulas and traces.

use std::collections::HashMap;

use agentltl_core::{
    Archive, Backed, Call, Cmp, Constraint, Enforcer, Entry, Formula, Label, Monitor, NoArchive,
    Pattern, Quota, Stamp, State, Summary, plain,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

fn tool() -> impl Strategy<Value = Pattern> {
    select(&["a", "b", "c"]).prop_map(Pattern::tool)
}

fn cmp() -> impl Strategy<Value = Cmp> {
    select(&[Cmp::Less, Cmp::AtMost, Cmp::Exactly, Cmp::AtLeast, Cmp::More])
}

fn summary() -> impl Strategy<Value = Summary> {
    prop_oneof![
        (tool(), cmp(), 0..3u64).prop_map(|(a, cmp, n)| Summary::Count(a, cmp, n)),
        ((tool(), 0..3u64), (tool(), 0..3u64)).prop_map(|(a, b)| Summary::Before(a, b)),
        (tool(), tool()).prop_map(|(a, b)| Summary::After(a, b)),
        (vec(tool(), 1..3), tool()).prop_map(|(all, last)| Summary::AllBefore(all, last)),
        (tool(), option::of(tool())).prop_map(|(a, b)| Summary::Branch(a, b)),
        vec(tool(), 1..4).prop_map(Summary::InOrder),
        (tool(), tool(), 0..3u64).prop_map(|(a, b, n)| Summary::Within(a, b, n)),
    ]
}

fn formula() -> impl Strategy<Value = Formula> {
    use Formula as F;
    let atom = prop_oneof![
        8 => tool().prop_map(|tool| F::Now(tool, false)),
        3 => summary().prop_map(F::Summary),
        1 => any::<bool>().prop_map(F::Const),
    ];
    let body = atom.prop_recursive(4, 12, 2, |inner| {
        let inner = inner.prop_map(Box::new).boxed();
        let unary =
            [F::Not, F::Next, F::Globally, F::Eventually, F::Previous, F::Once, F::Historically];
        let binary = [F::And, F::Or, F::Implies, F::Until, F::WeakUntil, F::Release, F::Since];
        prop_oneof![
            5 => (0..7usize, inner.clone()).prop_map(move |(op, a)| unary[op](a)),
            5 => (0..7usize, inner.clone(), inner.clone()).prop_map(move |(op, a, b)| binary[op](a, b)),
            1 => (inner, cmp(), 0..3u64).prop_map(|(a, cmp, n)| F::CountBefore(a, cmp, n)),
        ]
    });
    (body, any::<bool>()).prop_map(|(body, always)| if always { body.always() } else { body })
}

fn trace() -> impl Strategy<Value = Vec<Call>> {
    let call = (select(&["a", "b", "c", "d"]), option::weighted(0.3, 0..3u64));
    vec(call.prop_map(|(tool, step)| Call { step, ..Call::new(tool) }), 0..9)
}

fn keyed() -> impl Strategy<Value = Formula> {
    let backed = (option::of(Just(2)), option::of(Just(2)), option::of(1..4u64), any::<bool>());
    let quota = (0..4u64, option::of(Just(2)), option::of(1..5u64));
    prop_oneof![
        backed.prop_map(|(unless, over, within, same_stamp)| {
            Formula::Backed(Backed { trigger: 0, first: 1, unless, over, within, same_stamp })
        }),
        quota.prop_map(|(limit, reset, window)| Formula::Quota(Quota {
            of: 0,
            limit,
            reset,
            window
        })),
    ]
    .prop_map(Formula::always)
}

fn labelled(ids: std::ops::Range<u16>) -> impl Strategy<Value = Vec<Call>> {
    let keys = subsequence(vec!["x".to_owned(), "y".to_owned()], 0..=2);
    let label = (ids, prop::bool::weighted(0.8), keys, prop::bool::weighted(0.15), 0..2u64);
    let label = label.prop_map(|(id, sure, keys, any_key, digest)| Label {
        id,
        sure,
        keys,
        any_key,
        stamp: Stamp { digest, serial: 0 },
        note: String::new(),
    });
    vec(vec(label, 0..3), 0..10).prop_map(|calls| {
        let call = |(labels, time)| Call { labels, time, ..Call::default() };
        calls.into_iter().zip(0..).map(call).collect()
    })
}

#[derive(Default)]
struct Shelf(HashMap<(usize, String), Entry>);

impl Archive for Shelf {
    fn get(&self, slot: usize, key: &str) -> Option<Entry> {
        self.0.get(&(slot, key.to_owned())).cloned()
    }
}

fn refusals(monitor: &Monitor, state: &mut State, calls: &[Call]) -> Vec<bool> {
    calls.iter().map(|call| monitor.step(state, call, &NoArchive).is_some()).collect()
}

fn by_definition(formula: &Formula, trace: &[Call]) -> Vec<bool> {
    (1..=trace.len()).map(|end| plain::newly_broken(formula, &trace[..end])).collect()
}

fn after(monitor: &Monitor, calls: &[Call]) -> State {
    let mut state = monitor.start();
    refusals(monitor, &mut state, calls);
    state
}

proptest! {
    #![proptest_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_monitor_refuses_what_the_definitions_refuse(formula in formula(), trace in trace()) {
        let monitor = Monitor::new(&formula);
        let refused = refusals(&monitor, &mut monitor.start(), &trace);
        prop_assert_eq!(refused, by_definition(&formula, &trace), "{}", formula);
    }

    #[test]
    fn the_enforcer_skips_no_call_that_matters(formula in formula(), trace in trace()) {
        let mut enforcer = Enforcer::new(vec![Constraint::new("rule", formula.clone())]);
        let refused = trace.iter().map(|call| {
            let refused = !enforcer.check(call).broken.is_empty();
            enforcer.record(call);
            refused
        });
        prop_assert_eq!(refused.collect::<Vec<_>>(), by_definition(&formula, &trace), "{}", formula);
    }

    #[test]
    fn the_first_refusal_is_where_the_value_first_falls(formula in formula(), trace in trace()) {
        let falls = (1..=trace.len()).position(|end| plain::value(&formula, &trace[..end]).is_broken());
        let refused = by_definition(&formula, &trace).into_iter().position(|refused| refused);
        prop_assert_eq!(refused, falls, "{}", formula);
    }

    #[test]
    fn a_formula_that_is_called_unbreakable_is(formula in formula(), trace in trace()) {
        if formula.check_enforceable() == Err(agentltl_core::Unenforceable::NeverBroken) {
            prop_assert!(!by_definition(&formula, &trace).contains(&true), "{}", formula);
        }
    }

    #[test]
    fn printed_formulas_parse_back(formula in formula()) {
        prop_assert_eq!(formula.to_string().parse::<Formula>(), Ok(formula));
    }

    #[test]
    fn no_text_makes_the_parser_panic(formula in formula(), cut in 0..80usize, noise in "\\PC{0,4}") {
        let mut text = formula.to_string();
        text.insert_str(cut.min(text.len()), &noise);
        if let Err(error) = text.parse::<Formula>() {
            prop_assert!(error.offset <= text.chars().count());
        }
    }

    #[test]
    fn ledgers_follow_the_definitions_even_when_spilt(formula in keyed(), trace in labelled(0..3)) {
        let monitor = Monitor::new(&formula);
        let (mut state, mut shelf) = (monitor.start(), Shelf::default());
        let refused = trace.iter().map(|call| {
            let refused = monitor.step(&mut state, call, &shelf).is_some();
            if call.time % 3 == 0 {
                state.spill(|slot, key, entry| drop(shelf.0.insert((slot, key), entry)));
            }
            refused
        });
        prop_assert_eq!(refused.collect::<Vec<_>>(), by_definition(&formula, &trace));
    }

    #[test]
    fn backing_is_since(mut trace in labelled(0..3)) {
        for label in trace.iter_mut().flat_map(|call| &mut call.labels) {
            *label = Label { sure: label.sure, ..Label::new(label.id) };
        }
        let now = |id, maybe| Box::new(Formula::Now(Pattern::Label(id), maybe));
        let since = Formula::Since(Box::new(Formula::Not(now(2, true))), now(1, false));
        let spelt_out = Formula::Implies(now(0, true), Box::new(Formula::Previous(Box::new(since))));
        let backed = Formula::Backed(Backed { first: 1, unless: Some(2), ..Backed::default() });
        prop_assert_eq!(by_definition(&backed.always(), &trace), by_definition(&spelt_out.always(), &trace));
    }

    #[test]
    fn a_joined_state_refuses_what_either_history_refuses(
        formula in formula(), a in trace(), b in trace(), rest in trace(),
    ) {
        let monitor = Monitor::new(&formula);
        let (mut a, mut b) = (after(&monitor, &a), after(&monitor, &b));
        let mut both = a.clone();
        monitor.join(&mut both, b.clone(), &NoArchive);
        let (a, b) = (refusals(&monitor, &mut a, &rest), refusals(&monitor, &mut b, &rest));
        let either: Vec<bool> = a.into_iter().zip(b).map(|(a, b)| a || b).collect();
        prop_assert_eq!(refusals(&monitor, &mut both, &rest), either);
    }

    #[test]
    fn joined_backing_stands_only_where_it_stands_in_both(
        a in labelled(1..3), b in labelled(1..3), rest in labelled(0..3),
    ) {
        let backed = Backed { first: 1, unless: Some(2), ..Backed::default() };
        let monitor = Monitor::new(&Formula::Backed(backed).always());
        let (mut a, mut b) = (after(&monitor, &a), after(&monitor, &b));
        let mut both = a.clone();
        monitor.join(&mut both, b.clone(), &NoArchive);
        let (a, b) = (refusals(&monitor, &mut a, &rest), refusals(&monitor, &mut b, &rest));
        let either: Vec<bool> = a.into_iter().zip(b).map(|(a, b)| a || b).collect();
        prop_assert_eq!(refusals(&monitor, &mut both, &rest), either);
    }
}
