//! Where the items of a list stand in a text, and where a new one goes.

use std::ops::Range;

use agentltl_coding::yaml::{Node, Position, Yaml};

use super::flow;

/// A part of a text, and what is to stand there.
pub(super) type Splice = (Range<usize>, String);

/// The list under `key` in the mapping `top`.
pub(super) struct Layout<'a> {
    pub text: &'a str,
    pub top: &'a Node,
    pub key: &'a str,
}

impl Layout<'_> {
    pub fn add(&self, item: &str) -> Option<Splice> {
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
        let fields = self.top.entries().ok()?;
        let indent =
            " ".repeat(fields.first().map_or(0, |first| first.at.column.saturating_sub(1)));
        let in_braces = self.flow_items(self.offset(self.top.at));
        let Some(place) = fields.iter().position(|field| field.key == self.key) else {
            if let Some(end) = in_braces.as_ref().and_then(|all| Some(all.last()?.end)) {
                return Some((end..end, format!(", {}: [{item}]", self.key)));
            }
            let end = match fields.last().filter(|_| !indent.is_empty()) {
                Some(last) => self.block_value_end(last.at) - 1,
                None => self.text.len(),
            };
            return Some(after_line(end, format!("{indent}{}:\n{indent}  - {item}", self.key)));
        };
        let (key, list) = (fields[place].at, &fields[place].node);
        match (&list.value, self.flow_items(self.offset(list.at))) {
            (Yaml::Null, _) => Some(after_line(self.offset(key), format!("{indent}  - {item}"))),
            (Yaml::List(_), Some(items)) => {
                let start = self.offset(list.at) + 1;
                Some(items.last().map_or_else(
                    || (start..start, item.to_owned()),
                    |last| (last.end..last.end, format!(", {item}")),
                ))
            }
            (Yaml::List(items), None) => {
                let lines = self.block_item(items.last()?);
                let indent = self.text[lines.start..].split('-').next()?;
                Some(after_line(lines.end - 1, format!("{indent}- {item}")))
            }
            // A single value becomes a list.
            _ => {
                let pair = match in_braces {
                    Some(pairs) => pairs.get(place)?.clone(),
                    None => self.without_comment(self.offset(key)..self.block_value_end(key)),
                };
                Some((pair, format!("{}: [{}, {item}]", self.key, flow(&list.to_json()))))
            }
        }
    }

    pub fn remove(&self, index: usize) -> Option<Splice> {
        let list = self.top.get(self.key)?;
        let start = self.offset(list.at);
        let is_list = matches!(list.value, Yaml::List(_));
        let Some(items) = self.flow_items(start).filter(|_| is_list) else {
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
    pub fn item(&self, index: usize) -> Option<Range<usize>> {
        let list = self.top.get(self.key)?;
        if let Some(items) = self.flow_items(self.offset(list.at)) {
            return items.get(index).cloned();
        }
        let item = list.items().get(index)?;
        Some(self.without_comment(self.offset(item.at)..self.block_item(item).end))
    }

    /// Some lines without the comment and the blanks at their end.
    fn without_comment(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let last_line = self.line_start(self.text[..end].trim_end().len()).max(start);
        let content = self.text[last_line..end].split(" #").next().unwrap_or_default();
        start..last_line + content.trim_end().len()
    }

    /// The end of the last line that belongs to the value of a key in a block mapping.
    fn block_value_end(&self, key: Position) -> usize {
        let mut end = self.line_end(self.offset(key));
        let mut at = end;
        for line in self.text[end..].split_inclusive('\n') {
            let (content, depth) = (line.trim(), line.len() - line.trim_start_matches(' ').len());
            at += line.len();
            match depth + usize::from(content.starts_with("- ")) >= key.column {
                _ if content.is_empty() => {}
                true => end = at,
                false => break,
            }
        }
        end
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

    /// Where the items of a `[...]` list, or the pairs of a `{...}` mapping, that starts here stand.
    fn flow_items(&self, start: usize) -> Option<Vec<Range<usize>>> {
        let (mut items, mut item) = (Vec::new(), None::<Range<usize>>);
        let (mut depth, mut until, mut previous) = (0, None, ' ');
        for (at, c) in self.text[start..]
            .strip_prefix(['[', '{'])?
            .char_indices()
            .map(|(at, c)| (start + 1 + at, c))
        {
            let in_comment = until == Some('\n');
            match (until, c) {
                (Some(end), _) => until = (c != end).then_some(end),
                (None, '#') if previous.is_whitespace() => until = Some('\n'),
                (None, '"' | '\'') => until = Some(c),
                (None, '[' | '{') => depth += 1,
                (None, ']' | '}') if depth == 0 => {
                    return Some(items.into_iter().chain(item).collect());
                }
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
