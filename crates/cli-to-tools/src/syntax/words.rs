//! Reads one word: its quotes, variables and substitutions.

use super::scan::{SYNTAX, Scanned, Scanner};
use super::{Command, Expansion, List, Operation, Part, Statement, Word, name_length};

/// What surrounds a word, which decides where it ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Command,
    /// Only a blank ends the word: there are no operators.
    Blanks,
    Regex,
    DoubleQuotes,
    Heredoc,
    /// Inside `${...}`, up to `}` or this byte.
    Braces {
        until: u8,
        quoted: bool,
    },
}

impl Word {
    /// A text whose expansion may run commands that cannot be read.
    pub fn unreadable(text: &str, reason: &'static str) -> Self {
        let kind = Box::new(Expansion::Command(unreadable(text, reason)));
        Self {
            parts: vec![Part::Expansion { kind, source: text.to_owned(), quoted: true }],
            assigns: false,
        }
    }
}

fn unreadable(text: &str, reason: &'static str) -> List {
    vec![Statement::of(Command::Unreadable { source: text.to_owned(), reason })]
}

impl Scanner<'_> {
    pub fn word(&mut self) -> Scanned<Word> {
        let (start, assigns) = (self.at, starts_assignment(self.rest()));
        let mut word = self.parts(Context::Command)?;
        word.assigns = assigns;
        if assigns && self.text[..self.at].ends_with('=') && self.eat("(") {
            self.descend()?;
            let mut items = Vec::new();
            self.blank_lines()?;
            while !self.eat(")") {
                items.push(self.word()?);
                self.blank_lines()?;
            }
            self.depth -= 1;
            word.parts.push(Part::Array(items));
        }
        if self.at == start { Err(SYNTAX) } else { Ok(word) }
    }

    pub fn parts(&mut self, context: Context) -> Scanned<Word> {
        let mut word = Word::default();
        self.extend(&mut word, context)?;
        Ok(word)
    }

    fn extend(&mut self, word: &mut Word, context: Context) -> Scanned<()> {
        let in_text = matches!(context, Context::DoubleQuotes | Context::Heredoc);
        let quoted = in_text || matches!(context, Context::Braces { quoted: true, .. });
        let (word_start, mut brackets) = (self.at, 0usize);
        loop {
            let rest = self.rest();
            let plain =
                rest.bytes().position(|byte| is_special(byte, context)).unwrap_or(rest.len());
            if plain > 0 {
                word.push_text(&rest[..plain], quoted);
                self.at += plain;
            }
            let start = self.at;
            let Some(byte) = self.peek() else {
                let closed = matches!(
                    context,
                    Context::Command | Context::Blanks | Context::Regex | Context::Heredoc
                );
                return if closed { Ok(()) } else { Err(SYNTAX) };
            };
            match (byte, context) {
                (b'"', Context::DoubleQuotes) => return Ok(()),
                (b'\\', _) => self.escape(word, context),
                (b'$', _) => self.dollar(word, quoted)?,
                (b'`', _) => self.backticks(word, quoted)?,
                (b'\'', _) => {
                    let end = self.rest()[1..].find('\'').ok_or(SYNTAX)?;
                    word.push_text(&self.rest()[1..=end], true);
                    self.at += end + 2;
                }
                (b'"', _) => {
                    self.at += 1;
                    if self.peek() == Some(b'"') {
                        word.push_text("", true);
                    }
                    self.extend(word, Context::DoubleQuotes)?;
                    self.at += 1;
                }
                (b'<' | b'>', Context::Command) if self.rest()[1..].starts_with('(') => {
                    self.at += 2;
                    let kind =
                        Expansion::Process { list: self.list(true)?, readable: byte == b'<' };
                    word.parts.push(self.expansion(kind, start, true));
                }
                (b'(', Context::Command) if self.zsh_brackets(word, word_start)? => {}
                (b'(', Context::Command)
                    if plain > 0 && rest[..plain].ends_with(['@', '!', '*', '+', '?']) =>
                {
                    let end = closing_bracket(self.rest()).ok_or(SYNTAX)?;
                    if self.rest()[..end].contains(['$', '`']) {
                        return Err(SYNTAX);
                    }
                    self.at += end + 1;
                    if let Some(Part::Bare(text)) = word.parts.last_mut() {
                        text.pop();
                    }
                    word.parts.push(self.expansion(Expansion::Pattern, start - 1, false));
                }
                (_, Context::Regex) if matches!(byte, b'(' | b'|') || brackets > 0 => {
                    brackets = brackets + usize::from(byte == b'(') - usize::from(byte == b')');
                    self.at += 1;
                    word.push_text(&self.text[start..self.at], false);
                }
                (b'\r', _) if !self.rest().starts_with("\r\n") => {
                    self.at += 1;
                    word.push_text("\r", false);
                }
                _ => return Ok(()),
            }
        }
    }

    fn escape(&mut self, word: &mut Word, context: Context) {
        self.at += 1;
        let Some(next) = self.rest().chars().next() else { return word.push_text("\\", true) };
        let escapes = match context {
            Context::Heredoc => "$`\\\n".contains(next),
            Context::DoubleQuotes => "$`\\\n\"".contains(next),
            Context::Braces { quoted: true, .. } => "$`\\\n\"}/".contains(next),
            _ => true,
        };
        if !escapes {
            return word.push_text("\\", true);
        }
        self.at += next.len_utf8();
        if next != '\n' {
            word.push_text(next.encode_utf8(&mut [0; 4]), true);
        }
    }

    pub fn expansion(&self, kind: Expansion, start: usize, quoted: bool) -> Part {
        Part::Expansion {
            kind: Box::new(kind),
            source: self.text[start..self.at].to_owned(),
            quoted,
        }
    }

    pub fn dollar(&mut self, word: &mut Word, quoted: bool) -> Scanned<()> {
        let start = self.at;
        self.at += 1;
        if let Some(part) = self.arithmetic(start, quoted)? {
            word.parts.push(part);
            return Ok(());
        }
        let kind = if self.eat("(") {
            Expansion::Command(self.list(true)?)
        } else if self.eat("{") {
            match self.zsh_braced(quoted)? {
                Some(kind) => kind,
                None => self.braced(quoted)?,
            }
        } else if !quoted && self.eat("'") {
            let mut escaped = false;
            let closes = |byte| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = byte == b'\\';
                    byte == b'\''
                }
            };
            let end = self.rest().bytes().position(closes).ok_or(SYNTAX)?;
            word.push_text(&super::unescape(&self.rest()[..end]), true);
            self.at += end + 1;
            return Ok(());
        } else {
            let name = self.parameter_name(false);
            if name.is_empty() {
                if quoted || self.peek() != Some(b'"') {
                    word.push_text("$", true);
                }
                return Ok(());
            }
            Expansion::Parameter { name, index: None, operation: Operation::None }
        };
        word.parts.push(self.expansion(kind, start, quoted));
        Ok(())
    }

    fn parameter_name(&mut self, braced: bool) -> String {
        let rest = self.rest();
        let length = match self.peek() {
            Some(b'0'..=b'9') if braced => rest.bytes().take_while(u8::is_ascii_digit).count(),
            Some(b'0'..=b'9' | b'@' | b'*' | b'#' | b'?' | b'$' | b'!' | b'-') => 1,
            _ => name_length(rest),
        };
        self.at += length;
        rest[..length].to_owned()
    }

    pub fn braced(&mut self, quoted: bool) -> Scanned<Expansion> {
        self.descend()?;
        let prefixed = self.rest().as_bytes().get(1) != Some(&b'}');
        let length = prefixed && self.eat("#");
        let indirect = prefixed && self.eat("!");
        let name = self.parameter_name(true);
        let within = |until, quoted| Context::Braces { until, quoted };
        let index = if self.eat("[") { Some(self.parts(within(b']', false))?) } else { None };
        self.eat("]");
        let operation = if length && self.peek() == Some(b'}') {
            Operation::Length
        } else if length || indirect || name.is_empty() {
            Operation::Other(self.parts(within(b'}', quoted))?)
        } else {
            self.operation(quoted)?
        };
        if !self.eat("}") {
            return Err(SYNTAX);
        }
        self.depth -= 1;
        Ok(Expansion::Parameter { name, index, operation })
    }

    fn operation(&mut self, quoted: bool) -> Scanned<Operation> {
        const OPERATORS: [&str; 14] =
            [":-", ":=", ":+", ":?", "-", "=", "+", "?", "##", "#", "%%", "%", "//", "/"];
        if self.peek() == Some(b'}') {
            return Ok(Operation::None);
        }
        let operator = OPERATORS.into_iter().find(|operator| self.eat(operator)).unwrap_or("");
        let or_empty = operator.starts_with(':');
        let mut operand = |until, quoted| self.parts(Context::Braces { until, quoted });
        Ok(match operator.trim_start_matches(':') {
            sign @ ("-" | "=") => {
                Operation::Default { or_empty, assign: sign == "=", word: operand(b'}', quoted)? }
            }
            "+" => Operation::Alternative { or_empty, word: operand(b'}', quoted)? },
            "?" => match operand(b'}', quoted)? {
                message
                    if message.parts.iter().any(|part| matches!(part, Part::Expansion { .. })) =>
                {
                    Operation::Other(message)
                }
                _ => Operation::None,
            },
            "#" | "##" | "%" | "%%" => {
                let (suffix, longest) = (operator.starts_with('%'), operator.len() == 2);
                Operation::Trim { suffix, longest, pattern: operand(b'}', false)? }
            }
            "/" | "//" => {
                let pattern = operand(b'/', false)?;
                self.eat("/");
                let with = self.parts(Context::Braces { until: b'}', quoted: false })?;
                Operation::Replace { all: operator == "//", pattern, with }
            }
            _ => Operation::Other(operand(b'}', quoted)?),
        })
    }

    /// `((...))`, unless it turns out to be a subshell inside brackets.
    pub fn arithmetic(&mut self, start: usize, quoted: bool) -> Scanned<Option<Part>> {
        let rest = self.rest();
        let inner = rest.starts_with("((").then(|| closing_bracket(&rest[1..])).flatten();
        let Some(end) = inner.filter(|end| rest[end + 2..].starts_with(')')) else {
            return Ok(None);
        };
        let mut scanner = Scanner::new(&rest[2..=end], self.depth);
        scanner.descend()?;
        let expression = scanner.parts(Context::Heredoc)?;
        self.at += end + 3;
        Ok(Some(self.expansion(Expansion::Arithmetic(expression), start, quoted)))
    }

    fn backticks(&mut self, word: &mut Word, quoted: bool) -> Scanned<()> {
        let start = self.at;
        let mut script = String::new();
        let mut chars = self.rest()[1..].chars();
        loop {
            match chars.next().ok_or(SYNTAX)? {
                '`' => break,
                '\\' => match chars.next().ok_or(SYNTAX)? {
                    escaped @ ('`' | '\\' | '$') => script.push(escaped),
                    '"' if quoted => script.push('"'),
                    other => script.extend(['\\', other]),
                },
                c => script.push(c),
            }
        }
        self.at = self.text.len() - chars.as_str().len();
        // bash reads backticks only when it runs them, so a fault inside spoils nothing else.
        let list = Scanner::new(&script, self.depth).list(false);
        let list = list.unwrap_or_else(|reason| unreadable(&script, reason));
        word.parts.push(self.expansion(Expansion::Command(list), start, quoted));
        Ok(())
    }
}

