//! The one description from which each agent's plugin and marketplace are generated.

use std::collections::BTreeMap;

use agentltl_coding::harness::{Moment, Reply};
use serde_json::{Value, json};

use crate::command::PROGRAM;
use crate::{CommandLine, Setup, quote};

/// The name of the plugin, and of the marketplace that offers it.
pub const NAME: &str = "agentltl";
/// The skills, by name.
pub const SKILLS: [(&str, &str); 6] = [
    ("setup", include_str!("../skills/setup.md")),
    ("write-rule", include_str!("../skills/write-rule.md")),
    ("import-memory", include_str!("../skills/import-memory.md")),
    ("mark-critical", include_str!("../skills/mark-critical.md")),
    ("status", include_str!("../skills/status.md")),
    ("quiet-rule", include_str!("../skills/quiet-rule.md")),
];
/// Where in the home a plugin also looks for the program: an agent that was started from a
/// desktop has a short `PATH`.
pub(crate) const FURTHER_FOLDERS: [&str; 2] = [".cargo/bin", ".local/bin"];

const DESCRIPTION: &str = "Judges every tool call against the rules in AGENTLTL.yaml";
const MISSING: &str = "AgentLTL is NOT guarding this session: the plugin cannot find the agentltl \
                       program, so no rule is enforced. Put agentltl on PATH, then run agentltl doctor.";

/// What is particular to one agent's plugin.
#[derive(Clone, Debug)]
pub struct Plugin {
    /// The variable in which a hook is given the plugin's folder.
    pub root_variable: &'static str,
    /// The hook file, in the plugin.
    pub hooks: &'static str,
    /// The manifest and its path in the plugin.
    pub manifest: (&'static str, Value),
    /// The marketplace's manifest and its path in the repository, if the agent has marketplaces.
    pub marketplace: Option<(&'static str, Value)>,
}

/// A manifest with the fields that all agents know, and an agent's own.
pub fn manifest(own: Value) -> Value {
    let mut manifest = json!({
        "name": NAME, "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION,
        "author": {"name": "AgentLTL"}, "license": env!("CARGO_PKG_LICENSE"),
    });
    for (name, value) in own.as_object().into_iter().flatten() {
        manifest[name] = value.clone();
    }
    manifest
}

/// A marketplace in Claude Code's format that offers the plugin in `folder`.
pub fn marketplace(folder: &str) -> Value {
    json!({
        "name": NAME, "owner": {"name": "AgentLTL"}, "metadata": {"description": DESCRIPTION},
        "plugins": [{"name": NAME, "source": folder, "description": DESCRIPTION}],
    })
}

/// Whether an id such as `agentltl@marketplace` is that of our plugin.
pub fn is_ours(id: &str) -> bool {
    id.split('@').next() == Some(NAME)
}

/// Whether a map from plugins' ids to `true`, or to a table with `enabled`, switches ours on.
pub fn is_enabled(plugins: &Value) -> bool {
    let mut plugins = plugins.as_object().into_iter().flatten();
    plugins.any(|(id, state)| is_ours(id) && (*state == true || state["enabled"] == true))
}

/// Every generated file, by its path in the repository.
pub fn files(agents: &[&dyn Setup]) -> Result<BTreeMap<String, String>, String> {
    let mut files = BTreeMap::new();
    for agent in agents {
        let folder = format!("plugins/{}", agent.name());
        let plugin = agent.plugin(&format!("./{folder}"));
        files.extend(
            plugin.marketplace.iter().map(|(path, json)| ((*path).into(), format!("{json:#}\n"))),
        );
        let mut add = |path: &str, text| files.insert(format!("{folder}/{path}"), text);
        add(plugin.manifest.0, format!("{:#}\n", plugin.manifest.1));
        add(plugin.hooks, hooks(*agent, &plugin)?);
        add("hook.sh", launcher(*agent));
        for (name, text) in SKILLS {
            add(&format!("skills/{name}/SKILL.md"), text.into());
        }
    }
    Ok(files)
}

fn hooks(agent: &dyn Setup, plugin: &Plugin) -> Result<String, String> {
    let entry = |(event, _): &(&'static str, Moment)| {
        let posix = format!("sh \"${{{}}}/hook.sh\" {event}", plugin.root_variable);
        (
            *event,
            agent.entry(event, &CommandLine { posix, ..CommandLine::new(PROGRAM, agent.name()) }),
        )
    };
    agent.layout().add("", &agent.events().iter().map(entry).collect::<Vec<_>>())
}

/// The script that runs the hook. Without the program it warns and lets the call through: a
/// refusal would lock the agent in every project, those without rules too.
fn launcher(agent: &dyn Setup) -> String {
    let warning = |(event, moment): &(&str, Moment)| {
        let context = match moment {
            Moment::Start | Moment::Prompt => Some(format!("{MISSING} Tell the user.")),
            Moment::Before => None,
            _ => return None,
        };
        let reply = agent
            .encode(*moment, &Reply { context, notice: Some(MISSING.into()), ..Reply::default() });
        Some(format!("{event}) printf '%s\\n' {} ;;\n", quote(reply.stdout.trim_end())))
    };
    let warnings: String = agent.events().iter().filter_map(warning).collect();
    let further = FURTHER_FOLDERS.map(|folder| format!(":$HOME/{folder}")).concat();
    let name = agent.name();
    format!(
        "#!/bin/sh\n\
         # Generated by `cargo run -p agentltl-e2e --bin write-plugins`.\n\
         PATH=\"$PATH{further}\"\n\
         command -v {PROGRAM} >/dev/null && exec {PROGRAM} hook {name}\n\
         cat >/dev/null\n\
         case \"$1\" in\n{warnings}esac\n"
    )
}
