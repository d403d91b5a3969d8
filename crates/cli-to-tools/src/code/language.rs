//! The languages, and how a file says which one it is in.

use crate::path::TextPath;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    /// Also TypeScript.
    JavaScript,
    /// Perl, Ruby, PHP and the like, of which only plain calls are read.
    Other,
}

impl Language {
    /// By its name in a spec.
    pub fn named(name: &str) -> Self {
        match name {
            "python" => Self::Python,
            "javascript" => Self::JavaScript,
            _ => Self::Other,
        }
    }

    pub fn of_extension(path: &str) -> Option<Self> {
        match TextPath::new(path).extension()? {
            "py" => Some(Self::Python),
            "js" | "mjs" | "cjs" | "ts" | "mts" | "cts" => Some(Self::JavaScript),
            "pl" | "rb" | "php" => Some(Self::Other),
            _ => None,
        }
    }

    /// By the `#!` line, or without one by the name.
    pub fn of_file(path: &str, text: &str) -> Option<Self> {
        let Some(line) = text.lines().next().and_then(|line| line.strip_prefix("#!")) else {
            return Self::of_extension(path);
        };
        line.split_whitespace().find_map(|word| {
            let name = TextPath::new(word).file_name();
            match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
                "python" | "pypy" | "uv" => Some(Self::Python),
                "node" | "bun" | "deno" | "tsx" | "ts-node" | "zx" => Some(Self::JavaScript),
                "perl" | "ruby" | "php" => Some(Self::Other),
                _ => None,
            }
        })
    }
}
