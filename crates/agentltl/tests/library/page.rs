//! `docs/library.md` is written from the entries. `UPDATE=1` rewrites it.

use std::fmt::Write;

use agentltl_authoring::steps::Step;
use agentltl_coding::rules::Entry;

const INTRODUCTION: &str = "\
# The rule library

<!-- Written from library/entries by `UPDATE=1 cargo test -p agentltl --test library`. -->

`agentltl use NAME` switches an entry on, and `agentltl library NAME` shows its rules. In a rule
file, a mode after the name applies to all the entry's rules, and `disable` takes single ones out:

```yaml
use: [recommended, {tests-before-push: {mode: warn}}]
disable: [ask-before-printing-secrets]
```

## Bundles

| bundle | purpose | entries |
| --- | --- | --- |
";

fn links(names: &[String]) -> String {
    names.iter().map(|name| format!("[{name}](#{name})")).collect::<Vec<_>>().join(", ")
}

/// The first two short steps that are refused, or that pass.
fn samples(steps: &[Step], runs: bool) -> String {
    let fits = |step: &&Step| step.expected.is_some_and(|action| action.lets_run() == runs);
    let short = steps.iter().filter(fits).filter(|step| step.text.len() <= 70).take(2);
    short
        .map(|step| format!("`{}`", step.text.replace('|', "\\|")))
        .collect::<Vec<_>>()
        .join("<br>")
}

fn page() -> Result<String, std::fmt::Error> {
    let mut page = INTRODUCTION.to_owned();
    let (bundles, entries): (Vec<_>, Vec<_>) =
        Entry::all().partition(|entry| entry.rules.is_empty());
    for bundle in bundles {
        writeln!(page, "| `{}` | {} | {} |", bundle.name, bundle.summary, links(&bundle.include))?;
    }
    writeln!(page, "\n## Entries")?;
    for entry in entries {
        write!(page, "\n### {}\n\n{}", entry.name, entry.summary)?;
        if !entry.harnesses.is_empty() {
            write!(page, " Only for `{}`.", entry.harnesses.join("`, `"))?;
        }
        if !entry.include.is_empty() {
            write!(page, " Includes {}.", links(&entry.include))?;
        }
        writeln!(
            page,
            "\n\n| rule | mode | why | caught | left alone |\n| --- | --- | --- | --- | --- |"
        )?;
        for rule in entry.rules {
            // What a rule with a memory does to one step says nothing without the steps before it.
            let has_memory =
                ["before:", "at_most:", "finally:"].iter().any(|key| entry.text.contains(key));
            let steps =
                rule.examples.iter().flat_map(|example| &example.steps).filter(|_| !has_memory);
            let steps: Vec<Step> = steps.map(|step| step.parse().unwrap()).collect();
            let (caught, passed) = (samples(&steps, false), samples(&steps, true));
            writeln!(
                page,
                "| `{}` | {} | {} | {caught} | {passed} |",
                rule.id, rule.mode, rule.why
            )?;
        }
    }
    Ok(page)
}

#[test]
fn the_page_is_current() {
    let (path, page) = (crate::support::repository().join("docs/library.md"), page().unwrap());
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let saved = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(saved == page, "{path} is stale; run this test with UPDATE=1");
}
