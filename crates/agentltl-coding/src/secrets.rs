//! Credentials: finding them in output, and keeping them out of everything that is written.
//!
//! A secret is replaced by a keyed digest rather than by stars, so that rules can still tell two
//! values apart.

mod line;
mod masker;
mod scan;
mod tokens;

pub(crate) use line::LineMasker;
pub use masker::Masker;
pub use masker::has_hidden_secret;
pub use tokens::credential_kinds;
