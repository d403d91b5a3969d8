//! Losses in a few words: "3 changed files: src/cart.py, …".

use cli_to_tools::{TextPath, is_stand_in};

use super::toll::{Kind, Loss};
use crate::matching::Situation;
use crate::text::shorten;

/// How many of one kind are named, and how long a name may be.
const NAMED: usize = 3;
const MAX_NAME: usize = 100;

/// `None` if there are none.
pub(crate) fn describe(mut losses: Vec<Loss>, situation: &Situation) -> Option<String> {
    // Commits keep their order, and two of them may have one subject.
    let is_file = |loss: &Loss| !matches!(loss.kind, Kind::Commit | Kind::Stash);
    losses.sort_by_cached_key(|loss| (loss.kind, is_file(loss).then(|| loss.name.clone())));
    losses.dedup_by(|a, b| a == b && is_file(a));
    let groups = losses.chunk_by(|a, b| a.kind == b.kind);
    let groups: Vec<String> = groups.map(|group| of_one_kind(group, situation)).collect();
    (!groups.is_empty()).then(|| format!("it would lose {}", groups.join("; ")))
}

fn of_one_kind(losses: &[Loss], situation: &Situation) -> String {
    let (one, many) = match losses[0].kind {
        Kind::Changed => ("changed file", "changed files"),
        Kind::Untracked => ("untracked file", "untracked files"),
        Kind::Ignored => ("file that git ignores", "files that git ignores"),
        Kind::Loose => ("file that git does not have", "files that git does not have"),
        Kind::Commit => ("commit that is nowhere else", "commits that are nowhere else"),
        Kind::Stash => ("stash", "stashes"),
        Kind::Uncounted => return "and maybe more".into(),
    };
    let names: Vec<String> = losses.iter().take(NAMED).map(|own| name(own, situation)).collect();
    let more = if losses.len() > NAMED { ", …" } else { "" };
    let count = losses.len();
    format!("{count} {}: {}{more}", if count == 1 { one } else { many }, names.join(", "))
}

fn name(loss: &Loss, situation: &Situation) -> String {
    let path = TextPath::new(&loss.name);
    let in_project = situation.roots.first().and_then(|root| path.relative_to(root));
    let name = situation.masker.mask(in_project.unwrap_or(&loss.name));
    let name = name.replace(|letter: char| is_stand_in(letter) || letter.is_control(), "\u{fffd}");
    let name = shorten(&name, MAX_NAME);
    if matches!(loss.kind, Kind::Commit | Kind::Stash) {
        format!("\"{name}\"")
    } else {
        name.into()
    }
}
