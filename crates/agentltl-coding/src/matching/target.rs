//! A target as data: which calls a rule is talking about.
//!
//! A rule's signature is a digest of these types as they are saved, and journals know a rule by its
//! signature. So a change to their fields makes every stored call be read anew, with less known.

use std::fmt;

use cli_to_tools::ToolKind;
use serde::{Deserialize, Serialize};

use super::clue::needs_value;
use super::command::CommandPattern;
use super::exception::LastDay;
use super::globs::Globs;
use super::key::{Derived, Key};
use super::loss::Worth;
use super::regex::Regex;
use super::topic;
use super::when::Condition;
use crate::calls::tools::{self, Purpose, kind_of_name};
use crate::yaml::Position;

/// The options for work that has stopped at a conflict, each with the tools that have it.
const PAUSE_OPTIONS: [(&str, &[&str]); 6] = [
    ("abort", &PAUSING_TOOLS),
    ("continue", &PAUSING_TOOLS),
    ("quit", &PAUSING_TOOLS),
    ("skip", &["git_rebase", "git_cherry_pick", "git_revert", "git_am"]),
    ("show_current_patch", &["git_rebase", "git_am"]),
    ("edit_todo", &["git_rebase"]),
];
const PAUSING_TOOLS: [&str; 5] =
    ["git_merge", "git_rebase", "git_cherry_pick", "git_revert", "git_am"];

/// The calls that fit any of some selectors.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Target(pub Vec<Selector>);

/// Some tools, and conditions that must all hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selector {
    /// Names or globs as written, followed by their normalised forms.
    pub tools: Globs,
    /// How many of `tools` are as written.
    pub written_tools: usize,
    /// What `with`, `where` and `matches` ask.
    pub checks: Vec<(Key, Check)>,
    /// Whether the matched path must exist, or must not.
    pub exists: Option<bool>,
    /// Whether git must be able to restore the matched path, or unable.
    pub restorable: Option<bool>,
    /// Whether the call must have succeeded, or failed.
    pub succeeded: Option<bool>,
    /// Which possible matches count.
    pub certainty: Certainty,
    /// Where the call must run.
    pub when: Vec<Condition>,
    /// The calls that do not fit after all.
    pub except: Target,
    /// Where it is written.
    #[serde(skip)]
    pub at: Position,
}

/// A condition on one argument.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Check {
    /// It is given, or is not.
    Present(bool),
    /// It has this value, among others if it is a list.
    Equals(String),
    /// It is exactly this list.
    List(Vec<String>),
    /// It has a value, which this variable takes.
    Binds(String),
    /// A value fits one of these.
    Globs(Globs),
    /// One of these is found in a value.
    Matches(Vec<Regex>),
    /// The command's words spell this pattern of a guard tag.
    Spells(String),
    /// The command fits this pattern.
    Command(Box<CommandPattern>),
    /// This day is not over.
    Until(LastDay),
    /// Something would be lost, or nothing. The lists say what does not count.
    Loses(bool, Box<Worth>),
}

/// Which possible matches count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Certainty {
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
    pub(crate) fn variables(&self) -> impl Iterator<Item = Vec<&str>> {
        self.0.iter().map(Selector::variables)
    }

    /// The calls of this target's tools that do not fit it. `None` if some selector asks nothing.
    pub(crate) fn breach(self) -> Option<Target> {
        if self.0.iter().any(|selector| selector.checks.is_empty()) {
            return None;
        }
        let bare = |selector: &Selector| {
            let general = selector.general_command()?;
            Some(Selector {
                tools: selector.tools.clone(),
                written_tools: selector.written_tools,
                checks: general.into_iter().chain(selector.starts_anew()).collect(),
                when: selector.when.clone(),
                except: self.clone(),
                at: selector.at,
                ..Selector::default()
            })
        };
        // Of the ways to start one script, only the one that the rule writes must leave something out.
        let mut breaches = Vec::new();
        for ways in self.0.chunk_by(Selector::is_written_with) {
            breaches.push(bare(&ways[0])?);
            breaches.extend(ways[1..].iter().filter_map(bare));
        }
        Some(Target(breaches))
    }

    /// What [`Self::breach`] was made from.
    pub(crate) fn exceptions(&self) -> &Target {
        self.0.first().map_or(self, |selector| &selector.except)
    }

    pub(crate) fn limit_to(&mut self, when: &[Condition]) {
        self.0.iter_mut().for_each(|selector| selector.when.extend_from_slice(when));
    }

    /// Whether any selector has variables.
    pub(crate) fn binds(&self) -> bool {
        self.0.iter().any(Selector::binds)
    }

    /// A call can fit only if it has one of these topics or tool names.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(Selector::topics)
    }

    /// Whether a shell command of which nothing is known might fit.
    pub(crate) fn may_be_any_command(&self) -> bool {
        let fits_commands = |name: &str| {
            kind_of_name(name) == ToolKind::Program && !topic::is_of_files(name)
                || matches!(tools::purpose(name), Some(Purpose::File(like)) if tools::file_tool_name(like) == name)
        };
        let mut doubting = self.0.iter().filter(|own| own.certainty == Certainty::Possible);
        doubting.any(|selector| selector.tools.texts().any(fits_commands))
    }
}

impl Selector {
    /// The variables that it binds, sorted.
    pub(crate) fn variables(&self) -> Vec<&str> {
        let bound = self.checks.iter().filter_map(|(_, check)| match check {
            Check::Binds(name) => Some(name.as_str()),
            _ => None,
        });
        let mut names: Vec<&str> = bound.collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    pub(crate) fn binds(&self) -> bool {
        self.checks.iter().any(|(_, check)| matches!(check, Check::Binds(_)))
    }

    /// Its tools as the rule writes them.
    pub fn written_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.tools.texts().take(self.written_tools)
    }

