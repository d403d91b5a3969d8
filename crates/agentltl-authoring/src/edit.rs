//! Changes the `use` and `disable` lists of a rule file, and nothing else in it: comments, layout,
//! line ends and a byte order mark stay as they are.

use std::ops::Range;

use agentltl_coding::rules::{Problem, Problems};
use agentltl_coding::yaml::{self, Node, Position, Yaml};
use serde_json::Value;

/// A rule file's text with one of its top-level lists, ready to be changed.
#[derive(Clone, Debug)]
pub struct List {
    name: String,
    text: String,
    key: &'static str,
}

impl List {
    /// `name` is what messages call the file.
    pub fn new(name: impl Into<String>, text: String, key: &'static str) -> Self {
        Self { name: name.into(), text, key }
    }

    /// The whole file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The items, each with its name.
    pub fn items(&self) -> Result<Vec<(String, Value)>, Problems> {
        let top = self.parse(&self.text)?;
        let items = top.get(self.key).map(Node::items).unwrap_or_default();
        Ok(items.iter().map(|item| (name_of(item), item.to_json())).collect())
    }

    /// Adds an item, in the place of any of that name.
    pub fn set(&mut self, name: &str, item: &Value) -> Result<(), Problems> {
        match self.items()?.iter().enumerate().rfind(|(_, (own, _))| own == name) {
            Some((_, (_, own))) if own == item => Ok(()),
            Some((index, _)) => self.change(
                |list| list[index] = item.clone(),
                |layout| Some((layout.item(index)?, flow(item))),
            ),
            None => self.change(|list| list.push(item.clone()), |layout| layout.add(&flow(item))),
        }
    }

    /// Removes the items of that name, and says whether there were any.
    pub fn remove(&mut self, name: &str) -> Result<bool, Problems> {
        let mut found = false;
        while let Some(index) = self.items()?.iter().position(|(own, _)| own == name) {
            self.change(|list| drop(list.remove(index)), |layout| layout.remove(index))?;
            found = true;
        }
        Ok(found)
    }

    fn parse(&self, text: &str) -> Result<Node, Problems> {
        let top = yaml::parse(text).and_then(|top| top.entries().map(drop).map(|()| top));
        top.map_err(|fault| Problems(vec![Problem::new(&self.name, text, fault)]))
    }

    /// Edits the text, and keeps the edit only if the file then means what `meant` makes of it.
    fn change(
        &mut self,
        meant: impl FnOnce(&mut Vec<Value>),
        edit: impl FnOnce(&Layout) -> Option<Splice>,
    ) -> Result<(), Problems> {
        let meaning = |top: &Node| {
            let others =
                top.entries().unwrap_or_default().iter().filter(|field| field.key != self.key);
            let list: Vec<Value> = top
                .get(self.key)
                .map(Node::items)
                .unwrap_or_default()
                .iter()
                .map(Node::to_json)
                .collect();
            (others.map(|field| field.node.to_json()).collect::<Vec<_>>(), list)
        };
        let top = self.parse(&self.text)?;
        let mut expected = meaning(&top);
        meant(&mut expected.1);
        let edited =
            edit(&Layout { text: &self.text, top: &top, key: self.key }).map(|(range, new)| {
                let mut text = self.text.clone();
                text.replace_range(
                    range,
                    &new.replace('\n', if self.text.contains("\r\n") { "\r\n" } else { "\n" }),
                );
                text
            });
        let fault = top.get(self.key).unwrap_or(&top).fault(format!(
            "`{}` is laid out in a way that cannot be edited safely; change it by hand",
            self.key
        ));
        let edited =
            edited.filter(|text| self.parse(text).is_ok_and(|top| meaning(&top) == expected));
        self.text =
            edited.ok_or_else(|| Problems(vec![Problem::new(&self.name, &self.text, fault)]))?;
        Ok(())
    }
}

fn name_of(item: &Node) -> String {
    match item.entries() {
        Ok([field]) => field.key.clone(),
        _ => item.string().unwrap_or_default(),
    }
}

