//! PowerShell's own syntax, as far as it decides what runs and on which files.

pub type Block<'t> = Vec<Statement<'t>>;

/// A script, a function's body or a script block.
#[derive(Default)]
pub struct Script<'t> {
    pub parameters: Vec<Parameter<'t>>,
    pub body: Block<'t>,
}

pub struct Parameter<'t> {
    pub name: &'t str,
    pub is_switch: bool,
    pub default: Option<Expression<'t>>,
}

pub struct Statement<'t> {
    pub kind: StatementKind<'t>,
    pub source: &'t str,
}

pub enum StatementKind<'t> {
    /// Pipelines joined by `&&` (true) and `||`.
    Chain {
        first: Pipeline<'t>,
        rest: Vec<(bool, Pipeline<'t>)>,
        background: bool,
    },
    Assignment {
        target: Expression<'t>,
        operator: &'t str,
        value: Box<Statement<'t>>,
    },
    If {
        branches: Vec<(Statement<'t>, Block<'t>)>,
        otherwise: Block<'t>,
    },
    /// `while` and `for`. The step of a `for` ends its body.
    While {
        start: Block<'t>,
        condition: Option<Box<Statement<'t>>>,
        body: Block<'t>,
    },
    Do {
        body: Block<'t>,
        condition: Box<Statement<'t>>,
        until: bool,
    },
    ForEach {
        variable: &'t str,
        items: Box<Statement<'t>>,
        body: Block<'t>,
    },
    Switch {
        subject: Expression<'t>,
        arms: Vec<(Expression<'t>, Block<'t>)>,
    },
    /// `try`, `trap`, and named blocks such as `process`.
    Try {
        body: Block<'t>,
        handlers: Vec<Block<'t>>,
        finally: Block<'t>,
    },
    Function {
        name: String,
        script: Script<'t>,
    },
    /// `exit`, `return`, `break`, `continue` or `throw`, in lower case.
    Jump {
        keyword: &'static str,
        value: Option<Box<Statement<'t>>>,
    },
    /// `using`, `class` and `enum`, which run nothing.
    Declaration,
    Unreadable(&'static str),
}

pub type Pipeline<'t> = Vec<Stage<'t>>;

pub struct Stage<'t> {
    pub kind: StageKind<'t>,
    pub redirections: Vec<Redirection<'t>>,
    pub source: &'t str,
}

pub enum StageKind<'t> {
    Value(Expression<'t>),
    /// `dotted` if it runs in the caller's scope.
    Command {
        name: Expression<'t>,
        arguments: Vec<Expression<'t>>,
        dotted: bool,
    },
}

pub struct Redirection<'t> {
    /// The stream, unless it is the output or all of them.
    pub stream: Option<u32>,
    pub appends: bool,
    pub target: Expression<'t>,
}

pub struct Expression<'t> {
    pub kind: ExpressionKind<'t>,
    pub source: &'t str,
}

pub enum ExpressionKind<'t> {
    /// A string, a number or a bare word.
    Text(String),
    /// A string with variables or subexpressions in it.
    Interpolated(Vec<Expression<'t>>),
    /// `$name` or `@name`, with its scope or drive.
    Variable(&'t str),
    List(Vec<Expression<'t>>),
    /// `(...)`, `$(...)` or `@(...)`.
    Nested(Block<'t>),
    Table(Vec<(Expression<'t>, Statement<'t>)>),
    Script(Script<'t>),
    Type(&'t str),
    Cast(&'t str, Box<Expression<'t>>),
    /// A property, or with arguments a method. A name that is computed is empty.
    Member {
        owner: Box<Expression<'t>>,
        name: &'t str,
        arguments: Option<Vec<Expression<'t>>>,
    },
    Index(Box<Expression<'t>>, Box<Expression<'t>>),
    Unary(&'t str, Box<Expression<'t>>),
    /// Operands with the operators before them: all logical, or none.
    Operation(Box<Expression<'t>>, Vec<(&'t str, Expression<'t>)>),
}

impl<'t> Statement<'t> {
    /// The expression that is all of it.
    pub fn as_value(&self) -> Option<&Expression<'t>> {
        let StatementKind::Chain { first, rest, .. } = &self.kind else { return None };
        match (&first[..], &rest[..]) {
            ([Stage { kind: StageKind::Value(value), redirections, .. }], [])
                if redirections.is_empty() =>
            {
                Some(value)
            }
            _ => None,
        }
    }
}

impl Expression<'_> {
    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            ExpressionKind::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_variable(&self, name: &str) -> bool {
        matches!(self.kind, ExpressionKind::Variable(own) if own.eq_ignore_ascii_case(name))
    }
}
