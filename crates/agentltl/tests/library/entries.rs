//! What every entry must have.

use agentltl_authoring::steps::Step;
use agentltl_coding::rules::Entry;

use crate::support::{AGENTS, everything, load, play_examples};

#[test]
fn every_file_is_an_entry_with_rules_of_its_own_ids() {
    let folder = crate::support::repository().join("library/entries");
    for file in folder.read_dir_utf8().unwrap() {
        let entry = Entry::named(file.unwrap().path().file_stem().unwrap()).unwrap();
        assert!(!entry.tags.is_empty() && entry.summary.ends_with('.'), "{}", entry.name);
        assert_eq!(
            entry.rules.is_empty(),
            entry.tags.iter().any(|tag| tag == "bundle"),
            "{}",
            entry.name
        );
        assert_eq!(entry.rules.is_empty(), entry.cues.is_empty(), "{}", entry.name);
        assert!(entry.harnesses.iter().all(|agent| AGENTS.contains(&&**agent)), "{}", entry.name);
    }
    let mut ids: Vec<String> =
        Entry::all().flat_map(|entry| entry.rules).map(|rule| rule.id).collect();
    ids.sort();
    assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn every_rule_has_a_reason_a_remedy_and_examples_of_both_kinds() {
    for rule in Entry::all().flat_map(|entry| entry.rules) {
        assert!(!rule.why.is_empty() && !rule.fix.is_empty(), "{}", rule.id);
        let steps = rule.examples.iter().flat_map(|example| &example.steps);
        let expected = steps.filter_map(|step| step.parse::<Step>().unwrap().expected);
        let runs: Vec<bool> = expected.map(|action| action.lets_run()).collect();
        assert!(runs.contains(&true) && runs.contains(&false), "{}", rule.id);
    }
}

#[test]
fn the_examples_pass_for_every_agent() {
    for agent in AGENTS {
        let played = play_examples(&load(&everything(), agent));
        let meant = Entry::all().filter(|entry| entry.is_for(agent)).flat_map(|entry| entry.rules);
        assert_eq!(played.len(), meant.count(), "{agent}");
        for (id, examples) in played {
            for (step, verdict) in examples.concat() {
                assert!(
                    step.accepts(&verdict),
                    "{agent}, {id}: {} got {}",
                    step.text,
                    verdict.action
                );
            }
        }
    }
}

/// The linter trusts packaged rules, so each entry's are given to it as a user's file.
#[test]
fn no_entry_names_a_tool_or_argument_that_cannot_match() {
    let mut warnings = Vec::new();
    for entry in Entry::all() {
        let Some(start) = entry.text.find("\nrules:") else { continue };
        let file = &entry.text[start..];
        warnings.extend(load(file, AGENTS[0]).warnings().iter().map(ToString::to_string));
    }
    assert!(warnings.is_empty(), "{}", warnings.join("\n"));
}

#[test]
fn the_whole_library_and_the_example_files_validate_strictly() {
    let home = tempfile::tempdir().unwrap();
    let all = home.path().join("all.yaml");
    std::fs::write(&all, everything()).unwrap();
    for file in crate::support::example_files().into_iter().map(Into::into).chain([all]) {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_agentltl"));
        command.env_clear().env("HOME", home.path()).current_dir(&home);
        let output = command.args(["validate", "--strict"]).arg(&file).output().unwrap();
        let said = [output.stdout, output.stderr].concat();
        assert!(output.status.success(), "{file:?}: {}", String::from_utf8_lossy(&said));
    }
}

#[test]
fn nothing_recommended_stops_the_session() {
    let rules = load("use: [recommended]", AGENTS[0]);
    assert!(rules.iter().count() > 10);
    assert!(rules.iter().all(|rule| rule.mode != agentltl_coding::Mode::Stop));
}
