//! The stakes of deleting and overwriting, whichever tool does it.

use std::collections::HashSet;

use camino::Utf8Path;
use cli_to_tools::{Access, Call, Effect, Origin, Value, temporary};

use super::discards::is_discard;
use super::stake::{Pick, Stake, Tracked};
use super::survey::Depth;
use super::toll::{Doubt, Tolls};
use super::transfers::{Act, acts, is_redirected, path_of};
use super::worth::{Worth, known_folder};
use crate::matching::subject::Subject;

/// The programs that leave a folder alone unless they are told to recurse.
const SHALLOW: [&str; 5] = ["rm", "grm", "unlink", "remove_item", "shred"];

/// The programs that replace a file without regard to what it holds.
const BLUNT: [&str; 5] = ["truncate", "shred", "dd", "ln", "tee"];

const TESTS: [&str; 4] = ["test", "[", "[[", "test_path"];

pub(super) fn stakes<'a>(
    subject: &Subject<'a>,
    worth: &Worth,
    tolls: &mut Tolls,
) -> Vec<Stake<'a>> {
    let (call, mut stakes) = (subject.call, Vec::new());
    for act in acts(call) {
        match act {
            Act::Delete(effect) if is_discard(call) || !deletes_content(effect, subject) => {}
            Act::Delete(effect) => match deleted(effect, subject, worth) {
                Ok(more) => stakes.extend(more),
                Err(doubt) => tolls.note(&effect.path.text, Err(doubt)),
            },
            Act::Carry { from, to } => stakes.extend(overwritten(to, Some(from), subject)),
            Act::Replace(effect) => stakes.extend(overwritten(effect, None, subject)),
            Act::Keep(_) => {}
        }
    }
    stakes
}

fn stake<'a>(effect: &'a Effect, top: &'a Utf8Path, pick: Pick<'a>) -> Stake<'a> {
    Stake { object: &effect.path.text, top, pick, tracked: Tracked::Unstaged, depth: Depth::ALL }
}

/// `rmdir` and `find -empty` take only what holds nothing.
fn deletes_content(effect: &Effect, subject: &Subject) -> bool {
    let mut calls = subject.earlier.iter().chain([subject.call]);
    let finder = calls.rfind(|own| effect.listed && own.tool == "find");
    subject.call.tool != "rmdir" && finder.is_none_or(|own| own.arg("empty").is_none())
}

fn deleted<'a>(
    effect: &'a Effect,
    subject: &Subject<'a>,
    worth: &Worth,
) -> Result<Vec<Stake<'a>>, Doubt> {
    let (call, situation) = (subject.call, subject.situation);
    let is_recursive = effect.recursive;
    let is_sweeping = is_recursive || effect.listed;
    // A recipe cleans up the files that its build has made.
    if matches!(call.origin, Origin::Recipe(_)) && !is_sweeping {
        return Ok(Vec::new());
    }
    if let Some(path) = path_of(effect) {
        let fails = !is_recursive && SHALLOW.contains(&&*call.tool) && situation.host.is_dir(path);
        return Ok(Vec::from_iter((!fails).then(|| stake(effect, path, Pick::All))));
    }
    // One file whose name is only known at run time is nearly always a script's own.
    let is_temporary =
        temporary::split_variable(&effect.path.text).is_some_and(|(_, rest)| !rest.is_empty());
    if !is_sweeping && !effect.path.text.contains('*') || is_temporary {
        return Ok(Vec::new());
    }
    let shapes = &effect.path.shapes;
    let open = shapes.iter().filter(|shape| !worth.rules_out(shape.as_str(), situation));
    let folders: Option<Vec<&Utf8Path>> = open.map(|shape| known_folder(shape.as_str())).collect();
    let mut folders = match folders {
        Some(folders) => folders,
        None if is_sweeping => return Err(Doubt::RunTime),
        None => Vec::new(),
    };
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer));
    Ok(folders
        .into_iter()
        .map(|top| stake(effect, top, Pick::Shapes { shapes, is_recursive }))
        .collect())
}

fn overwritten<'a>(
    effect: &'a Effect,
    from: Option<&'a Effect>,
    subject: &Subject<'a>,
) -> Option<Stake<'a>> {
    let (call, path) = (subject.call, path_of(effect)?);
    let is_mirror = call.arg("delete").is_some();
    // A project's scripts write their outputs anew at every run.
    let is_routine = call.origin != Origin::Line && !is_mirror;
    if is_routine || !subject.finds_at(path) || is_careful(subject, path) {
        return None;
    }
    let pick = match from.and_then(path_of) {
        Some(source) if is_edited_copy(source, path, subject.earlier) => return None,
        Some(source) => {
            let spared = call.values("exclude").iter().map(|own| own.text.as_str()).collect();
            Pick::Replaced { source, is_mirror, spared }
        }
        None if subject.situation.host.is_dir(path) && !is_mirror => return None,
        None if from.is_none() && is_edit(effect, path, subject) => return None,
        None => Pick::All,
    };
    Some(stake(effect, path, pick))
}

/// Whether the line asks first, keeps a backup, or has tested for the file.
fn is_careful(subject: &Subject, path: &Utf8Path) -> bool {
    let spares = |word: &Value| {
        ["-i", "-b", "--interactive", "--ignore-existing"].contains(&&*word.text)
            || word.text.starts_with("--backup")
    };
    let is_copier = subject.call.arg("destination").is_some();
    let name = path.file_name().unwrap_or_default();
    let tests = |call: &Call| TESTS.contains(&&*call.tool) && call.source.contains(name);
    is_copier && subject.call.values("extra_args").iter().any(spares)
        || subject.earlier.last().is_some_and(tests)
}

fn reads(call: &Call, path: &Utf8Path) -> bool {
    let is_read =
        |effect: &Effect| effect.access == Access::Read && effect.path.text == path.as_str();
    // `git show HEAD:a` reads another version.
    !call.tool.starts_with("git_") && call.effects.iter().any(is_read)
}

/// `sed … a > new && mv new a`
fn is_edited_copy(source: &Utf8Path, path: &Utf8Path, earlier: &[Call]) -> bool {
    let writes =
        |effect: &Effect| effect.access == Access::Write && effect.path.text == source.as_str();
    let writer = earlier.iter().rposition(|call| call.effects.iter().any(writes));
    writer.is_some_and(|last| earlier[..=last].iter().any(|call| reads(call, path)))
}

/// Whether the agent writes its own text into a file that it knows, as its file tools do.
fn is_edit(effect: &Effect, path: &Utf8Path, subject: &Subject) -> bool {
    let Subject { call, earlier, situation, .. } = *subject;
    let is_known =
        || situation.authorship.knows(path) || earlier.iter().any(|own| reads(own, path));
    match effect.content.as_deref().map(str::trim) {
        Some("") => false,
        Some(new) if call.effects.iter().all(|own| own.access != Access::Read) => {
            is_known() || situation.host.read(path).is_some_and(|old| keeps_most(&old, new))
        }
        // The shell empties the file before the program can read it.
        _ if is_redirected(call, effect) => false,
        _ if BLUNT.contains(&&*call.tool) => false,
        // Code that works its text out nearly always starts from the file.
        None if call.arg("code").is_some() => true,
        _ => reads(call, path) || is_known(),
    }
}

fn keeps_most(old: &str, new: &str) -> bool {
    let kept: HashSet<&str> = new.lines().map(str::trim).collect();
    let lines = || old.lines().map(str::trim).filter(|line| !line.is_empty());
    2 * lines().filter(|line| kept.contains(line)).count() >= lines().count()
}
