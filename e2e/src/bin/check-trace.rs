//! Checks what a scripted model was told.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use agentltl_e2e::Trace;
use clap::{ArgGroup, Parser};

/// Checks a trace of scripted-model. It prints each expectation that fails, and then exits with 1.
#[derive(Parser)]
#[command(group(ArgGroup::new("expectations").required(true).multiple(true)))]
struct Arguments {
    /// The file that scripted-model wrote
    trace: PathBuf,
    /// Text that the agent must have put before the model
    #[arg(long, value_name = "TEXT", group = "expectations")]
    told: Vec<String>,
    /// Text that it must not have
    #[arg(long, value_name = "TEXT", group = "expectations")]
    never_told: Vec<String>,
    /// Text that the result of a step must hold; turns and steps count from zero
    #[arg(long, value_name = "TURN.STEP=TEXT", group = "expectations", value_parser = step_and_text)]
    result: Vec<(usize, usize, String)>,
}

fn step_and_text(argument: &str) -> Result<(usize, usize, String), &'static str> {
    let parse = || {
        let (place, text) = argument.split_once('=')?;
        let (turn, step) = place.split_once('.')?;
        Some((turn.parse().ok()?, step.parse().ok()?, text.into()))
    };
    parse().ok_or("expected something like 0.1=denied")
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments = Arguments::parse();
    let trace = Trace::parse(&fs::read_to_string(&arguments.trace)?)?;
    let mut faults = Vec::new();
    for text in arguments.told.iter().filter(|text| !trace.told(text)) {
        faults.push(format!("the model was never told {text:?}"));
    }
    for text in arguments.never_told.iter().filter(|text| trace.told(text)) {
        faults.push(format!("the model was told {text:?}"));
    }
    for (turn, step, text) in &arguments.result {
        match trace.result(*turn, *step) {
            Some(result) if result.contains(text) => {}
            Some(result) => faults.push(format!("step {turn}.{step} lacks {text:?}: {result:?}")),
            None => faults.push(format!("step {turn}.{step} has no result")),
        }
    }
    for fault in &faults {
        println!("{fault}");
    }
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
