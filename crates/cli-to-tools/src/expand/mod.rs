//! Words to fields, in bash's order: braces, tilde, variables and substitutions, splitting, globs.

mod braces;
mod field;
mod parameters;
mod pathnames;

use braces::Atom;
pub use field::{Field, add_names};

use crate::Glob;
use crate::shell::Shell;
use crate::syntax::{Expansion, Operation, Part, Word, name_length};

/// When text with holes is parsed as code (`sh -c "rm $x"`), each hole travels as one character
/// of this private plane, so that no quoting in that code can make it look known.
const FIRST_MARK: u32 = 0xF_0000;
const LAST_MARK: u32 = 0xF_FFFD;

/// Matching costs the square of this at worst, and no real pattern is longer.
const MAX_PATTERN: usize = 1024;

/// The fields of one word, as they grow.
#[derive(Default)]
struct Fields {
    /// Each with the places of its unquoted glob characters.
    done: Vec<(Field, Vec<usize>)>,
    current: Field,
    wild: Vec<usize>,
    /// Quotes make a field even when it is empty.
    started: bool,
    splits: bool,
}

impl Fields {
    fn text(&mut self, text: &str, quoted: bool) {
        if !quoted {
            let wild = text
                .bytes()
                .enumerate()
                .filter(|(_, byte)| matches!(byte, b'*' | b'?' | b'[' | b']'));
            self.wild.extend(wild.map(|(at, _)| self.current.text.len() + at));
        }
        self.started |= quoted || !text.is_empty();
        if self.current.holes.is_empty() {
            self.current.text.push_str(text);
        } else {
            self.current.push(&Field::known(text));
        }
    }

    fn value(&mut self, value: &Field, quoted: bool, separators: Option<&str>) {
        match (value.as_known(), separators) {
            (Some(text), _) if quoted || !self.splits => self.text(text, quoted),
            (Some(text), Some(separators)) => {
                for (index, piece) in text.split(|c| separators.contains(c)).enumerate() {
                    if index > 0 {
                        self.end();
                    }
                    self.text(piece, false);
                }
            }
            (Some(text), None) => self.value(&Field::any(text), true, None),
            (None, Some(separators)) if !quoted && self.splits => {
                let mut holes = value.holes.iter();
                for (_, text) in value.stretches() {
                    self.value(&Field::known(text), false, Some(separators));
                    if let Some(hole) = holes.next() {
                        let mut unknown = value.slice(hole.range.clone());
                        // The shapes describe the whole, not the words that it may split into.
                        if hole.shapes.iter().any(|shape| shape.contains(char::is_whitespace)) {
                            unknown
                                .holes
                                .iter_mut()
                                .for_each(|hole| hole.shapes = vec!["*".into()]);
                        }
                        self.value(&unknown, true, None);
                    }
                }
            }
            (None, _) => {
                self.started = true;
                self.current.push(value);
            }
        }
    }

    fn end(&mut self) {
        if std::mem::take(&mut self.started) {
            self.done.push((std::mem::take(&mut self.current), std::mem::take(&mut self.wild)));
        }
    }
}

