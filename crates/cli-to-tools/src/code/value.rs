//! What is known of a value, and whose content it holds.

use std::rc::Rc;

use super::tree::Function;
use crate::field::Field;

/// Lists and records within each other. Past this, dropping one could overflow the stack.
const MAX_NESTING: usize = 8;
const MAX_ITEMS: usize = 1024;
const MAX_TEXT: usize = 256 << 10;
const MAX_SOURCES: usize = 256;

/// How an unknown part is written. It quotes nothing, since code may hold what is never stored.
const UNKNOWN: &str = "${…}";

#[derive(Clone, Default)]
pub struct Value {
    pub known: Known,
    /// The actions that read what is in it. Printing the value shows that.
    pub sources: Vec<usize>,
    nesting: usize,
}

#[derive(Clone, Default)]
pub enum Known {
    #[default]
    Unknown,
    Nothing,
    Bool(bool),
    Number(i64),
    Text(Rc<Field>),
    /// An object with the methods of Python's `Path`.
    Path(Rc<Field>),
    List(Rc<[Value]>),
    /// Any number of items like this one.
    Many(Rc<Value>),
    /// An entry whose key is computed has an empty one.
    Record(Rc<[(String, Value)]>),
    /// Something that the code does not define, by its full name: `os.path.join`.
    Global(Rc<str>),
    /// With the scope that it is defined in.
    Function(Rc<Function>, usize),
    /// A file that is open for writing. Under more `conditions` than that, a write may not happen.
    Output {
        action: usize,
        conditions: usize,
    },
    /// A connection, as the words of the command that would take its SQL next.
    Database(Rc<[Field]>),
}

impl From<Known> for Value {
    fn from(known: Known) -> Self {
        Self { known, ..Self::default() }
    }
}

impl Value {
    pub fn text(field: Field) -> Self {
        if field.text.len() > MAX_TEXT { Self::default() } else { Known::Text(field.into()).into() }
    }

    pub fn path(field: Field) -> Self {
        Self::text(field).into_path()
    }

    pub fn into_path(self) -> Self {
        Self { known: Known::Path(self.field().into()), ..self }
    }

    pub fn truth(holds: Option<bool>) -> Self {
        holds.map_or(Known::Unknown, Known::Bool).into()
    }

    pub fn list(items: Vec<Self>) -> Self {
        let whole = Self::around(&items);
        whole.holding(items.len(), || Known::List(items.into()))
    }

    pub fn many(item: Self) -> Self {
        Self::around([&item]).holding(1, || Known::Many(item.into()))
    }

    pub fn record(entries: Vec<(String, Self)>) -> Self {
        let whole = Self::around(entries.iter().map(|(_, value)| value));
        whole.holding(entries.len(), || Known::Record(entries.into()))
    }

