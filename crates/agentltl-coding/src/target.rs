//! Targets: which calls a rule is talking about.

mod fit;
mod globs;
mod line;
mod operand;
mod read;
mod regex;
mod spelling;
mod when;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Position;
pub(crate) use fit::{Fit, Found, Subject};
pub(crate) use globs::Globs;
pub(crate) use operand::{DERIVED_KEYS, file_tool_name};
pub(crate) use read::{KEYS, read_globs};
pub(crate) use regex::Regex;
pub(crate) use when::Condition;

/// What rules are indexed under, apart from tool names.
pub(crate) mod topic {
    pub const READS: &str = "@reads";
    pub const WRITES: &str = "@writes";
    pub const DELETES: &str = "@deletes";
    pub const REWRITES: &str = "@rewrites";
    /// Also the tool name that stands for `settings.tests`.
    pub const TESTS: &str = "@tests";
    pub const EVERY_CALL: &str = "@call";
    pub const FINISH: &str = "@finish";
    pub const TURN: &str = "@turn";
    pub const BASELINE: &str = "@baseline";
    pub const OWED: &str = "@owed";
}

/// The calls that fit any of some selectors.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Target(pub Vec<Selector>);

/// Some tools, and conditions that must all hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Selector {
    /// Names or globs as written, followed by their normalised forms.
    pub tools: Globs,
    pub written_tools: usize,
    pub checks: Vec<(String, Check)>,
    pub exists: Option<bool>,
    pub restorable: Option<bool>,
    pub succeeded: Option<bool>,
    pub certainty: Certainty,
    pub when: Vec<Condition>,
    pub except: Target,
    #[serde(skip)]
    pub at: Position,
}

/// A condition on one argument.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Check {
    /// It is given, or is not.
    Present(bool),
    /// It has this value, among others if it is a list.
    Equals(String),
    /// It is exactly this list.
    List(Vec<String>),
    /// It has a value, which this variable takes.
    Binds(String),
    Globs(Globs),
    Matches(Vec<Regex>),
    /// The command's words spell this pattern of a guard tag.
    Spells(String),
}

/// Which possible matches count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Certainty {
    /// All of them.
    #[default]
    Possible,
    /// Those in which the known part of a value fits by itself.
    Hinted,
    /// None.
    Certain,
}

impl Target {
    /// For each selector, the variables that it binds.
    pub fn variables(&self) -> impl Iterator<Item = Vec<&str>> {
        self.0.iter().map(Selector::variables)
    }

    /// The calls of this target's tools that do not fit it. `None` if some selector asks nothing.
    pub fn breach(self) -> Option<Target> {
        if self.0.iter().any(|selector| selector.checks.is_empty()) {
            return None;
        }
        let bare = |selector: &Selector| Selector {
            tools: selector.tools.clone(),
            written_tools: selector.written_tools,
            when: selector.when.clone(),
            except: self.clone(),
            at: selector.at,
            ..Selector::default()
        };
        Some(Target(self.0.iter().map(bare).collect()))
    }

    /// What [`Self::breach`] was made from.
    pub fn exceptions(&self) -> &Target {
        self.0.first().map_or(self, |selector| &selector.except)
    }

    pub fn limit_to(&mut self, when: &[Condition]) {
        self.0.iter_mut().for_each(|selector| selector.when.extend_from_slice(when));
    }

    /// A call can fit only if it has one of these topics or tool names.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|selector| {
            let needed = |(key, check): &(String, Check)| match (key.as_str(), check) {
                (_, Check::Present(false) | Check::List(_)) => None,
                ("reads", _) => Some(vec![topic::READS]),
                ("writes", _) => Some(vec![topic::WRITES]),
                ("deletes", _) => Some(vec![topic::DELETES]),
                ("touches", _) => Some(vec![topic::READS, topic::WRITES, topic::DELETES]),
                _ => None,
            };
            let any_tool = selector.tools.lists("*");
            let effects = selector.checks.iter().find_map(needed).filter(|_| any_tool);
            effects.unwrap_or_else(|| selector.tools.texts().collect())
        })
    }

    /// Whether a shell command of which nothing is known might fit.
    pub fn may_be_any_command(&self) -> bool {
        let shell = |name: &str| matches!(name, "Read" | "Edit" | "Write") || !is_agent_tool(name);
        self.0.iter().any(|s| s.certainty == Certainty::Possible && s.tools.texts().any(shell))
    }
}

/// Whether the name is that of one of the agent's own tools, rather than of a program.
pub(crate) fn is_agent_tool(name: &str) -> bool {
    let word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '*');
    name.starts_with("mcp__") || word && name.starts_with(|c: char| c.is_ascii_uppercase())
}

impl Selector {
    /// The variables that it binds, sorted.
    pub fn variables(&self) -> Vec<&str> {
        let bound = self.checks.iter().filter_map(|(_, check)| match check {
            Check::Binds(name) => Some(name.as_str()),
            _ => None,
        });
        let mut names: Vec<&str> = bound.collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn names(&self, tool: &str) -> bool {
        self.tools.matches(tool)
    }
}

/// The first few of some alternatives.
fn either<T: fmt::Display>(items: impl Iterator<Item = T> + Clone) -> String {
    const SHOWN: usize = 4;
    let more = items.clone().count().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).map(|item| item.to_string());
    shown.chain((more > 0).then(|| format!("{more} more"))).collect::<Vec<_>>().join(" or ")
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&either(self.0.iter()))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = self.tools.texts().take(self.written_tools);
        f.write_str(&either(written).replace(topic::TESTS, "a test run"))?;
        let check = |(key, check): &(String, Check)| match check {
            Check::Present(true) => key.clone(),
            Check::Present(false) => format!("no {key}"),
            Check::Equals(value) => format!("{key} {value}"),
            Check::List(values) => format!("{key} [{}]", values.join(", ")),
            Check::Binds(name) => format!("{key} ${name}"),
            Check::Globs(globs) => format!("{key} {}", either(globs.texts())),
            Check::Matches(_) => format!("{key} matching a pattern"),
            Check::Spells(pattern) => pattern.clone(),
        };
        let flag = |value: Option<bool>, yes: &str, no: &str| {
            value.map(|value| if value { yes } else { no }.to_owned())
        };
        let parts: Vec<String> = (self.checks.iter().map(check))
            .chain(flag(self.exists, "existing", "new"))
            .chain(flag(self.restorable, "restorable", "not restorable"))
            .chain(flag(self.succeeded, "succeeded", "failed"))
            .chain(
                self.when
                    .iter()
                    .map(|when| format!("when {} is {}", when.fact, either(when.globs.texts()))),
            )
            .chain((!self.except.0.is_empty()).then(|| "with exceptions".to_owned()))
            .collect();
        if parts.is_empty() { Ok(()) } else { write!(f, " ({})", parts.join(", ")) }
    }
}
