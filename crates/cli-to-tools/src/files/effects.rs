//! Records what one call does to files, on the call and for the commands after it.

use super::disk::Written;
use super::{Disk, Files};
use crate::budget::Budget;
use crate::field::{Field, add_names};
use crate::model::{Access, Arg, Call, Effect, FileTool, Origin, Value};
use crate::path::TextPath;
use crate::place::touched;
use crate::state::State;
use crate::stream::{Content, Stream};

pub struct Effects<'s, 'a> {
    pub call: &'s mut Call,
    pub disk: &'s mut Disk<'a>,
    pub state: &'s State,
    pub stdin: &'s Stream,
    pub budget: &'s Budget,
}

impl Effects<'_, '_> {
    pub fn files(&self) -> Files<'_> {
        Files { disk: self.disk, state: self.state, stdin: self.stdin, budget: self.budget }
    }

    /// Adds an effect, unless the path names no file of this machine. `like` is the agent's tool
    /// that would do the same.
    pub fn add(
        &mut self,
        access: Access,
        path: &Field,
        like: Option<FileTool>,
    ) -> Option<&mut Effect> {
        if self.state.remote || !path.is_file_name() || path.is_device() {
            return None;
        }
        let (files, mut key) = (self.files(), None);
        let mut value = files.named(path, |whole| {
            let real = files.as_stored(touched(access, whole, |path| files.resolve(path)));
            let plain = key.insert(TextPath::new(whole).normalise());
            Value::path(real, [plain, &path.text])
        });
        match (access, key) {
            (Access::Delete, key) => {
                self.disk.note_removal(&value);
                key.and_then(|key| self.disk.written.remove(&key));
            }
            // To read a copy that the line has made is to read its original.
            (Access::Read, Some(key)) => {
                let content = self.disk.written.get(&key).map(|file| &file.stream.content);
                if let Some(Content::File(original)) = content {
                    value.alias(&original.text);
                }
            }
            // After an edit, the file on disk is still the best guess at its content.
            (Access::Write, Some(key)) if like != Some(FileTool::Edit) => {
                let tools = vec![self.call.tool.clone()];
                let stream = Stream { tools, ..Stream::of(Content::Unknown) };
                self.disk.written.insert(key, Written { stream, appended: false });
            }
            _ => {}
        }
        let like = like.filter(|_| !matches!(self.call.origin, Origin::Recipe(_)));
        self.call.effects.push(Effect {
            like,
            listed: path.provenance().listed,
            ..Effect::new(access, value)
        });
        self.call.effects.last_mut()
    }

    /// A write after which the file can still be read as it was: `chmod`.
    pub fn touch(&mut self, path: &Field) -> Option<&mut Effect> {
        let effect = self.add(Access::Write, path, Some(FileTool::Edit))?;
        effect.like = None;
        Some(effect)
    }

    /// A write whose content later commands of the line may use.
    pub fn write(&mut self, path: &Field, like: Option<FileTool>, stream: Stream, appends: bool) {
        let key = self.files().absolute(path).text;
        let earlier = self.disk.written.remove(&key).filter(|_| appends);
        let content = match &stream.content {
            Content::Text(text) => Some(text.text.clone()),
            Content::Empty => Some(String::new()),
            _ => None,
        };
        self.budget.spend(content.as_ref().map_or(0, String::len));
        let Some(effect) = self.add(Access::Write, path, like) else { return };
        effect.content = content;
        let mut file = earlier.unwrap_or(Written { stream: Stream::default(), appended: appends });
        file.stream.append(stream);
        self.disk.written.insert(key, file);
    }

    /// Lets later commands take the path for a folder. An empty folder is no effect.
    pub fn make_folder(&mut self, path: &Field) {
        if !self.state.remote {
            self.disk.note_folder(self.files().absolute(path).text);
        }
    }

    /// Adds to `piped_from` the tools whose output the call runs, as `code` or from that file.
    pub fn note_code_sources(&mut self, code: &Field) {
        let mut tools = self.stdin.tools.clone();
        let content = code.provenance().content.as_ref().unwrap_or(code);
        add_names(&mut tools, &content.provenance().tools);
        if let Some(file) = self.files().written(code) {
            add_names(&mut tools, &file.stream.tools);
        }
        if tools.len() > self.stdin.tools.len() {
            self.call.put("piped_from", Arg::names(&tools));
        }
    }
}
