//! How each agent is started, and how its model asks for things.

use agentltl_e2e::{AGENTS, Step};
use agentltl_setup::Setup;
use camino::Utf8Path;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    Claude,
    Copilot,
    Codex,
    Vibe,
}

pub fn run(command: &str) -> Step {
    Step::Run(command.into())
}

pub fn call(tool: &str, input: Value) -> Step {
    Step::Call { tool: tool.into(), input }
}

impl Agent {
    pub fn setup(self) -> &'static dyn Setup {
        AGENTS[self as usize]
    }

    /// The variables that point the agent at the scripted model.
    pub fn variables(self, model: &str) -> Vec<(&'static str, String)> {
        let variables: &[(_, &str)] = match self {
            Self::Claude => &[
                ("ANTHROPIC_BASE_URL", model),
                ("ANTHROPIC_API_KEY", "dummy"),
                ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
                // In the tests' own namespace we are root, whom it otherwise asks about everything.
                ("IS_SANDBOX", "1"),
            ],
            Self::Copilot => &[
                ("COPILOT_PROVIDER_BASE_URL", &format!("{model}/v1")),
                ("COPILOT_PROVIDER_API_KEY", "dummy"),
                ("COPILOT_MODEL", "gpt-4.1"),
                ("COPILOT_OFFLINE", "true"),
            ],
            Self::Codex => &[],
            Self::Vibe => &[
                ("MISTRAL_API_KEY", "dummy"),
                ("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring"),
            ],
        };
        variables.iter().map(|(name, value)| (*name, (*value).into())).collect()
    }

    /// The file in the home that does the same, where variables cannot.
    pub fn settings(self, model: &str) -> Option<(&'static str, String)> {
        match self {
            Self::Claude | Self::Copilot => None,
            Self::Codex => Some((
                ".codex/config.toml",
                format!(
                    "model = 'gpt-5.5'\nmodel_provider = 'scripted'\n\n[model_providers.scripted]\n\
                     name = 'scripted'\nbase_url = '{model}/v1'\nwire_api = 'responses'\n"
                ),
            )),
            Self::Vibe => Some((
                ".vibe/config.toml",
                format!(
                    "active_model = 'scripted'\nenable_connectors = false\nenable_telemetry = false\n\
                     enable_update_checks = false\n\n\
                     [[providers]]\nname = 'scripted'\napi_base = '{model}/v1'\n\
                     api_key_env_var = 'MISTRAL_API_KEY'\n\n\
                     [[models]]\nname = 'scripted'\nprovider = 'scripted'\nalias = 'scripted'\n"
                ),
            )),
        }
    }

    /// The arguments, up to the prompt, for a turn in which only a hook can refuse a call.
    pub fn arguments(self, resume: bool) -> Vec<&'static str> {
        let (start, again, prompt) = match self {
            Self::Claude => ("--permission-mode bypassPermissions", "--continue", "-p"),
            Self::Copilot => ("--allow-all --trust-folder", "--continue", "-p"),
            Self::Codex => ("exec --sandbox danger-full-access", "resume --last", ""),
            Self::Vibe => ("--auto-approve --trust", "--continue", "-p"),
        };
        let words = [start, if resume { again } else { "" }, prompt]
            .into_iter()
            .flat_map(str::split_whitespace);
        // Copilot grants that to new sessions only.
        words.filter(|word| !(resume && *word == "--trust-folder")).collect()
    }

    pub fn create(self, path: &Utf8Path, line: &str) -> Step {
        let text = format!("{line}\n");
        match self {
            Self::Claude => call("Write", json!({"file_path": path, "content": text})),
            Self::Copilot => call("create", json!({"path": path, "file_text": text})),
            Self::Codex => patch(&format!("*** Add File: {path}\n+{line}")),
            Self::Vibe => call("write_file", json!({"path": path, "content": text})),
        }
    }

    /// Some agents edit only a file that they have read.
    pub fn read(self, path: &Utf8Path) -> Step {
        match self {
            Self::Claude => call("Read", json!({"file_path": path})),
            Self::Copilot => call("view", json!({"path": path})),
            Self::Codex => run(&format!("cat '{path}'")),
            Self::Vibe => call("read_file", json!({"path": path})),
        }
    }

    pub fn edit(self, path: &Utf8Path, old: &str, new: &str) -> Step {
        let usual = json!({"file_path": path, "old_string": old, "new_string": new});
        match self {
            Self::Claude => call("Edit", usual),
            Self::Copilot => call("edit", json!({"path": path, "old_str": old, "new_str": new})),
            Self::Codex => patch(&format!("*** Update File: {path}\n@@\n-{old}\n+{new}")),
            Self::Vibe => call("edit", usual),
        }
    }

    pub fn delegate(self, task: &str) -> Step {
        match self {
            Self::Claude => call(
                "Agent",
                json!({"description": "Help", "prompt": task, "subagent_type": "general-purpose", "run_in_background": true}),
            ),
            Self::Copilot => call(
                "task",
                json!({"description": "Help", "prompt": task, "agent_type": "general-purpose", "name": "help"}),
            ),
            Self::Codex => call("multi_agent_v1::spawn_agent", json!({"message": task})),
            Self::Vibe => {
                let child = json!({"name": "help", "instructions": "Help", "message": task});
                let code =
                    format!("async function main() {{ return await tools.agents.spawn({child}) }}");
                call("run_typescript", json!({"code": code}))
            }
        }
    }
}

fn patch(change: &str) -> Step {
    call("apply_patch", format!("*** Begin Patch\n{change}\n*** End Patch\n").into())
}
