//! Expressions as words. A list is several words, and what is not worked out is one unknown word.

use super::commands::Runnable;
use super::variables::{ITEM, shell_name};
use super::{Lowering, compound, dotnet, list_of};
use crate::syntax::powershell::tree::{self, Expression, ExpressionKind};
use crate::syntax::windows::{is_path_like, with_slashes};
use crate::syntax::{Compound, Expansion, List, Operation, Part, Word};

/// Members that give the text of their owner: the path of a file, the body of a response.
const SAME_TEXT: [&str; 9] = [
    "fullname",
    "path",
    "source",
    "pspath",
    "providerpath",
    "content",
    "tostring",
    "trim",
    "trimend",
];
/// Members and operators that tell something about a value without showing it.
#[rustfmt::skip]
const MEASURES: [&str; 14] = [
    "count", "length", "contains", "startswith", "endswith", "isnullorempty", "isnullorwhitespace",
    "-eq", "-ne", "-gt", "-ge", "-lt", "-le", "-not",
];

/// A value that only a run could tell. With `shows`, it may hold the text of the words in it.
pub fn unknown(parts: Vec<Word>, shows: bool, source: &str) -> Word {
    Word::expansion(Expansion::Computed { parts, shows }, source)
}

/// What the commands give, as separate items or as one text.
pub fn output(list: List, separate: bool, source: &str) -> Word {
    Word::expansion(Expansion::Output { list, separate }, source)
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|own| own.eq_ignore_ascii_case(name))
}

impl Lowering {
    /// The items that a statement gives.
    pub(super) fn results(&mut self, statement: &tree::Statement) -> Vec<Word> {
        match statement.as_value() {
            Some(value) => self.values(value),
            None => {
                vec![output(self.block(std::slice::from_ref(statement)), true, statement.source)]
            }
        }
    }

    /// The same as one text.
    pub(super) fn result_text(&mut self, statement: &tree::Statement) -> Word {
        joined(self.results(statement))
    }

    /// The items of an expression as one text, with blanks between them.
    pub(super) fn text(&mut self, value: &Expression) -> Word {
        joined(self.values(value))
    }

    pub(super) fn values(&mut self, value: &Expression) -> Vec<Word> {
        let source = value.source;
        vec![match &value.kind {
            ExpressionKind::Text(_) => self.concatenated([value]),
            ExpressionKind::Interpolated(pieces) => self.concatenated(pieces),
            ExpressionKind::Variable(name) => return self.variable(name, source),
            ExpressionKind::List(items) => {
                return items.iter().flat_map(|item| self.values(item)).collect();
            }
            ExpressionKind::Nested(block) if block.iter().all(|own| own.as_value().is_some()) => {
                return block.iter().flat_map(|statement| self.results(statement)).collect();
            }
            ExpressionKind::Nested(block) => output(self.block(block), true, source),
            ExpressionKind::Table(entries) => unknown(self.table(entries), true, source),
            ExpressionKind::Script(script) => self.may_run(Runnable::Written(script), source),
            ExpressionKind::Type(_) => unknown(Vec::new(), false, source),
            ExpressionKind::Cast(name, inner) if is_among(name, &["ref"]) => {
                self.changed(inner, source)
            }
            ExpressionKind::Cast(name, inner) if is_among(name, &["void", "bool"]) => {
                unknown(self.values(inner), false, source)
            }
            ExpressionKind::Cast(_, inner) | ExpressionKind::Unary(",", inner) => {
                return self.values(inner);
            }
            ExpressionKind::Unary("++" | "--", inner) => self.changed(inner, source),
            ExpressionKind::Unary(operator, inner) => {
                unknown(self.values(inner), !is_among(operator, &MEASURES), source)
            }
            ExpressionKind::Member { .. } if let Some(words) = dotnet::values(self, value) => {
                return words;
            }
            ExpressionKind::Member { owner, name, arguments } => {
                return self.member(owner, name, arguments.as_deref().unwrap_or_default(), source);
            }
            ExpressionKind::Index(owner, index) => self.index(owner, index, source),
            ExpressionKind::Operation(first, rest) => return self.operation(first, rest, source),
        }]
    }

    fn variable(&mut self, name: &str, source: &str) -> Vec<Word> {
        let own = shell_name(name);
        match &*name.to_lowercase() {
            "null" => Vec::new(),
            "env:comspec" => vec![Word::quoted("cmd")],
            truth @ ("true" | "false") => vec![Word::quoted(truth)],
            _ if self.functions.contains(&own) => vec![self.may_run(Runnable::Named(own), source)],
            "args" => vec![Word::variable("@", source)],
            _ => vec![parameter(own, Some("@"), Operation::None, source)],
        }
    }

    /// A script block that is handed to something, which may run it any number of times.
    fn may_run(&mut self, block: Runnable, source: &str) -> Word {
        let body = list_of(self.runnable(block, source));
        let words = Some(vec![unknown(Vec::new(), false, "$_")]);
        let rounds = compound(Compound::For { name: ITEM.into(), words, body });
        unknown(vec![output(list_of(rounds), true, source)], true, source)
    }

