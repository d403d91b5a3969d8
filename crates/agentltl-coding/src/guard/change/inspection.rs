//! Tries some rules on one state of a working tree.

use std::collections::{BTreeSet, HashMap};

use cli_to_tools::Child;

use super::finding::Finding;
use super::occasion::Occasion;
use crate::facts::{Body, Commits};
use crate::guard::Guard;
use crate::guard::confined::Part;
use crate::guard::violation::objection;
use crate::matching::change::{
    ARGUMENTS, ChangedLine, Delta, Outlook, Shown, Side, as_call, as_write, looks_at,
};
use crate::matching::{Fit, Globs, Selector, Subject, topic};
use crate::rules::{Kind, Rule};

/// In a larger change to one file, the lines that break a rule are not searched for.
const MAX_SEARCHED: usize = 5000;

pub(super) struct Inspection<'a> {
    guard: &'a Guard<'a>,
    outlook: &'a Outlook<'a>,
    rules: &'a [&'a Rule],
}

/// The selectors of one rule for `@change` or `@committed`.
struct Test<'a> {
    rule: &'a Rule,
    tool: &'a str,
    selectors: Vec<&'a Selector>,
    arguments: Vec<&'static str>,
    part: Part<'a>,
    inspection: &'a Inspection<'a>,
}

impl<'a> Inspection<'a> {
    pub fn new(guard: &'a Guard<'a>, outlook: &'a Outlook<'a>, rules: &'a [&'a Rule]) -> Self {
        Self { guard, outlook, rules }
    }

    pub fn on(&self, occasion: Occasion) -> Vec<Finding> {
        let outlook = self.outlook;
        let mut found = Vec::new();
        if occasion.judges(topic::CHANGE) {
            found.extend(self.test(topic::CHANGE, || outlook.deltas(Side::Disk), |_| true));
        }
        // What is put right on the disk may still be wrong in the commit.
        let differs =
            |path: &str| outlook.state.files.get(path).is_some_and(|file| file.head != file.now);
        let in_commits = |is_meant: &dyn Fn(&str) -> bool| {
            let has_any = outlook.state.files.keys().any(|path| differs(path) && is_meant(path));
            let deltas = || if has_any { outlook.deltas(Side::LastCommit) } else { Vec::new() };
            self.test(topic::CHANGE, deltas, |path| differs(path) && is_meant(path))
        };
        match occasion {
            Occasion::Commit => {
                found.extend(in_commits(&|path| {
                    outlook.committed.binary_search_by(|own| own.as_str().cmp(path)).is_ok()
                }));
                found.extend(self.test(topic::COMMITTED, || outlook.just_committed(), |_| true));
            }
            Occasion::Push | Occasion::Branch => {
                found.extend(in_commits(&|_| true));
                found.extend(self.test(topic::COMMITTED, || outlook.unpushed(), |_| true));
            }
            Occasion::PullRequest | Occasion::Finish => {}
        }
        if occasion.judges(topic::TOGETHER) {
            found.extend(self.apart(Side::Disk));
        }
        if occasion == Occasion::Push {
            found.extend(self.apart(Side::LastCommit));
        }
        found
    }

    /// The findings in the files that the line itself writes.
    pub fn edits(&self) -> Vec<Finding> {
        let Outlook { written, .. } = self.outlook;
        let deltas =
            || if written.is_empty() { Vec::new() } else { self.outlook.deltas(Side::Disk) };
        self.test(topic::CHANGE, deltas, |path| written.contains(path))
    }

    /// The findings of the `together` rules.
    pub fn apart(&self, side: Side) -> Vec<Finding> {
        let (outlook, situation) = (self.outlook, self.guard.situation);
        let (mut found, mut paths) = (Vec::new(), None);
        for rule in self.rules {
            let Kind::Together { changed, needs, .. } = &rule.kind else { continue };
            let part = Part::of(rule, outlook.root, situation);
            let fits =
                |globs: &Globs, path: &str| globs.fit_file(outlook.root, path, &part.situation());
            let paths: &Vec<&str> = paths.get_or_insert_with(|| outlook.paths(side));
            let Some(path) = paths.iter().find(|path| {
                fits(changed, path) && part.holds(path) && !self.is_excepted(rule, path)
            }) else {
                continue;
            };
            // What the user has left uncommitted is on the branch too.
            let files = outlook.state.files.iter();
            let mut uncommitted =
                files.filter(|(_, file)| side == Side::Disk && file.now != file.head);
            if paths.iter().any(|path| fits(needs, path))
                || uncommitted.any(|(path, _)| fits(needs, path))
            {
                continue;
            }
            let on_branch = situation.facts.touched(&Commits::Branch(outlook.root.into()));
            if on_branch.as_ref().is_ok_and(|paths| paths.iter().any(|path| fits(needs, path))) {
                continue;
            }
            let name = situation.masker.mask(path);
            let problem = match side {
                Side::Disk => format!("{name} has changed, so {needs} must change too"),
                Side::LastCommit => {
                    format!("{name} is committed, so a change to {needs} must be committed too")
                }
            };
            let mut finding = self.finding(rule, path, problem);
            let all = paths.iter().filter(|path| fits(changed, path));
            finding.marks = all.map(|path| self.mark(rule, path, "")).collect();
            on_branch.err().iter().for_each(|cause| finding.doubt(cause));
            found.push(finding);
        }
        found
    }

    /// `deltas` is only called if some rule is about `tool`.
    fn test(
        &self,
        tool: &str,
        deltas: impl FnOnce() -> Vec<Delta>,
        is_meant: impl Fn(&str) -> bool,
    ) -> Vec<Finding> {
        let test = |rule: &&'a Rule| {
            let selectors = rule.kind.selectors_for(tool);
            let is_wanted = |name: &&str| selectors.iter().any(|selector| looks_at(selector, name));
            let arguments = ARGUMENTS.into_iter().filter(is_wanted).collect();
            (!selectors.is_empty()).then_some(Test {
                rule,
                tool,
                selectors,
                arguments,
                part: Part::of(rule, self.outlook.root, self.guard.situation),
                inspection: self,
            })
        };
        let tests: Vec<Test> = self.rules.iter().filter_map(test).collect();
        let deltas = if tests.is_empty() { Vec::new() } else { deltas() };
        let meant = deltas.iter().filter(|delta| is_meant(&delta.path));
        meant.flat_map(|delta| tests.iter().filter_map(|test| test.finding(delta))).collect()
    }

    /// An exception may name the file as a path that is written or deleted.
    fn is_excepted(&self, rule: &Rule, path: &str) -> bool {
        let tool = if matches!(rule.kind, Kind::Together { .. }) { topic::CHANGE } else { "" };
        let call = as_write(tool, path, self.outlook);
        self.guard.excuses(rule, self.outlook.root, &call, &[])
    }

    fn finding(&self, rule: &Rule, path: &str, problem: String) -> Finding {
        let masker = self.guard.situation.masker;
        let mut finding = Finding::new(rule, &masker.mask(path), problem);
        finding.file.violation.path =
            Some(masker.mask(self.outlook.root.child(path).as_str()).into());
        finding
    }

    fn mark(&self, rule: &Rule, path: &str, what: &str) -> u64 {
        self.guard.situation.masker.digest(&format!("{}\0{path}\0{what}", rule.id))
    }
}

