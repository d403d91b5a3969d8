//! Guard tags: written rules that name the commands to ask about.

use agentltl_core::Mode;
use camino::Utf8PathBuf;
use serde::Serialize;

use super::{Kind, Rule, Source};
use crate::calls::tools::SHELL_TOOLS;
use crate::matching::{Certainty, Check, Derived, Key, Selector, Target};
use crate::yaml::Position;

/// A written rule that ends in `[guard: PATTERN]`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tag {
    /// The file that holds it.
    pub file: Utf8PathBuf,
    /// The rule, without the tag.
    pub text: String,
    /// The commands to ask about.
    pub pattern: String,
}

impl Tag {
    /// The `ask` rule that it stands for.
    pub fn rule(&self) -> Rule {
        let tools = ["*"].into_iter().chain(SHELL_TOOLS).map(String::from).collect();
        let selector = Selector {
            checks: vec![(Key::Derived(Derived::Written), Check::Spells(self.pattern.clone()))],
            certainty: Certainty::Certain,
            ..Selector::of_tools(tools, Position::default())
        };
        let (id, source) =
            (format!("[guard: {}]", self.pattern), Source::Tag(self.file.to_string()));
        Rule {
            mode: Mode::Ask,
            why: self.text.clone(),
            ..Rule::new(id, Kind::Never(Target(vec![selector])), source)
        }
    }
}
