//! What is in a file, be it on disk, written by the line, or a pipe with a name.

use super::Files;
use super::disk::Written;
use crate::field::Field;
use crate::path::TextPath;
use crate::stream::{Content, Stream};

impl<'s> Files<'s> {
    /// What the line has written to a path. An unknown path is the same one if it is written alike.
    pub fn written(self, path: &Field) -> Option<&'s Written> {
        let written = &self.disk.written;
        if written.is_empty() { None } else { written.get(&self.absolute(path).text) }
    }

    /// What reading a path gives. A file on disk is not read yet.
    pub fn open(self, path: &Field) -> Stream {
        if let Some(content) = &path.provenance().content {
            return piped(content);
        }
        let on_disk = |mixed| Stream { mixed, ..Stream::of(Content::File(self.absolute(path))) };
        let stream = match self.written(path) {
            _ if self.budget.is_spent() => Stream::of(Content::Unknown),
            _ if path.is("-") || path.is("/dev/stdin") => self.stdin.clone(),
            _ if path.is("/dev/null") => Stream::default(),
            _ if self.state.remote => Stream::of(Content::Unknown),
            Some(file) if !file.appended => file.stream.clone(),
            Some(_) => on_disk(true),
            None => on_disk(may_be_log(&path.text)),
        };
        self.budget.spend(stream.cost_of_history());
        if let Content::Text(text) = &stream.content {
            self.budget.spend(text.text.len());
        }
        stream
    }

    /// The text of a stream, from the disk if need be.
    pub fn text_of(self, stream: &Stream) -> Option<Field> {
        let text = match &stream.content {
            Content::Empty => Field::default(),
            Content::Text(text) => text.clone(),
            Content::File(path) => {
                let on_disk = path.as_known().and_then(|path| self.host().read(path.into()));
                let appended = self.disk.written.get(&path.text).filter(|file| file.appended);
                match appended.map(|file| &file.stream.content) {
                    Some(Content::Text(more)) => {
                        let mut text = Field::known(on_disk.unwrap_or_default());
                        text.push(more);
                        text
                    }
                    _ => Field::known(on_disk?),
                }
            }
            Content::Lines(_) | Content::Setup | Content::Unknown => return None,
        };
        self.budget.spend(text.text.len());
        Some(text)
    }

    pub fn read(self, path: &Field) -> Option<Field> {
        self.text_of(&self.open(path))
    }
}

/// What comes out of `<(...)`.
fn piped(text: &Field) -> Stream {
    let content = match text.as_known() {
        _ if text.provenance().setup => Content::Setup,
        Some(_) => Content::Text(text.clone()),
        None => Content::Lines(text.clone()),
    };
    Stream { tools: text.provenance().tools.clone(), ..Stream::of(content) }
}

/// Whether a file may hold the output of an earlier test run.
pub fn may_be_log(path: &str) -> bool {
    let extension = TextPath::new(path).extension();
    extension.is_none_or(|extension| matches!(extension, "log" | "txt" | "out" | "output" | "tmp"))
}
