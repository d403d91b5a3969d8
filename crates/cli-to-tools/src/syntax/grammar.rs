//! Hands the scanner's tokens to brush-parser, and puts the real words back into its tree.

use std::rc::Rc;

use brush_parser::{ParserOptions, SourceSpan, Token, ast, parse_tokens};

use super::scan::{SYNTAX, Scanned};
use super::{Arm, Command, Compound, List, Pipeline, Simple, Statement, Word};

const MAX_TOKENS: usize = 50_000;

/// A statement in which each simple command and word is only a number.
#[derive(Default)]
pub struct Skeleton {
    tokens: Vec<Item>,
    simples: Vec<Simple>,
    words: Vec<Word>,
}

enum Item {
    Operator(&'static str),
    Keyword(&'static str),
    Number(usize),
}

impl Skeleton {
    pub fn operator(&mut self, operator: &'static str) {
        self.tokens.push(Item::Operator(operator));
    }

    pub fn keyword(&mut self, keyword: &'static str) {
        self.tokens.push(Item::Keyword(keyword));
    }

    /// Whether a pipeline has begun, so that the grammar would not take `time`.
    pub fn in_pipeline(&self) -> bool {
        matches!(self.tokens.last(), Some(Item::Operator("|" | "|&") | Item::Keyword("!" | "time")))
    }

    pub fn simple(&mut self, simple: Simple) {
        self.tokens.push(Item::Number(self.simples.len()));
        self.simples.push(simple);
    }

    pub fn word(&mut self, word: Word) {
        self.tokens.push(Item::Number(self.words.len()));
        self.words.push(word);
    }

    pub fn build(mut self, list: &mut List) -> Scanned<()> {
        if self.tokens.len() > MAX_TOKENS {
            return Err("it has too many commands");
        }
        if self.is_chain() {
            list.extend(self.chain());
            return Ok(());
        }
        let span = SourceSpan::default();
        let token = |item: &Item| match item {
            Item::Operator(text) => Token::Operator((*text).to_owned(), span.clone()),
            Item::Keyword(text) => Token::Word((*text).to_owned(), span.clone()),
            Item::Number(number) => Token::Word(format!("#{number}"), span.clone()),
        };
        let tokens: Vec<Token> = self.tokens.iter().map(token).collect();
        let program = parse_tokens(&tokens, &ParserOptions::default()).map_err(|_| SYNTAX)?;
        for commands in &program.complete_commands {
            list.append(&mut self.list(commands)?);
        }
        Ok(())
    }

    /// Most lines are only `a && b | c`, and paging the grammar in would add a third to their cost.
    fn is_chain(&self) -> bool {
        let links =
            |pair: &[Item]| matches!(pair, [Item::Operator("&&" | "||" | "|"), Item::Number(_)]);
        match &self.tokens[..] {
            [Item::Number(_), rest @ ..] => rest.chunks(2).all(links),
            tokens => tokens.is_empty(),
        }
    }

    fn chain(self) -> Option<Statement> {
        let mut commands = self.simples.into_iter().map(Command::Simple);
        let mut statement = Statement::of(commands.next()?);
        for (link, command) in self.tokens[1..].iter().step_by(2).zip(commands) {
            if let Item::Operator(operator) = link {
                statement.link(operator, command);
            }
        }
        Some(statement)
    }

    fn list(&mut self, list: &ast::CompoundList) -> Scanned<List> {
        let statement = |ast::CompoundListItem(chain, separator): &ast::CompoundListItem| {
            let first = self.pipeline(&chain.first)?;
            let rest = chain.additional.iter().map(|link| match link {
                ast::AndOr::And(pipeline) => Ok((true, self.pipeline(pipeline)?)),
                ast::AndOr::Or(pipeline) => Ok((false, self.pipeline(pipeline)?)),
            });
            let background = matches!(separator, ast::SeparatorOperator::Async);
            Ok(Statement { first, rest: rest.collect::<Scanned<_>>()?, background })
        };
        list.0.iter().map(statement).collect()
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline) -> Scanned<Pipeline> {
        let stages = pipeline.seq.iter().map(|command| self.command(command));
        Ok(Pipeline {
            timed: pipeline.timed.is_some(),
            negated: pipeline.bang,
            stages: stages.collect::<Scanned<_>>()?,
            ..Pipeline::default()
        })
    }

    fn command(&mut self, command: &ast::Command) -> Scanned<Command> {
        match command {
            ast::Command::Simple(ast::SimpleCommand {
                prefix: None,
                word_or_name: Some(name),
                suffix: None,
            }) => take(&mut self.simples, &name.value).map(Command::Simple),
            ast::Command::Compound(compound, redirects) => {
                self.redirected(compound, redirects.as_ref())
            }
            ast::Command::Function(function) => {
                let name = self.name(&function.fname.value)?;
                let body = self.redirected(&function.body.0, function.body.1.as_ref())?;
                Ok(Command::Function(name, Rc::new(body)))
            }
            _ => Err(SYNTAX),
        }
    }

    fn redirected(
        &mut self,
        compound: &ast::CompoundCommand,
        redirects: Option<&ast::RedirectList>,
    ) -> Scanned<Command> {
        let redirects = match redirects.map(|list| &list.0[..]) {
            None => None,
            Some([ast::IoRedirect::File(_, _, ast::IoFileRedirectTarget::Filename(number))]) => {
                Some(take(&mut self.simples, &number.value)?)
            }
            Some(_) => return Err(SYNTAX),
        };
        Ok(Command::Compound(Box::new(self.compound(compound)?), redirects))
    }

    fn compound(&mut self, compound: &ast::CompoundCommand) -> Scanned<Compound> {
        use ast::CompoundCommand as Ast;
        Ok(match compound {
            Ast::BraceGroup(group) => Compound::Group(self.list(&group.list)?),
            Ast::Subshell(subshell) => Compound::Subshell(self.list(&subshell.list)?),
            Ast::IfClause(clause) => self.branches(clause)?,
            Ast::WhileClause(clause) | Ast::UntilClause(clause) => Compound::While {
                condition: self.list(&clause.0)?,
                body: self.list(&clause.1.list)?,
                until: matches!(compound, Ast::UntilClause(_)),
            },
            Ast::ForClause(clause) => Compound::For {
                name: self.name(&clause.variable_name)?,
                words: clause.values.as_ref().map(|words| self.words(words)).transpose()?,
                body: self.list(&clause.body.list)?,
            },
            Ast::CaseClause(clause) => Compound::Case {
                subject: take(&mut self.words, &clause.value.value)?,
                arms: clause.cases.iter().map(|item| self.arm(item)).collect::<Scanned<_>>()?,
            },
            _ => return Err(SYNTAX),
        })
    }

    fn branches(&mut self, clause: &ast::IfClauseCommand) -> Scanned<Compound> {
        let mut branches = vec![(self.list(&clause.condition)?, self.list(&clause.then)?)];
        let mut otherwise = Vec::new();
        for branch in clause.elses.iter().flatten() {
            match &branch.condition {
                Some(condition) => branches.push((self.list(condition)?, self.list(&branch.body)?)),
                None => otherwise = self.list(&branch.body)?,
            }
        }
        Ok(Compound::If { branches, otherwise })
    }

    fn arm(&mut self, item: &ast::CaseItem) -> Scanned<Arm> {
        Ok(Arm {
            patterns: self.words(&item.patterns)?,
            body: item.cmd.as_ref().map(|list| self.list(list)).transpose()?.unwrap_or_default(),
            goes_on: !matches!(item.post_action, ast::CaseItemPostAction::ExitCase),
        })
    }

    fn words(&mut self, words: &[ast::Word]) -> Scanned<Vec<Word>> {
        words.iter().map(|word| take(&mut self.words, &word.value)).collect()
    }

    fn name(&mut self, number: &str) -> Scanned<String> {
        take(&mut self.words, number)?.as_bare().map(str::to_owned).ok_or(SYNTAX)
    }
}

fn take<T: Default>(table: &mut [T], number: &str) -> Scanned<T> {
    let index: Option<usize> = number.strip_prefix('#').and_then(|digits| digits.parse().ok());
    index.and_then(|index| table.get_mut(index)).map(std::mem::take).ok_or(SYNTAX)
}
