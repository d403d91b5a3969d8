//! The stakes of the git commands that throw uncommitted work away.

use camino::Utf8Path;
use cli_to_tools::{Access, Call, Child, Effect, Value, git_root};

use super::stake::{Pick, Stake, Tracked};
use super::survey::Depth;
use super::toll::Doubt;
use super::transfers::path_of;
use super::worth::is_link;
use crate::facts::from_top;
use crate::matching::change::Pathspecs;
use crate::matching::subject::Subject;

#[rustfmt::skip]
const DISCARDS: [&str; 11] = [
    "git_reset", "git_checkout", "git_switch", "git_restore", "git_clean", "git_rm", "git_branch",
    "git_stash_drop", "git_stash_clear", "git_worktree", "git_submodule_deinit",
];

const UNTRACKED: Depth = Depth { untracked: true, ignored: false, repositories: false };

pub(super) fn is_discard(call: &Call) -> bool {
    DISCARDS.contains(&call.tool.as_str())
}

/// The top of the tree that a git command works in; `None` if there is none, so that it will fail.
pub(super) fn tree_of<'a>(subject: &Subject<'a>) -> Result<Option<&'a Utf8Path>, Doubt> {
    let (call, situation) = (subject.call, subject.situation);
    let is_elsewhere = call.source.contains("--git-dir")
        || call.env.iter().any(|(name, _)| ["GIT_DIR", "GIT_WORK_TREE"].contains(&&**name));
    let cwd = call.cwd.as_deref().filter(|_| !call.remote && !is_elsewhere);
    let cwd = cwd.ok_or_else(|| Doubt::Missing("its repository is not known here".into()))?;
    if !situation.facts.asks_git() {
        return Err(Doubt::Missing("git is not asked here".into()));
    }
    // The line itself makes the folder, or fails to enter it.
    Ok(git_root(situation.host, cwd).filter(|_| situation.host.exists(cwd)))
}

pub(super) fn stakes<'a>(
    subject: &Subject<'a>,
    root: &'a Utf8Path,
) -> Result<Vec<Stake<'a>>, Doubt> {
    let call = subject.call;
    let has = |flag| call.arg(flag).is_some();
    let whole = |pick, tracked, depth| Stake { object: "", top: root, pick, tracked, depth };
    let both_if = |staged| if staged { Tracked::All } else { Tracked::Unstaged };
    Ok(match call.tool.as_str() {
        "git_checkout" if has("ours") || has("theirs") => Vec::new(),
        "git_checkout" if has("paths") => {
            let has_source = names_revision(call);
            named(subject, root, both_if(has_source), Depth::default(), has_source)
        }
        "git_restore" if has("worktree") => {
            named(subject, root, both_if(has("staged")), Depth::default(), has("source"))
        }
        "git_rm" if has("force") && !has("cached") => {
            named(subject, root, Tracked::All, Depth::default(), false)
        }
        "git_reset" if has("hard") => vec![whole(Pick::All, Tracked::All, Depth::default())],
        "git_checkout" | "git_switch" if has("force") => {
            vec![whole(Pick::All, Tracked::All, Depth::default())]
        }
        "git_clean" => cleaned(subject, root)?,
        "git_stash_drop" | "git_stash_clear" if subject.earlier.iter().any(is_stash_push) => {
            vec![whole(Pick::Stashed, Tracked::All, UNTRACKED)]
        }
        // The ignored files of a second tree are copies and build output.
        "git_worktree" if has("force") => {
            let trees = call.effects.iter().filter(|own| own.access == Access::Delete);
            let stake = |top: &'a Utf8Path| Stake {
                object: top.as_str(),
                top,
                ..whole(Pick::All, Tracked::All, UNTRACKED)
            };
            trees.filter_map(path_of).map(stake).collect()
        }
        "git_submodule_deinit" if has("force") => {
            let specs = Pathspecs::of(call, "paths", root, subject.situation);
            let depth = Depth { repositories: true, ..UNTRACKED };
            vec![whole(Pick::Submodules(specs), Tracked::All, depth)]
        }
        _ => Vec::new(),
    })
}

