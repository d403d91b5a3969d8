//! MCP tools that run a shell line, or a piece of code.

use cli_to_tools::{Flow, Line, Place, Specs};
use serde_json::Value as Json;

use super::{Name, TALKING, argument, texts};
use crate::harness::ToolCall;

/// These say that the text is for a shell, so one that cannot be read is opaque.
const SHELLS: [&str; 9] =
    ["shell", "bash", "sh", "zsh", "terminal", "commander", "ssh", "tmux", "iterm"];
const RUNNING: [&str; 9] =
    ["run", "exec", "execute", "command", "cmd", "process", "spawn", "start", "cli"];

/// Their commands are in a language of their own.
const OTHER_LANGUAGES: [&str; 9] =
    ["redis", "valkey", "mongo", "mongodb", "gdb", "lldb", "vim", "rcon", "sql"];
const CONTAINERS: [&str; 9] =
    ["docker", "container", "pod", "pods", "kubernetes", "k8s", "sandbox", "e2b", "daytona"];

/// What such a tool runs.
pub(crate) struct ShellLine {
    pub text: String,
    /// The words of the command that would take a line to where it runs.
    carrier: Option<&'static str>,
    folder: Option<String>,
    is_surely_shell: bool,
}

fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

impl ShellLine {
    pub fn of(call: &ToolCall) -> Option<Self> {
        let name = Name::of(&call.tool)?;
        let is_surely_shell = name.has(&SHELLS);
        if !is_surely_shell && !name.tool_has(&RUNNING)
            || name.tool_has(&TALKING)
            || name.has(&OTHER_LANGUAGES)
        {
            return None;
        }
        let text = command(call, is_surely_shell).or_else(|| code(call, &name))?;
        let has = |keys: &[&str]| argument(call, keys).is_some();
        let carrier = if name.has(&["ssh", "remote"]) || has(&["host", "hostname"]) {
            Some("ssh host")
        } else {
            let is_inside = name.has(&CONTAINERS) || has(&["container", "container_id", "pod"]);
            is_inside.then_some("docker exec container sh -c")
        };
        let folder =
            argument(call, &["cwd", "workdir", "working_dir", "working_directory", "directory"]);
        let folder = folder.and_then(Json::as_str).filter(|_| carrier.is_none()).map(str::to_owned);
        Some(Self { text, carrier, folder, is_surely_shell })
    }

    pub fn translate(&self, specs: &Specs, place: &Place) -> Line {
        let cwd = self.folder.as_ref().map(|folder| place.path(folder).text);
        let place = Place { cwd: cwd.as_deref().map_or(place.cwd, Into::into), ..*place };
        let carried = self.carrier.map(|carrier| format!("{carrier} {}", quoted(&self.text)));
        let mut line =
            cli_to_tools::translate(carried.as_ref().unwrap_or(&self.text), specs, &place);
        if let Some(carrier) = line.calls.first_mut().filter(|_| carried.is_some()) {
            carrier.stand_in = true;
        }
        if !self.is_surely_shell {
            line.opaque.clear();
        }
        // That the tool succeeds says nothing of the line's status.
        line.flow = Flow::Seq(vec![Flow::Scope(Box::new(line.flow)), Flow::Unknown]);
        line
    }
}

/// A line, several lines, a list of words, or a program with `args`.
fn command(call: &ToolCall, is_surely_shell: bool) -> Option<String> {
    let words = |json| texts(json).into_iter().map(quoted).collect::<Vec<_>>().join(" ");
    let script = || argument(call, &["script"]).filter(|_| is_surely_shell);
    let keys = ["command", "cmd", "command_line", "cmd_string", "shell_command", "cli_command"];
    let line = match argument(call, &keys).or_else(script) {
        Some(Json::String(line)) => line.clone(),
        Some(list) => words(Some(list)),
        None => texts(argument(call, &["commands"])).join("\n"),
    };
    let more = words(argument(call, &["args", "arguments"]).filter(|it| it.is_array()));
    (!line.is_empty()).then(|| if more.is_empty() { line } else { format!("{line} {more}") })
}

/// The line that would run the argument `code`.
fn code(call: &ToolCall, name: &Name) -> Option<String> {
    let code = argument(call, &["code"])?.as_str()?;
    let given = argument(call, &["language", "language_id"]).and_then(Json::as_str);
    let is_in = |languages: &[&str]| match given {
        Some(given) => languages.iter().any(|own| own.eq_ignore_ascii_case(given)),
        None => name.has(languages),
    };
    let interpreters: [(&[&str], &str); 3] = [
        (&["python", "jupyter", "ide"], "python -c"),
        (&["javascript", "typescript", "node"], "node -e"),
        (&["bash", "sh", "shell"], "bash -c"),
    ];
    let is_in_page = name.has(&["browser", "chrome", "playwright", "puppeteer"]);
    let (_, interpreter) = interpreters.iter().find(|(names, _)| is_in(names) && !is_in_page)?;
    Some(format!("{interpreter} {}", quoted(code)))
}
