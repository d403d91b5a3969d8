//! Every verdict of the examples, so that any change in one shows as a diff.

use std::fmt::Write;

use crate::support::{AGENTS, everything, example_files, load, play_examples};

fn verdicts(file: &str) -> String {
    let mut by_rule = std::collections::BTreeMap::new();
    for agent in AGENTS {
        by_rule.extend(play_examples(&load(file, agent)));
    }
    let mut text = String::new();
    for (id, examples) in by_rule {
        writeln!(text, "# {id}").unwrap();
        for (example, number) in examples.iter().zip(1..) {
            for same in example.chunk_by(|a, b| a.0 == b.0 && a.1.action == b.1.action) {
                let (step, verdict) = &same[0];
                assert!(step.accepts(verdict), "{id}: {} got {}", step.text, verdict.action);
                let times =
                    if same.len() > 1 { format!(" ({} times)", same.len()) } else { String::new() };
                writeln!(text, "{number} {:5} {}{times}", verdict.action.to_string(), step.text)
                    .unwrap();
            }
        }
    }
    text
}

#[test]
fn entries() {
    insta::assert_snapshot!(verdicts(&everything()));
}

#[test]
fn example_rule_files() {
    assert!(example_files().len() >= 4);
    for path in example_files() {
        let file = std::fs::read_to_string(&path).unwrap();
        // The library's own examples are in the snapshot above.
        let own: Vec<&str> = file.lines().filter(|line| !line.starts_with("use:")).collect();
        insta::assert_snapshot!(path.file_stem().unwrap(), verdicts(&own.join("\n")));
    }
}
