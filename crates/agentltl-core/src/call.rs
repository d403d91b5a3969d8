//! Calls, and the patterns that pick them out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One step of a trace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    /// The name of the tool.
    #[serde(rename = "tool_name", alias = "name")]
    pub tool: String,
    /// Its arguments.
    #[serde(rename = "arguments", alias = "tool_args", deserialize_with = "null_as_empty")]
    pub args: BTreeMap<String, Value>,
    /// What it returned, once that is known.
    #[serde(alias = "tool_result")]
    pub result: Option<Value>,
    /// The model's turn that made it. Calls of one turn do not come before each other.
    pub step: Option<u64>,
    /// When it was made, in milliseconds.
    #[serde(rename = "time_ms")]
    pub time: u64,
    /// What a matcher outside this crate has made of it.
    pub labels: Vec<Label>,
}

impl Call {
    /// A call without arguments.
    pub fn new(tool: impl Into<String>) -> Self {
        Self { tool: tool.into(), ..Self::default() }
    }

    /// The same call with one more argument.
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.args.insert(name.into(), value.into());
        self
    }

    pub(crate) fn label(&self, id: u16) -> Option<&Label> {
        self.labels.iter().find(|label| label.id == id)
    }
}

fn null_as_empty<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, Value>, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// An outside matcher's finding that a call fits, or may fit, its pattern number `id`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The number in [`Pattern::Label`].
    pub id: u16,
    /// It fits for certain.
    pub sure: bool,
    /// The values that it binds, each tuple as one text. Without variables that is one empty text.
    pub keys: Vec<String>,
    /// It also stands for values that are not known.
    pub any_key: bool,
    /// The state of the world that it saw.
    pub stamp: Stamp,
    /// A few words that name the call when it is cited as evidence.
    pub note: String,
}

impl Label {
    /// A certain fit without variables.
    pub fn new(id: u16) -> Self {
        Self { id, sure: true, keys: vec![String::new()], ..Self::default() }
    }

    pub(crate) fn may_bind(&self, key: &str) -> bool {
        self.any_key || self.keys.iter().any(|own| own == key)
    }
}

/// A state of the world, such as the content of a working tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// Equal digests mean equal states.
    pub digest: u64,
    /// The caller's own handle on that state. It is never compared.
    pub serial: u64,
}

/// The values of the quantified variables in scope.
pub type Bindings = BTreeMap<String, Value>;

/// A kind of call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pattern {
    /// A call of this tool with at least these arguments.
    Call {
        /// The name of the tool.
        tool: String,
        /// The arguments; `null` stands for an absent one.
        args: Vec<(String, Term)>,
    },
    /// A call that carries the [`Label`] with this number.
    Label(u16),
}

impl Pattern {
    /// Any call of this tool.
    pub fn tool(name: impl Into<String>) -> Self {
        Self::Call { tool: name.into(), args: Vec::new() }
    }

    /// Whether `call` fits; `maybe` is the answer for a label that is not sure.
    pub(crate) fn fits(&self, call: &Call, bound: &Bindings, maybe: bool) -> bool {
        match self {
            Self::Label(id) => call.label(*id).is_some_and(|label| label.sure || maybe),
            Self::Call { tool, args } => {
                let given = |name| call.args.get(name).unwrap_or(&Value::Null);
                *tool == call.tool && args.iter().all(|(name, term)| term.is(given(name), bound))
            }
        }
    }
}

/// A value, or a variable that stands for one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Term {
    /// A fixed value.
    Value(Value),
    /// The variable of an enclosing quantifier.
    Var(String),
}

impl Term {
    pub(crate) fn resolve<'a>(&'a self, bound: &'a Bindings) -> Option<&'a Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Var(name) => bound.get(name),
        }
    }

    fn is(&self, actual: &Value, bound: &Bindings) -> bool {
        self.resolve(bound).is_some_and(|expected| same(expected, actual))
    }
}

/// Equality in which `1` is `1.0`.
pub(crate) fn same(a: &Value, b: &Value) -> bool {
    a == b || (a.is_f64() || b.is_f64()) && a.as_f64() == b.as_f64()
}
