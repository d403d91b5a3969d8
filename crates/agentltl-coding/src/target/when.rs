//! `when`: facts about where a call runs, which its command line rarely names.

use std::fmt;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Call, Value, ValueKind};
use serde::{Deserialize, Serialize};

use super::operand::Operand;
use super::{Fit, Subject, read_globs};
use crate::rules::yaml::{Node, Parsed};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Condition {
    pub fact: Fact,
    pub globs: super::Globs,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Fact {
    Branch,
    Cwd,
    Env(String),
    KubeContext,
    TerraformWorkspace,
}

impl Condition {
    pub const KEYS: [&str; 5] = ["branch", "cwd", "kube_context", "terraform_workspace", "env"];

    pub fn read_all(node: &Node) -> Parsed<Vec<Self>> {
        let fields = node.fields(&Self::KEYS)?;
        let facts = [Fact::Branch, Fact::Cwd, Fact::KubeContext, Fact::TerraformWorkspace];
        let plain = Self::KEYS.into_iter().zip(facts);
        let plain = plain.filter_map(|(key, fact)| Some((fact, fields.get(key)?)));
        let variables = fields.read("env", Node::entries)?.unwrap_or_default().iter();
        let variables = variables.map(|field| (Fact::Env(field.key.clone()), &field.node));
        plain
            .chain(variables)
            .map(|(fact, node)| Ok(Self { fact, globs: read_globs(node)? }))
            .collect()
    }

    pub fn fit(&self, subject: &Subject) -> Fit {
        if !subject.scene.live {
            return Fit::Maybe;
        }
        let fit = |value: Value| Operand::owned(value).fit_globs(&self.globs, subject, false);
        self.fact.value(subject).map_or(Fit::No, fit)
    }
}

impl Fact {
    fn value(&self, subject: &Subject) -> Option<Value> {
        let Subject { call, scene, earlier, .. } = *subject;
        let word = |text: &str| Value::known(text, ValueKind::Word);
        let argument = |call: &Call, name| call.arg(name)?.values().last().cloned();
        let variable = |name: &str| {
            let on_line = call.env.iter().rev().find(|(own, _)| own == name);
            on_line
                .map(|(_, value)| value.clone())
                .or_else(|| sourced(subject, name))
                .or_else(|| scene.host.var(name).map(|v| word(&v)))
        };
        let cwd = call.cwd.as_deref().unwrap_or(scene.cwd);
        let place = scene.place(cwd);
        match self {
            Self::Env(name) => variable(name),
            Self::Branch => call.branch.clone().or_else(|| place.branch().map(|name| word(&name))),
            Self::Cwd if call.cwd.is_none() => Some(super::operand::unknown(ValueKind::Path)),
            Self::Cwd => {
                // So that `infra/*` holds in `infra` itself.
                let mut folder = place.path(cwd.as_str());
                folder.aliases.push(format!("{}/", folder.text));
                Some(folder)
            }
            Self::KubeContext => (argument(call, "kube_context")
                .or_else(|| argument(call, "context")))
            .or_else(|| earlier.iter().rev().find_map(chosen_context))
            .or_else(|| {
                let named = argument(call, "kubeconfig").or_else(|| variable("KUBECONFIG"));
                if named.as_ref().is_some_and(|files| !files.is_known()) {
                    return Some(super::operand::unknown(ValueKind::Word));
                }
                let files = named.map_or_else(|| "~/.kube/config".to_owned(), |files| files.text);
                std::env::split_paths(&files).find_map(|file| {
                    let text = scene.host.read(Utf8Path::new(&place.path(file.to_str()?).text))?;
                    current_context(&text).map(word)
                })
            }),
            Self::TerraformWorkspace => variable("TF_WORKSPACE")
                .or_else(|| {
                    // Each folder has a workspace of its own.
                    let selects = |other: &&Call| {
                        let verb = other.tool.split_once("_workspace_").map(|(_, verb)| verb);
                        matches!(verb, Some("select" | "new"))
                            && other.inert.is_none()
                            && other.cwd == call.cwd
                    };
                    let select = earlier.iter().rfind(selects)?;
                    argument(select, "name").or_else(|| argument(select, "words"))
                })
                .or_else(|| {
                    let moved = argument(call, "chdir")
                        .map(|dir| Utf8PathBuf::from(place.path(&dir.text).text));
                    let moved = moved.filter(|dir| scene.host.is_dir(dir));
                    let saved = scene
                        .host
                        .read(&moved.as_deref().unwrap_or(cwd).join(".terraform/environment"));
                    Some(word(saved.as_deref().map_or("default", str::trim)))
                }),
        }
    }
}

/// The context that a call switches to. `kubectx` with an option only shows or deletes one.
fn chosen_context(call: &Call) -> Option<Value> {
    let name = match call.tool.as_str() {
        "kubectl_config_use_context" if call.inert.is_none() => call.arg("context")?,
        "kubectx" => call.arg("argv")?,
        _ => return None,
    };
    match name.values() {
        [name] if name.text == "-" => Some(super::operand::unknown(ValueKind::Word)),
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
        let text = subject.scene.host.read(Utf8Path::new(&file.path.text))?;
        let value = text.lines().rev().find_map(|line| {
            let exported = line.trim_start().strip_prefix("export ");
            let value = exported.unwrap_or(line).trim().strip_prefix(name)?.strip_prefix('=')?;
            let passed_on = exported.is_some()
                || subject.earlier.iter().any(exports_all)
                || subject.scene.host.var(name).is_some();
            passed_on.then_some(value)
        })?;
        let value = value.split(" #").next()?.trim().trim_matches(['"', '\'']);
        Some(match value.contains(['$', '`']) {
            true => super::operand::unknown(ValueKind::Word),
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

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Branch => f.write_str("the branch"),
            Self::Cwd => f.write_str("the folder"),
            Self::Env(name) => write!(f, "${name}"),
            Self::KubeContext => f.write_str("the cluster"),
            Self::TerraformWorkspace => f.write_str("the workspace"),
        }
    }
}
