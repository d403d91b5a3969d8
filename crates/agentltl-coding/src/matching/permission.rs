//! Claude Code's way to name calls in its permissions, such as `Bash(git push:*)` or `Edit(gen/**)`.
//! People paste these into rules, so they mean the same here.

/// What a permission names.
pub(super) enum Permission<'a> {
    /// The commands that fit this pattern.
    Command(&'a str),
    /// These tools, with an argument that fits one of the globs.
    Tools { names: &'static [&'static str], argument: &'static str, globs: Vec<String> },
}

impl<'a> Permission<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        let (tool, inner) = text.strip_suffix(')')?.split_once('(')?;
        let inner = inner.trim();
        let files = |names| Self::Tools { names, argument: "file_path", globs: vec![inner.into()] };
        Some(match (tool, inner) {
            ("Bash", "*" | ":*") => {
                Self::Tools { names: &["Bash"], argument: "command", globs: vec!["*".into()] }
            }
            ("Bash", _) => Self::Command(inner.strip_suffix(":*").unwrap_or(inner)),
            ("Read", _) => files(&["Read"]),
            ("Edit" | "Write", _) => files(&["Edit", "Write"]),
            ("WebFetch", _) => {
                let domain = inner.strip_prefix("domain:")?;
                let urls = |scheme| ["", "[/:?]*"].map(|rest| format!("{scheme}://{domain}{rest}"));
                let globs = ["http", "https"].map(urls).concat();
                Self::Tools { names: &["WebFetch"], argument: "url", globs }
            }
            _ => return None,
        })
    }
}
