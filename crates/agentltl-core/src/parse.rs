//! The text syntax.

use std::str::FromStr;

use serde_json::Value;

use crate::{Cmp, Formula, Pattern, Summary, Term, nearest};

/// How many operators and atoms a formula may have; evaluation recurses that deep at most.
const MAX_PARTS: usize = 500;
const MAX_NESTING: usize = 100;

const FUNCTIONS: [&str; 14] = [
    "now",
    "called",
    "called_with",
    "called_n",
    "before",
    "after",
    "all_before",
    "instance_before",
    "branch_called",
    "in_order",
    "within_steps",
    "count_before",
    "eventually",
    "always",
];

/// Text that is no formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} at character {}", offset + 1)]
pub struct SyntaxError {
    /// What is wrong.
    pub message: String,
    /// How many characters come before the fault.
    pub offset: usize,
}

impl FromStr for Formula {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        let mut parser = Parser { text, rest: text.trim_start(), depth: 0, parts: 0 };
        let formula = parser.implication()?;
        if parser.rest.is_empty() { Ok(formula) } else { parser.fail("expected an operator") }
    }
}

type Parsed<T> = Result<T, SyntaxError>;
type Binary = fn(Box<Formula>, Box<Formula>) -> Formula;

struct Parser<'a> {
    text: &'a str,
    /// What is left, without leading space.
    rest: &'a str,
    depth: usize,
    parts: usize,
}

impl<'a> Parser<'a> {
    fn implication(&mut self) -> Parsed<Formula> {
        let left = self.chain("|", Formula::Or, |p| p.chain("&", Formula::And, Self::unary))?;
        Ok(if self.eat("->") { left.implies(self.implication()?) } else { left })
    }

