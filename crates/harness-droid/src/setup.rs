//! Registering the hook.
//!
//! Droid reads hooks from three files of a folder, and one hides another. So ours go where the
//! user's already are.

use agentltl_coding::harness::{Moment, protocol};
use agentltl_setup::{
    Absence, Layout, Locations, ManagedFolders, Problem, Scope, Setup, Tolerance, json_settings,
    managed_only,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use crate::{FactoryDroid, decode};

/// An event in one of the first two hides the same in the third, and the first hides the second.
const FILES: [&str; 3] = ["hooks.json", "hooks/hooks.json", SETTINGS];
const SETTINGS: &str = "settings.json";

impl Setup for FactoryDroid {
    fn program(&self) -> &'static str {
        "droid"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        let [own, older, settings] = files(locations, scope);
        let has_hooks = || json_settings(&settings)["hooks"].is_object();
        match scope {
            Scope::Managed => settings,
            _ if own.is_file() => own,
            _ if older.is_file() => older,
            _ if has_hooks() => settings,
            _ => own,
        }
    }

    /// The settings may have got our entries before there was a file of hooks.
    fn other_hook_files(&self, locations: &Locations) -> Vec<(Scope, Utf8PathBuf)> {
        let unhidden = |scope| {
            let (ours, [.., settings]) =
                (self.hook_file(locations, scope), files(locations, scope));
            let is_read = ours != settings && json_settings(&ours)["PreToolUse"].is_null();
            is_read.then_some((scope, settings))
        };
        [Scope::User, Scope::Project].into_iter().filter_map(unhidden).collect()
    }

    fn managed_folders(&self) -> Option<ManagedFolders> {
        Some(ManagedFolders {
            linux: "/etc/factory",
            macos: "/Library/Application Support/Factory",
            windows: "C:/Program Files/Factory",
        })
    }

    /// Once that file exists, Droid no longer fetches the organisation's settings.
    fn is_managed_only_by_name(&self, locations: &Locations) -> bool {
        !self.hook_file(locations, Scope::Managed).exists()
    }

    fn managed_pin(&self) -> Option<(&'static [&'static str], bool)> {
        Some((&["hooks", "hooksDisabled"], false))
    }

    fn layout_of(&self, file: &Utf8Path) -> Layout {
        if file.ends_with(SETTINGS) { Layout::Groups } else { Layout::BareGroups }
    }

    fn tolerance(&self) -> Tolerance {
        Tolerance {
            comments: true,
            checked_events: &[
                "SessionStart",
                "SessionEnd",
                "UserPromptSubmit",
                "PreToolUse",
                "PostToolUse",
                "Notification",
                "PreCompact",
                "SubagentStop",
                "Stop",
            ],
            groups_without_hooks: false,
            entry_types: Some(&["command"]),
            ..Tolerance::PLAIN_JSON
        }
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        decode::VARIANT.events
    }

    fn absence(&self) -> Absence {
        Absence::OnStderrOfCmd
    }

    fn advice(&self, locations: &Locations, scope: Scope) -> Vec<String> {
        let (ours, [.., settings]) = (self.hook_file(locations, scope), files(locations, scope));
        if scope == Scope::Managed {
            return vec![format!(
                "Droid reads {ours} instead of the organisation's settings at Factory"
            )];
        }
        let theirs = if ours == settings { Value::Null } else { json_settings(&settings) };
        let hidden =
            self.events().iter().filter(|(event, _)| theirs["hooks"][event][0].is_object());
        hidden.map(|(event, _)| format!("{ours} hides the `{event}` hooks of {settings}")).collect()
    }

    fn obstacles(&self, locations: &Locations, scope: Scope) -> Vec<Problem> {
        let managed = self.hook_file(locations, Scope::Managed);
        let only_managed = managed_only(&managed, false).filter(|_| scope != Scope::Managed);
        // The first file that sets it decides.
        let all = [Scope::Managed, Scope::Project, Scope::User].map(|it| files(locations, it));
        let switch = all.into_iter().flatten().find_map(|file| {
            let settings = json_settings(&file);
            let hooks = if file.ends_with(SETTINGS) { &settings["hooks"] } else { &settings };
            Some((hooks["hooksDisabled"].as_bool()?, file))
        });
        let off = switch.filter(|(is_off, _)| *is_off);
        let off = off.map(|(_, file)| Problem::switched_off("hooksDisabled", &file));
        off.into_iter().chain(only_managed).collect()
    }

    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        let mut payload = protocol::sample_payload(cwd, command);
        payload["tool_name"] = "Execute".into();
        payload
    }
}

fn files(locations: &Locations, scope: Scope) -> [Utf8PathBuf; 3] {
    FILES.map(|name| locations.folder(scope, ".factory").join(name))
}
