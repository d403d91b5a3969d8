//! AgentLTL in Cline's CLI.
//!
//! A hook file can refuse a call there only by ending the run, and the model learns no reason. So
//! `shim.js` is installed as one of its plugins.

mod commands;
mod prompt;
mod setup;
mod tools;
mod transcript;

use std::io::{self, BufRead};

use agentltl_coding::harness::shim::{self, Variant};
use agentltl_coding::harness::{Harness, InstructionNames, Recorded, files};
use camino::{Utf8Path, Utf8PathBuf};

const VARIANT: Variant = Variant {
    tool_use: |_, name, input| tools::tool_use(name, input),
    outcome: tools::outcome,
    prompt: |_, text| prompt::read(&text),
    can_interrupt: false,
};

/// Cline's CLI.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cline;

impl Harness for Cline {
    fn name(&self) -> &'static str {
        "cline"
    }

    fn user_dir(&self, home: &Utf8Path) -> Utf8PathBuf {
        files::user_dir("CLINE_DIR", home, ".cline")
    }

    shim::protocol_methods!(VARIANT);

    fn hook_files(&self) -> &'static [&'static str] {
        &["*/.cline/{plugins/agentltl.js,data/settings/global-settings.json}"]
    }

    fn memory_files(&self) -> &'static [&'static str] {
        &["AGENTS.md", ".clinerules", "*/{.clinerules,.cline/rules,Cline/Rules}/*.md"]
    }

    fn instruction_names(&self) -> InstructionNames {
        InstructionNames {
            in_project: &["AGENTS.md", ".clinerules", ".clinerules/*.md", ".cline/rules/*.md"],
            of_user: &[
                "rules/*.md",
                "../.agents/AGENTS.md",
                "../Cline/Rules/*.md",
                "../Documents/Cline/Rules/*.md",
            ],
        }
    }

    fn transcripts(&self, home: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
        let data = data_dir(&self.user_dir(home));
        transcript::saved(&files::user_dir("CLINE_SESSION_DATA_DIR", &data, "sessions"), project)
    }

    fn open_transcript(&self, path: &Utf8Path) -> io::Result<Box<dyn BufRead>> {
        transcript::open(path)
    }

    fn read_transcript(
        &self,
        transcript: &mut dyn BufRead,
        each: &mut dyn FnMut(Recorded),
    ) -> io::Result<usize> {
        transcript::read(transcript, each)
    }
}

fn data_dir(user_dir: &Utf8Path) -> Utf8PathBuf {
    files::user_dir("CLINE_DATA_DIR", user_dir, "data")
}
