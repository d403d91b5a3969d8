//! Variables and their operators.

use crate::field::Field;
use crate::glob::Glob;
use crate::shell::Shell;
use crate::syntax::{OWN_VARIABLE, Operation, SCRIPT_FOLDER, Word};

/// Trimming tries every cut, so it is only worked out for values of ordinary length.
const MAX_TRIMMED: usize = 1024;

impl Shell<'_> {
    /// The values of a parameter, and whether they stay separate words within quotes.
    pub(super) fn parameter(
        &mut self,
        name: &str,
        index: Option<&Word>,
        operation: &Operation,
        source: &str,
    ) -> (Vec<Field>, bool) {
        if self.budget.is_spent() {
            return (vec![Field::any(source)], false);
        }
        let index = index.map(|index| self.expand_text(index));
        let selector = index.as_ref().map_or(name, |index| index.text.as_str());
        let all = matches!(selector, "@" | "*");
        let mut values = self.lookup(name, source);
        if !all {
            let position = index.as_ref().map_or(Some(0), |index| index.as_known()?.parse().ok());
            let countable = values.iter().all(|value| value.holes.is_empty());
            values = match position {
                Some(at) if at == 0 || countable => values.into_iter().skip(at).take(1).collect(),
                _ => vec![Field::one_of(source, &values).rewritten(source)],
            };
        }
        let mut values = self.operate(name, values, all, operation, source);
        for value in &mut values {
            if value.holes.len() == 1 && value.head().is_empty() && value.tail().is_empty() {
                *value = value.rewritten(source);
            }
        }
        self.budget.spend(
            values.iter().map(|value| value.text.len() + 64 * (1 + value.holes.len())).sum(),
        );
        (values, selector == "@")
    }

    /// No values for a variable that is certainly unset.
    pub fn lookup(&self, name: &str, source: &str) -> Vec<Field> {
        let arguments = &self.state.arguments;
        let countable =
            |count: usize| arguments.iter().take(count).all(|word| word.holes.is_empty());
        vec![match name {
            "@" | "*" => return arguments.to_vec(),
            "#" if countable(usize::MAX) => Field::known(arguments.len().to_string()),
            "?" if self.state.succeeded == Some(true) => Field::known("0"),
            "?" if self.state.succeeded == Some(false) => {
                Field::shaped(source, vec!["[1-9]".into(), "[1-9]*[0-9]".into()])
            }
            "#" | "?" | "$" | "!" | "RANDOM" | "SECONDS" | "LINENO" | "PPID" | "UID" | "EUID"
            | "BASHPID" | "PIPESTATUS" | "pipestatus" => Field::number(source),
            SCRIPT_FOLDER => {
                let script = self.state.script.as_deref().map(|path| self.files().absolute(path));
                script.and_then(|path| path.folder()).unwrap_or_else(|| Field::any(source))
            }
            "0" | "BASH_SOURCE" => {
                self.state.script.as_deref().map_or_else(|| Field::any(source), Field::clone)
            }
            _ => match (name.parse::<usize>(), self.state.variable(name), self.disk.home) {
                (Ok(position @ 1..), ..) if position == 1 || countable(position - 1) => {
                    return arguments.get(position - 1).cloned().into_iter().collect();
                }
                (Ok(_), ..) => Field::any(source),
                (_, Some(variable), _) => return variable.values.clone(),
                _ if name == "PWD" => (*self.state.cwd).clone(),
                (_, _, Some(home)) if name == "HOME" && !self.state.remote => {
                    Field::known(home.as_str())
                }
                _ if name.starts_with(OWN_VARIABLE) => Field::any(source),
                _ => self.files().windows_folder(name).unwrap_or_else(|| {
                    let mut value = Field::any(source);
                    value.provenance_mut().variables.push(name.to_owned());
                    value
                }),
            },
        }]
    }

    fn operate(
        &mut self,
        name: &str,
        values: Vec<Field>,
        all: bool,
        operation: &Operation,
        source: &str,
    ) -> Vec<Field> {
        let is_set = |or_empty: bool| match &values[..] {
            [] => Some(false),
            [value] if or_empty => value.fits(&Glob::new("?*")),
            [value] => value.holes.is_empty().then_some(true),
            _ => Some(true),
        };
        let unknown = |value: &Field| {
            let mut result = Field::any(source);
            result.provenance_mut().variables.clone_from(&value.provenance().variables);
            result
        };
        match operation {
            Operation::None => values,
            Operation::Length => vec![match &values[..] {
                _ if values.iter().any(|value| !value.holes.is_empty()) => Field::number(source),
                [value] if !all => Field::known(value.text.chars().count().to_string()),
                _ => Field::known(values.len().to_string()),
            }],
            Operation::Default { or_empty, assign, word } => {
                let value = match is_set(*or_empty) {
                    Some(true) => return values,
                    Some(false) => self.expand_text(word),
                    None => {
                        self.expand_perhaps(word);
                        values.first().map_or_else(|| Field::any(source), unknown)
                    }
                };
                if *assign {
                    self.state.assign(name, vec![value.clone()]);
                }
                vec![value]
            }
            Operation::Alternative { or_empty, word } => match is_set(*or_empty) {
                Some(true) => vec![self.expand_text(word)],
                Some(false) => Vec::new(),
                None => {
                    let value = self.expand_perhaps(word);
                    let mut result = Field::one_of(source, &[value.clone(), Field::default()]);
                    result.provenance_mut().variables.clone_from(&value.provenance().variables);
                    vec![result]
                }
            },
            Operation::Trim { suffix, longest, pattern } => {
                let pattern = self.expand_pattern(pattern);
                self.budget.spend(
                    values.iter().map(|value| value.text.len().min(MAX_TRIMMED).pow(2) / 8).sum(),
                );
                let trimmed = |value: &Field| {
                    let text = value.as_known().filter(|text| text.len() <= MAX_TRIMMED)?;
                    Some(Field::known(trim(text, pattern.as_ref()?, *suffix, *longest)))
                };
                values
                    .iter()
                    .map(|value| trimmed(value).unwrap_or_else(|| unknown(value)))
                    .collect()
            }
            Operation::Replace { all, pattern, with } => {
                let (pattern, with) = (self.expand_pattern(pattern), self.expand_text(with));
                let replaced = |value| replace(value, pattern.as_ref()?, &with, *all);
                values
                    .iter()
                    .map(|value| replaced(value).unwrap_or_else(|| unknown(value)))
                    .collect()
            }
            Operation::Other(word) => {
                if let Some(values) = self.modified(&values, word, source) {
                    return values;
                }
                self.expand_text(word);
                vec![
                    values
                        .first()
                        .filter(|_| !is_glimpse(source))
                        .map_or_else(|| Field::any(source), unknown),
                ]
            }
        }
    }
}

