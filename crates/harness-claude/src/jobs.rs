//! Commands in the background: what Claude Code says of their start and their end.

use agentltl_coding::harness::{Event, Outcome, Status, output as files};
use serde_json::Value;

use crate::{output, tools};

type Ended = (String, Outcome);

/// What the result of a tool says of a job.
pub(crate) enum News {
    Started(String),
    Ended(Ended),
}

impl News {
    /// Whether this tool's results may bring any.
    pub fn may_come_from(tool: &str) -> bool {
        const OF_JOBS: [&str; 5] =
            ["TaskOutput", "BashOutput", "TaskStop", "KillShell", "KillBash"];
        tools::is_shell(tool) || OF_JOBS.contains(&tool)
    }

    pub fn of(tool: &str, result: &Value) -> Option<Self> {
        let text = |value: &Value| value.as_str().map(String::from);
        let (job, status, output) = match tool {
            _ if tools::is_shell(tool) => {
                return text(&result["backgroundTaskId"]).map(Self::Started);
            }
            "TaskOutput" if result["task"]["task_type"] == "local_bash" => {
                let task = &result["task"];
                (text(&task["task_id"])?, status_in(task)?, task_output(text(&task["output"])))
            }
            // It gives only what is new since it was last asked.
            "BashOutput" => {
                let (job, status) = (text(&result["shellId"])?, status_in(result)?);
                (job, status, Outcome::GAP.to_owned() + &output::of_result(result.clone()))
            }
            "TaskStop" | "KillShell" | "KillBash" => {
                let job = text(&result["task_id"]).or_else(|| text(&result["shell_id"]))?;
                (job, Status::Interrupted, Outcome::GAP.into())
            }
            _ => return None,
        };
        Some(Self::Ended((job, Outcome { status, output })))
    }

    /// The event of the result, with this news.
    pub fn told_in(self, event: Event) -> Event {
        match (self, event) {
            (
                Self::Started(job),
                Event::After(tool_use, Outcome { status: Status::Running, .. }),
            ) => Event::Detached { tool_use, job },
            (Self::Ended(job), event @ Event::After(..)) => event.with_ended(vec![job]),
            (_, event) => event,
        }
    }
}

fn task_output(shown: Option<String>) -> String {
    let Some(shown) = shown else { return Outcome::GAP.into() };
    let lacks_start =
        shown.starts_with("[Truncated.") || shown.contains("of earlier output omitted]");
    if lacks_start { Outcome::GAP.to_owned() + &shown } else { output::of_text(shown) }
}

fn status_in(task: &Value) -> Option<Status> {
    status(task["status"].as_str()?, task["exitCode"].as_i64())
}

/// Nothing for a job that goes on. `completed` is also said of `grep`'s exit status 1.
fn status(word: &str, exit_code: Option<i64>) -> Option<Status> {
    Some(match (word, exit_code) {
        ("killed" | "stopped", _) => Status::Interrupted,
        ("completed", Some(0)) => Status::Succeeded,
        ("completed", None) => Status::Unknown,
        ("completed" | "failed", _) => Status::Failed,
        _ => return None,
    })
}

pub(crate) fn is_notification(message: &str) -> bool {
    message.trim_start().starts_with("<task-notification>")
}

/// The event of a message, with the ends of the commands that its notifications tell of.
pub(crate) fn notified(event: Event) -> Event {
    let jobs = match &event {
        Event::Prompt { text, .. } if is_notification(text) => {
            // A command's words and output are escaped. A subagent's result may not be.
            let own = text.split("<result>").next().unwrap_or_default();
            own.split("<task-notification>").filter_map(ended).collect()
        }
        _ => Vec::new(),
    };
    event.with_ended(jobs)
}

fn ended(notification: &str) -> Option<Ended> {
    let field = |name: &str| {
        let (_, rest) = notification.split_once(&format!("<{name}>"))?;
        Some(rest.split_once(&format!("</{name}>"))?.0)
    };
    let (_command, ending) =
        field("summary")?.strip_prefix("Background command \"")?.rsplit_once('"')?;
    let exit_code = ending.split_once("exit code ").and_then(|(_, rest)| {
        rest.split(|c: char| !c.is_ascii_digit() && c != '-').next()?.parse().ok()
    });
    let (job, status) = (field("task-id")?, status(field("status")?, exit_code)?);
    let output = field("output-file").and_then(|path| files::saved(path.into()));
    Some((job.into(), Outcome { status, output: output.unwrap_or_else(|| Outcome::GAP.into()) }))
}
