//! AgentLTL in pi.
//!
//! pi runs no commands as hooks, so `shim.js` is installed as one of its extensions.

mod setup;
mod tools;
mod transcript;

use std::io::{self, BufRead};

use agentltl_coding::harness::shim::{self, Variant};
use agentltl_coding::harness::{Harness, InstructionNames, Recorded, files};
use camino::{Utf8Path, Utf8PathBuf};

const VARIANT: Variant = Variant {
    tool_use: |_, name, input| Some(tools::tool_use(name, input)),
    outcome: tools::outcome,
    prompt: |sent, text| (text, matches!(sent.source.as_deref(), Some("interactive" | "rpc"))),
    can_interrupt: true,
};

/// pi.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pi;

impl Harness for Pi {
    fn name(&self) -> &'static str {
        "pi"
    }

    fn user_dir(&self, home: &Utf8Path) -> Utf8PathBuf {
        expanded(files::user_dir("PI_CODING_AGENT_DIR", home, ".pi/agent"), home)
    }

    shim::protocol_methods!(VARIANT);

    fn hook_files(&self) -> &'static [&'static str] {
        &["*/{.pi,.pi/agent}/{extensions/agentltl.js,settings.json,trust.json}"]
    }

    fn memory_files(&self) -> &'static [&'static str] {
        &["AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "APPEND_SYSTEM.md"]
    }

    fn instruction_names(&self) -> InstructionNames {
        InstructionNames {
            in_project: &["AGENTS.md", "AGENTS.override.md", "CLAUDE.md", ".pi/APPEND_SYSTEM.md"],
            of_user: &["AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "APPEND_SYSTEM.md"],
        }
    }

    fn transcripts(&self, home: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
        transcript::saved(&self.user_dir(home), home, project)
    }

    fn read_transcript(
        &self,
        transcript: &mut dyn BufRead,
        each: &mut dyn FnMut(Recorded),
    ) -> io::Result<usize> {
        transcript::read(transcript, each)
    }
}

/// pi takes `~` for the home in its variables and settings.
fn expanded(path: Utf8PathBuf, home: &Utf8Path) -> Utf8PathBuf {
    path.strip_prefix("~").map(|rest| home.join(rest)).unwrap_or(path)
}
