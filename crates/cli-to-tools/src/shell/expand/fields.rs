//! Gathers the pieces of one word into fields, splitting unquoted values on the way.

use crate::field::{Field, Hole};

/// The fields of one word, as they grow.
#[derive(Default)]
pub struct Fields {
    /// Each with the places of its unquoted glob characters.
    pub done: Vec<(Field, Vec<usize>)>,
    pub current: Field,
    pub wild: Vec<usize>,
    /// Quotes make a field even when it is empty.
    pub started: bool,
    /// Unquoted values are split into several fields.
    pub splits: bool,
}

impl Fields {
    pub fn text(&mut self, text: &str, quoted: bool) {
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

    /// Adds the value of an expansion. Without `separators`, it is not known where it splits.
    pub fn value(&mut self, value: &Field, quoted: bool, separators: Option<&str>) {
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

    pub fn end(&mut self) {
        if std::mem::take(&mut self.started) {
            self.done.push((std::mem::take(&mut self.current), std::mem::take(&mut self.wild)));
        }
    }
}

/// The shapes of a field in which the characters at `wild` are special.
pub fn wild_shapes(field: &Field, wild: &[usize]) -> Vec<String> {
    let (mut pattern, mut done) = (Field::default(), 0);
    for at in wild {
        pattern.push(&field.slice(done..*at));
        let before_hole =
            field.holes.binary_search_by_key(&(at + 1), |hole| hole.range.start).is_ok();
        let negated = field.text[*at..].starts_with("[^") && !before_hole;
        let special = if negated { "[!" } else { &field.text[*at..=*at] };
        pattern.holes.push(Hole {
            range: pattern.text.len()..pattern.text.len() + 1,
            shapes: vec![special.to_owned()],
        });
        pattern.text.push('*');
        done = at + special.len();
    }
    pattern.push(&field.after(done));
    pattern.shapes()
}
