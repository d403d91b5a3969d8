//! Credentials: finding them in output, and keeping them out of everything that is written.
//!
//! A secret is replaced by a keyed digest rather than by stars, so that rules can still tell two
//! values apart.

mod harmless;
mod line;
mod masker;
mod output;
mod scan;
pub(crate) mod settings;
mod tokens;

pub(crate) use line::LineMasker;
pub use masker::Masker;
pub use masker::has_hidden_secret;
pub(crate) use output::Exposed;
pub use tokens::credential_kinds;