pub(super) fn is_stash_push(call: &Call) -> bool {
    ["git_stash", "git_stash_push", "git_stash_save"].contains(&&*call.tool)
}

/// Without `--`, the paths of a checkout are among its targets too.
fn names_revision(call: &Call) -> bool {
    let is_path = |word: &str| {
        call.values("paths")
            .iter()
            .any(|path| path.text == word || path.aliases.iter().any(|own| own == word))
    };
    call.values("targets").first().is_some_and(|first| !is_path(&first.text))
}

/// One stake for each pathspec. Another revision may have a file that is untracked here.
fn named<'a>(
    subject: &Subject<'a>,
    root: &'a Utf8Path,
    tracked: Tracked,
    depth: Depth,
    has_source: bool,
) -> Vec<Stake<'a>> {
    let (call, situation) = (subject.call, subject.situation);
    let specs = Pathspecs::of(call, "paths", root, situation);
    let is_plain = |own: &Value| {
        own.is_known()
            && !own.text.contains(['*', '?'])
            && !own.aliases.iter().any(|name| name.starts_with(':'))
    };
    let paths = call.values("paths");
    if paths.is_empty() || !paths.iter().all(is_plain) {
        return vec![Stake { object: "", top: root, pick: Pick::Pathspecs(specs), tracked, depth }];
    }
    let stake = |path: &'a Value| {
        // Git names a file by the folders that it really lies in.
        let real = call.effects.iter().find(|own| own.path.aliases.contains(&path.text));
        let is_link = is_link(path.text.as_ref(), situation);
        let object = real.map_or(&path.text, |own| &own.path.text);
        let top = Utf8Path::new(if is_link { &path.text } else { object });
        let untracked = depth.untracked || has_source && situation.host.is_file(top);
        Stake { object, top, pick: Pick::All, tracked, depth: Depth { untracked, ..depth } }
    };
    paths.iter().map(stake).collect()
}

fn cleaned<'a>(subject: &Subject<'a>, root: &'a Utf8Path) -> Result<Vec<Stake<'a>>, Doubt> {
    let call = subject.call;
    let has = |flag| call.arg(flag).is_some();
    let options = call.invocation.iter().flat_map(|own| &own.options);
    let forces = options.filter(|own| own.argument.as_deref() == Some("force")).count();
    let ignore_file = root.child(".gitignore");
    let unignores = |effect: &Effect| {
        effect.access == Access::Delete && ignore_file.starts_with(&effect.path.text)
    };
    let mut others = subject.earlier.iter().filter(|own| own.tool != "git_clean");
    let depth = Depth {
        untracked: !has("only_ignored"),
        ignored: has("ignored") || others.any(|own| own.effects.iter().any(unignores)),
        repositories: forces > 1,
    };
    if !has("paths") {
        let spared = call.values("exclude").iter().map(|own| own.text.as_str()).collect();
        let pick = Pick::Cleaned { root, enters_folders: has("directories"), spared };
        return Ok(vec![Stake {
            object: "",
            top: subject.cwd(),
            pick,
            tracked: Tracked::None,
            depth,
        }]);
    }
    let mut stakes = named(subject, root, Tracked::None, depth, false);
    // With `-X`, a path in an ignored folder takes that whole folder along.
    let widen = |stake: &mut Stake<'a>| -> Result<(), Doubt> {
        let work = subject.situation.facts.work(root, "")?;
        let inside = stake.top.ancestors().take_while(|folder| *folder != root);
        let ignored = inside.filter(|folder| work.ignores(&from_top(root, folder)));
        stake.top = ignored.last().unwrap_or(stake.top);
        Ok(())
    };
    stakes.iter_mut().filter(|_| has("only_ignored")).try_for_each(widen)?;
    Ok(stakes)
}
