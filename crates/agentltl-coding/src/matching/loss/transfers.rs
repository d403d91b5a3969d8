//! Tells apart what a call's effects do to content: carry it elsewhere, drop it, or replace it.

use camino::Utf8Path;
use cli_to_tools::{Access, Call, Child, Effect, FileTool, ToolKind, Value};

use crate::matching::Situation;

/// The programs whose effects come in pairs, a source and its destination.
#[rustfmt::skip]
const CARRIERS: [&str; 16] = [
    "mv", "gmv", "git_mv", "move_item", "rename_item", "cp", "gcp", "copy_item", "rsync", "ditto",
    "install", "cmd_copy", "cmd_move", "cmd_ren", "xcopy", "robocopy",
];

/// The programs that pack what they take, or put it in the bin.
#[rustfmt::skip]
const KEEPERS: [&str; 10] =
    ["tar", "zip", "gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "trash", "trash_put"];

#[derive(Clone, Copy)]
pub(super) enum Act<'c> {
    Carry {
        from: &'c Effect,
        to: &'c Effect,
    },
    /// The content goes on in another form.
    Keep(&'c Effect),
    Delete(&'c Effect),
    Replace(&'c Effect),
}

pub(super) fn acts(call: &Call) -> impl Iterator<Item = Act<'_>> {
    let (tool, mut effects) = (call.tool.as_str(), call.effects.iter().peekable());
    let is_destination = move |effect: &&Effect| {
        effect.access == Access::Write && CARRIERS.contains(&tool) && !is_redirected(call, effect)
    };
    let next = move || {
        let effect = effects.next()?;
        let to = effects.next_if(|next| effect.access != Access::Write && is_destination(next));
        Some(match (effect.access, to) {
            (_, Some(to)) => Some(Act::Carry { from: effect, to }),
            (Access::Read, _) => packs(call).then_some(Act::Keep(effect)),
            (Access::Delete, _) if is_kept(call) => Some(Act::Keep(effect)),
            (Access::Delete, _) => Some(Act::Delete(effect)),
            (Access::Write, _) => replaces(call, effect).then_some(Act::Replace(effect)),
        })
    };
    std::iter::from_fn(next).flatten()
}

fn packs(call: &Call) -> bool {
    KEEPERS.contains(&&*call.tool) && call.effects.iter().any(|own| own.access == Access::Write)
}

/// A move to another machine has no destination here, and a patch moves a file in two calls.
fn is_kept(call: &Call) -> bool {
    let tool = call.tool.as_str();
    KEEPERS.contains(&tool) || CARRIERS.contains(&tool) || call.arg("goes_on_as").is_some()
}

/// A program's own output file (`cc -o`) is made anew by design, and an agent's file tools look
/// before they write.
fn replaces(call: &Call, effect: &Effect) -> bool {
    let is_forced = call.tool != "ln" || call.arg("force").is_some();
    let is_whole = effect.like == Some(FileTool::Write) && is_forced || call.tool == "shred";
    call.kind == ToolKind::Program && !effect.guessed && (is_whole || is_redirected(call, effect))
}

/// Whether `>` empties the file.
pub(super) fn is_redirected(call: &Call, effect: &Effect) -> bool {
    let path = &effect.path.text;
    let names = |own: &Value| own.text == *path || own.aliases.contains(path);
    call.values("overwrite_to").iter().any(names)
}

pub(super) fn path_of(effect: &Effect) -> Option<&Utf8Path> {
    effect.path.is_known().then(|| Utf8Path::new(&effect.path.text))
}

/// Where `path` is once `from` has become `to`.
pub(super) fn carried(
    path: &Utf8Path,
    from: &Utf8Path,
    to: &Utf8Path,
) -> Option<camino::Utf8PathBuf> {
    let rest = path.strip_prefix(from).ok()?;
    Some(if rest == "" { to.to_owned() } else { to.child(rest) })
}

/// Equal for files of equal text, and to that of git's version. `None` if it cannot be read.
pub(super) fn content_id(file: &Utf8Path, situation: &Situation) -> Option<u64> {
    let (size, bytes) = situation.host.peek(file, MAX_COMPARED)?;
    (size == bytes.len() as u64)
        .then(|| crate::facts::Version::of_bytes(&bytes, situation.masker).id)
}

/// The size of the largest file whose content is compared, in bytes.
const MAX_COMPARED: usize = 1 << 20;
