//! Reads a shell line as structured calls, without running any of it.
//!
//! A line passes through `syntax` (text to a tree) and `shell` (control flow, variables and
//! expansion), which hands each simple command to `program`. That matches its `arguments` against
//! the data in `spec`, records its effects through `files`, and has `launch` follow what it runs in
//! turn. What only a run could tell is kept as a shape, or makes the command opaque.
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

mod arguments;
mod budget;
mod code;
mod field;
mod files;
mod flow;
mod git;
mod glob;
mod host;
mod json;
mod launch;
mod model;
mod path;
mod place;
mod program;
mod repository;
mod selection;
mod shell;
mod spec;
mod state;
mod stream;
mod summary;
mod syntax;
mod task_names;
mod text_map;
mod translate;

pub use flow::{Ending, Flow, Proof, Tracker};
pub use glob::Glob;
pub use host::{
    CachedHost, Draft, FileKind, FileTimes, Host, Link, NoHost, System, decode_names, ignores_case,
    is_stand_in, on_disk, temporary,
};
pub use model::{
    Access, Arg, Call, Detour, Effect, FileTool, GivenOption, Invocation, Line, Opaque, Origin,
    OutputFilter, ToolKind, TreeChange, Value, ValueKind, Word, WordPart,
};
pub use path::{Child, PathStyle, TextPath};
pub use place::Place;
pub use repository::{GitRoots, git_folder, git_root, remote_url};
pub use selection::Selection;
pub use spec::{
    ArgType, COMMON_ARGUMENTS, OptionSynopsis, SPEC_KEYS, Spec, SpecError, Specs, Synopsis,
    ToolInfo, is_mere_starter, similar_programs, spellings_of_word, tool_name,
};
pub use syntax::split_words;
pub use translate::{translate, translate_powershell};
