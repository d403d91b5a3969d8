//! One version of a file, as far as it is known.
//!
//! Line endings and the encoding are no part of it, so a checkout with CRLF equals its commit.
//! Digests are keyed, since those of the user's uncommitted files are stored.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::digest::digest;
use crate::secrets::Masker;

/// A larger file is not read.
pub(crate) const MAX_READ: u64 = 16 << 20;

/// How far into a file git looks for a zero byte, which makes it binary.
pub(crate) const SNIFFED: usize = 8000;

/// The default is no file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Version {
    /// Equal for equal content; zero for no file.
    pub id: u64,
    /// In bytes.
    pub size: u64,
    pub body: Body,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Body {
    /// No file, or a binary one.
    #[default]
    NoLines,
    /// The digest of each line.
    Digests(Arc<[u64]>),
    /// Nothing has asked for its lines, or they are only known at run time.
    Unknown,
    /// It is too large to read.
    Huge,
    #[serde(skip)]
    Text(Arc<Text>),
}

/// A file's text. Each comparison needs the digests of its lines, so they are kept.
#[derive(Debug)]
pub(crate) struct Text {
    whole: String,
    lines: OnceLock<Arc<[u64]>>,
}

impl Version {
    pub fn of_bytes(bytes: &[u8], masker: &Masker) -> Self {
        let size = bytes.len() as u64;
        if is_binary(bytes) {
            return Self { id: id_of(bytes, masker), size, body: Body::NoLines };
        }
        let text = match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) => text,
            _ => encoding_rs::WINDOWS_1252.decode(bytes).0,
        };
        Self { size, ..Self::of_text(&text, masker) }
    }

    pub fn of_text(text: &str, masker: &Masker) -> Self {
        let size = text.len() as u64;
        let text = text.trim_start_matches('\u{feff}');
        let whole = if text.contains('\r') { text.replace("\r\n", "\n") } else { text.into() };
        let id = id_of(whole.as_bytes(), masker);
        Self { id, size, body: Body::Text(Arc::new(Text { whole, lines: OnceLock::new() })) }
    }

    /// A file that equals only those of the same `name`.
    pub fn unknown(name: &str) -> Self {
        Self { id: digest(name.as_bytes()) | 1, size: 0, body: Body::Unknown }
    }

    pub fn huge(size: u64, is_binary: bool) -> Self {
        let body = if is_binary { Body::NoLines } else { Body::Huge };
        Self { id: digest(&size.to_le_bytes()) | 1, size, body }
    }

    pub fn exists(&self) -> bool {
        self.id != 0
    }

    pub fn is_binary(&self) -> bool {
        self.exists() && matches!(self.body, Body::NoLines)
    }

    pub fn text(&self) -> Option<&str> {
        if let Body::Text(text) = &self.body { Some(&text.whole) } else { None }
    }

    /// The digest of each line, without the blanks around it. `None` if they are not known.
    pub fn lines(&self, masker: &Masker) -> Option<Arc<[u64]>> {
        match &self.body {
            Body::NoLines => Some(Arc::default()),
            Body::Digests(lines) => Some(Arc::clone(lines)),
            Body::Text(text) => {
                let digests =
                    || text.whole.lines().map(|line| masker.digest(line.trim())).collect();
                Some(Arc::clone(text.lines.get_or_init(digests)))
            }
            Body::Unknown | Body::Huge => None,
        }
    }

    /// The form in which it may be stored.
    pub fn without_text(&self, masker: &Masker) -> Self {
        match self.text().and_then(|_| self.lines(masker)) {
            Some(lines) => Self { body: Body::Digests(lines), ..*self },
            None => self.clone(),
        }
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub(crate) fn is_binary(start: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(start).is_none()
        && memchr::memchr(0, &start[..start.len().min(SNIFFED)]).is_some()
}

fn id_of(content: &[u8], masker: &Masker) -> u64 {
    masker.digest(&digest(content).to_string()) | 1
}
