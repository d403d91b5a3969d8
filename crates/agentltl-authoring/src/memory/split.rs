//! Cuts Markdown into statements.

use agentltl_coding::reminders::list_item;
use agentltl_coding::yaml;

use super::Statement;

/// The words of a text without its formatting.
pub(super) fn normal(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || "*_`>#|".contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Rule files cite these ids, so the way to make one must not change.
fn id_of(text: &str) -> String {
    sha1_smol::Sha1::from(normal(text)).digest().to_string()[..10].to_owned()
}

/// A note in the agent's own memory is one statement: the description in its front matter.
pub(super) fn statements(text: &str, is_memory_note: bool) -> Vec<Statement> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let front = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
    let skipped = front.map_or(0, |(front, _)| front.lines().count() + 2);
    let mut splitter = Splitter::default();
    text.lines().zip(1..).skip(skipped).for_each(|(line, number)| splitter.line(line, number));
    let described = front.filter(|_| is_memory_note).and_then(|(front, _)| {
        let fields = yaml::parse(front).ok()?;
        fields.get("description").or(fields.get("name"))?.string().ok()
    });
    let mut found = splitter.found;
    if let Some(text) = described {
        found = vec![Statement {
            line: 1,
            text,
            code: found.iter().map(|s| s.code.as_str()).collect(),
            ..Statement::default()
        }];
    }
    for statement in found.iter_mut().filter(|statement| statement.text.is_empty()) {
        statement.text = statement.code.trim().to_owned();
    }
    found.retain(|statement| {
        let is_ban = super::reading::makes_rules(&statement.lead);
        is_ban || statement.text.contains('`') || super::words_of(&statement.text).len() >= 3
    });
    found
        .into_iter()
        .map(|statement| Statement { id: id_of(&statement.text), ..statement })
        .collect()
}

#[derive(Default)]
struct Splitter<'a> {
    found: Vec<Statement>,
    headings: Vec<&'a str>,
    /// What ends the code block or comment that is open.
    until: Option<&'static str>,
    /// The next line of text belongs to the last statement.
    continues: bool,
    /// The last heading, or the paragraph after it that ends in a colon.
    lead: String,
    is_in_list: bool,
}

impl<'a> Splitter<'a> {
    fn line(&mut self, raw: &'a str, number: usize) {
        let line = raw.trim();
        let continues = std::mem::take(&mut self.continues);
        let level = line.len() - line.trim_start_matches('#').len();
        match (self.until, self.found.last_mut()) {
            (Some("-->"), _) => self.until = self.until.filter(|_| !line.contains("-->")),
            (Some(fence), _) if line.starts_with(fence) => self.until = None,
            (Some(_), last) => last.into_iter().for_each(|last| last.code.extend([raw, "\n"])),
            _ if line.is_empty() => {}
            _ if line.starts_with("<!--") => self.until = (!line.contains("-->")).then_some("-->"),
            (_, last) if line.starts_with("```") || line.starts_with("~~~") => {
                self.until = Some(if line.starts_with('`') { "```" } else { "~~~" });
                if last.is_none_or(|last| last.section != self.headings.join(" > ")) {
                    self.begin("", number);
                }
            }
            _ if (1..=6).contains(&level) && line[level..].starts_with(' ') => {
                self.headings.truncate(level - 1);
                self.headings.push(line.trim_matches(['#', ' ']));
                (self.lead, self.is_in_list) = (line.trim_matches(['#', ' ']).to_owned(), false);
            }
            // The rule under a table's head: that row named the columns.
            _ if line.starts_with('|') && line.chars().all(|c| "|:- ".contains(c)) => {
                self.found.pop_if(|head| head.line + 1 == number);
            }
            _ if line.starts_with('|') => self.begin(line.trim_matches(['|', ' ']), number),
            (_, Some(last))
                if continues && (list_item(raw).is_none() || raw.starts_with([' ', '\t'])) =>
            {
                last.inner_items.extend(list_item(raw).map(|_| last.text.len()));
                last.text.extend([" ", list_item(raw).unwrap_or(line)]);
                self.continues = true;
            }
            _ => {
                self.note_lead(list_item(raw).is_some());
                self.begin(list_item(raw).unwrap_or(line), number);
                self.continues = true;
            }
        }
    }

    /// A paragraph ends the list before it, and may introduce the next.
    fn note_lead(&mut self, is_item: bool) {
        let section = self.headings.join(" > ");
        let last = self.found.last().filter(|last| last.section == section);
        if let Some(paragraph) = last.filter(|_| is_item && !self.is_in_list) {
            let text = &paragraph.text;
            let is_label = text.starts_with("**") && text.ends_with("**");
            if is_label || text.trim_end_matches('*').ends_with(':') {
                self.lead.clone_from(text);
            }
        } else if self.is_in_list && !is_item {
            self.lead.clear();
        }
        self.is_in_list = is_item;
    }

    fn begin(&mut self, text: &str, line: usize) {
        self.found.push(Statement {
            line,
            text: text.into(),
            section: self.headings.join(" > "),
            lead: if self.is_in_list || text.is_empty() {
                self.lead.clone()
            } else {
                String::new()
            },
            ..Statement::default()
        });
    }
}