/// A value as YAML on one line.
pub fn flow(value: &Value) -> String {
    let plain = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c))
            && yaml::spelt_bool(text).is_none()
            && !text.eq_ignore_ascii_case("null")
    };
    match value {
        Value::String(text) if plain(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) => {
            let pairs = fields
                .iter()
                .map(|(key, value)| format!("{}: {}", flow(&key.as_str().into()), flow(value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

type Splice = (Range<usize>, String);

struct Layout<'a> {
    text: &'a str,
    top: &'a Node,
    key: &'a str,
}

impl Layout<'_> {
    fn add(&self, item: &str) -> Option<Splice> {
        let after_line = |at: usize, line: String| {
            let end = self.line_end(at);
            let gap = if self.text[..end].trim_start_matches('\u{feff}').is_empty()
                || self.text[..end].ends_with('\n')
            {
                ""
            } else {
                "\n"
            };
            (end..end, format!("{gap}{line}\n"))
        };
        let Some(field) = self.top.entries().ok()?.iter().find(|field| field.key == self.key)
        else {
            return Some(after_line(self.text.len(), format!("{}:\n  - {item}", self.key)));
        };
        let list = &field.node;
        if list.is_null() {
            return Some(after_line(self.offset(field.at), format!("  - {item}")));
        }
        let start = self.offset(list.at);
        match (self.flow_items(start), &list.value) {
            (Some(items), _) => Some(items.last().map_or_else(
                || (start + 1..start + 1, item.to_owned()),
                |last| (last.end..last.end, format!(", {item}")),
            )),
            (None, Yaml::List(items)) => {
                let lines = self.block_item(items.last()?);
                let indent = self.text[lines.start..].split('-').next()?;
                Some(after_line(lines.end - 1, format!("{indent}- {item}")))
            }
            (None, _) => Some((
                start..start + list.text().ok()?.len(),
                format!("[{}, {item}]", list.text().ok()?),
            )),
        }
    }

    fn remove(&self, index: usize) -> Option<Splice> {
        let list = self.top.get(self.key)?;
        let start = self.offset(list.at);
        let Some(items) = self.flow_items(start) else {
            let Yaml::List(items) = &list.value else {
                return Some((start..start + list.text().ok()?.len(), "[]".into()));
            };
            return Some((self.block_item(items.get(index)?), String::new()));
        };
        let Range { start, end } = items.get(index)?.clone();
        let (before, after) = (&self.text[..start], &self.text[end..]);
        let range = match after.trim_start_matches(' ').strip_prefix(',') {
            Some(rest) => start..self.text.len() - rest.trim_start_matches(' ').len(),
            None => before.trim_end_matches(' ').strip_suffix(',').map_or(start, str::len)..end,
        };
        let line = self.line_start(range.start)..self.line_end(range.end);
        let alone = self.text[line.start..range.start].trim().is_empty()
            && self.text[range.end..line.end].trim().is_empty();
        Some((if alone { line } else { range }, String::new()))
    }

    /// Where an item stands, without its dash and the comment after it.
    fn item(&self, index: usize) -> Option<Range<usize>> {
        let list = self.top.get(self.key)?;
        if let Some(items) = self.flow_items(self.offset(list.at)) {
            return items.get(index).cloned();
        }
        let item = list.items().get(index)?;
        let (start, end) = (self.offset(item.at), self.block_item(item).end);
        let last_line = self.line_start(self.text[..end].trim_end().len()).max(start);
        Some(start..last_line + self.text[last_line..end].split(" #").next()?.trim_end().len())
    }

    fn offset(&self, at: Position) -> usize {
        let body = self.text.trim_start_matches('\u{feff}');
        let line: usize =
            body.split_inclusive('\n').take(at.line.saturating_sub(1)).map(str::len).sum();
        let column: usize =
            body[line..].chars().take(at.column.saturating_sub(1)).map(char::len_utf8).sum();
        self.text.len() - body.len() + line + column
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[at..])
            .map_or(self.text.len(), |end| at + end + 1)
    }

    /// The lines of an item of a block list: its own, and the deeper ones that follow.
    fn block_item(&self, item: &Node) -> Range<usize> {
        let start = self.line_start(self.offset(item.at));
        let depth = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let mut lines = self.text[start..].split_inclusive('\n');
        let first = lines.next().unwrap_or_default();
        let deeper = lines.take_while(|line| depth(line) > depth(first) && !line.trim().is_empty());
        start..start + first.len() + deeper.map(str::len).sum::<usize>()
    }

    /// Where the items of a `[...]` list that starts here stand.
    fn flow_items(&self, start: usize) -> Option<Vec<Range<usize>>> {
        let (mut items, mut item) = (Vec::new(), None::<Range<usize>>);
        let (mut depth, mut until, mut previous) = (0, None, ' ');
        for (at, c) in
            self.text[start..].strip_prefix('[')?.char_indices().map(|(at, c)| (start + 1 + at, c))
        {
            let in_comment = until == Some('\n');
            match (until, c) {
                (Some(end), _) => until = (c != end).then_some(end),
                (None, '#') if previous.is_whitespace() => until = Some('\n'),
                (None, '"' | '\'') => until = Some(c),
                (None, '[' | '{') => depth += 1,
                (None, ']') if depth == 0 => return Some(items.into_iter().chain(item).collect()),
                (None, ']' | '}') => depth -= 1,
                (None, ',') if depth == 0 => {
                    items.extend(item.take());
                    continue;
                }
                _ => {}
            }
            if !c.is_whitespace() && !in_comment && until != Some('\n') {
                item = Some(item.map_or(at, |item| item.start)..at + c.len_utf8());
            }
            previous = c;
        }
        None
    }
}
