//! What is left of a program once all that cannot name a file or a command is taken away.
//!
//! Statements are expressions here, and so are the patterns that values are assigned to.

use std::rc::Rc;

use crate::field::Field;

pub enum Expr {
    /// Evaluates its parts, and gives a value that may hold anything of theirs.
    Unknown(Vec<Expr>),
    /// `None`, `null`
    Nothing,
    Bool(bool),
    Number(i64),
    Text(Field),
    /// The parts as one text.
    Template(Vec<Expr>),
    List(Vec<Expr>),
    /// `*items` in a list or among arguments.
    Spread(Box<Expr>),
    Record(Vec<(String, Expr)>),
    Name(String),
    Module(String),
    /// `from module import *`
    ImportAll(String),
    Member(Box<Expr>, String),
    Index(Box<[Expr; 2]>),
    Binary(Operator, Box<[Expr; 2]>),
    Not(Box<Expr>),
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
        named: Vec<(String, Expr)>,
    },
    Function(Rc<Function>),
    /// A pattern and a value. Unless it `declares`, a name is that of an outer scope.
    Assign {
        sides: Box<[Expr; 2]>,
        declares: bool,
    },
    /// Gives the value of the last.
    Block(Vec<Expr>),
    /// A block with names of its own.
    Scope(Box<Expr>),
    /// The condition and both branches.
    If(Box<[Expr; 3]>),
    /// A pattern, the items and the body. Gives the list of the body's values.
    For(Box<[Expr; 3]>),
    /// The body of a `try`: it runs, but what fails in it need not end the program.
    Attempt(Box<Expr>),
    Leave(Exit, Box<Expr>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Divide,
    Format,
    Equal,
    In,
    And,
    Or,
}

/// What is left early.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Round,
    Loop,
    Function,
    /// By an error, which a `try` may catch.
    Error,
    Program,
}

pub struct Function {
    /// Each pattern with its default.
    pub parameters: Vec<(Expr, Option<Expr>)>,
    pub body: Expr,
}

impl Expr {
    pub const UNKNOWN: Self = Self::Unknown(Vec::new());

    pub fn declare(pattern: Self, value: Self) -> Self {
        Self::Assign { sides: Box::new([pattern, value]), declares: true }
    }

    pub fn call(callee: Self, arguments: Vec<Self>) -> Self {
        Self::Call { callee: Box::new(callee), arguments, named: Vec::new() }
    }

    pub fn member(self, name: &str) -> Self {
        Self::Member(Box::new(self), name.to_owned())
    }

    pub fn leave(exit: Exit, value: Self) -> Self {
        Self::Leave(exit, Box::new(value))
    }

    /// Whether what follows it is never reached.
    pub fn leaves(&self) -> bool {
        match self {
            Self::Block(all) => all.last().is_some_and(Self::leaves),
            Self::Scope(inner) => inner.leaves(),
            other => matches!(other, Self::Leave(..)),
        }
    }

    /// It may run or not.
    pub fn maybe(self) -> Self {
        Self::If(Box::new([Self::UNKNOWN, self, Self::Nothing]))
    }

    /// It runs any number of times.
    pub fn repeated(self) -> Self {
        Self::For(Box::new([Self::UNKNOWN, Self::UNKNOWN, self]))
    }

    /// An operator of any of the languages, by its sign.
    pub fn binary(sign: &str, left: Self, right: Self) -> Self {
        let (operator, is_negated) = match sign {
            "+" => (Operator::Add, false),
            "/" => (Operator::Divide, false),
            "%" => (Operator::Format, false),
            "==" | "===" | "is" => (Operator::Equal, false),
            "!=" | "!==" | "is not" => (Operator::Equal, true),
            "in" => (Operator::In, false),
            "not in" => (Operator::In, true),
            "and" | "&&" => (Operator::And, false),
            "or" | "||" | "??" => (Operator::Or, false),
            // Of flags, the first says how a file is opened.
            "|" => return Self::Block(vec![right, left]),
            // A comparison or a sum shows nothing of its operands.
            _ => return Self::Block(vec![left, right, Self::UNKNOWN]),
        };
        let result = Self::Binary(operator, Box::new([left, right]));
        if is_negated { Self::Not(Box::new(result)) } else { result }
    }
}
