//! The values of zsh's expansions, and of the words that it reads otherwise than bash.
//!
//! `$file:t` and `$list[1]` are valid in both shells. Unless the shell is known to be zsh, their
//! value is either's.

use super::fields::Fields;
use super::pathnames::expand_wildcards;
use crate::field::{Field, add_names};
use crate::files::Files;
use crate::path::TextPath;
use crate::shell::Shell;
use crate::syntax::zsh::{Change, Changed, Modifier, Subject};
use crate::syntax::{Expansion, Operation, Part, Word};

impl Shell<'_> {
    pub(super) fn changed(&mut self, changed: &Changed, source: &str) -> Vec<Field> {
        let mut values = match &changed.subject {
            Subject::Values(word) => {
                let mut fields = Fields { splits: true, ..Fields::default() };
                self.parts(word, &mut fields);
                fields.end();
                fields.done.into_iter().map(|(field, _)| field).collect()
            }
            Subject::Glob { pattern, with_hidden: true } => {
                let patterns = self.without_globs(pattern);
                let matches = |pattern| expand_wildcards(self.files(), pattern, true);
                patterns.into_iter().flat_map(matches).collect()
            }
            Subject::Glob { pattern, .. } => self.expand_words(std::slice::from_ref(pattern)),
        };
        for change in &changed.changes {
            values = self.change(change, values, source);
            self.budget.spend(values.iter().map(|value| 64 + value.text.len()).sum());
            if self.budget.is_spent() {
                return vec![Field::any(source)];
            }
        }
        values
    }

    fn change(&mut self, change: &Change, mut values: Vec<Field>, source: &str) -> Vec<Field> {
        let files = self.files();
        match change {
            Change::Split(at) => {
                values.iter().flat_map(|value| split(value, at.as_deref(), source)).collect()
            }
            Change::Join(with) if with.len() * values.len() > MAX_JOINED => {
                vec![Field::any(source)]
            }
            Change::Join(with) => vec![Field::joined(&values, with)],
            Change::Glob => values.into_iter().flat_map(|value| self.as_pattern(value)).collect(),
            Change::Modify(modifier) => {
                values.iter().map(|value| modify(files, value, *modifier, source)).collect()
            }
            Change::Folders(wanted) => {
                values.retain(|path| {
                    path.provenance().pattern.is_none() || files.is_folder(path) == *wanted
                });
                values
            }
            Change::Some if values.is_empty() => values,
            Change::Some => vec![Field::one_of(source, &values)],
            // An earlier command of the line may yet make a file that fits.
            Change::MayVanish => values.into_iter().map(unmatched_as_shape).collect(),
            Change::Other(word) => {
                self.expand_text(word);
                vec![unknown(&values, source)]
            }
        }
    }

    fn as_pattern(&mut self, value: Field) -> Vec<Field> {
        value.as_known().map_or(vec![value.clone()], |text| self.expand_words(&[Word::bare(text)]))
    }

    /// The fields of a word, with its wildcards left as they are.
    pub(in crate::shell) fn without_globs(&mut self, word: &Word) -> Vec<Field> {
        self.split_word(word).into_iter().map(|(field, _)| field).collect()
    }

    /// `${path:h}`, which to bash is the text from the offset in `h`, if there is such a variable.
    pub(super) fn modified(
        &self,
        values: &[Field],
        word: &Word,
        source: &str,
    ) -> Option<Vec<Field>> {
        let text = word.as_bare().or(word.as_quoted())?;
        let (modifiers, "") = Modifier::leading(text) else { return None };
        if !self.is_zsh() && text.split(':').any(|name| self.state.variable(name).is_some()) {
            return None;
        }
        Some(values.iter().map(|value| self.modify_all(value, &modifiers, source)).collect())
    }

    fn modify_all(&self, value: &Field, modifiers: &[Modifier], source: &str) -> Field {
        let next = |value, modifier: &Modifier| modify(self.files(), &value, *modifier, source);
        modifiers.iter().fold(value.clone(), next)
    }

    /// Adds `$name:t` or `$name[1]` and the text after it, if that is what the two parts are.
    pub(super) fn suffixed(&mut self, part: &Part, next: &Part, fields: &mut Fields) -> Option<()> {
        let (Part::Expansion { kind, source, quoted }, Part::Bare(text) | Part::Quoted(text)) =
            (part, next)
        else {
            return None;
        };
        let Expansion::Parameter { name, .. } = &**kind else { return None };
        let next_quoted = matches!(next, Part::Quoted(_));
        if !text.starts_with([':', '[']) || source.starts_with("${") || *quoted != next_quoted {
            return None;
        }
        // PowerShell and `cmd` give the same parts.
        if self.language.spec_prefix.is_some() {
            return None;
        }
        let values = self.lookup(name, source);
        let (modifiers, after_modifiers) = Modifier::leading(text);
        let (position, rest) = match text.strip_prefix('[').and_then(|it| it.split_once(']')) {
            Some((position, rest)) => (Some(position.parse().ok()?), rest),
            None => (None, after_modifiers),
        };
        let suffix = &text[..text.len() - rest.len()];
        let written = format!("{source}{suffix}");
        let own = match (position, &values[..]) {
            (Some(position), [_, _, ..]) => item(&values, position, &written),
            // `$image:latest` and `$commit:app.js` are meant as bash reads them.
            (None, [value])
                if !modifiers.is_empty() && !rest.starts_with(char::is_alphanumeric) =>
            {
                self.modify_all(value, &modifiers, &written)
            }
            _ => return None,
        };
        let of_bash = Field::joined(&[values.first()?.clone(), Field::known(suffix)], "");
        let mut value = if self.is_zsh() { own } else { Field::one_of(&written, &[own, of_bash]) };
        if value.as_known().is_none() {
            value.provenance_mut().variables = unknown(&values, "").provenance().variables.clone();
        }
        fields.value(&value, true, None);
        self.literal(rest, next_quoted, fields);
        Some(())
    }

    /// Adds a plain variable as zsh gives it: its value is not split, its items count from 1, and
    /// its name stands for them all.
    pub(super) fn zsh_variable(&mut self, part: &Part, fields: &mut Fields) -> Option<()> {
        let Part::Expansion { kind, source, quoted } = part else { return None };
        let Expansion::Parameter { name, index, operation: Operation::None } = &**kind else {
            return None;
        };
        if matches!(&**name, "@" | "*") || !self.is_zsh() {
            return None;
        }
        let values = self.lookup(name, source);
        let values = match index.as_ref().map(|index| index.as_bare()) {
            None => values,
            Some(Some("@" | "*")) => return None,
            Some(position) => match position.and_then(|text| text.parse().ok()) {
                Some(position) if values.len() > 1 => vec![item(&values, position, source)],
                _ => {
                    self.expand_text(index.as_ref()?);
                    vec![unknown(&values, source)]
                }
            },
        };
        self.budget.spend(values.iter().map(|value| 64 + value.text.len()).sum());
        fields.started |= *quoted;
        for (index, value) in values.iter().filter(|value| *quoted || !value.is("")).enumerate() {
            match index {
                0 => {}
                _ if fields.splits && !quoted => fields.end(),
                _ => fields.text(" ", true),
            }
            fields.value(value, true, None);
        }
        Some(())
    }
}

