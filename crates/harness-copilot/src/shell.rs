//! What Copilot's shell tools say of a command: its output, and how it ended or that it goes on.
//!
//! Copilot ends each result with a remark in angle brackets. Only that last line is its own.

use agentltl_coding::harness::output::{saved, with_gaps};
use agentltl_coding::harness::{Event, Outcome, Status, ToolCall, ToolUse};

/// A tool that runs a command, or deals with one that is running.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ShellTool {
    Run,
    /// The model has chosen the shell's name, which an earlier command may have had.
    RunNamed,
    Read,
    Stop,
}

impl ShellTool {
    pub fn of(name: &str, calls: &[ToolCall]) -> Option<Self> {
        let is_named = calls.iter().any(|call| call.text("shellId").is_some());
        Some(match name {
            "bash" | "powershell" if is_named => Self::RunNamed,
            "bash" | "powershell" => Self::Run,
            "read_bash" | "read_powershell" => Self::Read,
            "stop_bash" | "stop_powershell" => Self::Stop,
            _ => return None,
        })
    }

    /// The event for a use that Copilot reports as a success with this text.
    pub fn event(self, tool_use: ToolUse, text: String, subagent: Option<&str>) -> Event {
        let (shown, remark) = split_remark(&text);
        let status = status(remark);
        // One agent's shell must not be taken for another's of the same name.
        let job = shell_id(remark).map(|id| match subagent {
            Some(subagent) => format!("{subagent}:{id}"),
            None => id,
        });
        if matches!(self, Self::Read | Self::Stop) {
            let has_ended = !matches!(status, Status::Running | Status::Unknown);
            let ended = job.filter(|_| has_ended).map(|job| {
                // A read gives all the output so far.
                let output = if self == Self::Read { output(shown) } else { Outcome::GAP.into() };
                (job, Outcome { status, output })
            });
            let outcome = Outcome { status: Status::Succeeded, output: text };
            return Event::After(tool_use, outcome).with_ended(ended.into_iter().collect());
        }
        match job {
            Some(job) if status == Status::Running => Event::Detached { tool_use, job },
            job => {
                // From now on, what is read under this name is not the earlier command's.
                let lost = || Outcome { status: Status::Unknown, output: Outcome::GAP.into() };
                let replaced = job.filter(|_| self == Self::RunNamed).map(|job| (job, lost()));
                Event::After(tool_use, Outcome { status, output: output(shown) })
                    .with_ended(replaced.into_iter().collect())
            }
        }
    }
}

pub(crate) fn ends_with_remark(text: &str) -> bool {
    !split_remark(text).1.is_empty()
}

fn split_remark(text: &str) -> (&str, &str) {
    let parts = text.trim_end().strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    let is_remark = |remark: &str| {
        !remark.contains('\n') && (remark.contains("exit code") || shell_id(remark).is_some())
    };
    parts.filter(|(_, remark)| is_remark(remark)).unwrap_or((text, ""))
}

fn shell_id(remark: &str) -> Option<String> {
    let (_, rest) = remark.split_once("shellId: ").or_else(|| remark.split_once("with id: "))?;
    let endings = [" completed with exit code ", " is still running after ", " stopped"];
    let name = endings.iter().find_map(|ending| Some(rest.rsplit_once(ending)?.0));
    Some(name.unwrap_or(rest).into())
}

fn status(remark: &str) -> Status {
    let exit_code = remark.rsplit_once(" with exit code ").and_then(|(_, code)| code.parse().ok());
    match exit_code {
        _ if remark.starts_with("command started in") => Status::Running,
        Some(0_i64) => Status::Succeeded,
        Some(_) => Status::Failed,
        None if remark.ends_with(" stopped") => Status::Interrupted,
        None if remark.contains("background") || remark.contains("still running") => {
            Status::Running
        }
        None => Status::Unknown,
    }
}

/// A long output is a preview and the name of a file, which lasts as long as the session.
fn output(shown: &str) -> String {
    let Some(notice) = shown.strip_prefix("Output too large to read at once") else {
        return with_gaps(shown.into(), &["<shell output truncated*"]);
    };
    let path = notice.lines().next().and_then(|line| Some(line.split_once("Saved to: ")?.1));
    let path = path.filter(|path| {
        ["copilot-tool-output-", "copilot-detached-"].iter().any(|own| path.contains(own))
    });
    path.and_then(|path| saved(path.into())).unwrap_or_else(|| {
        let preview = notice.split_once(" chars):\n").map_or("", |(_, preview)| preview);
        preview.to_owned() + Outcome::GAP
    })
}