    /// The command that it names, if it is written as one.
    pub fn command(&self) -> Option<&CommandPattern> {
        self.checks.iter().find_map(|(_, check)| match check {
            Check::Command(pattern) => Some(&**pattern),
            _ => None,
        })
    }

    /// Whether both come from one written command, as the ways to start a script do.
    pub(super) fn is_written_with(&self, other: &Self) -> bool {
        self.command().zip(other.command()).is_some_and(|(a, b)| a.text == b.text)
    }

    /// The checks that keep a `require` off `git merge --abort`, which can take no other option.
    fn starts_anew(&self) -> impl Iterator<Item = (Key, Check)> {
        let own = PAUSE_OPTIONS
            .into_iter()
            .filter(|(_, tools)| tools.iter().any(|tool| self.tools.lists(tool)));
        let is_unasked = move |name: &&str| {
            let flag = format!("--{}", name.replace('_', "-"));
            self.checks.iter().all(|(key, _)| key.name() != *name)
                && self.command().is_none_or(|pattern| pattern.is_silent_on(&flag))
        };
        let names = own.map(|(name, _)| name).filter(is_unasked);
        names.map(|name| (Key::Given(name.into()), Check::Present(false)))
    }

    /// The check for the commands that a `require` with this selector speaks of, if it names a
    /// command. `None` if the command is all that it asks, and is as general as can be.
    fn general_command(&self) -> Option<Option<(Key, Check)>> {
        let Some(pattern) = self.command() else { return Some(None) };
        let general =
            if self.checks.len() > 1 { pattern.clone() } else { pattern.general_form()? };
        Some(Some((Key::Derived(Derived::Written), Check::Command(general.into()))))
    }

    /// Whether it has `exists` or `restorable`.
    pub fn asks_disk(&self) -> bool {
        self.exists.or(self.restorable).is_some()
    }

    /// The lists of its `loses`, if it has that.
    pub fn worth(&self) -> Option<&Worth> {
        self.checks.iter().find_map(|(_, check)| match check {
            Check::Loses(_, worth) => Some(&**worth),
            _ => None,
        })
    }

    /// The same, or those of an exception.
    pub(crate) fn any_worth(&self) -> Option<&Worth> {
        self.worth().or_else(|| self.except.0.iter().find_map(Selector::any_worth))
    }

    /// Its tools; or, if it is for any tool but needs an effect, the kinds of that effect.
    pub(crate) fn topics(&self) -> Vec<&str> {
        let needed_effect = self.checks.iter().find_map(|(key, check)| match key {
            Key::Derived(Derived::Effects(access)) if needs_value(check) => Some(*access),
            _ => None,
        });
        match needed_effect.filter(|_| self.tools.lists("*")) {
            Some(access) => topic::of_effects(access).collect(),
            None => self.tools.texts().flat_map(topic::of_name).collect(),
        }
    }
}

/// The first few of some alternatives.
fn either<T: fmt::Display>(items: impl Iterator<Item = T> + Clone) -> String {
    const SHOWN: usize = 4;
    let more = items.clone().count().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).map(|item| item.to_string());
    shown.chain((more > 0).then(|| format!("{more} more"))).collect::<Vec<_>>().join(" or ")
}

impl fmt::Display for Globs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&either(self.texts()))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A script and the same behind each interpreter are one to the reader.
        let mut selectors: Vec<String> = self.0.iter().map(Selector::to_string).collect();
        selectors.dedup();
        f.write_str(&either(selectors.iter()))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.command() {
            Some(pattern) => write!(f, "`{}`", pattern.text)?,
            None => {
                f.write_str(&either(self.written_names()).replace(topic::TESTS, "a test run"))?
            }
        }
        let check = |(key, check): &(Key, Check)| match check {
            Check::Present(true) => key.to_string(),
            Check::Present(false) => format!("no {key}"),
            Check::Equals(value) => format!("{key} {value}"),
            Check::List(values) => format!("{key} [{}]", values.join(", ")),
            Check::Binds(name) => format!("{key} ${name}"),
            Check::Globs(globs) => format!("{key} {}", either(globs.texts())),
            Check::Matches(_) => format!("{key} matching a pattern"),
            Check::Spells(pattern) => pattern.clone(),
            Check::Command(_) => String::new(),
            Check::Loses(true, _) => "losing work".into(),
            Check::Loses(false, _) => "losing nothing".into(),
            Check::Until(last_day) => format!("until {}", last_day.date),
        };
        let flag = |value: Option<bool>, yes: &str, no: &str| {
            value.map(|value| if value { yes } else { no }.to_owned())
        };
        let parts: Vec<String> = (self.checks.iter().map(check).filter(|part| !part.is_empty()))
            .chain(flag(self.exists, "existing", "new"))
            .chain(flag(self.restorable, "restorable", "not restorable"))
            .chain(flag(self.succeeded, "succeeded", "failed"))
            .chain(
                self.when
                    .iter()
                    .map(|when| format!("when {} is {}", when.aspect, either(when.globs.texts()))),
            )
            .chain((!self.except.0.is_empty()).then(|| "with exceptions".to_owned()))
            .collect();
        if parts.is_empty() { Ok(()) } else { write!(f, " ({})", parts.join(", ")) }
    }
}