    fn chain(
        &mut self,
        symbol: &str,
        join: Binary,
        operand: fn(&mut Self) -> Parsed<Formula>,
    ) -> Parsed<Formula> {
        let mut left = operand(self)?;
        while self.eat(symbol) {
            left = join(Box::new(left), Box::new(operand(self)?));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Formula> {
        (self.depth, self.parts) = (self.depth + 1, self.parts + 1);
        if self.depth > MAX_NESTING || self.parts > MAX_PARTS {
            return self.fail(format!(
                "a formula may have {MAX_PARTS} parts, nested {MAX_NESTING} deep; this one has more"
            ));
        }
        let prefix: Option<fn(Box<Formula>) -> Formula> = match self.letter() {
            Some('G') => Some(Formula::Globally),
            Some('F') => Some(Formula::Eventually),
            Some('X') => Some(Formula::Next),
            Some('Y') => Some(Formula::Previous),
            Some('O') => Some(Formula::Once),
            Some('H') => Some(Formula::Historically),
            _ => self.rest.starts_with('!').then_some(Formula::Not),
        };
        let formula = match prefix {
            Some(prefix) => {
                self.take(1);
                prefix(Box::new(self.unary()?))
            }
            None => self.binary()?,
        };
        self.depth -= 1;
        Ok(formula)
    }

    fn binary(&mut self) -> Parsed<Formula> {
        let left = self.atom()?;
        let join: Binary = match self.letter() {
            Some('U') => Formula::Until,
            Some('W') => Formula::WeakUntil,
            Some('R') => Formula::Release,
            Some('S') => Formula::Since,
            _ => return Ok(left),
        };
        self.take(1);
        Ok(join(Box::new(left), Box::new(self.unary()?)))
    }

    fn atom(&mut self) -> Parsed<Formula> {
        let name = self.word().to_ascii_lowercase();
        if let Ok(holds) = name.parse() {
            self.take(name.len());
            return Ok(Formula::Const(holds));
        }
        if !name.is_empty() && !FUNCTIONS.contains(&name.as_str()) {
            let hint = nearest(&name, FUNCTIONS).map(|near| format!(" (did you mean `{near}`?)"));
            return self.fail(format!("unknown function `{name}`{}", hint.unwrap_or_default()));
        }
        self.take(name.len());
        self.expect("(")?;
        let formula = if name.is_empty() { self.implication() } else { self.function(&name) }?;
        self.expect(")")?;
        Ok(formula)
    }

    fn function(&mut self, name: &str) -> Parsed<Formula> {
        let called = |of| Formula::Summary(Summary::Count(of, Cmp::AtLeast, 1));
        Ok(Formula::Summary(match name {
            "now" => return Ok(Formula::Now(self.tool()?, false)),
            "called" => return Ok(called(self.tool()?)),
            "called_with" => return Ok(called(self.tool_with_arguments()?)),
            "eventually" => return Ok(Formula::Eventually(Box::new(called(self.tool()?)))),
            "always" => return Ok(called(self.tool()?).always()),
            "count_before" => {
                let operand = Box::new(self.implication()?);
                return Ok(Formula::CountBefore(operand, self.next(Self::cmp)?, self.count()?));
            }
            "called_n" => Summary::Count(self.tool()?, self.next(Self::cmp)?, self.count()?),
            "before" => Summary::Before((self.tool()?, 1), (self.next(Self::tool)?, 1)),
            "instance_before" => Summary::Before(self.instance()?, self.next(Self::instance)?),
            "after" => Summary::After(self.tool()?, self.next(Self::tool)?),
            "all_before" => Summary::AllBefore(self.tools()?, self.next(Self::tool)?),
            "in_order" => Summary::InOrder(self.tools()?),
            "branch_called" => {
                Summary::Branch(self.tool()?, self.eat(",").then(|| self.tool()).transpose()?)
            }
            _ => Summary::Within(self.tool()?, self.next(Self::tool)?, self.next(Self::count)?),
        }))
    }

    /// The argument after a comma.
    fn next<T>(&mut self, argument: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(",")?;
        argument(self)
    }

    fn tool(&mut self) -> Parsed<Pattern> {
        self.string().map(Pattern::tool)
    }

    fn tool_with_arguments(&mut self) -> Parsed<Pattern> {
        let tool = self.string()?.to_owned();
        let mut args: Vec<(String, Term)> = Vec::new();
        while self.eat(",") {
            let name = self.take(self.word().len());
            if name.is_empty() {
                return self.fail("expected the name of an argument");
            }
            self.expect("=")?;
            args.retain(|(earlier, _)| earlier != name);
            args.push((name.to_owned(), Term::Value(self.value()?)));
        }
        Ok(Pattern::Call { tool, args })
    }

    fn tools(&mut self) -> Parsed<Vec<Pattern>> {
        self.expect("[")?;
        let mut tools = vec![self.tool()?];
        while self.eat(",") && !self.rest.starts_with(']') {
            tools.push(self.tool()?);
        }
        self.expect("]")?;
        Ok(tools)
    }

    fn instance(&mut self) -> Parsed<(Pattern, u64)> {
        let tool = self.tool()?;
        self.expect("[")?;
        let number = self.count()?;
        self.expect("]")?;
        Ok((tool, number))
    }

    fn cmp(&mut self) -> Parsed<Cmp> {
        match Cmp::SYMBOLS.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            Some((_, cmp)) => Ok(cmp),
            None => self.fail("expected one of <, <=, ==, >=, >"),
        }
    }

    fn count(&mut self) -> Parsed<u64> {
        let digits = self.word();
        let count = digits.parse().or_else(|_| self.fail("expected a whole number, 0 or more"))?;
        self.take(digits.len());
        Ok(count)
    }

    fn value(&mut self) -> Parsed<Value> {
        if self.rest.starts_with('"') {
            return self.string().map(Value::from);
        }
        let token = self.span(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
        let value = (token.parse()).or_else(|_| {
            self.fail("expected a string in double quotes, a number, true, false or null")
        })?;
        self.take(token.len());
        Ok(value)
    }

    fn string(&mut self) -> Parsed<&'a str> {
        let Some((inner, _)) = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"'))
        else {
            return self.fail("expected a name in double quotes");
        };
        self.take(inner.len() + 2);
        Ok(inner)
    }

    /// The next word, if it is one letter.
    fn letter(&self) -> Option<char> {
        self.word().parse::<char>().ok().map(|letter| letter.to_ascii_uppercase())
    }

    fn word(&self) -> &'a str {
        self.span(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    fn span(&self, belongs: fn(char) -> bool) -> &'a str {
        self.rest.split(|c| !belongs(c)).next().unwrap_or_default()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start();
        taken
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.starts_with(symbol) && !self.take(symbol.len()).is_empty()
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { self.fail(format!("expected `{symbol}`")) }
    }

    fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        let offset = self.text[..self.text.len() - self.rest.len()].chars().count();
        Err(SyntaxError { message: message.into(), offset })
    }
}
