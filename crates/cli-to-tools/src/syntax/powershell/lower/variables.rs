//! Variables: their names in the shell, the automatic ones, and assignments.

use super::values::unknown;
use super::{Lowering, call, compound, list_of};
use crate::syntax::powershell::tree::{self, Expression, ExpressionKind, StatementKind};
use crate::syntax::{Command, Compound, OWN_VARIABLE, Part, Simple, Word};

pub const ITEM: &str = "__own__";
pub const EXIT_CODE: &str = "__own_lastexitcode";
/// Holds the status of the statement before, as a number.
pub const STATUS: &str = "__own_status_";

/// An assignment to one of these fails, and the line goes on with the old value.
const READ_ONLY: [&str; 7] = ["home", "pid", "host", "pshome", "true", "false", "error"];

/// The shell's name for a variable of the script, which is none of the environment's.
pub fn local(name: &str) -> String {
    let name = name.rsplit(':').next().unwrap_or(name).to_lowercase();
    let plain = |c: char| {
        if c.is_ascii_alphanumeric() || c == '_' {
            c.into()
        } else {
            format!("_{:x}", u32::from(c))
        }
    };
    format!("{OWN_VARIABLE}{}", name.chars().map(plain).collect::<String>())
}

/// The name in the environment, if the variable is on the `env:` drive.
pub fn of_environment(name: &str) -> Option<String> {
    let (drive, name) = name.split_once(':')?;
    drive.eq_ignore_ascii_case("env").then(|| name.trim_start_matches(['\\', '/']).to_uppercase())
}

/// The shell's name for any variable.
pub fn shell_name(name: &str) -> String {
    match (of_environment(name), &*name.to_lowercase()) {
        (_, "home" | "env:userprofile") => "HOME".into(),
        (Some(name), _) => name,
        (_, "pwd") => "PWD".into(),
        (_, "args") => "@".into(),
        (_, "psitem") => ITEM.into(),
        (_, "pscommandpath") => "0".into(),
        _ => local(name),
    }
}

pub fn assign(name: &str, values: Vec<Word>, source: &str) -> Command {
    assigning(Word::assignment(name, values), source)
}

fn assigning(word: Word, source: &str) -> Command {
    Command::Simple(Simple { assignments: vec![word], source: source.into(), ..Simple::default() })
}

impl Lowering {
    pub(super) fn assignment(
        &mut self,
        target: &Expression,
        operator: &str,
        value: &tree::Statement,
        source: &str,
    ) -> Command {
        // The output of a branch that may not run is unknown, while a variable keeps each value.
        if let StatementKind::If { branches, otherwise } = &value.kind
            && branches.iter().map(|(_, body)| body).chain([otherwise]).all(|body| body.len() == 1)
        {
            let assign_in = |own: &mut Self, body: &tree::Block| {
                list_of(own.assignment(target, operator, &body[0], source))
            };
            let branches =
                branches.iter().map(|(test, body)| (self.condition(test), assign_in(self, body)));
            return compound(Compound::If {
                branches: branches.collect(),
                otherwise: assign_in(self, otherwise),
            });
        }
        let name = match &target.kind {
            ExpressionKind::Variable(name) => name,
            ExpressionKind::Cast(_, inner) => {
                return self.assignment(inner, operator, value, source);
            }
            _ => {
                let mut parts = self.results(value);
                parts.extend(self.values(target));
                return Command::group(
                    [Command::undecided(parts), self.forget(target)]
                        .into_iter()
                        .flat_map(list_of)
                        .collect(),
                );
            }
        };
        if READ_ONLY.iter().any(|own| own.eq_ignore_ascii_case(name)) {
            return Command::group(
                [Command::undecided(self.results(value)), Command::constant(false)]
                    .into_iter()
                    .flat_map(list_of)
                    .collect(),
            );
        }
        let (own, plain) = (shell_name(name), value.as_value());
        if let Some(Expression { kind: ExpressionKind::Script(script), .. }) = plain {
            return self.function(own, script);
        }
        if let Some(Expression { kind: ExpressionKind::Table(entries), .. }) = plain
            && self.is_splatted(target)
        {
            let words = self.table(entries);
            return if operator == "=" {
                assign(&own, words, source)
            } else {
                add_items(&own, words, source)
            };
        }
        if let Some(exported) = of_environment(name) {
            let mut word =
                Word::bare(&format!("{exported}{}", if operator == "+=" { "+=" } else { "=" }));
            word.parts.extend(self.result_text(value).parts);
            return call("export", [Word { assigns: true, ..word }], source);
        }
        if !name.contains(':') {
            self.assigned.push(own.clone());
        }
        let is_text = plain.is_some_and(|value| value.source.starts_with(['"', '\'']));
        let is_list = value.source.starts_with("@(")
            || plain.is_some_and(|value| matches!(value.kind, ExpressionKind::List(_)));
        match operator {
            "=" => {
                let _changed =
                    if is_list { self.lists.insert(own.clone()) } else { self.lists.remove(&own) };
                assign(&own, self.results(value), source)
            }
            "+=" if is_list || self.lists.contains(&own) => {
                add_items(&own, self.results(value), source)
            }
            "+=" if is_text => {
                let mut text = self.text(target);
                text.parts.extend(self.result_text(value).parts);
                assign(&own, vec![text], source)
            }
            _ => assign(&own, vec![unknown(self.results(value), true, target.source)], source),
        }
    }

    pub(super) fn is_splatted(&self, value: &Expression) -> bool {
        matches!(value.kind, ExpressionKind::Variable(name) if self.splatted.contains(&name.to_lowercase()))
    }

    /// Makes the variables unknown that an assignment to `target` changes in some part.
    pub(super) fn forget(&mut self, target: &Expression) -> Command {
        match &target.kind {
            ExpressionKind::Variable(name) => {
                assign(&local(name), vec![unknown(Vec::new(), false, target.source)], "")
            }
            ExpressionKind::Member { owner: inner, .. }
            | ExpressionKind::Index(inner, _)
            | ExpressionKind::Cast(_, inner) => self.forget(inner),
            ExpressionKind::List(items) => {
                Command::group(items.iter().flat_map(|item| list_of(self.forget(item))).collect())
            }
            _ => Command::constant(true),
        }
    }
}

pub fn add_items(name: &str, items: Vec<Word>, source: &str) -> Command {
    assigning(
        Word { parts: vec![Part::Bare(format!("{name}+=")), Part::Array(items)], assigns: true },
        source,
    )
}
