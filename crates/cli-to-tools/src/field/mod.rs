//! A word after expansion, with holes where its text is known only at run time.
//!
//! A hole keeps its text as written (`$DIR`), for messages, and globs of which its value fits one.
//! So `"$DIR/x.log"` can be told from `.env` without knowing `DIR`. Globs cannot say that two holes
//! hold the same value.

mod paths;

use std::ops::Range;

use crate::glob::Glob;
use crate::model::{Value, ValueKind};

/// More shapes than this are no longer worth telling apart.
const MAX_SHAPES: usize = 64;
const MAX_NAMES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Field {
    /// The text, with each hole as it was written.
    pub text: String,
    pub holes: Vec<Hole>,
    /// Rarely present, so boxed.
    provenance: Option<Box<Provenance>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hole {
    pub range: Range<usize>,
    /// Globs, of which the text fits one.
    pub shapes: Vec<String>,
}

/// Where a field came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// The glob that matched it.
    pub pattern: Option<String>,
    /// The tools whose output it holds.
    pub tools: Vec<String>,
    /// The variables of the environment whose values it holds.
    pub variables: Vec<String>,
    /// It is the content of this file.
    pub file: Option<Field>,
    /// It names a pipe that gives this text: `<(echo a)`.
    pub content: Option<Field>,
    /// It is what a tool prints to set up a shell: `pyenv init -`.
    pub setup: bool,
    /// It stands for each of the paths that a search has listed.
    pub listed: bool,
    /// It follows a comma, and so is part of the same argument as the word before it.
    pub continues_list: bool,
}

static NO_PROVENANCE: Provenance = Provenance {
    pattern: None,
    tools: Vec::new(),
    variables: Vec::new(),
    file: None,
    content: None,
    setup: false,
    listed: false,
    continues_list: false,
};

impl Field {
    pub fn known(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// One hole, written as `written`, whose value fits one of the shapes.
    pub fn shaped(written: &str, mut shapes: Vec<String>) -> Self {
        shapes.sort();
        shapes.dedup();
        if shapes.is_empty() || shapes.len() > MAX_SHAPES || shapes.iter().any(|shape| shape == "*")
        {
            shapes = vec!["*".into()];
        }
        Self {
            text: written.to_owned(),
            holes: vec![Hole { range: 0..written.len(), shapes }],
            provenance: None,
        }
    }

    pub fn any(written: &str) -> Self {
        Self::shaped(written, Vec::new())
    }

    pub fn number(written: &str) -> Self {
        Self::shaped(written, vec!["[0-9]".into(), "[-0-9]*[0-9]".into()])
    }

    /// One of several fields; known if they agree.
    pub fn one_of(written: &str, fields: &[Field]) -> Self {
        match fields {
            [first, rest @ ..] if rest.iter().all(|other| other == first) => first.clone(),
            _ => Self::shaped(written, fields.iter().flat_map(Field::shapes).collect()),
        }
    }

    pub fn as_known(&self) -> Option<&str> {
        self.holes.is_empty().then_some(&self.text)
    }

    pub fn is(&self, text: &str) -> bool {
        self.as_known() == Some(text)
    }

    /// The text before the first hole.
    pub fn head(&self) -> &str {
        &self.text[..self.holes.first().map_or(self.text.len(), |hole| hole.range.start)]
    }

    /// The text after the last hole.
    pub fn tail(&self) -> &str {
        &self.text[self.holes.last().map_or(0, |hole| hole.range.end)..]
    }

    pub fn provenance(&self) -> &Provenance {
        self.provenance.as_deref().unwrap_or(&NO_PROVENANCE)
    }

    pub fn provenance_mut(&mut self) -> &mut Provenance {
        self.provenance.get_or_insert_default()
    }

    /// The same, marked as coming from a listing if `listed` says so.
    pub fn listed_if(mut self, listed: bool) -> Self {
        if listed && !self.holes.is_empty() {
            self.provenance_mut().listed = true;
        }
        self
    }

    /// A part whose ends lie outside the holes.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let first = self.holes.partition_point(|hole| hole.range.start < range.start);
        let inside = self.holes[first..].iter().take_while(|hole| hole.range.end <= range.end);
        let holes: Vec<Hole> = inside.map(|hole| hole.moved(range.start, 0)).collect();
        let provenance = if holes.is_empty() { None } else { self.provenance.clone() };
        Self { text: self.text[range].to_owned(), holes, provenance }
    }

    pub fn after(&self, start: usize) -> Self {
        self.slice(start..self.text.len())
    }

    /// The known stretches of text, with their offsets.
    pub fn stretches(&self) -> impl Iterator<Item = (usize, &str)> {
        let starts = [0].into_iter().chain(self.holes.iter().map(|hole| hole.range.end));
        let ends = self.holes.iter().map(|hole| hole.range.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| (start, &self.text[start..end]))
    }

