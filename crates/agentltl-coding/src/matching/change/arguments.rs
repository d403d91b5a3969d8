//! The change as values that checks look at: a changed file's arguments, a commit's `files`, and
//! `when: {changed}`.

use camino::Utf8Path;
use cli_to_tools::{
    Access, Arg, Call, Child, Effect, FileTool, Glob, TextPath, ToolKind, Value, ValueKind,
};

use super::delta::{ChangedLine, Delta, Status};
use super::outlook::{Outlook, Side};
use super::staging::COMMIT;
use crate::facts::{Body, Cause, Commits, Detail};
use crate::matching::focus::Strictness;
use crate::matching::operand::{Operand, unknown};
use crate::matching::subject::View;
use crate::matching::{Check, Fit, Globs, Key, Regex, Selector, Situation, Subject, Tense, topic};
use crate::secrets::credential_kinds;

/// The arguments of a changed file.
#[rustfmt::skip]
pub const ARGUMENTS: [&str; 12] = [
    "file_path", "status", "added", "removed", "gained", "lost", "renamed_from", "renamed_to",
    "binary", "large", "size", "credential",
];

/// The argument of a commit that holds its files.
pub(crate) const FILES: &str = "files";

/// A file of more bytes is `large`.
const LARGE: u64 = 1 << 20;

/// The lines of a changed file that a rule is shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shown<'a> {
    pub added: &'a [ChangedLine],
    pub removed: &'a [ChangedLine],
}

/// Whether a selector or one of its exceptions has a check on an argument.
pub(crate) fn looks_at(selector: &Selector, name: &str) -> bool {
    selector.checks.iter().any(|(key, _)| key.name() == name)
        || selector.except.0.iter().any(|exception| looks_at(exception, name))
}

/// A changed file as a call of `tool`. Only the arguments that are `wanted` are worked out.
pub(crate) fn as_call(
    tool: &str,
    (delta, shown): (&Delta, Shown),
    (outlook, situation): (&Outlook, &Situation),
    wanted: &[&str],
) -> Call {
    let word = |text: &str| Some(Arg::One(Value::known(text, ValueKind::Word)));
    let path = |path: &str| Arg::One(situation.path_in(outlook.root, path));
    let renamed = |status| delta.renamed.as_deref().filter(|_| delta.status == status).map(path);
    let is_unread = matches!(delta.new.body, Body::Huge);
    let argument = |name: &str| match name {
        "file_path" => Some(path(&delta.path)),
        "status" => word(delta.status.name()),
        "added" | "removed" if is_unread => Some(Arg::One(unknown(ValueKind::Text))),
        "added" => lines(shown.added),
        "removed" => lines(shown.removed),
        "gained" => joined(shown.added.iter().filter(|line| !line.has_moved)).map(Arg::One),
        "lost" => joined(shown.removed.iter().filter(|line| !line.has_moved)).map(Arg::One),
        "renamed_from" => renamed(Status::Added),
        "renamed_to" => renamed(Status::Deleted),
        "binary" => delta.new.is_binary().then_some(Arg::Flag),
        "large" => {
            (delta.new.size > LARGE && !is_in_lfs(&delta.path, outlook)).then_some(Arg::Flag)
        }
        "size" => word(&delta.new.size.to_string()),
        _ => {
            let kinds = credential_kinds(&joined(shown.added.iter())?.text);
            let values = kinds.iter().map(|kind| Value::known(*kind, ValueKind::Text));
            (!kinds.is_empty()).then(|| Arg::Many(values.collect()))
        }
    };
    // Each of these two is counted against the other.
    let is_counted = |name: &str| ["gained", "lost"].contains(&name);
    let is_wanted =
        |name: &&str| wanted.iter().any(|own| own == name || is_counted(own) && is_counted(name));
    let args = ARGUMENTS.into_iter().filter(is_wanted);
    let cwd = Some(outlook.situation.cwd).filter(|cwd| cwd.starts_with(outlook.root));
    Call {
        tool: tool.into(),
        kind: ToolKind::Agent,
        args: args.filter_map(|name| Some((name.to_owned(), argument(name)?))).collect(),
        cwd: Some(cwd.unwrap_or(outlook.root).to_owned()),
        ..Call::default()
    }
}

/// A changed file as a call of `tool` that has written or deleted it.
pub(crate) fn as_write(tool: &str, path: &str, outlook: &Outlook) -> Call {
    let (situation, whole) = (outlook.situation, outlook.situation.path_in(outlook.root, path));
    let effect = |access, like| Effect {
        path: whole.clone(),
        like,
        ..situation.place_without_disk(outlook.root).effect(access, path)
    };
    let effects = match outlook.state.files.get(path).is_none_or(|file| file.now.exists()) {
        true => {
            [FileTool::Edit, FileTool::Write].map(|like| effect(Access::Write, Some(like))).into()
        }
        false => vec![effect(Access::Delete, None)],
    };
    let args = vec![("file_path".into(), Arg::One(whole))];
    Call { tool: tool.into(), args, effects, ..Call::default() }
}

