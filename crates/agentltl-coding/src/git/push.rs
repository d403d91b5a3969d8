//! What a ref would bring to a remote, and how it differs from the commit that is checked out.

use super::hashing::{Content, content_digest};
use super::names::decode;
use super::process::{Git, GitError};
use crate::facts::{Differences, Outgoing, PushedRef};

/// A push of more commits than this is not searched for the files that it touches.
const MAX_COMMITS: usize = 200;

/// A ref that differs in more files than this is not compared file by file.
const MAX_DIFFERENCES: usize = 5000;

/// Stands for the content of a file that is not compared. No real file has an even digest.
const NOT_COMPARED: u64 = 2;

pub(super) fn outgoing(git: Git, pushed: &PushedRef) -> Result<Outgoing, GitError> {
    let tracking = pushed.tracking.as_deref().unwrap_or_default();
    let [head, source, tracked] = commits(git, ["HEAD", &pushed.source, tracking])?;
    // A ref that does not exist yet is one that the line makes, from what is checked out.
    let Some(source) = source.or(head) else { return Ok(None) };
    // For a new branch, whatever is on any remote has been sent.
    touched(git, &source, tracked.as_deref().unwrap_or("--remotes"))
}

pub(super) fn differences(git: Git, pushed: &PushedRef) -> Result<Differences, GitError> {
    match commits(git, ["HEAD", &pushed.source])? {
        [Some(head), Some(source)] if head != source => compare(git, &head, &source).map(Some),
        _ => Ok(None),
    }
}

/// The ids of the commits behind some names. They go through standard input, so none is an option.
pub(super) fn commits<const N: usize>(
    git: Git,
    names: [&str; N],
) -> Result<[Option<String>; N], GitError> {
    let input: String =
        names.map(|name| format!("{}^{{commit}}\n", name.replace('\n', " "))).concat();
    let printed = decode(git.start(&["cat-file", "--batch-check=%(objectname)"], input)?.output()?);
    let mut lines = printed.lines();
    Ok(names.map(|_| lines.next().filter(|line| !line.contains(' ')).map(str::to_owned)))
}

fn touched(git: Git, source: &str, sent: &str) -> Result<Outgoing, GitError> {
    let most = format!("--max-count={}", MAX_COMMITS + 1);
    let commits = decode(git.output(&["rev-list", &most, source, "--not", sent, "--"])?);
    if commits.is_empty() || commits.lines().count() > MAX_COMMITS {
        return Ok(commits.is_empty().then(Vec::new));
    }
    // With `-m` a merge touches all that it brings together, since that has never been tested.
    #[rustfmt::skip]
    let args = ["diff-tree", "--stdin", "-r", "-m", "--root", "-z", "--name-only", "--no-renames", "--no-commit-id"];
    let names = decode(git.start(&args, commits)?.output()?);
    Ok(Some(names.split_terminator('\0').map(str::to_owned).collect()))
}

fn compare(git: Git, head: &str, source: &str) -> Result<Vec<(String, u64)>, GitError> {
    let listed = decode(git.output(&["diff-tree", "-r", "-z", "--no-renames", head, source])?);
    let fields: Vec<&str> = listed.split_terminator('\0').collect();
    // Each file is `:MODE MODE ID ID STATUS` and then its path.
    let files = fields.as_chunks().0.iter().filter_map(|[about, path]| {
        let about: Vec<&str> = about.split(' ').collect();
        Some((*path, *about.get(1)?, *about.get(3)?))
    });
    let files: Vec<(&str, &str, &str)> = files.collect();
    let is_blob =
        |mode: &str| files.len() <= MAX_DIFFERENCES && !["000000", "160000"].contains(&mode);
    let ids: String =
        files.iter().filter(|own| is_blob(own.1)).flat_map(|own| [own.2, "\n"]).collect();
    let blobs = git.start(&["cat-file", "--batch=%(objectsize)"], ids)?.output()?;
    let mut rest = &blobs[..];
    let digest = |(path, mode, _): &(&str, &str, &str)| {
        let content = is_blob(mode).then(|| next_blob(&mut rest)).flatten();
        let digest = match (*mode, content) {
            ("000000", _) => 0,
            ("120000", Some(target)) => content_digest(Content::Link(target)),
            (mode, Some(bytes)) => content_digest(Content::of_file(bytes, mode == "100755")),
            (_, None) => NOT_COMPARED,
        };
        ((*path).to_owned(), digest)
    };
    Ok(files.iter().map(digest).collect())
}

/// Takes a line with a size, that many bytes, and the end of that line.
pub(super) fn next_blob<'a>(printed: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (size, rest) = printed.split_at(memchr::memchr(b'\n', printed)?);
    *printed = &rest[1..];
    let (blob, rest) = printed.split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
    *printed = rest.get(1..)?;
    Some(blob)
}