impl Shell<'_> {
    /// Expands the words of a command.
    pub fn expand_words(&mut self, words: &[Word]) -> Vec<Field> {
        let mut fields = Vec::with_capacity(words.len());
        for word in words {
            self.expand_word(word, &mut fields);
        }
        fields
    }

    pub fn expand_word(&mut self, word: &Word, out: &mut Vec<Field>) {
        let plain = |text: &str| {
            text.bytes().all(|b| b.is_ascii() && !matches!(b, b'*' | b'?' | b'[' | b'{' | b'~'))
        };
        if let Some(text) = word.as_bare().filter(|text| plain(text)) {
            return out.push(Field::known(text));
        }
        let mut fields = Fields { splits: true, ..Fields::default() };
        if !braces::may_expand(&word.parts) {
            self.parts(word, &mut fields);
            fields.end();
        } else if let Some(words) = braces::expand(&word.parts) {
            self.spend(words.iter().map(|atoms| 64 + atoms.len()).sum());
            for atoms in &words {
                self.atoms(atoms, &mut fields);
            }
        } else {
            let written: String = word.parts.iter().map(Part::written).collect();
            self.give_up(&written, "its braces expand to too many words");
            out.push(Field::any(&written));
        }
        for (field, wild) in fields.done {
            let bytes = || wild.iter().map(|at| field.text.as_bytes()[*at]);
            let is_glob = bytes().any(|byte| matches!(byte, b'*' | b'?'))
                || bytes().skip_while(|byte| *byte != b'[').any(|byte| byte == b']');
            if !is_glob
                || field.text.len() > MAX_PATTERN
                || field.text.starts_with('-')
                || field.text.contains("://")
            {
                out.push(field);
                continue;
            }
            let shapes = wild_shapes(&field, &wild);
            match (field.as_known(), &shapes[..]) {
                (Some(_), [pattern]) => out.append(&mut self.pathnames(field, pattern)),
                // A glob that matches nothing stays as it is, and a set does not fit itself.
                _ if field.text.contains('[') => {
                    out.push(Field::shaped(&field.text, [shapes, field.shapes()].concat()))
                }
                _ => out.push(Field::shaped(&field.text, shapes)),
            }
        }
    }

    /// Expands a word to one field, without splitting or globs.
    pub fn expand_text(&mut self, word: &Word) -> Field {
        let mut fields = Fields::default();
        self.parts(word, &mut fields);
        fields.current
    }

    /// Expands a word that is matched against, if it is known.
    pub fn expand_pattern(&mut self, word: &Word) -> Option<Glob> {
        let mut fields = Fields::default();
        self.parts(word, &mut fields);
        // Character classes are beyond our globs.
        fields
            .current
            .as_known()
            .filter(|text| !text.contains("[:") && text.len() <= MAX_PATTERN)?;
        wild_shapes(&fields.current, &fields.wild).pop().map(Glob::new)
    }

    fn parts(&mut self, word: &Word, fields: &mut Fields) {
        for (index, part) in word.parts.iter().enumerate() {
            match part {
                Part::Bare(text) if index == 0 => {
                    let value =
                        if word.assigns { text.find('=').map_or(0, |at| at + 1) } else { 0 };
                    self.literal(&text[..value], false, fields);
                    self.tilde(&text[value..], word.parts.len() == 1, fields);
                }
                _ => self.part(part, fields),
            }
        }
    }

    fn atoms(&mut self, atoms: &[Atom], fields: &mut Fields) {
        let mut rest = atoms;
        while let [atom, later @ ..] = rest {
            let after = if matches!(atom, Atom::Char(_)) { rest } else { later };
            let text: String = after.iter().map_while(Atom::as_char).collect();
            let (first, mut joined) = (rest.len() == atoms.len(), 0);
            rest = &after[text.chars().count()..];
            match atom {
                Atom::Char(_) if first => {
                    self.tilde(&text, rest.is_empty(), fields);
                    continue;
                }
                Atom::Char(_) => {}
                Atom::Number => fields.value(&Field::number("{..}"), true, None),
                // Braces come first, so `$a{b,c}` names the variables `ab` and `ac`.
                Atom::Part(Part::Expansion { source, quoted: false, .. })
                    if name_length(&source[1..]) == source.len() - 1 =>
                {
                    joined = name_length(&format!("_{text}")) - 1;
                    let source = format!("{source}{}", &text[..joined]);
                    let name = source[1..].to_owned();
                    let kind = Box::new(Expansion::Parameter {
                        name,
                        index: None,
                        operation: Operation::None,
                    });
                    self.part(&Part::Expansion { kind, source, quoted: false }, fields);
                }
                Atom::Part(part) => self.part(part, fields),
            }
            self.literal(&text[joined..], false, fields);
        }
        fields.end();
    }

    fn tilde(&mut self, text: &str, whole: bool, fields: &mut Fields) {
        let (prefix, rest) = text.split_at(text.find('/').unwrap_or(text.len()));
        let home = match prefix.strip_prefix('~').filter(|_| whole || !rest.is_empty()) {
            Some("") => self.lookup("HOME", "~").pop(),
            Some("+") => self.lookup("PWD", "~+").pop(),
            Some(user) if name_length(user) == user.len() && !rest.is_empty() => {
                Some(Field::shaped(prefix, vec![format!("/*{user}")]))
            }
            _ => None,
        };
        let Some(home) = home else { return self.literal(text, false, fields) };
        fields.value(&home, true, None);
        self.literal(rest, false, fields);
    }

    fn literal(&self, text: &str, quoted: bool, fields: &mut Fields) {
        let mut done = 0;
        if !self.marks.is_empty() {
            for (at, c) in text.char_indices() {
                if let Some(hole) = self.marked(c) {
                    fields.text(&text[done..at], quoted);
                    fields.value(hole, true, None);
                    done = at + c.len_utf8();
                }
            }
        }
        fields.text(&text[done..], quoted);
    }

    fn part(&mut self, part: &Part, fields: &mut Fields) {
        let (kind, source, quoted) = match part {
            Part::Bare(text) => return self.literal(text, false, fields),
            Part::Quoted(text) => return self.literal(text, true, fields),
            Part::Array(_) => return,
            Part::Expansion { kind, source, quoted } => (&**kind, &*self.unmark(source), *quoted),
        };
        let (values, separate) = match kind {
            Expansion::Parameter { name, index, operation } => {
                self.parameter(name, index.as_ref(), operation, source)
            }
            Expansion::Command(list) => (vec![self.substitute(list, source)], false),
            Expansion::Process { list, readable } => {
                (vec![self.process(list, *readable, source)], false)
            }
            Expansion::Arithmetic(expression) => (vec![self.arithmetic(expression, source)], false),
            Expansion::Pattern => (vec![Field::any(source)], false),
        };
        // Only white space is split on: other separators also make empty fields.
        let separators = self.state.variables.get("IFS").and_then(|ifs| ifs.values.first());
        let separators = separators
            .map_or(Some(" \t\n"), |ifs| ifs.as_known().filter(|ifs| ifs.trim().is_empty()));
        fields.started |= quoted && !separate;
        for (index, value) in values.iter().enumerate() {
            match index {
                0 => {}
                _ if fields.splits && (separate || !quoted) => fields.end(),
                _ => fields.text(" ", true),
            }
            fields.value(value, quoted, separators);
        }
    }

    /// Arithmetic is not worked out, so what it may assign to is no longer known.
    fn arithmetic(&mut self, expression: &Word, source: &str) -> Field {
        let text = self.expand_text(expression).text;
        self.forget_assigned(&text);
        Field::number(source)
    }

    pub fn forget_assigned(&mut self, expression: &str) {
        if expression.contains('=') || expression.contains("++") || expression.contains("--") {
            let names = expression.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            for name in names.filter(|name| name_length(name) > 0) {
                self.state.assign(name, vec![Field::number(&format!("${name}"))]);
            }
        }
    }

    /// The field as code to parse, with a mark for each hole.
    pub fn mark(&mut self, field: &Field) -> String {
        let mut code = String::with_capacity(field.text.len());
        let mut holes = field.holes.iter();
        for (_, text) in field.stretches() {
            code.push_str(text);
            let Some(hole) = holes.next() else { break };
            match char::from_u32(FIRST_MARK + self.marks.len() as u32)
                .filter(|c| *c as u32 <= LAST_MARK)
            {
                Some(mark) => {
                    self.marks.push(field.slice(hole.range.clone()));
                    code.push(mark);
                }
                None => self.spend(usize::MAX),
            }
        }
        code
    }

    fn marked(&self, c: char) -> Option<&Field> {
        self.marks.get((c as u32).checked_sub(FIRST_MARK)? as usize)
    }

    /// Code with its holes as they were written.
    pub fn unmark<'t>(&self, code: &'t str) -> std::borrow::Cow<'t, str> {
        if self.marks.is_empty() || code.is_ascii() {
            return code.into();
        }
        let mut text = String::new();
        for c in code.chars() {
            match self.marked(c) {
                Some(hole) => text.push_str(&hole.text),
                None => text.push(c),
            }
        }
        text.into()
    }
}

