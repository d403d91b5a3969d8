//! Reads a shell line as structured calls, without running any of it.

mod flow;
mod glob;
mod host;
mod json;
mod model;
mod place;
mod repository;
mod spec;

pub use flow::{Ending, Flow, Proof, Tracker};
pub use glob::Glob;
pub use host::{Host, NoHost, System};
pub use model::{
    Access, Arg, Call, Effect, FileTool, Line, Opaque, Origin, Sieve, TreeChange, Value, ValueKind,
};
pub use place::Place;
pub use spec::{ArgType, COMMON_ARGUMENTS, SPEC_KEYS, Spec, SpecError, Specs, ToolInfo, tool_name};

/// Translates a bash line. So far every line is opaque.
pub fn translate(line: &str, _specs: &Specs, _place: &Place) -> Line {
    let opaque = vec![Opaque { source: line.into(), reason: "lines are not read yet".into() }];
    Line { opaque, flow: Flow::Unknown, ..Line::default() }
}

/// Translates a PowerShell line.
pub fn translate_powershell(line: &str, specs: &Specs, place: &Place) -> Line {
    translate(line, specs, place)
}

impl Line {
    /// What the output says of the line's test runs.
    pub fn proofs(&self, _output: &str) -> Vec<(usize, Proof)> {
        Vec::new()
    }
}
