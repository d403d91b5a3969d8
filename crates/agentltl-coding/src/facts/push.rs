//! What a push would send.

use camino::Utf8PathBuf;

/// One ref that a push sends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PushedRef {
    /// The working tree that it is pushed from.
    pub root: Utf8PathBuf,
    /// Any name that git takes for a commit.
    pub source: String,
    /// The ref that tracks where it lands, if that is known: `refs/remotes/origin/main`.
    pub tracking: Option<String>,
}

/// The files that a ref's new commits touch; `None` if those are not known, or too many.
pub(crate) type Outgoing = Option<Vec<String>>;

/// The files in which a ref differs from the commit that is checked out, each with the digest of
/// its content as a fingerprint has it; `None` if it is that commit.
pub(crate) type Differences = Option<Vec<(String, u64)>>;
