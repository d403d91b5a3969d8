//! Pipelines, and the arguments of commands, where a bare word is text.

use super::{Read, Reader, SYNTAX_ERROR, is_name_char};
use crate::syntax::powershell::tree::{
    Expression, ExpressionKind, Pipeline, Redirection, Stage, StageKind, StatementKind,
};

const ASSIGNMENTS: [&str; 7] = ["=", "+=", "-=", "*=", "/=", "%=", "??="];

/// Whether the character ends a bare word.
pub(super) fn ends_word(c: char) -> bool {
    c.is_whitespace() || ";|&(){},".contains(c)
}

impl<'t> Reader<'t> {
    pub(super) fn chain_or_assignment(&mut self) -> Read<StatementKind<'t>> {
        let stage = self.stage()?;
        let first = match (self.eat_any(&ASSIGNMENTS), stage) {
            (Some(operator), Stage { kind: StageKind::Value(target), .. }) => {
                return Ok(StatementKind::Assignment {
                    target,
                    operator,
                    value: self.statement()?.into(),
                });
            }
            (_, stage) => self.pipeline_from(stage)?,
        };
        let mut rest = Vec::new();
        while let Some(operator) = self.eat_any(&["&&", "||"]) {
            let stage = self.stage()?;
            rest.push((operator == "&&", self.pipeline_from(stage)?));
        }
        Ok(StatementKind::Chain { first, rest, background: self.eat("&") })
    }

    fn pipeline_from(&mut self, first: Stage<'t>) -> Read<Pipeline<'t>> {
        let mut stages = vec![first];
        loop {
            // The bar may start the next line.
            let end = self.at;
            self.blank_lines();
            if self.rest().starts_with("||") || !self.eat("|") {
                self.at = end;
                return Ok(stages);
            }
            stages.push(self.stage()?);
        }
    }

    fn stage(&mut self) -> Read<Stage<'t>> {
        self.blank_lines();
        let (start, mut redirections) = (self.at, Vec::new());
        let operator = self.eat_any(&["&", ". ", ".\t"]).or_else(|| {
            self.rest()
                .strip_prefix('.')?
                .starts_with(['$', '"', '\'', '{', '('])
                .then(|| self.eat_any(&["."]))?
        });
        let kind = if operator.is_none() && self.at_value() {
            let value = self.expression()?;
            while self.redirection(&mut redirections)? {}
            StageKind::Value(value)
        } else {
            self.blanks();
            let name = self.argument()?;
            let arguments = self.arguments(&mut redirections)?;
            StageKind::Command { name, arguments, dotted: operator.is_some_and(|own| own != "&") }
        };
        Ok(Stage { kind, redirections, source: self.since(start) })
    }

    fn arguments(&mut self, redirections: &mut Vec<Redirection<'t>>) -> Read<Vec<Expression<'t>>> {
        let mut arguments = Vec::new();
        while !self.at_statement_end() && !self.rest().starts_with(['|', '&']) {
            if self.eat("--% ") {
                arguments.extend(self.verbatim_words());
            } else if !self.redirection(redirections)? {
                arguments.push(self.comma_list(Self::argument)?);
            }
        }
        Ok(arguments)
    }

    /// After `--%`, nothing up to the next pipe is PowerShell's.
    fn verbatim_words(&mut self) -> Vec<Expression<'t>> {
        let source = self.take_while(|c| !matches!(c, '|' | '\n'));
        let words = source.split('"').enumerate().flat_map(|(index, piece)| match index % 2 {
            0 => piece.split_whitespace().collect(),
            _ => vec![piece],
        });
        words
            .map(|word| Expression { kind: ExpressionKind::Text(word.into()), source: word })
            .collect()
    }

    /// Takes a redirection, if one comes next.
    fn redirection(&mut self, found: &mut Vec<Redirection<'t>>) -> Read<bool> {
        self.blanks();
        let stream = match self.rest().as_bytes() {
            [b'>', ..] => None,
            [b'*' | b'1'..=b'6', b'>', ..] => self.next().and_then(|digit| digit.to_digit(10)),
            _ => return Ok(false),
        };
        if self.eat_any(&[">&1", ">&2"]).is_none() {
            let appends = self.eat_any(&[">>", ">"]) == Some(">>");
            self.blanks();
            found.push(Redirection { stream, appends, target: self.argument()? });
        }
        Ok(true)
    }

    /// One argument. One that starts as a value ends with that value, even without a blank.
    pub(super) fn argument(&mut self) -> Read<Expression<'t>> {
        let (start, rest) = (self.at, self.rest());
        let name = rest.get(1..).unwrap_or_default();
        let after_name = name.trim_start_matches(|c| is_name_char(c) || c == ':');
        let is_whole_variable = rest.starts_with(['$', '@'])
            && after_name.len() < name.len()
            && after_name
                .chars()
                .next()
                .is_none_or(|c| ends_word(c) || matches!(c, '.' | '[' | '>'));
        if is_whole_variable
            || self.at_quote()
            || ["(", "{", "$(", "@(", "@{"].iter().any(|opening| rest.starts_with(opening))
        {
            return self.postfixed();
        }
        let word = self.bare_word()?;
        (self.at > start).then_some(word).ok_or(SYNTAX_ERROR)
    }
}