/// The shapes of a field in which the characters at `wild` are special.
fn wild_shapes(field: &Field, wild: &[usize]) -> Vec<String> {
    let (mut pattern, mut done) = (Field::default(), 0);
    for at in wild {
        pattern.push(&field.slice(done..*at));
        let before_hole =
            field.holes.binary_search_by_key(&(at + 1), |hole| hole.range.start).is_ok();
        let negated = field.text[*at..].starts_with("[^") && !before_hole;
        let special = if negated { "[!" } else { &field.text[*at..=*at] };
        pattern.holes.push(field::Hole {
            range: pattern.text.len()..pattern.text.len() + 1,
            shapes: vec![special.to_owned()],
        });
        pattern.text.push('*');
        done = at + special.len();
    }
    pattern.push(&field.after(done));
    pattern.shapes()
}

/// Works out backslash escapes, as in `$'...'` and `printf`.
pub fn unescape(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        result.push_str(before);
        let (skip, radix, most) = match after.bytes().next() {
            Some(b'x') => (1, 16, 2),
            Some(b'u') => (1, 16, 4),
            Some(b'U') => (1, 16, 8),
            _ => (0, 8, 3),
        };
        let end = skip + after[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let coded = u32::from_str_radix(&after[skip..end], radix).ok().and_then(char::from_u32);
        let named = after.chars().next().and_then(|c| "abeEfnrtv\\'\"".find(c));
        let (c, used) = match (coded, named) {
            (Some(c), _) => (c, end),
            (_, Some(at)) => (char::from(b"\x07\x08\x1b\x1b\x0c\n\r\t\x0b\\'\""[at]), 1),
            _ => ('\\', 0),
        };
        result.push(c);
        rest = &after[used..];
    }
    result + rest
}
