//! The values under a key: the call's own argument, or what is worked out from the call.

use std::collections::HashSet;

use camino::Utf8Path;
use cli_to_tools::{Arg, Effect, FileTool, ToolKind, Value, ValueKind};

use super::change::{COMMIT, FILES, Script};
use super::key::{Derived, Key};
use super::operand::{Operand, Operands, unknown};
use super::situation::Tense;
use super::subject::View;
use super::whole_line;
use crate::calls::line_text;

/// How far back on its line a call's `earlier` reaches.
const MAX_EARLIER: usize = 8;

impl<'a> View<'_, 'a> {
    /// The call's own argument that the key stands for, if there is one.
    pub fn own_argument(&self, key: &Key) -> Option<&'a Arg> {
        let is_own = match key {
            Key::Given(_) => true,
            Key::Derived(derived) => {
                self.is_named && self.effect.is_none() && !derived.is_universal()
            }
        };
        is_own.then(|| self.call.arg(key.name())).flatten()
    }

    pub fn operands(&self, key: &Key) -> Operands<'a> {
        let is_own = self.own_argument(key).is_some();
        match (key, self.effect) {
            (Key::Given(name), Some(effect)) if name == "file_path" => {
                vec![Operand::of_effect(effect)].into()
            }
            (Key::Given(name), Some(effect))
                if !is_own && matches!(name.as_str(), "content" | "new_string") =>
            {
                self.text(effect.content.clone().or_else(|| self.added(effect)))
            }
            (Key::Given(name), None) if name == FILES && self.call.tool == COMMIT => {
                self.files().cloned().unwrap_or_else(|| Vec::new().into())
            }
            (Key::Derived(derived), _) if !is_own => self.derive(*derived),
            _ => self.argument(key.name()),
        }
    }

    fn derive(&self, derived: Derived) -> Operands<'a> {
        let call = self.call;
        let line = line_text(call).filter(|text| !text.is_empty());
        match (derived, self.effect) {
            (Derived::Everything, Some(effect)) if call.kind == ToolKind::Program => {
                vec![Operand::of_effect(effect)].into()
            }
            (Derived::Everything, _) => self.everything(),
            (Derived::Effects(access), _) => self.effects(access),
            (Derived::Phrase, _) => self.text(Some(self.phrase())),
            (Derived::Added, Some(effect)) => self.text(self.added(effect)),
            (Derived::Resulting, Some(effect)) => self.text(self.resulting(effect)),
            (Derived::Added | Derived::Resulting, None) => Vec::new().into(),
            (Derived::Written, _) => {
                self.text((self.situation.tense == Tense::Present).then(|| call.source.clone()))
            }
            (Derived::Printed, _) => flag(!call.captured),
            (Derived::Filtered, _) => flag(call.filtered),
            (Derived::Masked, _) => flag(self.is_masked()),
            (Derived::Native, _) => flag(call.kind != ToolKind::Program),
            (Derived::Via, _) => {
                let carrier = self.earlier.iter().rfind(|earlier| !earlier.remote);
                Vec::from_iter(carrier.filter(|_| call.remote).map(|own| word(&own.tool))).into()
            }
            (Derived::Earlier, _) => {
                let nearest = self.earlier.iter().rev().take(MAX_EARLIER);
                let sources = nearest.map(|call| Value::known(&call.source, ValueKind::Text));
                Vec::from_iter(sources.map(Operand::plain)).into()
            }
            (Derived::Normalised, _) => self.text(line.map(whole_line::normalised)),
            (Derived::Compound, _) => flag(line.is_some_and(whole_line::is_compound)),
            (
                Derived::IsInProjectTree | Derived::IsEphemeralScratch | Derived::IsRecoverable,
                _,
            ) => flag(
                line.is_some_and(|text| whole_line::removes_only(derived, text, self.situation)),
            ),
        }
    }

    /// A text that a stored call lacks may have been anything.
    fn text(&self, text: Option<String>) -> Operands<'a> {
        let missing = || (self.situation.tense == Tense::Past).then(|| unknown(ValueKind::Text));
        let value = text.map(|text| Value::known(text, ValueKind::Text)).or_else(missing);
        Vec::from_iter(value.map(Operand::plain)).into()
    }

    /// The words that are no options, as one text: `ec2 terminate-instances`.
    fn phrase(&self) -> String {
        let words = self.call.arg("words").or_else(|| self.call.arg("argv"));
        let words =
            words.map(Arg::values).unwrap_or_default().iter().map(|word| word.text.as_str());
        words.filter(|word| !word.starts_with('-')).collect::<Vec<_>>().join(" ")
    }

    /// The text that an edit replaces.
    fn replaced(&self) -> Option<&'a str> {
        let old = self.call.arg("old_string")?.values().first()?;
        old.is_known().then_some(old.text.as_str())
    }

    fn file_of(&self, effect: &Effect) -> Option<String> {
        self.situation.host.read(Utf8Path::new(&effect.path.text))
    }

    /// The file after `sed -i` or `perl -pi`.
    fn substituted(&self, effect: &Effect) -> Option<String> {
        Script::of(self.call)?.result(self.file_of(effect).as_deref())
    }

    /// The lines that a write or an edit brings in.
    fn added(&self, effect: &Effect) -> Option<String> {
        let new = effect.content.clone().or_else(|| self.substituted(effect))?;
        let old = self.replaced().map(str::to_owned).or_else(|| self.file_of(effect));
        let old: HashSet<&str> = old.iter().flat_map(|old| old.lines()).map(str::trim).collect();
        Some(new.lines().filter(|line| !old.contains(line.trim())).collect::<Vec<_>>().join("\n"))
    }

    /// The whole file after a write or an edit; only the new text if the file cannot be read.
    fn resulting(&self, effect: &Effect) -> Option<String> {
        let Some(new) = effect.content.as_deref() else { return self.substituted(effect) };
        let file = (effect.like == Some(FileTool::Edit)).then(|| self.file_of(effect)).flatten();
        Some(match (file, self.replaced()) {
            (Some(file), Some(old)) if self.call.arg("replace_all").is_some() => {
                file.replace(old, new)
            }
            (Some(file), Some(old)) if file.contains(old) => file.replacen(old, new, 1),
            (file, _) => file.unwrap_or_default() + new,
        })
    }
}

fn word(text: &str) -> Operand<'static> {
    Operand::plain(Value::known(text, ValueKind::Word))
}

fn flag<'a>(is_set: bool) -> Operands<'a> {
    Vec::from_iter(is_set.then(|| word("true"))).into()
}
