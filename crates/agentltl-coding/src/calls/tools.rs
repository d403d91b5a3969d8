//! The agents' own tools, under the names that every harness maps them to.

use cli_to_tools::{Call, FileTool, ToolKind};

/// What one of the agents' tools does, as far as rules can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Bash,
    /// Runs a bash line in the background, or watches a socket.
    Monitor,
    PowerShell,
    File(FileTool),
    Delete,
    Search,
    /// Starts a subagent, whose calls are judged one by one.
    Delegate,
    /// Changes nothing.
    Look,
}

#[rustfmt::skip]
const TOOLS: [(Purpose, &[&str]); 10] = [
    (Purpose::Bash, &["Bash"]),
    (Purpose::File(FileTool::Read), &["Read", "NotebookRead"]),
    (Purpose::File(FileTool::Edit), &["Edit", "NotebookEdit"]),
    (Purpose::File(FileTool::Write), &["Write"]),
    (Purpose::Search, &["Grep"]),
    (Purpose::Monitor, &["Monitor"]),
    (Purpose::PowerShell, &["PowerShell"]),
    (Purpose::Delete, &["Delete"]),
    (Purpose::Delegate, &["Agent"]),
    (Purpose::Look, &[
        "Glob", "LS", "LSP", "WebFetch", "WebSearch", "ToolSearch", "TodoWrite", "TaskCreate",
        "TaskUpdate", "TaskList", "TaskGet", "TaskOutput", "BashOutput", "AskUserQuestion",
        "EnterPlanMode", "ExitPlanMode", "Skill", "Sleep",
    ]),
];

/// The tools that are whole shell lines.
pub(crate) const SHELL_TOOLS: [&str; 2] = ["Bash", "PowerShell"];

const MCP_PREFIX: &str = "mcp__";

/// The present name of a tool that has had another.
pub(crate) fn canonical(name: &str) -> &str {
    match name {
        "MultiEdit" => "Edit",
        "Task" => "Agent",
        name => name,
    }
}

pub(crate) fn purpose(name: &str) -> Option<Purpose> {
    TOOLS.iter().find(|(_, names)| names.contains(&name)).map(|(purpose, _)| *purpose)
}

pub(crate) fn is_shell(name: &str) -> bool {
    matches!(purpose(name), Some(Purpose::Bash | Purpose::Monitor | Purpose::PowerShell))
}

pub(crate) fn file_tool_name(tool: FileTool) -> &'static str {
    match tool {
        FileTool::Read => "Read",
        FileTool::Edit => "Edit",
        FileTool::Write => "Write",
    }
}

/// The tool's own name in `mcp__server__tool`.
pub(crate) fn mcp_tool(name: &str) -> Option<&str> {
    name.strip_prefix(MCP_PREFIX)?.rsplit("__").next()
}

/// Another name by which rules know a call: what a monitor runs is a bash line too.
pub(crate) fn second_name(call: &Call) -> Option<&'static str> {
    (call.kind == ToolKind::ShellLine && call.tool == "Monitor").then_some("Bash")
}

/// The kind of tool that a bare name suggests, for a rule or a step of an example. A call knows
/// its kind. The names of programs are kept in lower case, so a capital suggests an agent's tool.
pub fn kind_of_name(name: &str) -> ToolKind {
    let is_capitalised = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '*');
    match name {
        _ if is_shell(name) => ToolKind::ShellLine,
        _ if is_capitalised || mcp_tool(name).is_some() => ToolKind::Agent,
        _ => ToolKind::Program,
    }
}
