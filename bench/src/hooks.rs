//! Cases that send our hook an event, with the untimed events that a real session has around it.

use agentltl_coding::harness::{Harness, Moment};
use anyhow::Result;
use camino::Utf8Path;
use serde_json::Value;

use crate::agents::{AGENTS, Payloads};
use crate::scratch::Scratch;
use crate::timing::Case;

pub const ALLOWED: &str = "git status --short && grep -rn TODO src | head -20";
pub const COMMIT: &str =
    "git add -A && git commit -m \"$(cat <<'EOF'\nRound the total once\nEOF\n)\" 2>&1";
pub const LOOP: &str =
    "cd src; for f in *.py; do echo \"== $f\"; sed -n 1,20p \"$f\"; done; npm run lint >/dev/null";
pub const BUILD: &str = "cargo build 2>&1 | tail -20";
pub const REFUSED: &str = "git push --force origin topic";

/// The hook of one agent in one scratch project.
pub struct Hooks<'a> {
    program: &'a Utf8Path,
    pub scratch: &'a Scratch,
    pub payloads: Payloads,
}

impl<'a> Hooks<'a> {
    pub fn of(
        agent: &'static dyn Harness,
        program: &'a Utf8Path,
        scratch: &'a Scratch,
    ) -> Result<Self> {
        Ok(Self { program, scratch, payloads: Payloads::new(agent, scratch)? })
    }

    /// Claude Code's, which the figures are given for.
    pub fn new(program: &'a Utf8Path, scratch: &'a Scratch) -> Result<Self> {
        Self::of(AGENTS[0], program, scratch)
    }

    pub fn raw(&self, name: &str, input: String) -> Case<'a> {
        Case {
            input,
            ..Case::new(
                name,
                self.scratch,
                &[self.program.as_str(), "hook", self.payloads.agent.name()],
            )
        }
    }

    pub fn event(&self, name: &str, moment: Moment) -> Result<Case<'a>> {
        Ok(self.raw(name, self.payloads.at(moment, "")?))
    }

    pub fn allowed(&self, name: &str, line: &str) -> Result<Case<'a>> {
        let around = [None, Some(self.payloads.at(Moment::After, line)?)];
        Ok(Case {
            around,
            refuses: Some(false),
            ..self.raw(name, self.payloads.at(Moment::Before, line)?)
        })
    }

    pub fn refused(&self, name: &str, line: &str) -> Result<Case<'a>> {
        Ok(Case { refuses: Some(true), ..self.raw(name, self.payloads.at(Moment::Before, line)?) })
    }

    pub fn after(&self, name: &str, line: &str) -> Result<Case<'a>> {
        let around = [Some(self.payloads.at(Moment::Before, line)?), None];
        Ok(Case { around, ..self.raw(name, self.payloads.at(Moment::After, line)?) })
    }

    /// Claude Code's payload for a tool other than the shell.
    pub fn tool(&self, moment: Moment, tool: &str, input: Value) -> Result<String> {
        let mut payload: Value = serde_json::from_str(&self.payloads.at(moment, "")?)?;
        (payload["tool_name"], payload["tool_input"]) = (tool.into(), input);
        Ok(payload.to_string())
    }

    pub fn file_tool(&self, name: &str, tool: &str, input: &Value) -> Result<Case<'a>> {
        let around = [None, Some(self.tool(Moment::After, tool, input.clone())?)];
        Ok(Case {
            around,
            refuses: Some(false),
            ..self.raw(name, self.tool(Moment::Before, tool, input.clone())?)
        })
    }
}
