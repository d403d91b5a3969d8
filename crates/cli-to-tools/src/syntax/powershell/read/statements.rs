//! Blocks, and the statements that start with a keyword.

use super::{Read, Reader, SYNTAX_ERROR, is_name_char};
use crate::syntax::powershell::tree::{Block, Parameter, Script, Statement, StatementKind};

const JUMPS: [&str; 5] = ["exit", "return", "break", "continue", "throw"];
const NAMED_BLOCKS: [&str; 5] = ["begin", "process", "end", "clean", "dynamicparam"];
#[rustfmt::skip]
const KEYWORDS: [&str; 13] = [
    "if", "while", "for", "foreach", "do", "switch", "try", "trap", "function", "filter", "using",
    "class", "enum",
];

impl<'t> Reader<'t> {
    /// Adds a statement, a `param` list or a named block to a script.
    pub(super) fn script_item(&mut self, script: &mut Script<'t>) -> Read<()> {
        let start = self.at;
        self.attributes()?;
        if self.keyword(&["param"]).is_some() {
            return self.parameters().map(|found| script.parameters = found);
        }
        self.at = start;
        if self.keyword(&NAMED_BLOCKS).is_some() && self.expect("{").is_ok() {
            return self.statements("}").map(|block| script.body.extend(block));
        }
        self.at = start;
        self.whole_statement().map(|statement| script.body.push(statement))
    }

