//! Serves a script to a coding agent until it is ended.

use std::error::Error;
use std::fs::{self, File};
use std::path::PathBuf;

use agentltl_e2e::Model;
use clap::Parser;

/// A model on 127.0.0.1 that plays a script. It prints its address, then serves until it is ended.
#[derive(Parser)]
struct Arguments {
    /// JSON: [{"cue": "TEXT", "steps": [{"run": "ls"}, {"call": {"tool", "input"}}, {"say": "Bye"}]}]
    script: PathBuf,
    /// Where to write the requests, one a line, for check-trace
    #[arg(long, default_value = "trace.jsonl")]
    trace: PathBuf,
    /// The port; zero takes a free one
    #[arg(long, default_value_t = 0)]
    port: u16,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let script = serde_json::from_slice(&fs::read(&arguments.script)?)?;
    let model = Model::start(script, arguments.port, File::create(&arguments.trace)?)?;
    println!("{}", model.url());
    loop {
        std::thread::park();
    }
}
