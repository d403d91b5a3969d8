//! Names of tools that no call has.

use std::cell::OnceCell;

use agentltl_core::nearest;
use cli_to_tools::{Specs, TextPath, ToolKind, tool_name};

use super::arguments::AGENT_TOOLS;
use crate::matching::{kind_of_name, topic};

/// The endings of files that nobody runs.
#[rustfmt::skip]
const DATA_ENDINGS: [&str; 24] = [
    "md", "mdx", "rst", "txt", "json", "yaml", "yml", "toml", "ini", "cfg", "lock", "env", "xml",
    "html", "css", "csv", "sql", "rs", "go", "java", "tsx", "snap", "pem", "key",
];

/// The names that some specs know.
pub(super) struct Names<'a> {
    pub specs: &'a Specs,
    programs: OnceCell<Vec<String>>,
}

impl<'a> Names<'a> {
    pub fn new(specs: &'a Specs) -> Self {
        Self { specs, programs: OnceCell::new() }
    }

    /// What is wrong with a name as it is written.
    pub fn doubt(&self, name: &str) -> Option<String> {
        if name.starts_with('@') && !topic::NAMED.contains(&name) {
            return Some(crate::yaml::unknown("name", name, topic::NAMED.into_iter()));
        }
        if name.contains('(') {
            let forms = "`Bash(COMMAND)`, `Read(GLOB)`, `Edit(GLOB)` and `WebFetch(domain:HOST)`";
            return Some(format!("`{name}` is no tool; of such forms, {forms} are read"));
        }
        let is_plain = !name.contains(['*', '?', '[', '@']) && !name.starts_with("mcp__");
        mistaken_path(name).or_else(|| is_plain.then(|| self.misspelt(name)).flatten())
    }

    /// Any program can be named without a spec, so only a near miss of a known name is doubted.
    pub fn misspelt(&self, name: &str) -> Option<String> {
        let tool = if is_agent_tool(name) { name.to_owned() } else { tool_name(name) };
        let is_known = |name: &str| {
            self.specs.tool(name).is_some() || AGENT_TOOLS.iter().any(|(own, _)| *own == name)
        };
        if is_known(&tool) || is_known(&tool_name(name)) {
            return None;
        }
        let near = self.near_tool(&tool).map(str::to_owned).or_else(|| {
            let (program, word) = tool.rsplit_once('_')?;
            Some(format!("{program}_{}", self.near_subcommand(&program.replace('_', " "), word)?))
        })?;
        Some(format!("no tool `{tool}` is known; did you mean `{near}`?"))
    }

    fn near_tool(&self, tool: &str) -> Option<&str> {
        let programs = || self.specs.tools().into_iter().map(|tool| tool.name).collect();
        let programs = self.programs.get_or_init(programs).iter().map(String::as_str);
        let near = nearest(tool, programs.chain(AGENT_TOOLS.map(|(name, _)| name)))?;
        let ends_in_a_word = tool.rsplit('_').next().is_some_and(|word| word.len() > 3);
        let is_long = tool.len() >= 6 && (!self.specs.has_program(tool) || ends_in_a_word);
        let are_agents = is_agent_tool(tool) && is_agent_tool(near);
        let is_slip = (is_long && near.get(..1) == tool.get(..1) || are_agents)
            && strsim::osa_distance(tool, near) == 1;
        (is_slip || near.eq_ignore_ascii_case(tool)).then_some(near)
    }

    /// The subcommand of a command from which a word that is none is one slip away.
    pub fn near_subcommand(&self, command: &str, word: &str) -> Option<&'a str> {
        let known = self.specs.subcommands(command);
        known.iter().copied().find(|own| is_slip(word, own)).filter(|_| !known.contains(&word))
    }
}

/// Short words and plurals differ by one letter too often.
pub(super) fn is_slip(word: &str, known: &str) -> bool {
    let is_swap = word.len() == known.len() && strsim::levenshtein(word, known) == 2;
    let letters = word.trim_start_matches('-').len();
    (letters >= 6 || letters >= 4 && is_swap)
        && word.trim_end_matches('s') != known.trim_end_matches('s')
        && strsim::osa_distance(word, known) == 1
}

pub(super) fn is_agent_tool(name: &str) -> bool {
    kind_of_name(name) != ToolKind::Program || topic::is_of_files(name)
}

/// A path that stands where a tool should.
pub(super) fn mistaken_path(name: &str) -> Option<String> {
    let path = TextPath::new(name);
    let is_data = path.extension().is_some_and(|ending| DATA_ENDINGS.contains(&ending));
    let is_glob_of_paths = name.contains('*') && (name.contains('/') || name.starts_with("*."));
    let is_hidden = path.file_name().len() > 1 && path.file_name().starts_with('.');
    (is_data || is_glob_of_paths || is_hidden || path.ends_with_separator()).then(|| {
        format!(
            "`{name}` is taken for a program; for files, write \
             `{{tool: [Edit, Write], where: {{file_path: \"{name}\"}}}}`, or `Read` for reading"
        )
    })
}
