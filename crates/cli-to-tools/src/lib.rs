//! Reads a shell line as structured calls, without running any of it.

mod flow;
mod glob;
mod model;

pub use flow::{Ending, Flow, Proof, Tracker};
pub use glob::Glob;
pub use model::{
    Access, Arg, Call, Effect, FileTool, Line, Opaque, Origin, TreeChange, Value, ValueKind,
};
