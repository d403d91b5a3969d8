//! All that can be said against rules that load, and a session that shows each at work.

use agentltl_coding::matching::{Check, Key, Selector};
use agentltl_coding::rules::{Rule, Rules, Source};
use camino::Utf8Path;
use cli_to_tools::Child;

use crate::analysis::{Finding, analyse};
use crate::trial::{Session, try_rule};

/// What has been found, beside [`Rules::warnings`].
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// For each rule in order, a session that breaks it; in its own folder, if it has one.
    pub sessions: Vec<Option<Session>>,
    /// Rules, and parts of them, that may never fire.
    pub dead: Vec<Finding>,
    /// What rules do to each other.
    pub conflicts: Vec<Finding>,
}

/// `root` is where the rules' globs start on the disk.
pub fn review(rules: &Rules, root: &Utf8Path) -> Review {
    if rules.iter().all(|rule| rule.folder().is_none()) {
        return review_together(rules, root);
    }
    let mut all = Review { sessions: rules.iter().map(|_| None).collect(), ..Review::default() };
    for (folder, own) in rules.by_folder() {
        let start = folder.as_ref().map_or(root.to_owned(), |folder| root.child(&folder.path));
        let mut part = review_together(&own, &start);
        let slots = rules.iter().zip(&mut all.sessions);
        let slots = slots.filter(|(rule, _)| rule.folder() == folder.as_ref());
        slots.zip(part.sessions).for_each(|((_, slot), session)| *slot = session);
        all.dead.append(&mut part.dead);
        all.conflicts.append(&mut part.conflicts);
    }
    all
}

/// For rules that all hold in one place.
fn review_together(rules: &Rules, root: &Utf8Path) -> Review {
    let (mut dead, conflicts): (Vec<_>, Vec<_>) =
        analyse(rules).into_iter().partition(|finding| finding.is_idle);
    let mut sessions = Vec::new();
    for rule in rules.iter() {
        let trial = try_rule(rule, rules.specs_of(rule));
        // Those say the same more exactly.
        let is_explained = dead.iter().any(|finding| finding.rules.contains(&rule.id))
            || rules
                .warnings()
                .iter()
                .any(|own| own.message.starts_with(&format!("rule {}:", rule.id)));
        let unfit = trial.dead.into_iter().filter(|_| !is_explained);
        let unfit = unfit.map(|part| format!("it may never fire: {part}"));
        let folders = rule.written_selectors().into_iter().flat_map(|own| bare_folder(own, root));
        dead.extend(unfit.chain(folders).map(|message| about(rule, message)));
        sessions.push(trial.session);
    }
    dead.dedup_by(|a, b| a.message == b.message && a.rules == b.rules);
    Review { sessions, dead, conflicts }
}

/// The exceptions whose last day is over at `now`, in milliseconds since 1970.
pub fn lapsed(rules: &Rules, now: u64) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for rule in rules.iter() {
        for selector in rule.written_selectors() {
            let is_over = |check: &Check| matches!(check, Check::Until(day) if day.has_passed(now));
            let message =
                || format!("the exception on line {} has lapsed: {selector}", selector.at.line);
            // One on a bundle is in each of its rules.
            if selector.checks.iter().any(|(_, check)| is_over(check))
                && findings.iter().all(|known| known.message != message())
            {
                findings.push(Finding { rules: vec![rule.file.clone()], ..about(rule, message()) });
            }
        }
    }
    findings
}

/// No file tool is called on a folder, so one that is named without its slash fits nothing.
fn bare_folder(selector: &Selector, root: &Utf8Path) -> Option<String> {
    let is_for_files = selector.tools.texts().all(|tool| ["Read", "Edit", "Write"].contains(&tool));
    let named = selector.checks.iter().flat_map(|(key, check)| match check {
        _ if !is_for_files || *key != Key::Given("file_path".into()) => Vec::new(),
        Check::Globs(globs) => globs.texts().collect(),
        Check::Equals(text) => vec![text.as_str()],
        _ => Vec::new(),
    });
    let named: Vec<&str> = named.collect();
    let is_bare = |name: &&&str| {
        !name.ends_with('/')
            && !named.iter().any(|other| other.starts_with(&format!("{name}/")))
            && root.child(name.trim_start_matches('/')).is_dir()
    };
    let folder = named.iter().find(is_bare)?;
    Some(format!(
        "`{folder}` is a folder; for the files in it, write `where: {{file_path: {folder}/}}`"
    ))
}

fn about(rule: &Rule, message: String) -> Finding {
    let name = match &rule.source {
        Source::Library(entry) => entry,
        _ => &rule.id,
    };
    Finding { rules: vec![name.clone()], message, calls: Vec::new(), is_idle: true }
}