    fn around<'v>(parts: impl IntoIterator<Item = &'v Self> + Clone) -> Self {
        let deepest = parts.clone().into_iter().map(|part| part.nesting).max();
        Self { nesting: deepest.unwrap_or(0) + 1, ..Self::default().with(parts) }
    }

    fn holding(self, count: usize, known: impl FnOnce() -> Known) -> Self {
        let fits = self.nesting <= MAX_NESTING && count <= MAX_ITEMS;
        if fits { Self { known: known(), ..self } } else { self.blurred() }
    }

    /// The same value, which also holds what the others do.
    pub fn with<'v>(mut self, others: impl IntoIterator<Item = &'v Self>) -> Self {
        self.sources.extend(others.into_iter().flat_map(|other| &other.sources));
        self.sources.sort_unstable();
        self.sources.dedup();
        self.sources.drain(..self.sources.len().saturating_sub(MAX_SOURCES));
        self
    }

    pub fn read_by(action: Option<usize>) -> Self {
        Self { sources: action.into_iter().collect(), ..Self::default() }
    }

    /// An unknown value that is made from this one.
    pub fn blurred(&self) -> Self {
        Self::default().with([self])
    }

    pub fn as_field(&self) -> Option<&Field> {
        match &self.known {
            Known::Text(field) | Known::Path(field) => Some(field),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_field()?.as_known()
    }

    /// The value as text.
    pub fn field(&self) -> Field {
        match &self.known {
            Known::Number(number) => Field::known(number.to_string()),
            _ => self.as_field().cloned().unwrap_or_else(|| Field::any(UNKNOWN)),
        }
    }

    /// The values as one text, with `separator` between them.
    pub fn joined(parts: &[Self], separator: &str) -> Self {
        let length = |part: &Self| part.as_field().map_or(0, |it| it.text.len()) + separator.len();
        if parts.iter().map(length).sum::<usize>() > MAX_TEXT {
            return Self::default().with(parts);
        }
        let fields: Vec<Field> = parts.iter().map(Self::field).collect();
        Self::text(Field::joined(&fields, separator)).with(parts)
    }

    pub fn holds(&self) -> Option<bool> {
        match &self.known {
            Known::Nothing => Some(false),
            Known::Bool(holds) => Some(*holds),
            Known::Number(number) => Some(*number != 0),
            Known::Text(text) => text.as_known().map(|text| !text.is_empty()),
            _ => None,
        }
    }

    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (&self.known, &other.known) {
            (Known::Nothing, Known::Nothing) => Some(true),
            (Known::Bool(own), Known::Bool(other)) => Some(own == other),
            (Known::Number(own), Known::Number(other)) => Some(own == other),
            _ => Some(self.as_str()? == other.as_str()?),
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Self> {
        let Known::Record(entries) = &self.known else { return None };
        entries.iter().rfind(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn contains(&self, part: &Self) -> Option<bool> {
        let Known::List(items) = &self.known else {
            return Some(self.as_str()?.contains(part.as_str()?));
        };
        let answers: Option<Vec<bool>> = items.iter().map(|item| item.equals(part)).collect();
        Some(answers?.contains(&true))
    }

    /// What working with it costs, in the bytes of a budget.
    pub fn weight(&self) -> usize {
        let own = match &self.known {
            Known::Text(text) | Known::Path(text) => text.text.len() / 4 + 16 * text.holes.len(),
            Known::List(items) => 8 * items.len(),
            Known::Record(entries) => 8 * entries.len(),
            _ => 0,
        };
        own + self.sources.len()
    }

    /// Its items; one stands for all that are not known.
    pub fn items(&self) -> Vec<Self> {
        if let Known::List(items) = &self.known { items.to_vec() } else { vec![self.item()] }
    }

    /// Any one of its items.
    pub fn item(&self) -> Self {
        match &self.known {
            Known::List(items) => Self::one_of(items),
            Known::Many(item) => Self::clone(item).with([self]),
            Known::Global(_) => Self::default(),
            _ => self.blurred(),
        }
    }

    /// What holds of all the values.
    pub fn one_of(values: &[Self]) -> Self {
        let [first, rest @ ..] = values else { return Self::default() };
        let is_text = |value: &Self| value.as_field().is_some();
        let is_list = |value: &&Self| matches!(value.known, Known::List(_) | Known::Many(_));
        let common = match &first.known {
            _ if rest.iter().all(|other| first.equals(other) == Some(true)) => first.clone(),
            Known::Text(_) | Known::Path(_) if rest.iter().all(is_text) => {
                let fields: Vec<Field> = values.iter().map(Self::field).collect();
                let text = Self::text(Field::one_of(UNKNOWN, &fields));
                if matches!(first.known, Known::Path(_)) { text.into_path() } else { text }
            }
            // A list of words that a branch has added to is still that command.
            Known::List(_) if rest.iter().all(|other| is_list(&other)) => Self::common_list(values),
            Known::Global(_) | Known::Function(..) | Known::Database(_) => first.clone(),
            _ => Self::default(),
        };
        common.with(values)
    }

    /// The longest of the lists, if the others are its start; otherwise any number of their items.
    fn common_list(lists: &[Self]) -> Self {
        fn items(list: &Value) -> &[Value] {
            match &list.known {
                Known::List(items) => items,
                Known::Many(item) => std::slice::from_ref(item),
                _ => &[],
            }
        }
        let Some(longest) = lists.iter().max_by_key(|list| items(list).len()) else {
            return Self::default();
        };
        let is_start = |list: &Self| {
            matches!(list.known, Known::List(_))
                && items(list).iter().zip(items(longest)).all(|(a, b)| a.equals(b) != Some(false))
        };
        if lists.iter().all(is_start) {
            return longest.clone();
        }
        let texts = lists.iter().flat_map(items).map(|item| match item.as_field() {
            Some(_) => item.clone(),
            None => item.blurred(),
        });
        Self::many(Self::one_of(&texts.collect::<Vec<_>>()))
    }
}
