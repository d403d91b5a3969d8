//! What is wrong with a rule file, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::secrets::Masker;
use crate::yaml::{Fault, Position};

/// An error or a warning at one place of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The file's name.
    pub file: String,
    /// The place in it.
    pub at: Position,
    /// What is wrong.
    pub message: String,
    /// The line at that place. `{:#}` shows it.
    pub excerpt: Option<String>,
}

impl Problem {
    /// A fault in the file with this name and text.
    pub fn new(file: &str, text: &str, Fault { at, message }: Fault) -> Self {
        let line = at.line.checked_sub(1).and_then(|index| text.lines().nth(index));
        let excerpt = line.filter(|line| line.len() <= 200).map(|line| {
            Masker::default().mask(line.trim_start_matches('\u{feff}')).replace('\t', " ")
        });
        Self { file: file.to_owned(), at, message, excerpt }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, at: Position { line, column }, message, excerpt } = self;
        match line {
            0 => write!(f, "{file}: {message}")?,
            _ => write!(f, "{file}:{line}:{column}: {message}")?,
        }
        match excerpt {
            Some(excerpt) if f.alternate() => write!(f, "\n    {excerpt}\n    {:>column$}", "^"),
            _ => Ok(()),
        }
    }
}

/// The errors that keep some rule files from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            problem.fmt(f)?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}
