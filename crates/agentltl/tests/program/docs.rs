//! The rule examples in the docs work, and the generated schema is current.

use std::path::{Path, PathBuf};

use crate::project::Project;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn every_rule_file_in_the_docs_loads_cleanly_and_passes_its_examples() {
    let pages =
        std::fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([repository().join("README.md")])
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let mut tried = 0;
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks = text.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
        let is_rule_file = |block: &&str| {
            block.lines().any(|line| {
                ["rules:", "use:", "settings:", "tools:"].iter().any(|key| line.starts_with(key))
            })
        };
        for block in blocks.filter(is_rule_file) {
            // An example's exception must not lapse.
            let project = Project::new(&block.replace("until: 20", "until: 29"));
            for command in [&["validate", "--strict"][..], &["test"]] {
                let said = project.cli(command);
                assert_eq!(said.decision, "0", "{page:?}:\n{block}\n{}", said.text);
            }
            tried += 1;
        }
    }
    assert!(tried >= 15, "only {tried} examples were found");
}

#[test]
fn the_schema_is_current() {
    let (path, schema) =
        (repository().join("agentltl.schema.json"), Project::bare().cli(&["schema"]).is("0").text);
    assert!(!schema.contains(": null"), "a key has no description");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &schema).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == schema,
        "agentltl.schema.json is stale: run this test with UPDATE=1"
    );
}
