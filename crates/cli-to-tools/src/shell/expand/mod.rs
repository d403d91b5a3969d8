//! Words to fields, in bash's order: braces, tilde, variables and substitutions, splitting, globs.
//!
//! What only a run could tell becomes a hole. A word with a hole stays one field, although bash
//! might split it, so an unknown word counts as one operand and never as an option.

mod braces;
mod fields;
mod parameters;
mod pathnames;
mod substitutions;
mod zsh;

use braces::Atom;
use fields::{Fields, wild_shapes};
pub use pathnames::{expand_glob, expand_wildcards};

use super::Shell;
use crate::field::{Field, add_names};
use crate::glob::Glob;
use crate::path::TextPath;
use crate::syntax::{Expansion, Operation, Part, Word, name_length};

/// Matching costs the square of this at worst, and no real pattern is longer.
const MAX_PATTERN: usize = 1024;

impl Shell<'_> {
    /// Expands the words of a command.
    pub fn expand_words(&mut self, words: &[Word]) -> Vec<Field> {
        let mut fields = Vec::with_capacity(words.len());
        for word in words {
            self.expand_word(word, &mut fields);
        }
        fields
    }

    pub(super) fn expand_word(&mut self, word: &Word, out: &mut Vec<Field>) {
        let plain = |text: &str| {
            text.bytes().all(|b| b.is_ascii() && !matches!(b, b'*' | b'?' | b'[' | b'{' | b'~'))
        };
        if let Some(text) = word.as_bare().filter(|text| plain(text)) {
            return out.push(Field::known(text));
        }
        if let [Part::Array(items)] = &word.parts[..] {
            let mut list = self.expand_words(items);
            list.iter_mut().skip(1).for_each(|item| item.provenance_mut().continues_list = true);
            return out.append(&mut list);
        }
        for (field, wild) in self.split_word(word) {
            if is_glob(&field, &wild) {
                let shapes = wild_shapes(&field, &wild);
                out.append(&mut expand_glob(self.files(), field, shapes));
            } else {
                out.push(field);
            }
        }
    }

    /// The fields of a word before globs, each with the places of its wildcards.
    fn split_word(&mut self, word: &Word) -> Vec<(Field, Vec<usize>)> {
        let mut fields = Fields { splits: true, ..Fields::default() };
        if !braces::may_expand(&word.parts) {
            self.parts(word, &mut fields);
            fields.end();
        } else if let Some(words) = braces::expand(&word.parts) {
            self.budget.spend(words.iter().map(|atoms| 64 + atoms.len()).sum());
            for atoms in &words {
                self.atoms(atoms, &mut fields);
            }
        } else {
            let written: String = word.parts.iter().map(Part::written).collect();
            self.record.give_up(&written, "its braces expand to too many words");
            fields.done.push((Field::any(&written), Vec::new()));
        }
        fields.done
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
        let mut parts = word.parts.iter().enumerate().peekable();
        while let Some((index, part)) = parts.next() {
            if parts.next_if(|(_, next)| self.suffixed(part, next, fields).is_some()).is_some() {
                continue;
            }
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

    /// Expands one of the words that braces have made.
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

    /// Text at the start of a word; `whole` if nothing follows it.
    fn tilde(&mut self, text: &str, whole: bool, fields: &mut Fields) {
        let (prefix, rest) = TextPath::new(text).split_first();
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
        if !self.placeholders.is_empty() {
            for (at, c) in text.char_indices() {
                if let Some(hole) = self.placeholders.hole(c) {
                    fields.text(&text[done..at], quoted);
                    fields.value(hole, true, None);
                    done = at + c.len_utf8();
                }
            }
        }
        fields.text(&text[done..], quoted);
    }

    fn part(&mut self, part: &Part, fields: &mut Fields) {
        if self.zsh_variable(part, fields).is_some() {
            return;
        }
        let (kind, source, quoted) = match part {
            Part::Bare(text) => return self.literal(text, false, fields),
            Part::Quoted(text) => return self.literal(text, true, fields),
            Part::Array(_) => return,
            Part::Expansion { kind, source, quoted } => {
                (&**kind, &*self.placeholders.as_written(source), *quoted)
            }
        };
        let (values, separate) = match kind {
            Expansion::Parameter { name, index, operation } => {
                self.parameter(name, index.as_ref(), operation, source)
            }
            Expansion::Command(list) => (vec![self.substitute_command(list, source)], false),
            Expansion::Process { list, readable } => {
                (vec![self.substitute_process(list, *readable, source)], false)
            }
            Expansion::Arithmetic(expression) => (vec![self.arithmetic(expression, source)], false),
            Expansion::Output { list, separate } => {
                (self.substitute_items(list, source), *separate)
            }
            Expansion::Computed { parts, shows } => {
                (vec![self.computed(parts, *shows, source)], false)
            }
            Expansion::Pattern => (vec![Field::any(source)], false),
            Expansion::Zsh(changed) => (self.changed(changed, source), changed.separate),
        };
        let quoted = quoted || matches!(kind, Expansion::Zsh(_));
        // Only white space is split on: other separators also make empty fields.
        let separators = self.state.variable("IFS").and_then(|ifs| ifs.values.first());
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

    fn computed(&mut self, parts: &[Word], shows: bool, source: &str) -> Field {
        let (parts, mut value) = (self.expand_words(parts), Field::any(source));
        for theirs in parts.iter().map(Field::provenance).filter(|_| shows) {
            add_names(&mut value.provenance_mut().tools, &theirs.tools);
            add_names(&mut value.provenance_mut().variables, &theirs.variables);
        }
        value
    }

    /// Arithmetic is not worked out, so what it may assign to is no longer known.
    fn arithmetic(&mut self, expression: &Word, source: &str) -> Field {
        let text = self.expand_text(expression).text;
        self.forget_assigned(&text);
        Field::number(source)
    }

    pub(super) fn forget_assigned(&mut self, expression: &str) {
        if expression.contains('=') || expression.contains("++") || expression.contains("--") {
            let names = expression.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            for name in names.filter(|name| name_length(name) > 0) {
                self.state.assign(name, vec![Field::number(&format!("${name}"))]);
            }
        }
    }
}

/// Whether the unquoted characters at `wild` make a pattern that is worth matching against files.
fn is_glob(field: &Field, wild: &[usize]) -> bool {
    let bytes = || wild.iter().map(|at| field.text.as_bytes()[*at]);
    let has_pattern = bytes().any(|byte| matches!(byte, b'*' | b'?'))
        || bytes().skip_while(|byte| *byte != b'[').any(|byte| byte == b']');
    has_pattern
        && field.text.len() <= MAX_PATTERN
        && !field.text.starts_with('-')
        && !field.text.contains("://")
}
