//! The digest for what other programs, or later releases, must be able to work out again.

use sha2::{Digest, Sha256};

/// The SHA-256 digest of a text, in hexadecimal.
pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
