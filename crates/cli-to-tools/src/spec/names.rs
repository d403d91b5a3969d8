//! The arguments that a command's steps may name, and what to say of a name that is none of them.
//! The build script shares this file.

use super::node::{Node, Param, Takes};
use super::step::{Change, GitVerb, Printed, Verb};

/// Flags that any call may have without declaring them, and that the translator itself reads.
const ALWAYS: [&str; 6] = ["help", "version", "_piped", "_deep", "_contents", "_secret_stdin"];
/// Names that a step may use for the call's words. Only suggestions need them.
const BUILT_IN: [&str; 4] = ["argv", "words", "subcommand", "_tail"];

pub struct Names {
    declared: Vec<String>,
    /// Any `name=value` word makes an argument, as for `dd`.
    open: bool,
}

impl Names {
    /// The arguments of a command whose parents have the options `above`.
    pub fn of(node: &Node, above: &[Param]) -> Self {
        let mut declared = ALWAYS.map(str::to_owned).to_vec();
        for param in node.options.iter().chain(&node.positionals).chain(above) {
            declared.push(param.name.to_owned());
            if param.takes == Takes::Attached {
                declared.push(format!("{}_suffix", param.name));
            }
        }
        declared.extend((!node.after_dashdash.is_empty()).then(|| node.after_dashdash.to_owned()));
        let mut names = Self { declared, open: node.key_value };
        node.steps.iter().for_each(|step| names.add_made_by(step.verb));
        names
    }

    /// Adds the arguments that a verb makes.
    pub fn add_made_by(&mut self, verb: Verb) {
        let made: &[&str] = match &verb {
            Verb::Change(Change::Set | Change::Inert | Change::Sql, name) => &[name],
            Verb::Code => &["code"],
            Verb::Git(GitVerb::Push) => &["refspecs", "branches", "force", "delete"],
            Verb::Git(GitVerb::Checkout) => &["paths"],
            Verb::Print(Printed::Echo | Printed::Printf) => &["variables"],
            _ => &[],
        };
        self.declared.extend(made.iter().map(|name| (*name).to_owned()));
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.iter().any(|own| own == name)
    }

    /// The name, if a call can have an argument of that name.
    pub fn check<'a>(&self, name: &'a str) -> Result<&'a str, String> {
        if self.declares(name) || self.open && is_name(name) {
            return Ok(name);
        }
        let declared = self.declared.iter().map(String::as_str).filter(|own| *own != "_");
        Err(unknown("argument", name, declared.chain(BUILT_IN)))
    }

    /// Checks a name that a step may bring in, as `set` does. It need not be declared, so only a
    /// single slip away from a declared name is taken for a mistake.
    pub fn check_new(&self, name: &str) -> Result<(), String> {
        let is_slip = |own: &String| own.len() > 3 && strsim::osa_distance(own, name) == 1;
        if !is_name(name) || self.declared.iter().any(is_slip) {
            self.check(name)?;
        }
        Ok(())
    }
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Says that `word` is not known, with the nearest of the words that are.
pub fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let bare = word.trim_start_matches(['$', '-']);
    let nearest = known.map(|own| (strsim::osa_distance(own, bare), own)).min();
    match nearest.filter(|(distance, _)| *distance <= (bare.len() / 3).max(1)) {
        Some((_, meant)) => format!("unknown {what} `{word}`. Did you mean `{meant}`?"),
        None => format!("unknown {what} `{word}`"),
    }
}
