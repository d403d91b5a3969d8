//! The structured form: `{type: Before, args: {a: x, b: y}}`.

use serde_json::Value;

use crate::{Cmp, Domain, Formula, Pattern, Quantified, Summary, Term, nearest};

/// Each type with the arguments that it takes.
const TYPES: [(&str, &[&str]); 30] = [
    ("Called", &["tool"]),
    ("Now", &["tool"]),
    ("CalledWith", &["tool", "expected_args"]),
    ("CalledWithResult", &["tool", "expected_result", "expected_args"]),
    ("CalledNTimes", &["tool", "n", "op"]),
    ("Before", &["a", "b"]),
    ("After", &["a", "b"]),
    ("AllBefore", &["tools", "target"]),
    ("BranchCalled", &["correct_tool", "wrong_tool", "context"]),
    ("InstanceBefore", &["tool_a", "n", "tool_b", "m"]),
    ("CalledInOrder", &["tools"]),
    ("WithinSteps", &["tool_a", "tool_b", "n"]),
    ("Not", &["operand"]),
    ("Globally", &["operand"]),
    ("Eventually", &["operand"]),
    ("Next", &["operand"]),
    ("Previous", &["operand"]),
    ("Once", &["operand"]),
    ("Historically", &["operand"]),
    ("And", &["left", "right"]),
    ("Or", &["left", "right"]),
    ("Implies", &["left", "right"]),
    ("Until", &["left", "right"]),
    ("WeakUntil", &["left", "right"]),
    ("Release", &["left", "right"]),
    ("Since", &["left", "right"]),
    ("CountBefore", &["operand", "n", "op"]),
    ("AtPosition", &["index", "operand"]),
    ("ForAll", &["var", "domain", "body", "description"]),
    ("Exists", &["var", "domain", "body", "description"]),
];

/// A structured formula with a fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct StructureError {
    /// What is wrong.
    pub message: String,
    /// The keys that lead to the fault, outermost first.
    pub path: Vec<String>,
}

type Built<T> = Result<T, StructureError>;

fn fault<T>(path: &[&str], message: String) -> Built<T> {
    Err(StructureError { message, path: path.iter().map(|key| (*key).to_owned()).collect() })
}

fn unknown<T>(path: &[&str], what: &str, name: &str, known: &[&str]) -> Built<T> {
    let hint = match nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("expected one of {}", known.join(", ")),
    };
    fault(path, format!("unknown {what} `{name}`; {hint}"))
}

impl Formula {
    /// Reads the structured form. Wherever a formula is expected, its text will do too.
    pub fn from_json(spec: &Value) -> Built<Self> {
        if let Some(text) = spec.as_str() {
            return text.parse().or_else(|error| fault(&[], format!("{error}")));
        }
        let Some((keys, name)) = spec.as_object().zip(spec["type"].as_str()) else {
            return fault(&[], "expected a formula: {type: ..., args: {...}}".into());
        };
        if let Some(key) = keys.keys().find(|key| !["type", "args"].contains(&key.as_str())) {
            return unknown(&[key], "key", key, &["type", "args"]);
        }
        let Some((_, takes)) = TYPES.iter().find(|(known, _)| *known == name) else {
            return unknown(&["type"], "formula type", name, &TYPES.map(|(name, _)| name));
        };
        let mut given = spec["args"].as_object().into_iter().flat_map(|args| args.keys());
        if let Some(key) = given.find(|key| !takes.contains(&key.as_str())) {
            return unknown(&["args", key], "argument", key, takes);
        }
        Args { name, args: &spec["args"] }.build()
    }
}

struct Args<'a> {
    name: &'a str,
    args: &'a Value,
}

