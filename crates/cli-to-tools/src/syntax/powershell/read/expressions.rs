//! Expressions. Only the logical operators are told from the others: no other result is worked out.

use super::commands::ends_word;
use super::{Read, Reader, SYNTAX_ERROR, is_name_char};
use crate::syntax::powershell::tree::{Expression, ExpressionKind};

const LOGICAL: [&str; 3] = ["-and", "-or", "-xor"];

type ReadExpression<'t> = fn(&mut Reader<'t>) -> Read<Expression<'t>>;

impl<'t> Reader<'t> {
    /// Whether a statement that starts here is an expression and no command, as `7z` is.
    pub(super) fn at_value(&self) -> bool {
        let rest = self.rest();
        self.at_quote()
            || rest.starts_with(['$', '(', '@', '[', '{', '!', ',', '+', '-'])
            || number_length(rest) > 0
    }

    pub(super) fn expression(&mut self) -> Read<Expression<'t>> {
        self.operation(true, |reader| {
            reader.operation(false, |reader| reader.comma_list(Self::unary))
        })
    }

    /// An expression in a place where a comma ends it.
    pub(super) fn item(&mut self) -> Read<Expression<'t>> {
        self.operation(true, |reader| reader.operation(false, Self::unary))
    }

    fn operation(&mut self, logical: bool, operand: ReadExpression<'t>) -> Read<Expression<'t>> {
        self.blank_lines();
        let (start, first, mut rest) = (self.at, operand(self)?, Vec::new());
        while let Some(operator) = self.operator(logical) {
            self.blank_lines();
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.made(start, ExpressionKind::Operation(first.into(), rest))
        })
    }

    fn operator(&mut self, logical: bool) -> Option<&'t str> {
        self.blanks();
        let (start, rest) = (self.at, self.rest());
        let length = match rest.as_bytes() {
            [b'-', next, ..] if next.is_ascii_alphabetic() => {
                1 + rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count()
            }
            [_, b'=', ..] | [b'?', b'?', b'=', ..] | [b'*', b'>', ..] => 0,
            [b'.', b'.', ..] | [b'?', b'?', ..] => 2,
            [b'+' | b'-' | b'*' | b'/' | b'%' | b'?' | b':', ..] => 1,
            _ => 0,
        };
        let is_logical = LOGICAL.iter().any(|own| own.eq_ignore_ascii_case(&rest[..length]));
        (length > 0 && is_logical == logical).then(|| {
            self.at += length;
            self.since(start)
        })
    }

    /// One item, or several with commas between them.
    pub(super) fn comma_list(&mut self, item: ReadExpression<'t>) -> Read<Expression<'t>> {
        let (start, mut items) = (self.at, vec![item(self)?]);
        self.blanks();
        while self.eat(",") {
            self.blank_lines();
            items.push(item(self)?);
            self.blanks();
        }
        Ok(if items.len() == 1 {
            items.remove(0)
        } else {
            self.made(start, ExpressionKind::List(items))
        })
    }

    fn unary(&mut self) -> Read<Expression<'t>> {
        self.blank_lines();
        let start = self.at;
        let kind = if self.peek() == Some('[') {
            let name = self.bracketed('[', ']')?;
            let end = self.at;
            self.blanks();
            if !self.at_value()
                || self.rest().starts_with([',', '-', '+']) && number_length(&self.rest()[1..]) == 0
            {
                self.at = end;
                return self.deeper(|reader| {
                    reader.members(reader.made(start, ExpressionKind::Type(name)))
                });
            }
            ExpressionKind::Cast(name, self.deeper(Self::unary)?.into())
        } else if let Some(sign) = self.eat_any(&["++", "--", "!", ",", "+", "-"]) {
            self.take_while(|c| sign == "-" && c.is_ascii_alphabetic());
            ExpressionKind::Unary(self.since(start), self.deeper(Self::unary)?.into())
        } else {
            let value = self.postfixed()?;
            self.blanks();
            let Some(sign) = self.eat_any(&["++", "--"]) else { return Ok(value) };
            ExpressionKind::Unary(sign, value.into())
        };
        Ok(self.made(start, kind))
    }

    /// A value with its members and indices.
    pub(super) fn postfixed(&mut self) -> Read<Expression<'t>> {
        self.deeper(|reader| reader.primary().and_then(|value| reader.members(value)))
    }

    fn members(&mut self, mut value: Expression<'t>) -> Read<Expression<'t>> {
        let start = self.at - value.source.len();
        loop {
            let kind = if self.eat_any(&["[", "?["]).is_some() {
                let index = self.expression()?;
                self.expect("]").map(|()| ExpressionKind::Index(value.into(), index.into()))?
            } else if !self.rest().starts_with("..") && self.eat_any(&[".", "::", "?."]).is_some() {
                self.member_of(value)?
            } else {
                return Ok(value);
            };
            value = self.made(start, kind);
            self.descend()?;
        }
    }

    fn member_of(&mut self, owner: Expression<'t>) -> Read<ExpressionKind<'t>> {
        self.blank_lines();
        let name = self.take_while(is_name_char);
        let mut arguments = None;
        if name.is_empty() {
            // What computes the name may run commands too.
            arguments = Some(vec![self.deeper(Self::primary)?]);
        }
        if self.peek() == Some('{')
            && ["where", "foreach"].iter().any(|own| own.eq_ignore_ascii_case(name))
        {
            arguments = Some(vec![self.deeper(Self::primary)?]);
        } else if self.eat("(") {
            let arguments = arguments.get_or_insert_default();
            while self.expect(")").is_err() {
                arguments.push(self.item()?);
                let _last_has_none = self.expect(",");
            }
        }
        Ok(ExpressionKind::Member { owner: owner.into(), name, arguments })
    }

    pub(super) fn primary(&mut self) -> Read<Expression<'t>> {
        if self.at_quote() {
            return self.string();
        }
        let start = self.at;
        let kind = match self.eat_any(&["(", "$(", "@(", "@{", "{", "$", "@"]) {
            Some("@{") => self.table()?,
            Some("{") => ExpressionKind::Script(self.script_block()?),
            Some("$" | "@") => ExpressionKind::Variable(self.variable_name()?),
            Some(_) => ExpressionKind::Nested(self.statements(")")?),
            None => {
                self.at += Some(number_length(self.rest()))
                    .filter(|length| *length > 0)
                    .ok_or(SYNTAX_ERROR)?;
                ExpressionKind::Text(self.since(start).into())
            }
        };
        Ok(self.made(start, kind))
    }

    fn table(&mut self) -> Read<ExpressionKind<'t>> {
        let mut entries = Vec::new();
        while self.separators() {
            if self.eat("}") {
                return Ok(ExpressionKind::Table(entries));
            }
            let start = self.at;
            let key = match self.take_while(is_name_char) {
                "" => self.unary()?,
                name => self.made(start, ExpressionKind::Text(name.into())),
            };
            self.expect("=")?;
            entries.push((key, self.statement()?));
        }
        Err(SYNTAX_ERROR)
    }

    /// What follows a `$`.
    pub(super) fn variable_name(&mut self) -> Read<&'t str> {
        if self.eat("{") {
            let name = self.take_while(|c| c != '}');
            return self.expect("}").map(|()| name);
        }
        let start = self.at;
        if self.take_while(is_name_char).is_empty() {
            return self.eat_any(&["?", "$", "^"]).ok_or(SYNTAX_ERROR);
        }
        if self.rest().strip_prefix(':').is_some_and(|rest| rest.starts_with(is_name_char)) {
            self.at += 1;
            self.take_while(is_name_char);
        }
        Ok(self.since(start))
    }

    pub(super) fn made(&self, start: usize, kind: ExpressionKind<'t>) -> Expression<'t> {
        Expression { kind, source: self.since(start) }
    }
}

