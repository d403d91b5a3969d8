//! Reads an exit status that the line itself prints: `pytest > log; echo "exit: $?"`.

use super::runs::innermost;
use crate::flow::{Flow, Proof};
use crate::model::{Arg, Call, Detour, Line, ToolKind};

/// What the printed statuses say of the calls that run tests, or wrap some that do.
pub fn statuses(line: &Line, output: &str) -> Vec<(usize, Proof)> {
    let mut reader = Reader { line, output, proofs: Vec::new() };
    reader.walk(&line.flow);
    reader.proofs
}

struct Reader<'r> {
    line: &'r Line,
    output: &'r str,
    proofs: Vec<(usize, Proof)>,
}

impl Reader<'_> {
    /// Loops are left out, since one printed line says nothing of the other rounds.
    fn walk(&mut self, flow: &Flow) {
        match flow {
            Flow::Seq(steps) | Flow::And(steps) => {
                for (before, next) in steps.iter().zip(steps.iter().skip(1)) {
                    self.read_pair(before, next, matches!(flow, Flow::And(_)));
                }
                steps.iter().for_each(|step| self.walk(step));
            }
            Flow::Or(steps) => steps.iter().for_each(|step| self.walk(step)),
            Flow::Scope(inner) | Flow::Wrap(_, inner) => self.walk(inner),
            _ => {}
        }
    }

    fn read_pair(&mut self, before: &Flow, next: &Flow, needs_success: bool) -> Option<()> {
        let echo = first_call(next)?;
        let text = echoed_text(self.line.calls.get(echo)?)?;
        let first_status = ["${PIPESTATUS[0]}", "${pipestatus[1]}", "$pipestatus[1]"];
        let around = first_status.iter().find_map(|status| text.split_once(status));
        let (run, succeeded) = if let Some((start, end)) = around {
            (self.first_stage(before)?, self.printed(echo, start, end)? == "0")
        } else if let Some((start, end)) = text.split_once("$?") {
            (last_call(before)?, self.printed(echo, start, end)? == "0")
        } else {
            // `&& echo OK` counts only if nothing else on the line could have printed that.
            let is_quiet = |call: &Call| {
                call.captured
                    || call.kind == ToolKind::ShellLine
                    || matches!(&*call.tool, "echo" | "cd")
            };
            let is_shown = || self.output.lines().any(|line| line.trim() == text);
            let tells = needs_success && self.line.calls.iter().all(is_quiet);
            (
                last_call(before)?,
                (tells && self.is_unique(echo, &text) && is_shown()).then_some(true)?,
            )
        };
        let (Flow::Call(call) | Flow::Wrap(call, _)) = run else { return None };
        if !innermost(self.line, run, &mut Vec::new()).is_empty() {
            self.proofs.push((*call, if succeeded { Proof::Passed } else { Proof::Failed }));
        }
        Some(())
    }

    /// The number between these texts, if just one line of the output has one there.
    fn printed(&self, echo: usize, start: &str, end: &str) -> Option<&str> {
        let status = |line| {
            let number = str::trim(line).strip_prefix(start)?.strip_suffix(end)?;
            number.parse::<u8>().is_ok().then_some(number)
        };
        // A bare number could be anyone's, unless it is the last thing that the line prints.
        if start.is_empty() && end.is_empty() {
            let is_last =
                self.line.calls[echo + 1..].iter().all(|call| call.kind != ToolKind::Program);
            return status(self.output.trim_end().lines().next_back().filter(|_| is_last)?);
        }
        let mut statuses = self.output.lines().filter_map(status);
        statuses.next().filter(|_| statuses.next().is_none() && self.is_unique(echo, start))
    }

    /// Whether no other `echo` starts like this one.
    fn is_unique(&self, echo: usize, start: &str) -> bool {
        let others = self.line.calls.iter().enumerate().filter(|(index, _)| *index != echo);
        !others.filter_map(|(_, call)| echoed_text(call)).any(|text| text.starts_with(start))
    }

    /// The run at the start of a pipeline.
    fn first_stage<'f>(&self, flow: &'f Flow) -> Option<&'f Flow> {
        let (Flow::Seq(stages) | Flow::Pipefail(stages)) = flow else { return None };
        let (run, reader) = (stages.first()?, first_call(stages.get(1)?)?);
        let inner = *innermost(self.line, run, &mut Vec::new()).first()?;
        self.line.calls[inner].detours.contains(&Detour::Pipe(reader)).then_some(run)
    }
}

fn echoed_text(call: &Call) -> Option<String> {
    let words = call.arg("words").filter(|_| call.tool == "echo" && !call.captured);
    let texts: Vec<&str> = words.map(Arg::values)?.iter().map(|word| &*word.text).collect();
    Some(texts.join(" ").trim().to_owned()).filter(|text| !text.is_empty())
}

fn first_call(flow: &Flow) -> Option<usize> {
    match flow {
        Flow::Call(call) | Flow::Wrap(call, _) => Some(*call),
        Flow::And(steps) => first_call(steps.first()?),
        _ => None,
    }
}

/// The call whose status is that of the flow, whenever it runs.
fn last_call(flow: &Flow) -> Option<&Flow> {
    match flow {
        Flow::Call(_) | Flow::Wrap(..) => Some(flow),
        Flow::Seq(steps) => last_call(steps.last()?),
        // What comes before is a `cd` or the like, which cannot fail.
        Flow::And(steps) if let [earlier @ .., last] = &steps[..] => {
            earlier.iter().all(|step| !step.statuses().failure).then(|| last_call(last))?
        }
        _ => None,
    }
}
