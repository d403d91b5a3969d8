//! Turns matched words into the arguments of a call, as rules see them.

use super::{Arguments, Slot};
use crate::field::Field;
use crate::files::Files;
use crate::model::{Arg, Value, ValueKind};
use crate::spec::flags::long_name;
use crate::spec::node::{Param, Role, Takes};
use crate::stream::Content;

/// Flags which say that the standard input is a credential.
const SECRET_STDIN: [&str; 3] = ["password_stdin", "with_token", "_secret_stdin"];

impl Arguments<'_> {
    pub fn publish(&self, files: Files) -> Vec<(String, Arg)> {
        let mut args = Vec::with_capacity(self.slots.len() + 1);
        let mut add = |name: &str, arg| args.push((name.to_owned(), arg));
        let word = |at: usize| self.words[at].to_value(kind_of(self.roles[at]));
        if self.node.argv && !self.words.is_empty() {
            add("argv", Arg::Many((0..self.words.len()).map(word).collect()));
        }
        for slot in self.slots.iter().filter(|slot| !slot.is_private()) {
            if let Some(arg) = slot.publish(files) {
                add(&slot.name, arg);
            }
        }
        if let Some(first) = self.operands.first().filter(|_| self.node.words) {
            add("subcommand", Arg::One(word(*first)));
            add("words", Arg::Many(self.operands.iter().copied().map(word).collect()));
        }
        let (named, nameless) = self.private_options();
        named.into_iter().for_each(|(name, arg)| add(&name, arg));
        if let Some(extra) = self.extra_args(nameless) {
            add("extra_args", extra);
        }
        if let Content::Text(text) = &files.stdin.content
            && !self.has("stdin")
        {
            let kind =
                if self.has_any(&SECRET_STDIN) { ValueKind::Secret } else { ValueKind::Text };
            add("stdin", Arg::One(text.to_value(kind)));
            files.budget.spend(text.text.len());
        }
        if !files.stdin.tools.is_empty() {
            add("piped_from", Arg::names(&files.stdin.tools));
        }
        args
    }

    /// The options that the spec gives no name for rules, so that none of their values is lost:
    /// by their long flags, and then the values of those that have none.
    fn private_options(&self) -> (Vec<(String, Arg)>, Vec<Value>) {
        let (mut named, mut nameless) = (Vec::<(String, Arg)>::new(), Vec::new());
        for given in self.given.iter().filter(|_| !self.node.argv) {
            let Some(param) = given.param.filter(Param::is_shown_by_flag) else { continue };
            let values = given.values.iter().map(|value| value.to_value(ValueKind::Text));
            let name = long_name(param.spellings_of(&given.flag.text));
            let Some(name) = name.filter(|name| !self.has(name)) else {
                nameless.extend(values);
                continue;
            };
            match named.iter_mut().find(|(own, _)| *own == name) {
                Some((_, Arg::Many(earlier))) => earlier.extend(values),
                Some(_) => {}
                None if given.values.is_empty() => named.push((name, Arg::Flag)),
                None => named.push((name, Arg::Many(values.collect()))),
            }
        }
        (named, nameless)
    }

    fn extra_args(&self, nameless: Vec<Value>) -> Option<Arg> {
        if self.node.argv {
            return None;
        }
        let mut extra: Vec<Value> =
            self.extra.iter().map(|it| it.to_value(ValueKind::Word)).collect();
        extra.extend(nameless);
        // A secret must be among the arguments, or nothing would hide it in the call's source.
        for slot in self.slots.iter().filter(|slot| slot.role == Role::Secret && slot.is_private())
        {
            extra.extend(slot.values.iter().map(|word| word.to_value(ValueKind::Secret)));
        }
        (!extra.is_empty()).then_some(Arg::Many(extra))
    }
}

impl Slot<'_> {
    /// Whether only the spec's steps see it.
    fn is_private(&self) -> bool {
        self.name.starts_with('_')
    }

    fn publish(&self, files: Files) -> Option<Arg> {
        let value = |field: &Field| match self.role {
            // The command has entered this folder already.
            Role::Cwd if !files.state.remote => {
                let mut folder = files.path_value(&files.state.cwd);
                folder.alias(&field.text);
                folder
            }
            Role::Location if field.is_elsewhere() => field.to_value(ValueKind::Word),
            role if role.is_path() => files.path_value(field),
            role => field.to_value(kind_of(role)),
        };
        Some(match self.takes {
            Takes::Bool | Takes::Attached => Arg::Flag,
            Takes::Count => Arg::Number(self.count),
            Takes::Int if let Ok(number) = self.values.last()?.text.parse() => Arg::Number(number),
            Takes::Int | Takes::Str | Takes::Optional | Takes::Last => {
                Arg::One(value(self.values.last()?))
            }
            _ if self.values.is_empty() => return None,
            _ => Arg::Many(self.values.iter().map(value).collect()),
        })
    }
}

fn kind_of(role: Role) -> ValueKind {
    match role {
        // The words of an inner command are judged on its own call.
        Role::Text | Role::Command => ValueKind::Text,
        Role::Secret => ValueKind::Secret,
        _ => ValueKind::Word,
    }
}