const MAX_JOINED: usize = 1 << 20;

/// The item at a position that counts from 1, or from the end if it is negative.
fn item(values: &[Field], position: isize, source: &str) -> Field {
    if values.iter().any(|value| value.as_known().is_none()) {
        return Field::one_of(source, values);
    }
    let count = if position < 0 { values.len() + 1 } else { 0 };
    let index = count.checked_add_signed(position).and_then(|position| position.checked_sub(1));
    index.and_then(|index| values.get(index)).cloned().unwrap_or_default()
}

/// Any text, which may still show the variables that the values hold.
fn unknown(values: &[Field], source: &str) -> Field {
    let mut result = Field::any(source);
    for value in values {
        add_names(&mut result.provenance_mut().variables, &value.provenance().variables);
    }
    result
}

fn split(value: &Field, at: Option<&str>, source: &str) -> Vec<Field> {
    let is_split = |shape: &String| shape.contains(at.unwrap_or(" ")) || shape.contains('\n');
    match (value.as_known(), at) {
        (Some(text), Some(at)) => {
            text.split(at).filter(|piece| !piece.is_empty()).map(Field::known).collect()
        }
        (Some(text), None) => text.split_whitespace().map(Field::known).collect(),
        _ if value.shapes().iter().any(is_split) => {
            vec![unknown(std::slice::from_ref(value), source)]
        }
        _ => vec![value.clone()],
    }
}

fn unmatched_as_shape(path: Field) -> Field {
    let is_pattern = path.as_known().is_some_and(|text| text.contains(['*', '?', '[']));
    if is_pattern && path.provenance().pattern.is_none() {
        return Field::shaped(&path.text, vec![path.text.clone()]);
    }
    path
}

fn modify(files: Files, value: &Field, modifier: Modifier, source: &str) -> Field {
    let extension = value.as_known().map(|text| (text, TextPath::new(text).extension()));
    let result = match modifier {
        Modifier::Folder => value.folder(),
        Modifier::Name => Some(value.file_name()),
        Modifier::Absolute => Some(files.absolute(value)),
        Modifier::Extension => extension.map(|(_, own)| Field::known(own.unwrap_or_default())),
        Modifier::WithoutExtension => extension.map(|(text, own)| {
            let stem = own.and_then(|own| text.strip_suffix(own)?.strip_suffix('.'));
            Field::known(stem.unwrap_or(text))
        }),
        Modifier::Lower => value.as_known().map(|text| Field::known(text.to_lowercase())),
        Modifier::Upper => value.as_known().map(|text| Field::known(text.to_uppercase())),
    };
    result.unwrap_or_else(|| unknown(std::slice::from_ref(value), source))
}
