//! AgentLTL in Google's Gemini CLI.
//!
//! Its payloads have Claude Code's fields under other event names, and its replies a form of their
//! own. It gives a call no id and announces a compaction before every request, so both are read
//! from the end of its transcript.

mod decode;
mod encode;
mod jobs;
mod latest;
mod setup;
mod shell;
mod store;
mod tools;
mod transcript;

use std::io::{self, BufRead};

use agentltl_coding::harness::{
    BadPayload, Harness, Hook, InstructionNames, Moment, Output, Recorded, Reply, files,
};
use camino::{Utf8Path, Utf8PathBuf};

/// Google's Gemini CLI.
#[derive(Clone, Copy, Debug, Default)]
pub struct GeminiCli;

impl Harness for GeminiCli {
    fn name(&self) -> &'static str {
        "gemini-cli"
    }

    fn user_dir(&self, home: &Utf8Path) -> Utf8PathBuf {
        files::user_dir("GEMINI_CLI_HOME", home, "").join(".gemini")
    }

    fn decode(&self, payload: &[u8]) -> Result<Hook, BadPayload> {
        decode::hook(payload)
    }

    fn encode(&self, moment: Moment, reply: &Reply) -> Output {
        encode::reply(moment, reply)
    }

    fn encode_redacted(&self, _: Moment, reply: &Reply, payload: &[u8]) -> Output {
        encode::replacement(reply, reply.redactions.apply_to_field(payload, "tool_response"))
    }

    fn hook_files(&self) -> &'static [&'static str] {
        &[
            "*/.gemini/{settings,trustedFolders}.json",
            "//etc/gemini-cli/*.json",
            "*/{Application Support/GeminiCli,ProgramData/gemini-cli}/*.json",
        ]
    }

    fn memory_files(&self) -> &'static [&'static str] {
        &["GEMINI.md", "*/.gemini/tmp/*/memory/*.md"]
    }

    fn instruction_names(&self) -> InstructionNames {
        InstructionNames { in_project: &["GEMINI.md"], of_user: &["GEMINI.md"] }
    }

    fn context_tokens(&self, transcript_tail: &[u8]) -> Option<u64> {
        latest::context_tokens(transcript_tail)
    }

    fn transcripts(&self, home: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
        store::saved(&self.user_dir(home), project)
    }

    fn open_transcript(&self, path: &Utf8Path) -> io::Result<Box<dyn BufRead>> {
        store::open(path)
    }

    fn read_transcript(
        &self,
        transcript: &mut dyn BufRead,
        each: &mut dyn FnMut(Recorded),
    ) -> io::Result<usize> {
        transcript::read(transcript, each)
    }
}