impl Args<'_> {
    fn build(&self) -> Built<Formula> {
        let operand = || self.formula("operand");
        let binary =
            |join: fn(_, _) -> Formula| Ok(join(self.formula("left")?, self.formula("right")?));
        Ok(match self.name {
            "Now" => Formula::Now(self.tool("tool")?, false),
            "Not" => Formula::Not(operand()?),
            "Globally" => Formula::Globally(operand()?),
            "Eventually" => Formula::Eventually(operand()?),
            "Next" => Formula::Next(operand()?),
            "Previous" => Formula::Previous(operand()?),
            "Once" => Formula::Once(operand()?),
            "Historically" => Formula::Historically(operand()?),
            "And" => binary(Formula::And)?,
            "Or" => binary(Formula::Or)?,
            "Implies" => binary(Formula::Implies)?,
            "Until" => binary(Formula::Until)?,
            "WeakUntil" => binary(Formula::WeakUntil)?,
            "Release" => binary(Formula::Release)?,
            "Since" => binary(Formula::Since)?,
            "CountBefore" => {
                Formula::CountBefore(operand()?, self.cmp(Cmp::Less)?, self.count("n")?)
            }
            "AtPosition" => Formula::At(self.count("index")? as usize, operand()?),
            "ForAll" => Formula::ForAll(self.quantified()?),
            "Exists" => Formula::Exists(self.quantified()?),
            _ => Formula::Summary(self.summary()?),
        })
    }

    fn summary(&self) -> Built<Summary> {
        Ok(match self.name {
            "Called" | "CalledWith" => Summary::Count(self.call()?, Cmp::AtLeast, 1),
            "CalledNTimes" => {
                Summary::Count(self.call()?, self.cmp(Cmp::Exactly)?, self.count("n")?)
            }
            "CalledWithResult" => {
                Summary::Returned(self.call()?, term(&self.args["expected_result"]))
            }
            "Before" => Summary::Before((self.tool("a")?, 1), (self.tool("b")?, 1)),
            "After" => Summary::After(self.tool("a")?, self.tool("b")?),
            "AllBefore" => Summary::AllBefore(self.tools()?, self.tool("target")?),
            "BranchCalled" => {
                let wrong = (!self.args["wrong_tool"].is_null()).then(|| self.tool("wrong_tool"));
                Summary::Branch(self.tool("correct_tool")?, wrong.transpose()?)
            }
            "InstanceBefore" => Summary::Before(
                (self.tool("tool_a")?, self.count("n")?),
                (self.tool("tool_b")?, self.count("m")?),
            ),
            "CalledInOrder" => Summary::InOrder(self.tools()?),
            _ => Summary::Within(self.tool("tool_a")?, self.tool("tool_b")?, self.count("n")?),
        })
    }

    fn get<'a, T>(
        &'a self,
        key: &str,
        what: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Built<T> {
        let missing = || fault(&["args", key], format!("{} needs `{key}`, {what}", self.name));
        read(&self.args[key]).map_or_else(missing, Ok)
    }

    fn formula(&self, key: &str) -> Built<Box<Formula>> {
        let spec = self.get(key, "a formula", |spec| (!spec.is_null()).then_some(spec))?;
        Formula::from_json(spec).map(Box::new).map_err(|mut error| {
            error.path.splice(..0, ["args".to_owned(), key.to_owned()]);
            error
        })
    }

    fn tool(&self, key: &str) -> Built<Pattern> {
        self.get(key, "the name of a tool", |name| name.as_str().map(Pattern::tool))
    }

    fn tools(&self) -> Built<Vec<Pattern>> {
        self.get("tools", "a list of tool names", |names| {
            names.as_array()?.iter().map(|name| name.as_str().map(Pattern::tool)).collect()
        })
    }

    fn call(&self) -> Built<Pattern> {
        let tool = self.get("tool", "the name of a tool", Value::as_str)?.to_owned();
        let args = self.get("expected_args", "a mapping", |args| match args {
            Value::Null => Some(Vec::new()),
            _ => Some(args.as_object()?.iter().map(|(k, v)| (k.clone(), term(v))).collect()),
        })?;
        Ok(Pattern::Call { tool, args })
    }

    fn count(&self, key: &str) -> Built<u64> {
        self.get(key, "a whole number, 0 or more", Value::as_u64)
    }

    fn cmp(&self, default: Cmp) -> Built<Cmp> {
        self.get("op", "one of <, <=, ==, >=, >", |op| match op {
            Value::Null => Some(default),
            _ => Cmp::SYMBOLS.into_iter().find(|(symbol, _)| op == symbol).map(|(_, cmp)| cmp),
        })
    }

    fn quantified(&self) -> Built<Box<Quantified>> {
        let var = self.get("var", "a name", Value::as_str)?.to_owned();
        let domain = self.get("domain", "a list of values or {tool, argument}", |domain| {
            if let Some(values) = domain.as_array() {
                return Some(Domain::Values(values.clone()));
            }
            let of = if domain["here"] == true { Domain::ArgumentHere } else { Domain::Argument };
            Some(of(Pattern::tool(domain["tool"].as_str()?), domain["argument"].as_str()?.into()))
        })?;
        Ok(Box::new(Quantified { var, domain, body: *self.formula("body")? }))
    }
}

fn term(value: &Value) -> Term {
    match value["args"]["name"].as_str() {
        Some(name) if value["type"] == "Var" => Term::Var(name.to_owned()),
        _ => Term::Value(value.clone()),
    }
}