    fn changed(&mut self, target: &Expression, source: &str) -> Word {
        unknown(vec![output(list_of(self.forget(target)), true, source)], false, source)
    }

    /// Pieces of text and values as one word. A path gets the slashes that every rule uses.
    fn concatenated<'e>(
        &mut self,
        pieces: impl IntoIterator<Item = &'e Expression<'e>> + Clone,
    ) -> Word {
        let is_path = pieces.clone().into_iter().filter_map(Expression::as_text).all(is_path_like);
        let mut word = Word::default();
        for piece in pieces {
            let Some(text) = piece.as_text() else {
                word.parts.extend(self.text(piece).parts);
                continue;
            };
            let text = if is_path { with_slashes(text) } else { text.into() };
            let (home, rest) = match text.get(..2).unwrap_or(&text) {
                start @ ("~" | "~/") if word.parts.is_empty() => text.split_at(start.len()),
                _ => ("", &*text),
            };
            word.parts.extend((!home.is_empty()).then(|| Part::Bare(home.into())));
            word.parts.extend((home != "~").then(|| Part::Quoted(rest.into())));
        }
        word
    }

    /// A table is the parameters that it stands for when it is splatted.
    pub(super) fn table(&mut self, entries: &[(Expression, tree::Statement)]) -> Vec<Word> {
        let mut words = Vec::new();
        for (key, value) in entries {
            let key = self.text(key);
            let name: String = key.parts.iter().map(Part::written).collect();
            words.extend(
                key.parts.iter().any(|part| matches!(part, Part::Expansion { .. })).then_some(key),
            );
            for mut item in self.results(value) {
                item.parts.insert(0, Part::Quoted(format!("-{name}:")));
                words.push(item);
            }
        }
        words
    }

    fn member(
        &mut self,
        owner: &Expression,
        name: &str,
        arguments: &[Expression],
        source: &str,
    ) -> Vec<Word> {
        match owner.kind {
            _ if is_among(name, &SAME_TEXT) && arguments.is_empty() && !self.is_splatted(owner) => {
                self.values(owner)
            }
            ExpressionKind::Variable(variable)
                if is_among(name, &["name"]) && !self.is_splatted(owner) =>
            {
                let folders =
                    Operation::Trim { suffix: false, longest: true, pattern: Word::bare("*/") };
                vec![parameter(shell_name(variable), Some("@"), folders, source)]
            }
            _ => {
                let parts = [owner].into_iter().chain(arguments).flat_map(|part| self.values(part));
                vec![unknown(parts.collect(), !is_among(name, &MEASURES), source)]
            }
        }
    }

    fn index(&mut self, owner: &Expression, index: &Expression, source: &str) -> Word {
        match owner.kind {
            ExpressionKind::Variable(name)
                if self.lists.contains(&shell_name(name)) || owner.is_variable("args") =>
            {
                let (name, index) = (shell_name(name), Some(self.text(index)));
                Word::expansion(
                    Expansion::Parameter { name, index, operation: Operation::None },
                    source,
                )
            }
            _ => unknown(
                [owner, index].into_iter().flat_map(|part| self.values(part)).collect(),
                true,
                source,
            ),
        }
    }

    /// Only `+` is worked out: on lists, and on text.
    fn operation(
        &mut self,
        first: &Expression,
        rest: &[(&str, Expression)],
        source: &str,
    ) -> Vec<Word> {
        let operands = [first].into_iter().chain(rest.iter().map(|(_, operand)| operand));
        let adds = rest.iter().all(|(operator, _)| *operator == "+");
        let is_list = match first.kind {
            ExpressionKind::Variable(name) => self.lists.contains(&shell_name(name)),
            _ => first.source.starts_with("@("),
        };
        if adds
            && !is_list
            && operands.clone().any(|operand| operand.source.starts_with(['"', '\'']))
        {
            return vec![self.concatenated(operands)];
        }
        let parts = operands.flat_map(|operand| self.values(operand)).collect();
        let shows = !rest.iter().any(|(operator, _)| is_among(operator, &MEASURES));
        if adds && is_list { parts } else { vec![unknown(parts, shows, source)] }
    }
}

fn parameter(name: String, index: Option<&str>, operation: Operation, source: &str) -> Word {
    Word::expansion(Expansion::Parameter { name, index: index.map(Word::bare), operation }, source)
}

/// One word for all the items of several.
fn joined(words: Vec<Word>) -> Word {
    let mut whole = Word::quoted("");
    for (index, word) in words.into_iter().enumerate() {
        match index {
            0 => whole.parts.clear(),
            _ => whole.parts.push(Part::Quoted(" ".into())),
        }
        whole.parts.extend(word.parts);
    }
    for part in &mut whole.parts {
        let Part::Expansion { kind, .. } = part else { continue };
        match &mut **kind {
            Expansion::Output { separate, .. } => *separate = false,
            Expansion::Parameter { index: Some(index), .. } if index.as_bare() == Some("@") => {
                *index = Word::bare("*")
            }
            Expansion::Parameter { name, index: None, .. } if name == "@" => *name = "*".into(),
            _ => {}
        }
    }
    whole
}
