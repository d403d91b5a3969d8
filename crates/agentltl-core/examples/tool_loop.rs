//! Enforces a formula around a loop of calls, then scores the finished trace.

use agentltl_core::{Call, Constraint, Enforcer, SyntaxError, score};

fn main() -> Result<(), SyntaxError> {
    let rules = vec![
        Constraint::new("look-first", r#"G(now("refund") -> Y O now("find_order"))"#.parse()?),
        Constraint::new("one-refund", r#"called_n("refund", <= 1)"#.parse()?),
    ];
    let mut enforcer = Enforcer::new(rules.clone());
    let mut trace = Vec::new();
    for call in ["refund", "find_order", "refund", "refund"].map(Call::new) {
        let ruling = enforcer.check(&call);
        println!("{:<5} {} {:?}", ruling.action, call.tool, ruling.broken);
        if ruling.action.lets_run() {
            enforcer.record(&call);
            trace.push(call);
        }
    }
    println!("compliance: {}", score(&rules, &trace).share);
    Ok(())
}
