//! Reads a shell line as structured calls, without running any of it.
//!
//! A line passes through `syntax` (text to a tree), `shell` (control flow and state), `expand`
//! (words to values) and `program` (arguments and effects, from the data in `spec`).
//!
//! ```
//! use cli_to_tools::{Arg, NoHost, Place, Specs, translate};
//!
//! let place = Place { cwd: "/project".into(), home: None, host: &NoHost };
//! let line = translate("git add . && sudo git push origin +main", &Specs::default(), &place);
//! let tools: Vec<_> = line.calls.iter().map(|call| call.tool.as_str()).collect();
//! assert_eq!(tools, ["git_add", "sudo", "git_push"]);
//! assert_eq!(line.calls[2].arg("force"), Some(&Arg::Flag));
//! ```

mod expand;
mod flow;
mod glob;
mod host;
mod json;
mod model;
mod path;
mod place;
mod program;
mod repository;
mod shell;
mod spec;
mod summary;
mod syntax;

pub use flow::{Ending, Flow, Proof, Tracker};
pub use glob::Glob;
pub use host::{Host, NoHost, System};
pub use model::{
    Access, Arg, Call, Effect, FileTool, Line, Opaque, Origin, Sieve, ToolKind, TreeChange, Value,
    ValueKind,
};
pub use path::{PathStyle, TextPath};
pub use place::Place;
pub use repository::git_root;
pub use spec::{ArgType, COMMON_ARGUMENTS, SPEC_KEYS, Spec, SpecError, Specs, ToolInfo, tool_name};
pub use syntax::split_words;

pub use shell::{translate, translate_powershell};
