//! Formulas as text and as structures, on finished and on growing traces.

use std::fs::File;

use agentltl_core::{Call, Formula, plain};
use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};

use super::pick;
use crate::Programs;
use crate::scratch::Scratch;

const CASES: usize = 30_000;

pub fn compare(programs: &Programs) -> Result<usize> {
    let mut random = Rng::with_seed(7);
    let case = |n: usize| {
        let formula = if n.is_multiple_of(2) {
            text(&mut random, 3).into()
        } else {
            structure(&mut random, 3)
        };
        json!({"formula": formula, "trace": (0..random.usize(..8)).map(|_| call(&mut random)).collect::<Value>()})
    };
    let cases: Vec<Value> = (0..CASES).map(case).collect();
    let scratch = Scratch::new("")?;
    scratch.write("cases", &cases.iter().map(|case| format!("{case}\n")).collect::<String>())?;
    let mut python = scratch.command(programs.peers.join("python/bin/python").as_str());
    let output = python
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/reference.py"))
        .stdin(File::open(scratch.project.join("cases"))?)
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?;
    ensure!(answers.len() == CASES, "the Python package answered {} cases", answers.len());
    let mut differences = 0;
    for (case, theirs) in cases.iter().zip(answers) {
        let (formula, trace): (_, Vec<Call>) =
            (Formula::from_json(&case["formula"])?, serde_json::from_value(case["trace"].clone())?);
        let values: Vec<u8> =
            (1..=trace.len()).map(|end| plain::value(&formula, &trace[..end]) as u8).collect();
        let ours = json!({"holds": plain::holds(&formula, &trace), "values": values});
        if ours != theirs {
            differences += 1;
            println!("{formula}\n  on {}\n  ours {ours}, theirs {theirs}", case["trace"]);
        }
    }
    println!("formulas: {} passed, {differences} failed", CASES - differences);
    Ok(differences)
}

fn tool(random: &mut Rng) -> &'static str {
    pick(random, &["a", "b", "c"])
}

fn cmp(random: &mut Rng) -> &'static str {
    pick(random, &["<", "<=", "==", ">=", ">"])
}

fn value(random: &mut Rng) -> Value {
    pick(
        random,
        &[json!(2), json!(2.0), json!(-3.5), json!("2"), json!("x y"), json!(true), Value::Null],
    )
}

fn call(random: &mut Rng) -> Value {
    let mut call = json!({"tool_name": pick(random, &["a", "b", "c", "d"]), "arguments": {"k": value(random)}});
    if random.bool() {
        call["result"] = pick(random, &[json!("ok"), json!(2), json!({"k": 2, "more": 1})]);
    }
    if random.u8(..4) == 0 {
        call["step"] = random.u8(..3).into();
    }
    call
}

/// Brackets are left out at random, so that precedence is compared too.
fn text(random: &mut Rng, depth: usize) -> String {
    let (a, b, c, n, m, cmp) =
        (tool(random), tool(random), tool(random), random.u8(..4), random.u8(..3), cmp(random));
    let atoms = [
        format!("called(\"{a}\")"),
        format!("before(\"{a}\", \"{b}\")"),
        format!("After(\"{a}\",\"{b}\")"),
        format!("eventually(\"{a}\")"),
        format!("always(\"{a}\")"),
        format!("all_before([\"{a}\", \"{b}\"], \"{c}\")"),
        format!("branch_called(\"{a}\")"),
        format!("branch_called(\"{a}\", \"{b}\")"),
        format!("called_with(\"{a}\", k={})", value(random)),
        format!("called_n(\"{a}\", {cmp} {n})"),
        format!("in_order([\"{a}\", \"{b}\", \"{c}\"])"),
        format!("within_steps(\"{a}\", \"{b}\", {n})"),
        format!("instance_before(\"{a}\"[{n}], \"{b}\"[{m}])"),
    ];
    let Some(depth) = depth.checked_sub(1).filter(|_| random.u8(..5) > 0) else {
        return if random.bool() { format!("now(\"{a}\")") } else { pick(random, &atoms) };
    };
    let (left, right) = (text(random, depth), text(random, depth));
    match random.u8(..10) {
        0..4 => format!("{} {left}", pick(random, &["!", "G", "F", "X", "Y", "O", "H", "g"])),
        4 => format!("{}({left})", pick(random, &["!", "G", "F", "X", "Y", "O", "H"])),
        5..7 => format!("{left} {} {right}", pick(random, &["&", "|", "->"])),
        7..9 => format!("({left}) {} {right}", pick(random, &["U", "W", "R", "S"])),
        _ => format!("count_before({left}, {cmp} {m})"),
    }
}

fn structure(random: &mut Rng, depth: usize) -> Value {
    let (a, b, c, n, m, op) =
        (tool(random), tool(random), tool(random), random.u8(..4), random.u8(..3), cmp(random));
    let result = pick(random, &[json!("ok"), json!(2), json!({"k": 2})]);
    let atoms = [
        ("Called", json!({"tool": a})),
        ("CalledWith", json!({"tool": a, "expected_args": {"k": value(random)}})),
        ("CalledWithResult", json!({"tool": a, "expected_result": result})),
        ("CalledNTimes", json!({"tool": a, "n": n, "op": op})),
        ("CalledNTimes", json!({"tool": a, "n": n})),
        ("Before", json!({"a": a, "b": b})),
        ("After", json!({"a": a, "b": b})),
        ("AllBefore", json!({"tools": [a, b], "target": c})),
        ("BranchCalled", json!({"correct_tool": a, "wrong_tool": b})),
        ("InstanceBefore", json!({"tool_a": a, "n": n, "tool_b": b, "m": m})),
        ("CalledInOrder", json!({"tools": [a, b]})),
        ("WithinSteps", json!({"tool_a": a, "tool_b": b, "n": n})),
    ];
    let (name, args) = match depth.checked_sub(1).filter(|_| random.u8(..5) > 0) {
        None if random.bool() => ("Now", json!({"tool": a})),
        None => pick(random, &atoms),
        Some(depth) => {
            let (left, right) = (structure(random, depth), structure(random, depth));
            let unary = pick(
                random,
                &["Not", "Globally", "Eventually", "Next", "Previous", "Once", "Historically"],
            );
            let binary =
                pick(random, &["And", "Or", "Implies", "Until", "WeakUntil", "Release", "Since"]);
            match random.u8(..10) {
                0..4 => (unary, json!({"operand": left})),
                4..8 => (binary, json!({"left": left, "right": right})),
                8 => ("CountBefore", json!({"operand": left, "n": m, "op": op})),
                _ => ("AtPosition", json!({"index": n, "operand": left})),
            }
        }
    };
    json!({"type": name, "args": args})
}
