//! `when`: conditions on where a call runs, which its command line rarely names.

use std::fmt;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Call, Child, Value, ValueKind};
use serde::{Deserialize, Serialize};

use super::change::fit_changed;
use super::fit::Fit;
use super::focus::Strictness;
use super::globs::Globs;
use super::operand::{Operand, unknown};
use super::read::read_globs;
use super::situation::Tense;
use super::subject::Subject;
use crate::yaml::{Node, Parsed};

/// One key of a `when`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Condition {
    pub(super) aspect: Aspect,
    pub(super) globs: Globs,
}

/// Something about the place in which a call runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Aspect {
    Branch,
    Cwd,
    Env(String),
    KubeContext,
    TerraformWorkspace,
    /// The files that the agent has changed.
    Changed,
}

impl Condition {
    /// The keys of a `when` in a rule file.
    pub const KEYS: [&str; 6] =
        ["branch", "cwd", "kube_context", "terraform_workspace", "changed", "env"];

    pub(crate) fn read_all(node: &Node) -> Parsed<Vec<Self>> {
        let fields = node.fields(&Self::KEYS)?;
        let aspects = [
            Aspect::Branch,
            Aspect::Cwd,
            Aspect::KubeContext,
            Aspect::TerraformWorkspace,
            Aspect::Changed,
        ];
        let plain = Self::KEYS.into_iter().zip(aspects);
        let plain = plain.filter_map(|(key, aspect)| Some((aspect, fields.get(key)?)));
        let variables = fields.read("env", Node::entries)?.unwrap_or_default().iter();
        let variables = variables.map(|field| (Aspect::Env(field.key.clone()), &field.node));
        plain
            .chain(variables)
            .map(|(aspect, node)| Ok(Self { aspect, globs: read_globs(node)? }))
            .collect()
    }

    /// Its key in a rule file, and for `env` the variable's name.
    pub fn key(&self) -> (&str, &str) {
        match &self.aspect {
            Aspect::Branch => ("branch", ""),
            Aspect::Changed => ("changed", ""),
            Aspect::Cwd => ("cwd", ""),
            Aspect::Env(name) => ("env", name),
            Aspect::KubeContext => ("kube_context", ""),
            Aspect::TerraformWorkspace => ("terraform_workspace", ""),
        }
    }

    /// What its value must fit.
    pub fn globs(&self) -> &Globs {
        &self.globs
    }

    pub(crate) fn fit_all(conditions: &[Self], subject: &Subject) -> Fit {
        Fit::all(conditions.iter().map(|condition| condition.fit(subject)))
    }

    pub(crate) fn is_on_change(&self) -> bool {
        matches!(self.aspect, Aspect::Changed)
    }

    fn fit(&self, subject: &Subject) -> Fit {
        if subject.situation.tense == Tense::Past {
            return Fit::Maybe;
        }
        if self.is_on_change() {
            return fit_changed(&self.globs, subject);
        }
        let fit =
            |value| Operand::plain(value).fit_globs(&self.globs, subject, Strictness::AnyPart);
        self.aspect.value(subject).map_or(Fit::No, fit)
    }
}

impl Aspect {
    fn value(&self, subject: &Subject) -> Option<Value> {
        let (call, place) = (subject.call, subject.situation.place(subject.cwd()));
        match self {
            Self::Changed => None,
            Self::Env(name) => variable(subject, name),
            Self::Branch => call.branch.clone().or_else(|| place.branch().map(|name| word(&name))),
            Self::Cwd if call.cwd.is_none() => Some(unknown(ValueKind::Path)),
            Self::Cwd => {
                // So that `infra/*` holds in `infra` itself.
                let mut folder = place.path(place.cwd.as_str());
                folder.aliases.push(format!("{}/", folder.text));
                Some(folder)
            }
            Self::KubeContext => (argument(call, "kube_context"))
                .or_else(|| argument(call, "context"))
                .or_else(|| subject.earlier.iter().rev().find_map(chosen_context))
                .or_else(|| configured_context(subject)),
            Self::TerraformWorkspace => (variable(subject, "TF_WORKSPACE"))
                .or_else(|| chosen_workspace(subject))
                .or_else(|| Some(saved_workspace(subject))),
        }
    }
}

fn word(text: &str) -> Value {
    Value::known(text, ValueKind::Word)
}

fn argument(call: &Call, name: &str) -> Option<Value> {
    call.arg(name)?.values().last().cloned()
}

