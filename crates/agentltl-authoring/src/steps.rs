//! Short sessions written as text, for `agentltl check` and for the examples of rules.
//!
//! A step is a shell line, or another tool as `Edit {"file_path": "a.py"}`. `Stop {}` ends the
//! turn and `Prompt {}` starts one. A step may begin with the verdict that it should get
//! (`deny: git push`), and a shell line that ends in `# fails` is taken to have failed.

mod host;

use std::sync::Arc;

use agentltl_coding::disk::write_whole;
use agentltl_coding::harness::{Outcome, Status, ToolCall, ToolUse};
use agentltl_coding::matching::kind_of_name;
use agentltl_coding::rules::{Example, Rule, Rules};
use agentltl_coding::yaml::unknown;
use agentltl_coding::{Action, Conversation, Verdict, Workspace};
use camino::Utf8Path;
use cli_to_tools::{Child, Host, System, ToolKind};

/// One step, read from its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The step without its expectation.
    pub text: String,
    /// The verdict that it should get.
    pub expected: Option<Action>,
    /// The call.
    pub tool_use: ToolUse,
}

/// A step that cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum StepError {
    /// The input of a tool is not a JSON object.
    #[error("the input in `{0}` is no JSON object: {1}")]
    Input(String, serde_json::Error),
    /// It starts like an expectation, but that is no verdict.
    #[error("{0}")]
    Expectation(String),
    /// The files of an example could not be written.
    #[error("the example's files cannot be written: {0}")]
    Scratch(#[from] std::io::Error),
}

impl std::str::FromStr for Step {
    type Err = StepError;

    fn from_str(text: &str) -> Result<Self, StepError> {
        let expectation = text.split_once(':').and_then(|(word, rest)| {
            let named =
                Action::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
            named.map(|(_, action)| (Some(action), rest.trim_start()))
        });
        let (expected, text) = expectation.unwrap_or((None, text));
        if let Some((word, _)) =
            text.split_once(": ").filter(|(word, _)| word.chars().all(char::is_alphabetic))
        {
            return Err(StepError::Expectation(unknown(
                "verdict",
                word,
                Action::NAMES.iter().map(|(name, _)| *name),
            )));
        }
        let native = text.trim().split_once(char::is_whitespace).filter(|(tool, input)| {
            kind_of_name(tool) != ToolKind::Program && input.trim_start().starts_with('{')
        });
        let tool_use = match native {
            Some((tool, input)) => {
                let input = serde_json::from_str(input)
                    .map_err(|error| StepError::Input(text.into(), error))?;
                ToolUse::of(ToolCall { tool: tool.into(), input })
            }
            None => ToolUse::shell(text),
        };
        Ok(Self { text: text.into(), expected, tool_use })
    }
}

impl Step {
    /// Plays the step. A call that is allowed counts as run; a question is taken as declined.
    pub fn play(&self, conversation: &mut Conversation) -> Verdict {
        conversation.rehearse();
        match self.tool_use.calls.first().map(|call| call.tool.as_str()) {
            Some("Stop") => return conversation.finish(),
            Some("Prompt") => {
                conversation.prompt("");
                return Verdict::default();
            }
            _ => {}
        }
        let verdict = conversation.before(&self.tool_use);
        let status = match verdict.action {
            Action::Ask | Action::Deny | Action::Stop => Status::NotRun,
            _ if self.text.trim_end().ends_with("# fails") => Status::Failed,
            _ => Status::Succeeded,
        };
        conversation.after(&self.tool_use, &Outcome { status, output: String::new() });
        // The steps after a stop are there to be judged too.
        conversation.resume();
        verdict
    }

    /// Whether `verdict` is what the step expects. A note is as good as an allow.
    pub fn accepts(&self, verdict: &Verdict) -> bool {
        self.expected.is_none_or(|expected| {
            expected == verdict.action || expected == Action::Allow && verdict.action.lets_run()
        })
    }
}

/// Plays an example in a fresh conversation, and gives each step with its verdict.
pub fn play_example(
    example: &Example,
    rules: &Arc<Rules>,
    workspace: &Workspace,
) -> Result<Vec<(Step, Verdict)>, StepError> {
    // An example must not depend on what happens to be changed in the user's checkout.
    let is_apart = !example.files.is_empty() || rules.iter().any(Rule::looks_at_tree);
    let scratch = is_apart.then(tempfile::tempdir).transpose()?;
    let mut workspace = workspace.clone();
    if let Some(scratch) = &scratch {
        let root = Utf8Path::from_path(scratch.path()).map(|path| System.resolve(path));
        let root = &*root.ok_or(std::io::Error::other("the path is no UTF-8"))?;
        for (name, text) in &example.files {
            write_whole(&root.child(name), text.as_bytes())?;
        }
        (workspace.cwd, workspace.root, workspace.home) =
            (root.into(), root.into(), Some(root.child("~")));
        workspace.host = Arc::new(host::DiskOnly);
    }
    let mut conversation = Conversation::new(Arc::clone(rules), workspace);
    let play = |text: &String| {
        let step: Step = text.parse()?;
        let verdict = step.play(&mut conversation);
        Ok((step, verdict))
    };
    example.steps.iter().map(play).collect()
}
