//! The calls that a name in a rule stands for: a tool, a command as it is typed, or a permission.

use cli_to_tools::{Specs, ToolKind, tool_name};

use super::command::{CommandPattern, Latitude};
use super::key::{Derived, Key};
use super::permission::Permission;
use super::regex::Regex;
use super::shorthand::globs_of;
use super::target::{Check, Selector};
use crate::calls::tools;
use crate::yaml::{Parsed, Position};

/// A name with more characters than this is a mistake.
const MAX_PATTERN: usize = 2000;

/// Reads the names at one place of a file.
pub(super) struct Naming<'a> {
    pub specs: &'a Specs,
    pub at: Position,
    pub latitude: Latitude,
}

impl Naming<'_> {
    /// One selector for the plain names, and others for what has more to it.
    pub fn tools(&self, names: Vec<String>) -> Parsed<Vec<Selector>> {
        let (mut plain, mut others) = (Vec::new(), Vec::new());
        for name in names {
            match Permission::read(&name) {
                // Claude Code's permissions tell `mvn` from `./mvnw`.
                Some(Permission::Command(pattern)) => {
                    others.extend(Self { latitude: Latitude::MoreWords, ..*self }.command(pattern)?)
                }
                Some(Permission::Tools { names, argument, globs }) => {
                    let globs = globs_of(globs).map_err(|message| self.at.fault(message))?;
                    let names = names.iter().map(|name| (*name).to_owned()).collect();
                    let checks = vec![(Key::Given(argument.into()), Check::Globs(globs))];
                    others.push(Selector { checks, ..Selector::of_tools(names, self.at) });
                }
                None if is_command(name.trim()) => others.extend(self.command(&name)?),
                None if self.names_its_subcommands(&name) => others.extend(self.program(&name)?),
                None => plain.push(name),
            }
        }
        let plain = (!plain.is_empty()).then(|| Selector::of_tools(plain, self.at));
        Ok(plain.into_iter().chain(others).collect())
    }

    /// Whether it is a program whose calls go by longer names, such as `kubectl_get`.
    fn names_its_subcommands(&self, name: &str) -> bool {
        name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c))
            && self.specs.invocation(&[name.to_owned()]).takes_subcommand
    }

    /// Whoever names `docker-compose` alone means that spelling, as against `docker compose`.
    fn program(&self, name: &str) -> Parsed<Vec<Selector>> {
        let mut selectors = self.command(name)?;
        if name.contains('-') && !self.specs.invocation(&[name.to_owned()]).words.is_empty() {
            let spelling = Regex::new(&format!(r"^(\w+=\S*\s+)*(\S*/)?{name}(\s|$)"));
            let check = Check::Matches(vec![spelling.map_err(|error| self.at.fault(error))?]);
            for selector in &mut selectors {
                selector.checks.push((Key::Derived(Derived::Written), check.clone()));
            }
        }
        Ok(selectors)
    }

    pub fn command(&self, text: &str) -> Parsed<Vec<Selector>> {
        if text.len() > MAX_PATTERN {
            return Err(self.at.fault(format!("a command has {MAX_PATTERN} characters at most")));
        }
        let patterns = CommandPattern::read(text.trim(), self.latitude, self.specs);
        let selector = |(pattern, outputs): (CommandPattern, Vec<String>)| {
            let mut selector = Selector::of_command(pattern, self.at);
            for output in outputs {
                let check = Check::Globs(globs_of([output])?);
                selector.checks.push((Key::Given("redirect_to".into()), check));
            }
            Ok(selector)
        };
        let selectors = patterns.and_then(|all| all.into_iter().map(selector).collect());
        selectors.map_err(|message| self.at.fault(message))
    }
}

/// A command has several words, sets a variable, or is the path of a script.
fn is_command(name: &str) -> bool {
    name.contains(char::is_whitespace)
        || name.contains('=')
        || name.contains('/') && !name.contains(['*', '?', '['])
}

impl Selector {
    pub(crate) fn of_tools(mut names: Vec<String>, at: Position) -> Self {
        let written_tools = names.len();
        let normalised = names.iter().map(|name| normalised(name));
        let normalised: Vec<String> = normalised.filter(|name| !names.contains(name)).collect();
        names.extend(normalised);
        Self { tools: names.into_iter().collect(), written_tools, at, ..Self::default() }
    }

    pub(super) fn of_command(pattern: CommandPattern, at: Position) -> Self {
        let tools = pattern.tools().clone();
        let checks = vec![(Key::Derived(Derived::Written), Check::Command(pattern.into()))];
        Self { tools, checks, at, ..Self::default() }
    }
}

/// The name under which calls of a tool arrive.
fn normalised(name: &str) -> String {
    let canonical = tools::canonical(name);
    let is_agents = tools::purpose(canonical).is_some() || tools::mcp_tool(name).is_some();
    match name {
        // As in Claude Code's permissions, a server's name stands for all its tools.
        _ if name.matches("__").count() == 1 && is_agents && !name.contains('*') => {
            format!("{name}__*")
        }
        _ if is_agents || name.starts_with('@') || name.contains('[') => canonical.to_owned(),
        _ if name.contains(['*', '?']) && tools::kind_of_name(name) != ToolKind::Program => {
            name.into()
        }
        _ if name.contains(['*', '?']) => name.replace(['-', ' ', '.'], "_"),
        // Also with a capital, as `Rscript` has. If an agent has such a tool, it fits as written.
        _ => name.split_whitespace().map(tool_name).collect::<Vec<_>>().join("_"),
    }
}
