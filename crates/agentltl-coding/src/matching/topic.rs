//! What rules are indexed under, so that a hook loads only those that its line could concern.
//!
//! A topic is a tool's name, or one of these.

use cli_to_tools::{Access, Call, TreeChange};

use crate::calls::tools::{file_tool_name, mcp_tool, second_name};

/// The call runs tests. It is also the tool name that stands for `settings.tests`.
pub const TESTS: &str = "@tests";
/// The names of this kind that a rule may use.
pub const NAMED: [&str; 3] = [TESTS, CHANGE, COMMITTED];
/// The tool name of a file that the agent has changed.
pub const CHANGE: &str = "@change";
/// The tool name of a file that goes into a commit, whoever has changed it.
pub const COMMITTED: &str = "@committed";
pub(crate) const TOGETHER: &str = "@together";
/// The rule looks at the files of the working tree.
pub(crate) const TREE: &str = "@tree";
/// It compares them with the session's first sight of the tree.
pub(crate) const SIGHT: &str = "@sight";
/// It asks what a call would lose, and so what the agent has written itself.
pub(crate) const LOSS: &str = "@loss";
pub(crate) const REWRITES: &str = "@rewrites";
pub(crate) const EVERY_CALL: &str = "@call";
/// The rule is judged when a turn ends.
pub(crate) const FINISH: &str = "@finish";
/// The rule compares the working tree with the start of the turn.
pub(crate) const BASELINE: &str = "@baseline";
/// A reminder says what the rule is waiting for.
pub(crate) const OWED: &str = "@owed";

/// Whether a tool name stands for changed files, and not for calls.
pub fn is_of_files(tool: &str) -> bool {
    tool == CHANGE || tool == COMMITTED
}

pub(crate) fn of_access(access: Access) -> &'static str {
    match access {
        Access::Read => "@reads",
        Access::Write => "@writes",
        Access::Delete => "@deletes",
    }
}

/// The topic of one kind of effect, or those of all.
pub(crate) fn of_effects(access: Option<Access>) -> impl Iterator<Item = &'static str> {
    let all = [Access::Read, Access::Write, Access::Delete].into_iter();
    all.filter(move |own| access.is_none_or(|access| access == *own)).map(of_access)
}

/// The tools whose calls a name may fit: itself, and each shorter one whose first words it may go
/// on to spell, as `npm_install` does for `npm`.
pub(crate) fn of_name(name: &str) -> impl Iterator<Item = &str> {
    let plain = name.split(['*', '?', '[']).next().filter(|_| mcp_tool(name).is_none());
    let plain = plain.unwrap_or_default();
    plain.match_indices('_').map(move |(end, _)| &plain[..end]).chain([name])
}

/// The topics of a call. `store::skim` finds the same ones in a stored call without parsing it.
pub(crate) fn of_call(call: &Call) -> impl Iterator<Item = &str> {
    let own = [
        Some(call.tool.as_str()),
        Some(EVERY_CALL),
        second_name(call),
        call.script_tool.as_deref(),
        call.runs_tests.then_some(TESTS),
        (call.tree == TreeChange::Rewrites).then_some(REWRITES),
    ];
    let of_effects = (call.effects.iter())
        .flat_map(|effect| [Some(of_access(effect.access)), effect.like.map(file_tool_name)]);
    own.into_iter().chain(of_effects).flatten()
}
