//! What a line that is about to run adds to the record of the agent's own work.

use camino::Utf8Path;
use cli_to_tools::{Access, Call, Effect, FileTool, TreeChange};

use super::discards::is_discard;
use super::transfers::{Act, acts, content_id, path_of};
use super::worth::is_temporary;
use crate::facts::{Acts, Authoring, Origin, file_name};
use crate::matching::Situation;
use crate::matching::change::COMMIT;

/// How many files of one line are looked at. If it writes more, nothing that it makes is its own.
const MAX_FILES: usize = 64;

/// Programs that show too little of a file for the agent to know it.
const GLIMPSES: [&str; 6] = ["Grep", "grep", "rg", "wc", "head", "tail"];

pub(crate) fn authoring(calls: &[Call], situation: &Situation) -> Authoring {
    let mut authoring = Authoring::default();
    let mut written = 0;
    for call in calls {
        for effect in call.effects.iter().filter(|effect| !effect.guessed) {
            let Some(path) = path_of(effect) else { continue };
            let name = file_name(path);
            let is_new = !situation.authorship.knows(path) && !authoring.known.contains(&name);
            if is_new && shows_content(call, effect) && authoring.known.len() < MAX_FILES {
                authoring.known.push(name);
            }
            if effect.access == Access::Write && !is_discard(call) {
                written += 1;
                let origin = (written <= MAX_FILES).then(|| origin(path, situation)).flatten();
                authoring.origins.extend(origin.map(|origin| (name, origin)));
            }
        }
    }
    authoring
        .origins
        .extend(moved_in(calls, situation).map(|path| (file_name(path), Origin::Foreign)));
    let restores = |call: &Call| call.tool.starts_with("git_") && call.tree == TreeChange::Rewrites;
    let acts = if written > MAX_FILES || calls.iter().any(restores) {
        Acts::Restoring
    } else {
        Acts::Creating
    };
    let may_write = written > 0 || calls.iter().any(|call| call.tree != TreeChange::ReadOnly);
    Authoring {
        acts: may_write.then_some(acts),
        commits: calls.iter().any(|call| call.tool == COMMIT),
        ..authoring
    }
}

fn shows_content(call: &Call, effect: &Effect) -> bool {
    match effect.like {
        Some(FileTool::Read) => {
            !call.captured && !call.filtered && !GLIMPSES.contains(&&*call.tool)
        }
        Some(FileTool::Write) => effect.content.is_some(),
        Some(FileTool::Edit) => call.kind == cli_to_tools::ToolKind::Agent,
        None => false,
    }
}

/// What is to be noted of a path that the agent writes, unless the note that it has still holds.
fn origin(path: &Utf8Path, situation: &Situation) -> Option<Origin> {
    let Situation { host, authorship, .. } = *situation;
    if is_temporary(path, situation) || host.is_dir(path) {
        return None;
    }
    let origin = match authorship.origin(path, host) {
        _ if !host.exists(path) => Origin::Nothing,
        Origin::Foreign => content_id(path, situation).map_or(Origin::Foreign, Origin::Content),
        // Its youth does not prove that git has no older version, so it gets no note.
        _ => return None,
    };
    (authorship.noted(path) != Some(origin)).then_some(origin)
}

/// The paths to which the line takes content that is not the agent's own, and leaves no original.
fn moved_in<'c>(calls: &'c [Call], situation: &Situation) -> impl Iterator<Item = &'c Utf8Path> {
    let is_own =
        |path: &Utf8Path| situation.authorship.origin(path, situation.host) == Origin::Nothing;
    let deletes =
        |call: &Call| is_discard(call) || acts(call).any(|act| matches!(act, Act::Delete(_)));
    let may_drop_originals = calls.iter().any(deletes);
    // What is not there yet is made by the line itself, unless that moves it there first.
    let mut moves = 0;
    let of_shell = calls.iter().flat_map(acts).filter_map(move |act| {
        let Act::Carry { from, to } = act else { return None };
        let is_foreign = |path| if situation.host.exists(path) { !is_own(path) } else { moves > 0 };
        let is_last_copy = from.access == Access::Delete || may_drop_originals;
        let destination =
            path_of(to).filter(|_| is_last_copy && path_of(from).is_none_or(is_foreign));
        moves += usize::from(destination.is_some());
        destination
    });
    let patched = calls.iter().filter(|call| call.arg("moved_from").is_some());
    of_shell.chain(patched.flat_map(|call| &call.effects).filter_map(path_of))
}
