//! The moments at which the whole change is judged.

use cli_to_tools::Call;

use crate::calls::pushes::PUSH;
use crate::calls::tools::mcp_tool;
use crate::matching::change::COMMIT;
use crate::matching::topic;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    Commit,
    Push,
    PullRequest,
    Finish,
    /// `agentltl diff`
    Branch,
}

impl Occasion {
    pub fn of(call: &Call) -> Option<Self> {
        let words = || call.values("words").iter().map(|word| word.text.as_str()).take(2);
        match call.tool.as_str() {
            _ if call.inert.is_some() || call.remote => None,
            COMMIT => Some(Self::Commit),
            PUSH if call.arg("delete").is_none() => Some(Self::Push),
            "gh_pr_create" | "gh_pr_new" | "glab_mr_create" => Some(Self::PullRequest),
            "glab" if words().eq(["mr", "create"]) => Some(Self::PullRequest),
            tool => matches!(mcp_tool(tool)?, "create_pull_request" | "create_merge_request")
                .then_some(Self::PullRequest),
        }
    }

    /// Whether the rules of a topic are judged then.
    pub fn judges(self, topic: &str) -> bool {
        match self {
            Self::Commit => topic != topic::TOGETHER,
            Self::Push | Self::Branch => true,
            Self::PullRequest => topic == topic::TOGETHER,
            Self::Finish => topic != topic::COMMITTED,
        }
    }
}
