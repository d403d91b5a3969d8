//! An agent's tools as data: what each is called in rules.

use camino::Utf8Path;
use serde_json::Value;

use super::{ToolCall, ToolUse};

type Renamed = &'static [(&'static str, &'static str)];

/// For each tool, the agent's name, the canonical one, and the arguments that are renamed.
#[derive(Clone, Copy, Debug)]
pub struct ToolTable(pub &'static [(&'static str, &'static str, Renamed)]);

impl ToolTable {
    /// The canonical call. A tool that is not in the table keeps its name.
    pub fn call(self, name: &str, input: Value) -> ToolCall {
        let row = self.0.iter().find(|(own, ..)| *own == name);
        let (_, tool, renamed) = row.copied().unwrap_or(("", name, &[]));
        ToolCall::with_input(tool, input).renaming(renamed)
    }
}

impl ToolCall {
    /// The call, and before a `NotebookEdit` the `Edit` that it amounts to. Rules name that tool,
    /// and rules about files must see it too.
    pub fn with_notebook_as_file(self) -> Vec<Self> {
        if self.tool != "NotebookEdit" {
            return vec![self];
        }
        let text = |argument| self.text(argument).unwrap_or_default().to_owned();
        vec![Self::edit(text("notebook_path"), String::new(), text("new_source")), self]
    }

    /// The call that replaces `old` by `new` in a file.
    pub fn edit(file: String, old: String, new: String) -> Self {
        Self::new("Edit", [("file_path", file), ("old_string", old), ("new_string", new)])
    }
}

impl ToolUse {
    /// Whether it runs a command line and waits for it, or sends it to the background.
    pub fn is_command(&self) -> bool {
        self.calls.iter().any(|call| matches!(&*call.tool, "Bash" | "PowerShell"))
    }

    /// Takes the folder in which a command runs from this argument, relative to the agent's `cwd`.
    pub fn run_in(&mut self, argument: &str, cwd: &Utf8Path) {
        let call = self.calls.first().filter(|call| call.text("command").is_some());
        let folder = call.and_then(|call| call.text(argument)).filter(|text| !text.is_empty());
        self.cwd = folder.map(|folder| cwd.join(folder));
    }
}