impl Test<'_> {
    fn fit(&self, delta: &Delta, shown: Shown) -> Fit {
        let (outlook, situation) = (self.inspection.outlook, self.part.situation());
        let call = as_call(self.tool, (delta, shown), (outlook, &situation), &self.arguments);
        let subject = Subject::new(&call, &[], &situation);
        Fit::any(self.selectors.iter().map(|selector| selector.find(&subject).fit))
    }

    fn finding(&self, delta: &Delta) -> Option<Finding> {
        if !self.part.holds(&delta.path) {
            return None;
        }
        let fit = self.fit(delta, Shown { added: &delta.added, removed: &delta.removed });
        if fit == Fit::No || self.inspection.is_excepted(self.rule, &delta.path) {
            return None;
        }
        let by_lines = self.fit(delta, Shown::default()) == Fit::No;
        let is_searched = by_lines && delta.added.len() + delta.removed.len() <= MAX_SEARCHED;
        let culprits = |lines, is_added| {
            if is_searched { self.culprits(delta, lines, is_added) } else { Vec::new() }
        };
        let (added, removed) = (culprits(&delta.added, true), culprits(&delta.removed, false));

        let masker = self.inspection.guard.situation.masker;
        let name = masker.mask(&delta.path);
        let what = match (added.first(), removed.first(), &delta.renamed) {
            (Some(line), ..) => format!("the new line {name}:{}", line.number),
            (_, Some(line), _) if delta.new.exists() => {
                format!("removing line {} of {name}", line.number)
            }
            (.., Some(to)) if !delta.new.exists() => {
                format!("renaming {name} to {}", masker.mask(to))
            }
            _ if !delta.new.exists() => format!("deleting {name}"),
            _ if !delta.old.exists() => format!("the new file {name}"),
            _ => format!("the change to {name}"),
        };
        let place = if self.tool == topic::COMMITTED { " in a commit" } else { "" };
        let problem = format!("{what} {}{place}", objection(self.rule.mode, fit == Fit::Yes));
        let mut finding = self.inspection.finding(self.rule, &delta.path, problem);
        finding.file.line = added.first().map(|line| line.number);
        finding.file.violation.certain = fit == Fit::Yes;
        if matches!(delta.new.body, Body::Huge) && fit < Fit::Yes {
            finding.doubt(&"the file is too large to read".into());
        }
        finding.marks = self.marks(delta, [added, removed].concat(), by_lines);
        Some(finding)
    }

    /// The lines that break the rule by themselves.
    fn culprits<'d>(
        &self,
        delta: &Delta,
        lines: &'d [ChangedLine],
        is_added: bool,
    ) -> Vec<&'d ChangedLine> {
        let breaks = |line: &&ChangedLine| {
            let (own, none) = (std::slice::from_ref(*line), Shown::default());
            let shown = if is_added {
                Shown { added: own, ..none }
            } else {
                Shown { removed: own, ..none }
            };
            self.fit(delta, shown) > Fit::No
        };
        lines.iter().filter(breaks).collect()
    }

    /// Consent is for these very lines; or if the rule is about none, for the file.
    fn marks(&self, delta: &Delta, culprits: Vec<&ChangedLine>, by_lines: bool) -> Vec<u64> {
        let mark = |what: &str| self.inspection.mark(self.rule, &delta.path, what);
        if culprits.is_empty() {
            return vec![mark(&if by_lines {
                delta.new.id.to_string()
            } else {
                delta.status.name().into()
            })];
        }
        let mut times = HashMap::<&str, usize>::new();
        let of_line = |line: &&'_ ChangedLine| line.text.trim().to_owned();
        let texts: Vec<String> = culprits.iter().map(of_line).collect();
        let marks = texts.iter().map(|text| {
            let time = times.entry(text).and_modify(|time| *time += 1).or_default();
            mark(&format!("{time} {text}"))
        });
        Vec::from_iter(BTreeSet::from_iter(marks))
    }
}