/// Git LFS commits a small pointer in the place of such a file.
fn is_in_lfs(path: &str, outlook: &Outlook) -> bool {
    Utf8Path::new(path).ancestors().skip(1).any(|folder| {
        let attributes = outlook.current(&outlook.root.child(folder).child(".gitattributes"));
        let inside = Utf8Path::new(path).strip_prefix(folder).map_or(path, Utf8Path::as_str);
        let lines = attributes.text().unwrap_or_default().lines();
        let mut patterns = lines
            .filter(|line| line.contains("filter=lfs"))
            .filter_map(|line| line.split_whitespace().next());
        patterns.any(|pattern| {
            let glob = Glob::new(pattern.trim_start_matches('/').replace("**/", "*"));
            glob.matches(inside) || glob.matches(TextPath::new(path).file_name())
        })
    })
}

/// A pattern is tried on all the lines together, and on each.
fn lines(lines: &[ChangedLine]) -> Option<Arg> {
    let aliases = lines.iter().filter(|_| lines.len() > 1).map(|line| line.text.clone()).collect();
    Some(Arg::One(Value { aliases, ..joined(lines.iter())? }))
}

fn joined<'a>(lines: impl Iterator<Item = &'a ChangedLine>) -> Option<Value> {
    let texts: Vec<&str> = lines.map(|line| line.text.as_str()).collect();
    (!texts.is_empty()).then(|| Value::known(texts.join("\n"), ValueKind::Text))
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Modified => "modified",
            Self::Deleted => "deleted",
        }
    }
}

impl Situation<'_> {
    /// Whether a file of a working tree is in the folder that a rule's globs start from.
    fn covers(&self, root: &Utf8Path, path: &str) -> bool {
        let mut folders =
            self.roots.iter().filter_map(|own| own.strip_prefix(root).ok()).peekable();
        folders.peek().is_none() || folders.any(|folder| Utf8Path::new(path).starts_with(folder))
    }

    /// A file of a working tree, also by its path from the project, or else from the tree's top.
    fn path_in(&self, root: &Utf8Path, path: &str) -> Value {
        let whole = TextPath::new(root).join(path);
        let project = self.roots.iter().find(|project| project.starts_with(root));
        let relative =
            project.map_or(Some(path), |project| TextPath::new(&whole).relative_to(project));
        let aliases = relative.map(str::to_owned).into_iter().collect();
        Value { aliases, ..Value::known(whole, ValueKind::Path) }
    }
}

impl Globs {
    /// Whether a file of a working tree fits.
    pub(crate) fn fit_file(&self, root: &Utf8Path, path: &str, situation: &Situation) -> bool {
        if !situation.covers(root, path) {
            return false;
        }
        let call = Call::default();
        let file = Operand::plain(situation.path_in(root, path));
        file.fit_globs(self, &Subject::new(&call, &[], situation), Strictness::Whole) == Fit::Yes
    }
}

/// `when: {changed}`
pub(in crate::matching) fn fit_changed(globs: &Globs, subject: &Subject) -> Fit {
    let situation = subject.situation;
    let root = situation.tree_at(subject.cwd());
    let Ok(outlook) = Outlook::of(root, Detail::Changed, situation) else { return Fit::Unanswered };
    let outlook = outlook.after(subject.earlier);
    outlook.paths(Side::Disk).iter().any(|path| globs.fit_file(root, path, situation)).into()
}

/// The files that a commit would hold.
pub(in crate::matching) fn committed_files(subject: &Subject) -> Result<Vec<Value>, Cause> {
    let (call, situation) = (subject.call, subject.situation);
    if situation.tense == Tense::Past || call.cwd.is_none() || call.remote {
        return Ok(vec![unknown(ValueKind::Path)]);
    }
    let root = situation.tree_at(subject.cwd());
    let amends = call.arg("amend").is_some();
    let follows_commit = subject.earlier.iter().any(|own| own.tool == COMMIT);
    let last =
        (amends && !follows_commit).then(|| situation.facts.touched(&Commits::Last(root.into())));
    let mut outlook = Outlook::of(root, Detail::Names, situation)?;
    let mut paths = last.transpose()?.unwrap_or_default().to_vec();
    for own in subject.earlier.iter().chain([call]) {
        outlook.play(own);
        if own.tool == COMMIT && own.arg("amend").is_none() {
            paths.clear();
        }
        paths.extend(outlook.committed.iter().cloned());
    }
    paths.retain(|path| situation.covers(root, path));
    paths.sort();
    paths.dedup();
    Ok(paths.iter().map(|path| situation.path_in(root, path)).collect())
}

impl View<'_, '_> {
    /// The answer to a check that is not about single values, if it is one.
    pub fn fit_on_change(&self, key: &Key, check: &Check) -> Option<Fit> {
        let Key::Given(name) = key else { return None };
        let other = match name.as_str() {
            FILES if self.call.tool == COMMIT => {
                return self.files().is_none().then_some(Fit::Unanswered);
            }
            "gained" => "lost",
            "lost" => "gained",
            _ => return None,
        };
        let Check::Matches(regexes) = check else { return None };
        if !topic::is_of_files(&self.call.tool) {
            return None;
        }
        let texts = |name| {
            let texts = self.call.values(name).iter().map(|value| &value.text);
            Vec::from_iter(texts.map(|text| (text, text.to_ascii_lowercase())))
        };
        let count = |texts: &[(&String, String)], regex: &Regex| -> usize {
            texts.iter().map(|(text, lowered)| regex.count_lines(text, lowered)).sum()
        };
        let (own, other) = (texts(name), texts(other));
        let is_more =
            |regex: &Regex| matches!(count(&own, regex), more @ 1.. if more > count(&other, regex));
        Some(regexes.iter().any(is_more).into())
    }
}
