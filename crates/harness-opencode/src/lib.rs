//! AgentLTL in OpenCode.
//!
//! OpenCode runs no commands as hooks, so `shim.js` is installed as one of its plugins.

mod database;
mod setup;
mod tools;
mod transcript;

use std::io::{self, BufRead};

use agentltl_coding::harness::shim::{self, Variant};
use agentltl_coding::harness::{Harness, InstructionNames, Recorded, files};
use camino::{Utf8Path, Utf8PathBuf};

const VARIANT: Variant = Variant {
    tool_use: |sent, name, input| Some(tools::tool_use(name, input, &sent.servers)),
    outcome: tools::outcome,
    prompt: |sent, text| (unquoted(text), sent.source.as_deref() == Some("typed")),
    can_interrupt: false,
};

/// OpenCode.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenCode;

impl Harness for OpenCode {
    fn name(&self) -> &'static str {
        "opencode"
    }

    fn user_dir(&self, home: &Utf8Path) -> Utf8PathBuf {
        files::user_dir("XDG_CONFIG_HOME", home, ".config").join("opencode")
    }

    shim::protocol_methods!(VARIANT);

    fn hook_files(&self) -> &'static [&'static str] {
        &[
            "*/{.opencode,opencode}/plugins/agentltl.js",
            "//etc/opencode/*",
            "*/{Application Support,ProgramData}/opencode/*",
        ]
    }

    fn memory_files(&self) -> &'static [&'static str] {
        &["AGENTS.md", "CLAUDE.md"]
    }

    fn instruction_names(&self) -> InstructionNames {
        InstructionNames { in_project: &["AGENTS.md", "CLAUDE.md"], of_user: &["AGENTS.md"] }
    }

    fn transcripts(&self, home: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
        let settings = setup::settings(&self.user_dir(home), project);
        let servers = settings.iter().filter_map(|own| own["mcp"].as_object());
        database::sessions(home, project, servers.flat_map(|all| all.keys().cloned()).collect())
    }

    fn open_transcript(&self, path: &Utf8Path) -> io::Result<Box<dyn BufRead>> {
        database::open(path)
    }

    fn read_transcript(
        &self,
        transcript: &mut dyn BufRead,
        each: &mut dyn FnMut(Recorded),
    ) -> io::Result<usize> {
        transcript::read(transcript, each)
    }
}

/// `opencode run` puts quotes around an argument that has a space.
fn unquoted(text: String) -> String {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map(String::from).unwrap_or(text)
}
