//! PowerShell, as the same tree that bash gives.
//!
//! `read` parses the language in one pass, and `lower` says each construct in terms of commands,
//! words and branches. The tests compare the result with PowerShell's own parser.

mod lower;
mod read;
mod tree;

use super::List;

/// Parses a line or a script. A statement with a syntax error is unreadable, and the rest is read.
pub fn parse(text: &str) -> List {
    lower::whole(&read::script(text), text)
}