/// The length of the number that `text` starts with, such as `1.5e3`, `0xFF` or `10MB`; else 0.
fn number_length(text: &str) -> usize {
    let digits = |text: &str, radix| text.chars().take_while(|c| c.is_digit(radix)).count();
    let mut length = match text.get(..2) {
        Some("0x" | "0X" | "0b") => 2 + digits(&text[2..], 16),
        _ => digits(text, 10),
    };
    for mark in [&["."][..], &["e-", "e+", "e", "E-", "E+", "E"]] {
        let after = mark.iter().find_map(|mark| text[length..].strip_prefix(mark));
        if let Some(after) =
            after.filter(|after| digits(after, 10) > 0 && (length > 0 || mark == ["."]))
        {
            length = text.len() - after.len() + digits(after, 10);
        }
    }
    let suffix = &text[length..];
    let suffix = &suffix[..suffix.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let is_unit = ["", "kb", "mb", "gb", "tb", "pb", "l", "d", "u", "ul"]
        .iter()
        .any(|own| own.eq_ignore_ascii_case(suffix));
    let next = text[length + suffix.len()..].chars().next();
    let ends = next.is_none_or(|c| ends_word(c) || "+-*/%.]>=:#".contains(c));
    if length > 0 && is_unit && ends { length + suffix.len() } else { 0 }
}
