//! Loops: spelt out where the rounds are known, and otherwise read once for any round.

use super::{ScopeKind, Shell};
use crate::field::Field;
use crate::flow::Flow;
use crate::stream::{Content, Stream};
use crate::syntax::{List, OWN_VARIABLE, Statement, Word};

const MAX_ROUNDS: usize = 128;
/// Each pass makes at least one more variable unknown; few loops need a third.
const MAX_PASSES: usize = 8;

impl Shell<'_> {
    pub(super) fn for_loop(&mut self, name: &str, words: Option<&[Word]>, body: &List) -> Flow {
        self.expanding(|shell| {
            let items =
                words.map_or(shell.state.arguments.to_vec(), |words| shell.expand_words(words));
            shell.rounds(name, items, body)
        })
    }

    /// Runs the body with each of the items in the variable `name`.
    pub(super) fn rounds(&mut self, name: &str, items: Vec<Field>, body: &List) -> Flow {
        let round = |shell: &mut Self, item: &Field| {
            shell.state.assign(name, vec![item.clone()]);
            shell.scope(ScopeKind::Round, |shell| shell.list(body))
        };
        let written = format!("${}", name.trim_start_matches(OWN_VARIABLE));
        let items = if items.len() > MAX_ROUNDS { vec![any_of(&written, &items)] } else { items };
        self.scope(ScopeKind::Loop, |shell| {
            let mut rounds = Vec::new();
            let outer = shell.uncertain;
            for item in &items {
                // An unknown word may stand for any number of items.
                let flow = match item.as_known() {
                    Some(_) => round(shell, item),
                    None => shell.repeat(|_| Flow::Unknown, |shell| round(shell, item)),
                };
                shell.uncertain |= flow.leaves();
                let ends = !flow.can_end();
                rounds.push(flow);
                if ends || shell.record.exhausted {
                    break;
                }
            }
            shell.uncertain = outer;
            Flow::seq(rounds)
        })
    }

    pub(super) fn while_loop(&mut self, condition: &List, body: &List, until: bool) -> Flow {
        let test = |shell: &mut Self| {
            let flow = shell.testing(|shell| shell.list(condition));
            if until { Flow::Not(Box::new(flow)) } else { flow }
        };
        let round = |shell: &mut Self| shell.scope(ScopeKind::Round, |shell| shell.list(body));
        let leading = condition.first().and_then(Statement::leading);
        let over_arguments =
            leading.is_some_and(|test| test.source.contains("$#") || test.source.contains("$1"));
        let reads = leading.and_then(|test| test.words.first()?.as_bare()) == Some("read");
        self.scope(ScopeKind::Loop, |shell| {
            let mut steps = Vec::new();
            // A loop over a script's known arguments decides what the script does.
            let known_rounds = if over_arguments { MAX_ROUNDS } else { 0 };
            for _ in 0..known_rounds {
                let arguments = shell.state.arguments.len();
                let tested = test(shell);
                let statuses = tested.statuses();
                steps.push(tested);
                if !statuses.success {
                    return Flow::Seq(vec![Flow::Seq(steps), Flow::Unknown]);
                } else if statuses.failure {
                    break;
                }
                steps.push(round(shell));
                if shell.state.arguments.len() == arguments {
                    break;
                }
            }
            let mut stdin = (*shell.stdin).clone();
            if reads || matches!(stdin.content, Content::Text(_)) {
                stdin.content = Content::Lines(stdin.line("$REPLY"));
            }
            steps.push(shell.with_stdin(stdin, |shell| shell.repeat(test, round)));
            Flow::seq(steps)
        })
    }

    /// Reads a loop from a state that holds before every round.
    pub(super) fn repeat(
        &mut self,
        test: impl Fn(&mut Self) -> Flow,
        round: impl Fn(&mut Self) -> Flow,
    ) -> Flow {
        let (calls, opaque) = (self.record.calls.len(), self.record.opaque.len());
        let mut printed = std::mem::take(&mut self.stdout);
        self.state.succeeded = None;
        for _ in 0..MAX_PASSES {
            let start = self.state.clone();
            let condition = self.uncertain_if(true, &test);
            let end = self.state.clone();
            let body = if condition.statuses().success {
                self.uncertain_if(true, &round)
            } else {
                Flow::Succeed
            };
            let mut next = start.clone();
            next.join(&self.state, true);
            if next.agrees(&start) || self.record.exhausted {
                self.state.join(&end, false);
                printed.append(std::mem::take(&mut self.stdout));
                self.stdout = printed;
                return Flow::While(Box::new([condition, body]));
            }
            // The next round would start from another state, so read it again from a wider one.
            self.state = next;
            self.record.calls.truncate(calls);
            self.record.opaque.truncate(opaque);
            self.stdout = Stream::default();
            self.disk.forget_test_runs(calls);
        }
        self.stdout = printed;
        self.record.give_up(&self.source, "its loop is too involved to follow")
    }
}

/// One field that stands for any of many items.
fn any_of(written: &str, items: &[Field]) -> Field {
    if items.iter().all(|item| item.text.parse::<i64>().is_ok()) {
        return Field::number(written);
    }
    let shapes = items.iter().flat_map(|item| {
        item.provenance().pattern.clone().map_or_else(|| item.shapes(), |glob| vec![glob])
    });
    Field::shaped(written, shapes.collect())
}
