//! The languages that the shell reads. Each parser gives the same tree.

use crate::field::Field;
use crate::path::TextPath;
use crate::syntax::{self, List};

#[derive(Clone, Copy)]
pub struct Language {
    pub parse: fn(&str) -> List,
    /// A spec whose name starts with this goes before that of the program with the plain name.
    pub spec_prefix: Option<&'static str>,
    /// Whether `Exit` is the builtin `exit`.
    pub ignores_case: bool,
    /// The endings of its scripts.
    extensions: &'static [&'static str],
}

pub const BASH: Language = Language {
    parse: syntax::parse,
    spec_prefix: None,
    ignores_case: false,
    extensions: &["sh", "bash", "zsh"],
};

pub const POWERSHELL: Language = Language {
    parse: syntax::powershell::parse,
    spec_prefix: Some("powershell_"),
    ignores_case: true,
    extensions: &["ps1", "psm1"],
};

pub const CMD: Language = Language {
    parse: syntax::cmd::parse,
    spec_prefix: Some("cmd_"),
    ignores_case: true,
    extensions: &["bat", "cmd"],
};

impl Language {
    /// The language that the name of a script says it is in.
    pub fn of_script(path: &Field) -> Option<Self> {
        [BASH, POWERSHELL, CMD].into_iter().find(|language| language.names_script(path))
    }

    pub fn names_script(self, path: &Field) -> bool {
        let extension = TextPath::new(&path.text).extension().unwrap_or_default();
        self.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension))
    }
}
