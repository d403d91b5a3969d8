//! What an embedding program sees of formulas, modes and scores.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use agentltl_core::Action::{Allow, Ask, Deny, Note, Stop};
use agentltl_core::{
    Action, Call, Compliance, Constraint, Enforcer, Formula, Mode, RetryCounting, Unenforceable,
    plain, score,
};
use serde_json::json;

fn enforcer(text: &str, mode: Mode) -> Enforcer {
    Enforcer::new(vec![Constraint { mode, ..Constraint::new("rule", text.parse().unwrap()) }])
}

/// Plays the calls, with a user who agrees to everything.
fn play(enforcer: &mut Enforcer, calls: &str) -> Vec<Action> {
    let step = |call: Call| {
        let action = enforcer.check(&call).action;
        if action <= Ask {
            enforcer.record(&call);
        }
        action
    };
    calls.split(' ').map(Call::new).map(step).collect()
}

#[test]
fn each_mode_answers_in_its_own_way() {
    let never = |mode| play(&mut enforcer(r#"G !now("x")"#, mode), "x x ok x x");
    assert_eq!(never(Mode::Log), [Note, Note, Allow, Note, Note]);
    assert_eq!(never(Mode::Warn), [Deny, Allow, Allow, Deny, Allow]);
    assert_eq!(never(Mode::Retry), [Deny, Deny, Allow, Ask, Deny]);
    assert_eq!(never(Mode::Ask), [Ask, Ask, Allow, Ask, Ask]);
    assert_eq!(never(Mode::Block), [Deny, Deny, Allow, Deny, Deny]);
    assert_eq!(never(Mode::Stop), [Stop, Deny, Deny, Deny, Deny]);
}

#[test]
fn an_allowed_call_restarts_consecutive_retries() {
    let mut enforcer = enforcer(r#"G !now("x")"#, Mode::Retry);
    enforcer.retries.counting = RetryCounting::Consecutive;
    assert_eq!(play(&mut enforcer, "x x ok x x x"), [Deny, Deny, Allow, Deny, Deny, Ask]);
}

#[test]
fn an_override_excuses_that_call_only() {
    for (text, calls, expected) in [
        (r#"G(now("cut") -> X G !now("x"))"#, "cut x ok x", [Allow, Ask, Allow, Ask]),
        (r#"called_n("x", <= 1)"#, "x x ok x", [Allow, Ask, Allow, Ask]),
        (r#"G(now("x") -> called("test"))"#, "x ok x test", [Ask, Allow, Ask, Allow]),
    ] {
        assert_eq!(play(&mut enforcer(text, Mode::Ask), calls), expected, "{text}");
    }
}

#[test]
fn formulas_that_cannot_be_enforced_are_told_apart() {
    let check = |text: &str| text.parse::<Formula>().unwrap().check_enforceable();
    assert_eq!(check(r#"G(now("a") -> F now("b"))"#), Err(Unenforceable::NeverBroken));
    assert_eq!(check(r#"called("a")"#), Err(Unenforceable::UnmetAtStart));
    assert_eq!(check(r#"within_steps("a", "b", 2)"#), Ok(()));
}

#[test]
fn syntax_errors_say_where_and_what_was_meant() {
    let error = |text: &str| text.parse::<Formula>().unwrap_err().to_string();
    assert_eq!(
        error(r#"G(caled("a"))"#),
        "unknown function `caled` (did you mean `called`?) at character 3"
    );
    assert_eq!(error("now(a)"), "expected a name in double quotes at character 5");
    assert!(error(&"(".repeat(100_000)).contains("nested 100 deep"));
}

#[test]
fn quantifiers_results_and_predicates_see_the_arguments() {
    let file = json!({"path": {"type": "Var", "args": {"name": "f"}}});
    let every_write_was_read = Formula::from_json(&json!({"type": "ForAll", "args": {
        "var": "f",
        "domain": {"tool": "write", "argument": "path"},
        "body": {"type": "CalledWithResult",
                 "args": {"tool": "read", "expected_args": file, "expected_result": {"ok": true}}},
    }}))
    .unwrap();
    let read = Call {
        result: Some(json!({"ok": true, "size": 3})),
        ..Call::new("read").with("path", "a")
    };
    let write = |path: &str| Call::new("write").with("path", path);
    assert!(plain::holds(&every_write_was_read, &[read.clone(), write("a")]));
    assert!(!plain::holds(&every_write_was_read, &[read, write("a"), write("b")]));

    let short = Formula::predicate("short path", |trace, at, _| {
        trace[at].args["path"].as_str().is_some_and(|path| path.len() < 3)
    });
    let mut enforcer = Enforcer::new(vec![Constraint::new("short", short.always())]);
    assert_eq!(enforcer.check(&write("a")).action, Allow);
    assert_eq!(enforcer.check(&write("long")).broken, ["short"]);
}

#[test]
fn a_score_weighs_the_constraints() {
    let called = |name: &str, weight| Constraint {
        weight,
        ..Constraint::new(name, format!("called(\"{name}\")").parse().unwrap())
    };
    let result = score(&[called("a", 2.0), called("b", 1.0)], &[Call::new("a")]);
    assert_eq!((result.share, result.compliance), (0.666_667, Compliance::Partial));
    assert_eq!(result.passed, [true, false]);
}
