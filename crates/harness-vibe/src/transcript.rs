//! The history of a saved session, as [`store::open`](crate::store::open) gives it.

use std::io::{self, BufRead};

use agentltl_coding::harness::output::saved;
use agentltl_coding::harness::transcript::each_line;
use agentltl_coding::harness::{Event, Outcome, Recorded, Status, ToolUse, payload};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::jobs::News;
use crate::tools;

#[derive(Deserialize)]
struct Chunk<'a> {
    cwd: Option<Utf8PathBuf>,
    /// The session's own.
    folder: Option<Utf8PathBuf>,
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
    content: Value,
}

impl ToolOutput {
    /// A long result is kept in a file, which a notice in its place names.
    fn result(self) -> Value {
        let from_file = || {
            let notice = self.content[0]["text"].as_str()?.strip_prefix("<system>")?;
            let path = notice.lines().next()?.split_once(" file system under ")?.1;
            let text = saved(path.strip_suffix('.')?.into())?;
            let mut kept: Value = serde_json::from_str(&text).ok()?;
            // It is wrapped if a hook has added context.
            Some(kept.get_mut("structured_content").map(Value::take).unwrap_or(kept))
        };
        if self.structured_content.is_null() {
            from_file().unwrap_or_default()
        } else {
            self.structured_content
        }
    }
}

pub(crate) fn read(
    transcript: &mut dyn BufRead,
    each: &mut dyn FnMut(Recorded),
) -> io::Result<usize> {
    // The model's words end a turn only if no call follows them.
    let mut finish = None;
    let unreadable = each_line(transcript, |line| {
        let Chunk { cwd, folder: session, entries } = serde_json::from_str(line)?;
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
                    let State { status, output } = entry.state.unwrap_or_default();
                    let result = output.unwrap_or_default().result();
                    let news = News::of(&name, &result, session.as_deref());
                    let outcome = outcome(status, &used, result);
                    finish = None;
                    each(recorded(entry.created_at, Event::Before(used)));
                    each(recorded(
                        entry.updated_at,
                        news.told_after(ToolUse::with_id(id), outcome),
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    })?;
    finish.into_iter().for_each(each);
    Ok(unreadable)
}

fn outcome(state: &str, used: &ToolUse, mut result: Value) -> Outcome {
    let status = match state {
        "completed" => tools::status(used, &result),
        "failed" => Status::Failed,
        "skipped" => Status::NotRun,
        "cancelled" => Status::Interrupted,
        _ => Status::Unknown,
    };
    let output = match tools::streams(&mut result) {
        Some(printed) => printed,
        None if status == Status::Unknown => Outcome::GAP.into(),
        None => payload::all_text(result),
    };
    Outcome { status, output }
}
