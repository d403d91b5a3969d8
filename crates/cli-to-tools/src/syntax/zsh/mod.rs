//! The syntax that zsh has and bash lacks.
//!
//! A hook is not told which shell runs a line. So a statement is read as bash first, and only if
//! that fails is it read again with [`Scanner::zsh`](super::scan::Scanner::zsh) set. A valid line
//! of bash keeps its meaning and costs nothing more. The few forms that bash would parse, but as
//! nonsense (`*(N)`, `${(f)a}`, `>! file`, `repeat 3 a`), are zsh's at the first reading.

mod globs;
mod parameters;
mod statements;

use super::Word;

/// An expansion of zsh: the values of `subject`, after each of the changes.
pub struct Changed {
    pub subject: Subject,
    pub changes: Vec<Change>,
    /// The values stay separate words within quotes.
    pub separate: bool,
}

pub enum Subject {
    /// A variable or a substitution, whose values are not split.
    Values(Word),
    Glob {
        pattern: Word,
        with_hidden: bool,
    },
}

pub enum Change {
    /// At this text, or else at blanks.
    Split(Option<String>),
    Join(String),
    /// The value is a pattern for files.
    Glob,
    Modify(Modifier),
    /// Keeps the folders, or all but them.
    Folders(bool),
    /// Keeps some of the values, in some order.
    Some,
    /// A pattern that matches nothing gives no word.
    MayVanish,
    /// One that is not worked out; its word may still run commands.
    Other(Word),
}

/// What follows the colon in `$path:h`.
#[derive(Clone, Copy)]
pub enum Modifier {
    Folder,
    Name,
    WithoutExtension,
    Extension,
    Absolute,
    Lower,
    Upper,
}

impl Modifier {
    /// The modifiers that `text` starts with, and what follows them.
    pub fn leading(mut text: &str) -> (Vec<Self>, &str) {
        let mut modifiers = Vec::new();
        while let [b':', letter, ..] = text.as_bytes() {
            modifiers.push(match letter {
                b'h' => Self::Folder,
                b't' => Self::Name,
                b'r' => Self::WithoutExtension,
                b'e' => Self::Extension,
                b'a' | b'A' | b'P' => Self::Absolute,
                b'l' => Self::Lower,
                b'u' => Self::Upper,
                _ => break,
            });
            text = &text[2..];
        }
        (modifiers, text)
    }
}