fn is_special(byte: u8, context: Context) -> bool {
    matches!(byte, b'\\' | b'$' | b'`')
        || match context {
            Context::Heredoc => false,
            Context::DoubleQuotes => byte == b'"',
            Context::Blanks => matches!(byte, b'\'' | b'"' | b' ' | b'\t' | b'\n'),
            Context::Braces { until, quoted } => {
                byte == until || matches!(byte, b'}' | b'"') || byte == b'\'' && !quoted
            }
            Context::Command | Context::Regex => matches!(
                byte,
                b'\''
                    | b'"'
                    | b' '
                    | b'\t'
                    | b'\r'
                    | b'\n'
                    | b';'
                    | b'&'
                    | b'|'
                    | b'('
                    | b')'
                    | b'<'
                    | b'>'
            ),
        }
}

/// Where the `(` that starts `text` is closed.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    text.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
        depth == 0
    })
}

fn starts_assignment(text: &str) -> bool {
    let (name, mut rest) = text.split_at(name_length(text));
    if rest.starts_with('[') {
        let end = rest.find([']', ' ', '\n']).unwrap_or(0);
        rest = rest[end..].strip_prefix(']').unwrap_or("");
    }
    !name.is_empty() && (rest.starts_with('=') || rest.starts_with("+="))
}
