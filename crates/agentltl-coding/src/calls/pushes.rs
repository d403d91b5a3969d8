//! MCP tools that commit straight to a branch of a hosted repository. To rules they are pushes.

use cli_to_tools::{Arg, Call, TreeChange, Value, ValueKind};
use serde_json::Value as Json;

use super::tools::mcp_tool;

/// The tool name of a push.
pub(crate) const PUSH: &str = "git_push";

/// As GitHub's server names them. The servers for other hosts have taken the names over.
const PUSHING_TOOLS: [&str; 3] = ["push_files", "create_or_update_file", "delete_file"];

fn is_push(call: &Call) -> bool {
    mcp_tool(&call.tool).is_some_and(|name| PUSHING_TOOLS.contains(&name))
        && ["repo", "project_id"].iter().any(|name| call.arg(name).is_some())
}

/// The push that a call makes, if it is one of these tools.
pub(super) fn made_by(call: &Call) -> Option<Call> {
    let branch = call.arg("branch").and_then(|branch| branch.values().first());
    let branches = || Some(Arg::Many(vec![Value::known(&branch?.text, ValueKind::Word)]));
    is_push(call).then(|| Call {
        tool: PUSH.into(),
        args: ["refspecs", "branches"]
            .into_iter()
            .filter_map(|name| Some((name.into(), branches()?)))
            .collect(),
        source: call.tool.clone(),
        cwd: call.cwd.clone(),
        tree: TreeChange::Untouched,
        stand_in: true,
        ..Call::default()
    })
}

/// The paths of the files that such a tool sends. `None` for any other call.
pub(crate) fn files_sent_inline(call: &Call) -> Option<Vec<String>> {
    let listed = call.values("files").iter().map(|file| {
        let file: Json = serde_json::from_str(&file.text).unwrap_or_default();
        file["path"].as_str().or(file["file_path"].as_str()).unwrap_or_default().to_owned()
    });
    // A path was taken for one on this machine, and is kept as written beside that.
    let single = call.values("path").iter().chain(call.values("file_path"));
    let single = single.map(|path| path.aliases.first().unwrap_or(&path.text).clone());
    is_push(call).then(|| listed.chain(single).collect())
}
