//! A list of globs in one text. The library has thousands, and a hook cannot allocate each.

use cli_to_tools::Glob;
use serde::{Deserialize, Serialize};

/// Some globs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Globs(String);

const END: char = '\0';

impl Globs {
    /// The text of each.
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        // Globs are short, so a plain loop beats a searcher.
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let (text, after) =
                rest.split_at(rest.bytes().position(|byte| char::from(byte) == END)?);
            rest = &after[1..];
            Some(text)
        })
    }

    /// Each of them.
    pub fn iter(&self) -> impl Iterator<Item = Glob<&str>> + Clone {
        self.texts().map(Glob::borrowed)
    }

    /// Whether one of them is written exactly so.
    pub fn lists(&self, text: &str) -> bool {
        self.texts().any(|own| own == text)
    }

    /// Whether the text fits one of them.
    pub fn matches(&self, text: &str) -> bool {
        self.iter().any(|glob| glob.matches(text))
    }
}

impl<T: AsRef<str>> FromIterator<T> for Globs {
    fn from_iter<I: IntoIterator<Item = T>>(globs: I) -> Self {
        let mut text = String::new();
        for glob in globs {
            text += &glob.as_ref().replace(END, "?");
            text.push(END);
        }
        Self(text)
    }
}
