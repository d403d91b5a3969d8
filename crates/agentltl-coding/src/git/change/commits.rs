//! The commits that a session has made, and what they do to each file.
//!
//! A pull, a merge or a switch brings in other people's commits, so being new proves nothing. The
//! reflog says which were made in this working tree. They are known by author, date and subject,
//! since a rebase gives them new ids.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use crate::digest::digest;
use crate::git::names::decode;
use crate::git::process::{Git, GitError, Running};

/// How many of the reflog's entries are looked at, and how many new commits.
const MAX_ENTRIES: usize = 2000;
const MAX_COMMITS: usize = 20_000;

/// What a rebase keeps of a commit. It begins with the time at which that was written.
const IDENTITY: &str = "%at %ae %s";

#[derive(Serialize, Deserialize)]
pub(super) struct LogEntry {
    digest: u64,
    /// In seconds.
    time: u64,
    /// The digest of the identity of the commit that it has made, if it has made one.
    made: Option<u64>,
}

#[derive(Default)]
pub(super) struct Since {
    /// The last commit that the first sight shares with what is checked out.
    pub fork: Option<String>,
    /// Oldest first.
    pub steps: Vec<Step>,
}

/// What one commit does to one file, by the ids of its versions. An empty id is no file.
#[derive(Clone)]
pub(super) struct Step {
    pub path: String,
    pub parents: Vec<String>,
    pub result: String,
    pub is_pushed: bool,
}

pub(super) fn since(git: Git, sight: &Sight, head: Option<&str>) -> Result<Since, GitError> {
    let Some(head) = head.filter(|head| Some(*head) != sight.head.as_deref()) else {
        return Ok(Since { fork: head.map(str::to_owned), steps: Vec::new() });
    };
    let old = sight.head.as_deref();
    let new_commits = |more: &[&str]| {
        let most = format!("--max-count={MAX_COMMITS}");
        let args = ["rev-list", "--ignore-missing", "--topo-order", &most, head, "--not"];
        let args = args.into_iter().chain(old).chain(more.iter().copied()).chain(["--"]);
        git.start(&Vec::from_iter(args), String::new())
    };
    let (all, unpushed) =
        (new_commits(&[&format!("--format={IDENTITY}")])?, new_commits(&["--remotes"])?);
    let fork = old.map(|old| git.start(&["merge-base", old, head], String::new())).transpose()?;
    let log = read_log(start_log(git, MAX_ENTRIES)?)?;
    let (all, unpushed) = (decode(all.output()?), decode(unpushed.output()?));
    // It fails if the two share no commit.
    let fork = fork.map(Running::wait).transpose()?.map(|ended| decode(ended.stdout));

    let is_own = own_commits(&log, sight);
    let lines: Vec<&str> = all.split_terminator('\n').collect();
    let own = lines.as_chunks().0.iter().rev().filter(|[_, identity]| is_own(identity));
    let own: String = own.flat_map(|[id, _]| [id.trim_start_matches("commit "), "\n"]).collect();
    let args = ["diff-tree", "--stdin", "-r", "-c", "--raw", "--root", "-z", "--no-renames"];
    let listed = if own.is_empty() { Vec::new() } else { git.start(&args, own)?.output()? };
    let unpushed: BTreeSet<&str> = unpushed.lines().collect();
    Ok(Since {
        fork: fork.map(|id| id.trim().to_owned()).filter(|id| !id.is_empty()),
        steps: steps(&decode(listed), |commit| !unpushed.contains(commit)),
    })
}

/// Tells by its identity whether a commit is the session's. Without a reflog its date decides.
fn own_commits(log: &[LogEntry], sight: &Sight) -> impl Fn(&str) -> bool {
    let end = sight.log_end.as_ref().map_or(log.len(), |end| {
        let by_time = || log.iter().take_while(|entry| entry.time > end.time).count();
        log.iter().position(|entry| entry.digest == end.digest).unwrap_or_else(by_time)
    });
    let made: BTreeSet<u64> = log[..end].iter().filter_map(|entry| entry.made).collect();
    let (has_log, start) = (end > 0, sight.time / 1000);
    move |identity| match has_log {
        true => made.contains(&digest(identity.as_bytes())),
        false => identity.split(' ').next().and_then(|time| time.parse().ok()) >= Some(start),
    }
}

pub(super) fn start_log(git: Git, most: usize) -> Result<Running, GitError> {
    let (most, format) =
        (format!("--max-count={most}"), format!("--format=%gd %H %gs%x00{IDENTITY}"));
    let args = ["log", "-g", "--no-show-signature", "--date=unix", &most, &format, "HEAD", "--"];
    git.start(&args, String::new())
}

/// Newest first. Git fails while there is no commit, and then there is no entry either.
pub(super) fn read_log(log: Running) -> Result<Vec<LogEntry>, GitError> {
    let entry = |line: &str| {
        let (about, identity) = line.split_once('\0')?;
        let (time, rest) = about.split_once("@{")?.1.split_once("} ")?;
        let action = rest.split_once(' ')?.1.split(':').next()?;
        let writes = ["commit", "revert", "am"].contains(&action.split(' ').next()?)
            || ["(fixup)", "(squash)", "(reword)", "(continue)"]
                .iter()
                .any(|own| action.ends_with(own));
        Some(LogEntry {
            digest: digest(line.as_bytes()),
            time: time.parse().ok()?,
            made: writes.then(|| digest(identity.as_bytes())),
        })
    };
    Ok(decode(log.wait()?.stdout).split_terminator('\n').filter_map(entry).collect())
}

/// The ids that the files have in a commit that is being merged, where they differ from `HEAD`.
pub(super) fn incoming(
    git: Git,
    commit: Option<&str>,
) -> Result<BTreeMap<String, String>, GitError> {
    let Some(commit) = commit else { return Ok(BTreeMap::new()) };
    let listed = git.output(&["diff-tree", "-r", "-z", "--no-renames", "HEAD", commit, "--"])?;
    Ok(steps(&decode(listed), |_| true).into_iter().map(|step| (step.path, step.result)).collect())
}

/// Reads git's raw format: perhaps a commit's id, and for each file its modes and ids, with a colon
/// for each parent, and its path. Submodules are left out.
pub(super) fn steps(listed: &str, is_pushed: impl Fn(&str) -> bool) -> Vec<Step> {
    let (mut steps, mut commit) = (Vec::new(), "");
    let mut fields = listed.split_terminator('\0');
    while let Some(field) = fields.next() {
        let about = field.trim_start_matches(':');
        let sides = field.len() - about.len() + 1;
        if sides == 1 {
            commit = field;
            continue;
        }
        let words: Vec<&str> = about.split(' ').collect();
        let id = |(mode, id): (&&str, &&str)| match *mode {
            "000000" | "160000" => String::new(),
            _ => (*id).to_owned(),
        };
        let mut parents: Vec<String> =
            words.iter().zip(words.iter().skip(sides)).take(sides).map(id).collect();
        if let (Some(path), Some(result)) = (fields.next(), parents.pop()) {
            steps.push(Step { path: path.into(), parents, result, is_pushed: is_pushed(commit) });
        }
    }
    steps
}