/// `${KEY:0:7}` shows the kind of a credential, and too little to give it away.
fn is_glimpse(source: &str) -> bool {
    let length = source.split_once(":0:").or(source.split_once("::")).map(|(_, rest)| rest);
    length.and_then(|it| it.strip_suffix('}')?.parse::<u8>().ok()).is_some_and(|it| it <= 8)
}

/// `${name/pattern/with}`, for known values and a pattern of plain text.
fn replace(value: &Field, pattern: &Glob, with: &Field, all: bool) -> Option<Field> {
    let (pattern, with) = (pattern.as_str(), with.as_known()?);
    let text = value.as_known().filter(|text| text.len().max(with.len()) <= MAX_TRIMMED)?;
    let plain =
        !pattern.is_empty() && !pattern.contains(['*', '?', '[', '#', '%']) && !with.contains('&');
    plain.then(|| Field::known(text.replacen(pattern, with, if all { usize::MAX } else { 1 })))
}

fn trim<'a>(text: &'a str, pattern: &Glob, suffix: bool, longest: bool) -> &'a str {
    let cuts = (0..=text.len()).filter(|cut| text.is_char_boundary(*cut));
    let mut cuts =
        cuts.filter(|cut| pattern.matches(if suffix { &text[*cut..] } else { &text[..*cut] }));
    match if suffix == longest { cuts.next() } else { cuts.next_back() } {
        Some(cut) if suffix => &text[..cut],
        Some(cut) => &text[cut..],
        None => text,
    }
}