    /// Where `needle` stands outside the holes.
    pub fn find_all<'a>(&'a self, needle: &'a str) -> impl Iterator<Item = usize> {
        self.stretches().flat_map(move |(start, text)| {
            text.match_indices(needle).map(move |(at, _)| start + at)
        })
    }

    pub fn split_once(&self, separator: &str) -> Option<(Self, Self)> {
        let at = self.find_all(separator).next()?;
        Some((self.slice(0..at), self.after(at + separator.len())))
    }

    pub fn replace(&self, needle: &str, with: &Field) -> Self {
        let (mut result, mut done) = (Self::default(), 0);
        for at in self.find_all(needle).take(MAX_NAMES) {
            result.push(&self.slice(done..at));
            result.push(with);
            done = at + needle.len();
        }
        result.push(&self.after(done));
        result
    }

    pub fn push(&mut self, other: &Field) {
        if self.text.is_empty() && self.holes.is_empty() {
            return self.clone_from(other);
        }
        self.holes.extend(other.holes.iter().map(|hole| hole.moved(0, self.text.len())));
        self.text.push_str(&other.text);
        if let Some(theirs) = &other.provenance {
            let own = self.provenance_mut();
            add_names(&mut own.tools, &theirs.tools);
            add_names(&mut own.variables, &theirs.variables);
            own.listed |= theirs.listed;
        }
        if let Some(own) = self.provenance.as_mut().filter(|_| !other.text.is_empty()) {
            (own.file, own.setup, own.pattern) = (None, false, None);
        }
    }

    pub fn joined(fields: &[Field], separator: &str) -> Self {
        let mut result = Self::default();
        for (index, field) in fields.iter().enumerate() {
            if index > 0 {
                result.push(&Self::known(separator));
            }
            result.push(field);
        }
        result
    }

    /// The field with `map` applied to each known stretch.
    pub fn map_known(&self, map: fn(&str) -> String) -> Self {
        let mut result = Self::default();
        let mut holes = self.holes.iter();
        for (_, text) in self.stretches() {
            result.push(&Self::known(map(text)));
            if let Some(hole) = holes.next() {
                result.push(&self.slice(hole.range.clone()));
            }
        }
        result
    }

    /// Globs, of which the whole text fits one.
    pub fn shapes(&self) -> Vec<String> {
        let mut shapes = vec![String::new()];
        let mut holes = self.holes.iter();
        for (_, text) in self.stretches() {
            let literal = Glob::literal(text);
            shapes.iter_mut().for_each(|shape| shape.push_str(literal.as_str()));
            match holes.next().map(|hole| &hole.shapes[..]) {
                None => {}
                Some([only]) => shapes.iter_mut().for_each(|shape| shape.push_str(only)),
                Some(many) if many.len() * shapes.len() > MAX_SHAPES => {
                    shapes.iter_mut().for_each(|shape| shape.push('*'));
                }
                Some(many) => {
                    let each = |shape: &String| {
                        many.iter().map(|more| format!("{shape}{more}")).collect::<Vec<_>>()
                    };
                    shapes = shapes.iter().flat_map(each).collect();
                }
            }
        }
        shapes
    }

    /// Whether the text fits `glob`, if that is certain.
    pub fn fits(&self, glob: &Glob) -> Option<bool> {
        if self.text.len().saturating_mul(glob.as_str().len()) > 1 << 16 {
            return None;
        }
        if let Some(text) = self.as_known() {
            return Some(glob.matches(text));
        }
        let shapes: Vec<Glob> = self.shapes().into_iter().map(Glob::new).collect();
        if shapes.iter().all(|shape| glob.covers(shape)) {
            return Some(true);
        }
        (!shapes.iter().any(|shape| glob.overlaps(shape))).then_some(false)
    }

    /// The same possibilities as one hole, written as `written`.
    pub fn rewritten(&self, written: &str) -> Self {
        Self { provenance: self.provenance.clone(), ..Self::shaped(written, self.shapes()) }
    }

    pub fn to_value(&self, kind: ValueKind) -> Value {
        let mut value = Value::known(self.text.as_str(), kind);
        if !self.holes.is_empty() && matches!(kind, ValueKind::Word | ValueKind::Path) {
            value.shapes = self.shapes().into_iter().map(Glob::new).collect();
        }
        value.aliases.extend(self.provenance().pattern.clone());
        value
    }
}

impl Hole {
    fn moved(&self, back: usize, forward: usize) -> Self {
        let range = self.range.start - back + forward..self.range.end - back + forward;
        Self { range, shapes: self.shapes.clone() }
    }
}

/// Adds the names that are new, and keeps only the latest of a long list.
pub fn add_names(names: &mut Vec<String>, more: &[String]) {
    for name in more {
        if !names.contains(name) {
            if names.len() >= MAX_NAMES {
                names.remove(0);
            }
            names.push(name.clone());
        }
    }
}
