//! Conditions, and the statuses that `$LASTEXITCODE` and `$?` carry to them.
//!
//! A condition becomes a command whose status is its truth. Only tests of a status are decided.

use super::values::unknown;
use super::variables::{EXIT_CODE, STATUS, assign};
use super::{Lowering, list_of};
use crate::syntax::powershell::tree::{self, Expression, ExpressionKind, StatementKind};
use crate::syntax::{Command, List, Pipeline, Simple, Statement, Word};

/// How many statements ahead a use of `$LASTEXITCODE` is looked for.
const MAX_LOOKAHEAD: usize = 16;

pub fn reads_exit_code(text: &str) -> bool {
    let name = b"lastexitcode";
    text.as_bytes().windows(name.len()).any(|own| own.eq_ignore_ascii_case(name))
}

impl Lowering {
    pub(super) fn condition(&mut self, test: &tree::Statement) -> List {
        list_of(match test.as_value() {
            Some(value) => self.truth(value),
            // A command's truth is that of its output, and not its status.
            None => Command::undecided(self.results(test)),
        })
    }

    fn truth(&mut self, value: &Expression) -> Command {
        let is = |operator: &str, names: &[&str]| {
            names.iter().any(|own| own.eq_ignore_ascii_case(operator))
        };
        match &value.kind {
            ExpressionKind::Nested(block) if let [only] = &block[..] => {
                Command::group(self.condition(only))
            }
            ExpressionKind::Unary(operator, inner) if is(operator, &["-not", "!"]) => {
                self.truth(inner).negated()
            }
            _ if value.is_variable("true") || value.is_variable("false") => {
                Command::constant(value.is_variable("true"))
            }
            _ if value.is_variable("?") => Command::equals(Word::variable(STATUS, "$?"), "0"),
            _ if value.is_variable("LASTEXITCODE") => {
                Command::equals(self.text(value), "0").negated()
            }
            ExpressionKind::Operation(first, rest)
                if rest.iter().all(|(own, _)| is(own, &["-and", "-or"])) =>
            {
                let first = Pipeline::of(self.truth(first));
                let rest = rest
                    .iter()
                    .map(|(own, next)| (is(own, &["-and"]), Pipeline::of(self.truth(next))));
                Command::group(vec![Statement { first, rest: rest.collect(), background: false }])
            }
            ExpressionKind::Operation(left, rest)
                if let [(operator, right)] = &rest[..]
                    && let ([other, _], [_, "0"]) | ([_, other], ["0", _]) =
                        ([&**left, right], [left.source, right.source])
                    && matches!(other.kind, ExpressionKind::Variable(_))
                    && (is(operator, &["-eq", "-ne"])
                        || is(operator, &["-gt"]) && left.is_variable("LASTEXITCODE")) =>
            {
                let is_zero = Command::equals(self.text(other), "0");
                if is(operator, &["-eq"]) { is_zero } else { is_zero.negated() }
            }
            _ => Command::undecided(self.values(value)),
        }
    }

    /// A program makes the last exit code a thing of the past.
    pub(super) fn before_program(&self, statement: &tree::Statement) -> Option<Statement> {
        let forgotten = || assign(EXIT_CODE, vec![unknown(Vec::new(), false, "$LASTEXITCODE")], "");
        (self.reads_exit_code && self.ends_in_program(statement))
            .then(|| Statement::of(forgotten()))
    }

    /// Keeps a statement's status for the `later` ones that ask for it. The shell then reads
    /// those once for each status.
    pub(super) fn status_after(
        &self,
        statement: &tree::Statement,
        later: &[tree::Statement],
    ) -> Option<Statement> {
        let reader = || {
            let mut near = later.iter().take(MAX_LOOKAHEAD);
            near.find(|next| reads_exit_code(next.source) || self.ends_in_program(next))
        };
        let keeps_code = self.reads_exit_code
            && self.ends_in_program(statement)
            && reader().is_some_and(|next| reads_exit_code(next.source));
        let keeps_status = later.first().is_some_and(|next| next.source.contains("$?"));
        let names = [(keeps_code, EXIT_CODE), (keeps_status, STATUS)]
            .into_iter()
            .filter(|(keeps, _)| *keeps);
        let assignments: Vec<_> = names
            .map(|(_, name)| Word::assignment(name, vec![Word::variable("?", "$?")]))
            .collect();
        let simple = Simple { assignments, source: "$?".into(), ..Default::default() };
        (keeps_code || keeps_status).then(|| Statement::of(Command::Simple(simple)))
    }

    fn ends_in_program(&self, statement: &tree::Statement) -> bool {
        match &statement.kind {
            StatementKind::Chain { first, rest, .. } => rest
                .last()
                .map_or(first, |(_, last)| last)
                .iter()
                .any(|stage| self.is_program(stage)),
            StatementKind::Assignment { value, .. } => self.ends_in_program(value),
            _ => false,
        }
    }
}
