//! What can go wrong with the store.

use std::io;

use camino::Utf8PathBuf;

/// Why a history cannot be read or kept. Each reads as the end of a sentence.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The system refused.
    #[error("{0} cannot be used: {1}")]
    Io(Utf8PathBuf, #[source] io::Error),
    /// A journal does not hold what was written to it.
    #[error("{0} is damaged: {1}")]
    Damaged(Utf8PathBuf, String),
    /// A later release has written it.
    #[error("{0} was written by a newer version of agentltl (format {1})")]
    Newer(Utf8PathBuf, u64),
}
