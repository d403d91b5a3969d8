//! Plays what a call writes, moves and deletes.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Access, Call, Child, Effect, FileTool};
use serde_json::Value as Json;

use super::outlook::Outlook;
use super::substitute::Script;
use crate::facts::{FileState, Version};

/// The programs whose effects come in pairs, a source and its copy.
const COPIERS: [&str; 3] = ["mv", "git_mv", "cp"];

/// A text, and what an edit puts in its place.
struct Replacement {
    old: String,
    new: String,
    everywhere: bool,
}

impl Outlook<'_> {
    pub(super) fn play_writes(&mut self, call: &Call) {
        let mut carried = None;
        for effect in call.effects.iter().filter(|own| own.path.is_known() && !own.guessed) {
            let path = Utf8Path::new(&effect.path.text);
            if effect.access != Access::Write && COPIERS.contains(&&*call.tool) {
                self.assume_there(path);
                let with_version = |file: Utf8PathBuf| {
                    let rest = file.strip_prefix(path).map(Utf8Path::to_owned).unwrap_or_default();
                    (rest, self.current(&file))
                };
                carried = Some(Vec::from_iter(self.files_at(effect).into_iter().map(with_version)));
            }
            match (effect.access, carried.take_if(|_| effect.access == Access::Write)) {
                (Access::Read, _) => {}
                (Access::Delete, _) => {
                    self.files_at(effect).iter().for_each(|file| self.delete(file));
                }
                (Access::Write, Some(files)) if files.iter().any(|(_, own)| own.exists()) => {
                    for (rest, version) in files.into_iter().filter(|(_, own)| own.exists()) {
                        self.put(&path.child(rest), version);
                    }
                }
                (Access::Write, _) if effect.recursive => self.is_blind = true,
                (Access::Write, _) => self.write(call, effect),
            }
        }
    }

    /// The file at an effect's path, or those below it.
    fn files_at(&self, effect: &Effect) -> Vec<Utf8PathBuf> {
        let (top, host) = (Utf8Path::new(&effect.path.text), self.situation.host);
        let is_ours = self.relative(top.as_str()).is_some();
        if !effect.recursive || !is_ours {
            return vec![top.to_owned()];
        }
        let on_disk = self.situation.folders.below(top.as_str(), host);
        let listed = self.state.files.keys().map(|path| self.root.child(path));
        let mut files: Vec<Utf8PathBuf> = listed.filter(|path| path.starts_with(top)).collect();
        files.extend(on_disk.iter().map(Utf8PathBuf::from).chain([top.to_owned()]));
        files.sort();
        files.dedup();
        let is_folder = files.len() > 1;
        files.retain(|path| !(host.is_dir(path) || is_folder && path == top));
        files
    }

    fn delete(&mut self, path: &Utf8Path) {
        self.assume_there(path);
        self.last_deleted = self.current(path);
        self.put(path, Version::default());
    }

    /// Where calls are only tried out, a file that one of them takes was there.
    fn assume_there(&mut self, path: &Utf8Path) {
        let is_assumed =
            self.situation.facts.foretold(self.root).is_some() && !self.situation.host.exists(path);
        let Some(name) = self.relative(path.as_str()).filter(|_| is_assumed) else { return };
        if !self.state.files.keys().any(|listed| Utf8Path::new(listed).starts_with(&name)) {
            self.state.files.insert(name, FileState::settled(Version::unknown(path.as_str())));
        }
    }

    fn put(&mut self, path: &Utf8Path, version: Version) {
        let Some(path) = self.relative(path.as_str()) else { return };
        if let Some(file) = self.file(&path) {
            file.now = version;
            self.written.insert(path);
        }
    }

    fn write(&mut self, call: &Call, effect: &Effect) {
        let (whole, masker) = (Utf8Path::new(&effect.path.text), self.situation.masker);
        let Some(path) =
            self.relative(whole.as_str()).filter(|_| !self.situation.host.is_dir(whole))
        else {
            return;
        };
        let (mut old, replacements) = (self.current(whole), replacements(call));
        // A patch moves a file by deleting it, and then giving only the lines that change.
        let is_moved = call.arg("moved_from").is_some();
        if is_moved {
            old = self.last_deleted.clone();
        }
        // Where the disk is not known, an edit itself tells what the file holds.
        if !old.exists() && !is_moved && !self.state.files.contains_key(&path) {
            let text: Vec<&str> = replacements.iter().map(|own| own.old.as_str()).collect();
            if text.iter().any(|text| !text.is_empty()) {
                old = Version::of_text(&text.join("\n"), masker);
                self.state.files.insert(path.clone(), FileState::settled(old.clone()));
            }
        }
        let before = old.text().or((!old.exists()).then_some(""));
        let text = match (effect.like, effect.content.as_deref()) {
            (Some(_), Some(_)) if !replacements.is_empty() => before.map(|text| {
                replacements.iter().fold(text.to_owned(), |text, own| own.apply(&text))
            }),
            (Some(FileTool::Edit), Some("")) => None,
            (Some(FileTool::Edit), Some(more)) => before.map(|text| format!("{text}{more}")),
            (Some(FileTool::Edit), None) => {
                Script::of(call).and_then(|script| script.result(old.text()))
            }
            (Some(FileTool::Write), content) => content.map(str::to_owned),
            _ => None,
        };
        match text {
            Some(text) => self.put(whole, Version::of_text(&text, masker)),
            // The lines that are known to be in it may still be there.
            None => {
                let id = Version::unknown(&format!("{} {}", old.id, call.source)).id;
                let new =
                    if old.exists() { Version { id, ..old } } else { Version::unknown(&path) };
                self.file(&path).into_iter().for_each(|file| file.now = new.clone());
            }
        }
    }
}

/// Those of an agent's edit tool.
fn replacements(call: &Call) -> Vec<Replacement> {
    let of = |old: &str, new: &str, everywhere| Replacement {
        old: old.replace("\r\n", "\n"),
        new: new.into(),
        everywhere,
    };
    let text = |name| call.values(name).first().map(|value| value.text.as_str());
    let single = text("old_string").zip(text("new_string").or(text("content")));
    let several = call.values("edits").iter().filter_map(|edit| {
        let edit: Json = serde_json::from_str(&edit.text).ok()?;
        Some(of(
            edit["old_string"].as_str()?,
            edit["new_string"].as_str()?,
            edit["replace_all"] == true,
        ))
    });
    single
        .map(|(old, new)| of(old, new, call.arg("replace_all").is_some()))
        .into_iter()
        .chain(several)
        .collect()
}

impl Replacement {
    fn apply(&self, text: &str) -> String {
        if !self.old.is_empty() && text.contains(&self.old) {
            return text.replacen(
                &self.old,
                &self.new,
                if self.everywhere { usize::MAX } else { 1 },
            );
        }
        // A patch gives the lines of all its hunks as one text, without their places.
        let mut lines: Vec<&str> = text.lines().collect();
        for old in self.old.lines() {
            lines
                .iter()
                .position(|line| line.trim() == old.trim())
                .map(|place| lines.remove(place));
        }
        lines.into_iter().chain(self.new.lines()).flat_map(|line| [line, "\n"]).collect()
    }
}
