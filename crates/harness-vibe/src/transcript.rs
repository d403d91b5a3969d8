//! The history of a saved session, as [`store::open`](crate::store::open) gives it.

use std::io::{self, BufRead};

use agentltl_coding::harness::transcript::each_line;
use agentltl_coding::harness::{Event, Outcome, Recorded, Status, ToolUse, payload};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::tools;

#[derive(Deserialize)]
struct Chunk<'a> {
    cwd: Option<Utf8PathBuf>,
    #[serde(borrow)]
    entries: Vec<Entry<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    id: &'a str,
    created_at: Option<u64>,
    updated_at: Option<u64>,
    role: Option<&'a str>,
    source: Option<&'a str>,
    content: Option<&'a RawValue>,
    detail: Option<Detail>,
    state: Option<State<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Detail {
    tool_name: Option<String>,
    input: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct State<'a> {
    status: &'a str,
    output: Option<ToolOutput>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ToolOutput {
    structured_content: Value,
}

pub(crate) fn read(
    transcript: &mut dyn BufRead,
    each: &mut dyn FnMut(Recorded),
) -> io::Result<usize> {
    // The model's words end a turn only if no call follows them.
    let mut finish = None;
    let unreadable = each_line(transcript, |line| {
        let Chunk { cwd, entries } = serde_json::from_str(line)?;
        let recorded = |time, event| Recorded { time, cwd: cwd.clone(), event };
        for entry in entries {
            match (entry.kind, entry.role, entry.detail) {
                ("message", Some("assistant"), _) => {
                    finish = Some(recorded(entry.created_at, Event::Finish))
                }
                ("message", Some("user"), _) => {
                    let content =
                        serde_json::from_str(entry.content.map_or("null", RawValue::get))?;
                    let from_person =
                        entry.source.is_some_and(|source| source.starts_with("turn_"));
                    let event = Event::Prompt { text: payload::all_text(content), from_person };
                    finish
                        .take()
                        .into_iter()
                        .chain([recorded(entry.created_at, event)])
                        .for_each(&mut *each);
                }
                ("effect", _, Some(Detail { tool_name: Some(name), input })) => {
                    let id = Some(entry.id.to_owned());
                    let folder = cwd.as_deref().unwrap_or(Utf8Path::new(""));
                    let used = tools::tool_use(id.clone(), &name, input, folder);
                    let outcome = entry.state.unwrap_or_default().outcome(&used);
                    finish = None;
                    each(recorded(entry.created_at, Event::Before(used)));
                    each(recorded(entry.updated_at, Event::After(ToolUse::with_id(id), outcome)));
                }
                _ => {}
            }
        }
        Ok(())
    })?;
    finish.into_iter().for_each(each);
    Ok(unreadable)
}

impl State<'_> {
    fn outcome(self, used: &ToolUse) -> Outcome {
        let mut result = self.output.unwrap_or_default().structured_content;
        let status = match self.status {
            "completed" => tools::status(used, &result),
            "failed" => Status::Failed,
            "skipped" => Status::NotRun,
            "cancelled" => Status::Interrupted,
            _ => Status::Unknown,
        };
        let output = tools::streams(&mut result).unwrap_or_else(|| payload::all_text(result));
        Outcome { status, output }
    }
}