/// A variable as the call gets it: from its line, from a sourced file, or from the agent.
fn variable(subject: &Subject, name: &str) -> Option<Value> {
    let on_line = subject.call.env.iter().rfind(|(own, _)| own == name);
    (on_line.map(|(_, value)| value.clone()))
        .or_else(|| sourced(subject, name))
        .or_else(|| subject.situation.host.var(name).map(|value| word(&value)))
}

fn configured_context(subject: &Subject) -> Option<Value> {
    let named = argument(subject.call, "kubeconfig").or_else(|| variable(subject, "KUBECONFIG"));
    if named.as_ref().is_some_and(|files| !files.is_known()) {
        return Some(unknown(ValueKind::Word));
    }
    let files = named.map_or_else(|| "~/.kube/config".to_owned(), |files| files.text);
    let place = subject.situation.place(subject.cwd());
    std::env::split_paths(&files).find_map(|file| {
        let text = place.host.read(Utf8Path::new(&place.path(file.to_str()?).text))?;
        current_context(&text).map(word)
    })
}

/// The workspace that an earlier call has selected. Each folder has one of its own.
fn chosen_workspace(subject: &Subject) -> Option<Value> {
    let selects = |other: &&Call| {
        let verb = other.tool.split_once("_workspace_").map(|(_, verb)| verb);
        matches!(verb, Some("select" | "new"))
            && other.inert.is_none()
            && other.cwd == subject.call.cwd
    };
    let select = subject.earlier.iter().rfind(selects)?;
    argument(select, "name").or_else(|| argument(select, "words"))
}

fn saved_workspace(subject: &Subject) -> Value {
    let place = subject.situation.place(subject.cwd());
    let moved = argument(subject.call, "chdir").map(|to| place.path(&to.text).text);
    let moved = moved.map(Utf8PathBuf::from).filter(|folder| place.host.is_dir(folder));
    let file = moved.as_deref().unwrap_or(place.cwd).child(".terraform/environment");
    word(place.host.read(&file).as_deref().map_or("default", str::trim))
}

/// The context that a call switches to. `kubectx` with an option only shows or deletes one.
fn chosen_context(call: &Call) -> Option<Value> {
    let name = match call.tool.as_str() {
        "kubectl_config_use_context" if call.inert.is_none() => call.arg("context")?,
        "kubectx" => call.arg("argv")?,
        _ => return None,
    };
    match name.values() {
        [name] if name.text == "-" => Some(unknown(ValueKind::Word)),
        [name] if !name.text.starts_with('-') && !name.text.contains('=') => Some(name.clone()),
        _ => None,
    }
}

/// What a file that the line has sourced exports. It is read here, and not by the translator,
/// so that its values are never stored.
fn sourced(subject: &Subject, name: &str) -> Option<Value> {
    let exports_all = |call: &Call| {
        call.tool == "set"
            && call
                .source
                .split(' ')
                .any(|word| word == "allexport" || word.starts_with('-') && word.contains('a'))
    };
    let sources = subject.earlier.iter().rev().filter(|call| call.tool == "source");
    sources.flat_map(|call| call.effects.first()).find_map(|file| {
        let text = subject.situation.host.read(Utf8Path::new(&file.path.text))?;
        let value = text.lines().rev().find_map(|line| {
            let exported = line.trim_start().strip_prefix("export ");
            let value = exported.unwrap_or(line).trim().strip_prefix(name)?.strip_prefix('=')?;
            let passed_on = exported.is_some()
                || subject.earlier.iter().any(exports_all)
                || subject.situation.host.var(name).is_some();
            passed_on.then_some(value)
        })?;
        let value = value.split(" #").next()?.trim().trim_matches(['"', '\'']);
        Some(match value.contains(['$', '`']) {
            true => unknown(ValueKind::Word),
            false => Value::known(value, ValueKind::Word),
        })
    })
}

/// Parsing a whole kubeconfig, with its certificates, would cost more than the rest of a hook.
fn current_context(config: &str) -> Option<&str> {
    let value = config.lines().find_map(|line| {
        let rest =
            line.trim_start_matches([' ', '"', '\u{feff}']).strip_prefix("current-context")?;
        rest.trim_start_matches('"').strip_prefix(':')
    })?;
    let name = value.split(" #").next()?.trim_matches([' ', '"', '\'', ',']);
    (!name.is_empty()).then_some(name)
}

impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Branch => f.write_str("the branch"),
            Self::Changed => f.write_str("a changed file"),
            Self::Cwd => f.write_str("the folder"),
            Self::Env(name) => write!(f, "${name}"),
            Self::KubeContext => f.write_str("the cluster"),
            Self::TerraformWorkspace => f.write_str("the workspace"),
        }
    }
}