    /// What follows the `{` of a script block.
    pub(super) fn script_block(&mut self) -> Read<Script<'t>> {
        let mut script = Script::default();
        while self.separators() {
            if self.eat("}") {
                return Ok(script);
            }
            self.script_item(&mut script)?;
        }
        Err(SYNTAX_ERROR)
    }

    /// The statements up to and including `end`.
    pub(super) fn statements(&mut self, end: &str) -> Read<Block<'t>> {
        let mut block = Vec::new();
        while self.separators() {
            if self.eat(end) {
                return Ok(block);
            }
            block.push(self.whole_statement()?);
        }
        Err(SYNTAX_ERROR)
    }

    /// Only a statement that ends in a block needs no separator after it.
    fn whole_statement(&mut self) -> Read<Statement<'t>> {
        let statement = self.statement()?;
        let is_closed =
            statement.source.ends_with('}') || matches!(statement.kind, StatementKind::Do { .. });
        (self.at_statement_end() || is_closed).then_some(statement).ok_or(SYNTAX_ERROR)
    }

    pub(super) fn statement(&mut self) -> Read<Statement<'t>> {
        self.blank_lines();
        let start = self.at;
        if self.eat(":") {
            self.take_while(is_name_char);
        }
        let kind = self.deeper(|reader| match reader.keyword(&KEYWORDS) {
            Some(keyword) => reader.after_keyword(keyword),
            None => match reader.keyword(&JUMPS) {
                Some(keyword) => {
                    Ok(StatementKind::Jump { keyword, value: reader.optional_statement()? })
                }
                None => reader.chain_or_assignment(),
            },
        })?;
        Ok(Statement { kind, source: self.since(start) })
    }

    fn optional_statement(&mut self) -> Read<Option<Box<Statement<'t>>>> {
        if self.at_statement_end() { Ok(None) } else { self.statement().map(|it| Some(it.into())) }
    }

    fn after_keyword(&mut self, keyword: &str) -> Read<StatementKind<'t>> {
        Ok(match keyword {
            "if" => self.branches()?,
            "while" => StatementKind::While {
                start: Vec::new(),
                condition: Some(self.condition()?.into()),
                body: self.block()?,
            },
            "for" => self.counting_loop()?,
            "foreach" => self.item_loop()?,
            "do" => StatementKind::Do {
                body: self.block()?,
                until: self.keyword(&["while", "until"]).ok_or(SYNTAX_ERROR)? == "until",
                condition: self.condition()?.into(),
            },
            "switch" => self.switch()?,
            "try" => self.attempt()?,
            "trap" => StatementKind::Try {
                body: Vec::new(),
                handlers: vec![self.handler()?],
                finally: Vec::new(),
            },
            "function" | "filter" => self.function()?,
            "using" => {
                self.take_while(|c| !matches!(c, ';' | '\n'));
                StatementKind::Declaration
            }
            _ => {
                self.take_while(|c| c != '{');
                self.bracketed('{', '}').map(|_| StatementKind::Declaration)?
            }
        })
    }

    fn block(&mut self) -> Read<Block<'t>> {
        self.expect("{").and_then(|()| self.statements("}"))
    }

    fn condition(&mut self) -> Read<Statement<'t>> {
        self.expect("(")?;
        let condition = self.statement()?;
        self.expect(")").map(|()| condition)
    }

    fn branches(&mut self) -> Read<StatementKind<'t>> {
        let mut branches = vec![(self.condition()?, self.block()?)];
        while self.keyword(&["elseif"]).is_some() {
            branches.push((self.condition()?, self.block()?));
        }
        let otherwise = self.keyword(&["else"]).map_or(Ok(Vec::new()), |_| self.block())?;
        Ok(StatementKind::If { branches, otherwise })
    }

    fn counting_loop(&mut self) -> Read<StatementKind<'t>> {
        self.expect("(")?;
        let mut clause = || -> Read<_> {
            self.blank_lines();
            let statement = self.optional_statement()?;
            self.blanks();
            self.eat(";");
            Ok(statement)
        };
        let (start, condition, step) = (clause()?, clause()?, clause()?);
        self.expect(")")?;
        let mut body = self.block()?;
        body.extend(step.map(|step| *step));
        Ok(StatementKind::While {
            start: start.into_iter().map(|it| *it).collect(),
            condition,
            body,
        })
    }

    fn item_loop(&mut self) -> Read<StatementKind<'t>> {
        self.expect("(").and_then(|()| self.expect("$"))?;
        let variable = self.variable_name()?;
        self.keyword(&["in"]).ok_or(SYNTAX_ERROR)?;
        let items = self.statement()?.into();
        self.expect(")")?;
        Ok(StatementKind::ForEach { variable, items, body: self.block()? })
    }

    fn switch(&mut self) -> Read<StatementKind<'t>> {
        self.blank_lines();
        while self.eat("-") {
            self.take_while(is_name_char);
            self.blank_lines();
        }
        let subject = self.argument()?;
        self.expect("{")?;
        let mut arms = Vec::new();
        while self.separators() && !self.eat("}") {
            arms.push((self.argument()?, self.block()?));
        }
        Ok(StatementKind::Switch { subject, arms })
    }

    fn attempt(&mut self) -> Read<StatementKind<'t>> {
        let (body, mut handlers) = (self.block()?, Vec::new());
        while self.keyword(&["catch"]).is_some() {
            handlers.push(self.handler()?);
        }
        let finally = self.keyword(&["finally"]).map_or(Ok(Vec::new()), |_| self.block())?;
        Ok(StatementKind::Try { body, handlers, finally })
    }

    /// The types of the errors that it is for, and its block.
    fn handler(&mut self) -> Read<Block<'t>> {
        self.attributes()?;
        while self.eat(",") {
            self.attributes()?;
        }
        self.block()
    }

    fn function(&mut self) -> Read<StatementKind<'t>> {
        self.blank_lines();
        let name = self.take_while(|c| !c.is_whitespace() && !"({".contains(c));
        let name = name.rsplit(':').next().unwrap_or(name).to_lowercase();
        self.blank_lines();
        let parameters = if self.peek() == Some('(') { self.parameters()? } else { Vec::new() };
        self.expect("{")?;
        let mut script = self.script_block()?;
        script.parameters.extend(parameters);
        Ok(StatementKind::Function { name, script })
    }

    fn parameters(&mut self) -> Read<Vec<Parameter<'t>>> {
        self.expect("(")?;
        let mut parameters = Vec::new();
        while self.expect(")").is_err() {
            let is_switch = self.attributes()?.iter().any(|own| own.eq_ignore_ascii_case("switch"));
            self.expect("$")?;
            let name = self.variable_name()?;
            let default = self.expect("=").ok().map(|()| self.item()).transpose()?;
            parameters.push(Parameter { name, is_switch, default });
            let _last_has_none = self.expect(",");
        }
        Ok(parameters)
    }

    /// Types and attributes: `[Parameter(Mandatory)] [string]`.
    fn attributes(&mut self) -> Read<Vec<&'t str>> {
        let mut found = Vec::new();
        self.blank_lines();
        while self.peek() == Some('[') {
            found.push(self.bracketed('[', ']')?);
            self.blank_lines();
        }
        Ok(found)
    }

    /// Skips a pair of brackets in which nothing runs, and gives what is between them.
    pub(super) fn bracketed(&mut self, open: char, close: char) -> Read<&'t str> {
        let (start, mut depth) = (self.at, 0usize);
        loop {
            self.blanks();
            if self.at_quote() {
                self.string()?;
                continue;
            }
            let c = self.next().ok_or(SYNTAX_ERROR)?;
            depth = (depth + usize::from(c == open)).saturating_sub(usize::from(c == close));
            if depth == 0 {
                return self.text.get(start + 1..self.at - 1).ok_or(SYNTAX_ERROR);
            }
        }
    }
}
