//! What `sed -i` and `perl -pi` make of a file, for the scripts that agents write.
//!
//! Those are `s`, `d`, `a`, `i` and `c`, with line numbers and patterns as addresses. For anything
//! else the result is not known. It is worked out here and not in the translator, so that only a
//! rule that looks at the text pays for compiling a pattern.

mod syntax;

use cli_to_tools::Call;
use fancy_regex::Regex;

pub(crate) use syntax::posix_pattern;

pub(crate) struct Script {
    commands: Vec<Command>,
    /// The file is one record, and not one a line.
    takes_whole_file: bool,
    /// A pattern sees the end of its line, as in Perl.
    keeps_line_ends: bool,
}

struct Command {
    from: Option<Address>,
    to: Option<Address>,
    action: Action,
}

enum Address {
    Line(usize),
    Last,
    Fitting(Regex),
}

enum Action {
    /// The replacement names groups as `${1}`. `times` is zero for all.
    Replace {
        pattern: Regex,
        with: String,
        times: usize,
    },
    Delete,
    Append(String),
    Insert(String),
    Change(String),
}

impl Script {
    /// `None` if the call is no such edit, or its script is not understood.
    pub fn of(call: &Call) -> Option<Self> {
        let has = |flag| call.arg(flag).is_some();
        let parts =
            if has("expression") { call.values("expression") } else { call.values("script") };
        if !has("in_place") || parts.is_empty() || parts.iter().any(|part| !part.is_known()) {
            return None;
        }
        let text = Vec::from_iter(parts.iter().map(|part| part.text.as_str())).join("\n");
        match call.tool.as_str() {
            "sed" | "gsed" if !has("quiet") && !has("script_file") => Some(Self {
                commands: syntax::sed(&text, has("extended"))?,
                takes_whole_file: has("null_data"),
                keeps_line_ends: false,
            }),
            "perl" if has("print_loop") && has("expression") => Some(Self {
                commands: syntax::perl(&text)?,
                takes_whole_file: call.values("extra_args").iter().any(|word| word.text == "-0"),
                keeps_line_ends: !has("line_endings"),
            }),
            _ => None,
        }
    }

    /// The same for a `sed` that prints. Of `-n 's/…/…/p'`, the lines that it leaves out are shown.
    pub fn of_filter(call: &Call) -> Option<Self> {
        let parts: Vec<&str> = ["expression", "script"]
            .iter()
            .flat_map(|name| call.values(name))
            .map(|part| &*part.text)
            .collect();
        let text = parts.join("\n");
        let text = if call.arg("quiet").is_some() { text.strip_suffix('p')? } else { &text };
        let commands = syntax::sed(text, call.arg("extended").is_some())?;
        Some(Self { commands, takes_whole_file: false, keeps_line_ends: false })
    }

    /// The file afterwards. Without the `old` one, it is the text that the script spells out.
    pub fn result(&self, old: Option<&str>) -> Option<String> {
        let Some(old) = old else {
            return Some(self.commands.iter().filter_map(Command::own_text).collect());
        };
        let old = old.replace("\r\n", "\n");
        let records: Vec<&str> =
            if self.takes_whole_file { vec![&old] } else { old.split_inclusive('\n').collect() };
        let (mut new, mut in_range) = (String::new(), vec![false; self.commands.len()]);
        for (record, number) in records.iter().zip(1..) {
            let is_bare = !self.keeps_line_ends && !self.takes_whole_file;
            let (text, end) = record
                .strip_suffix('\n')
                .filter(|_| is_bare)
                .map_or((*record, ""), |text| (text, "\n"));
            let (mut text, mut appended) = (Some(text.to_owned()), String::new());
            for (command, in_range) in self.commands.iter().zip(&mut in_range) {
                let Some(line) = &mut text else { break };
                if !command.applies(line, (number, records.len()), in_range)? {
                    continue;
                }
                match &command.action {
                    Action::Replace { pattern, with, times } => {
                        *line =
                            pattern.try_replacen(line, *times, with.as_str()).ok()?.into_owned();
                    }
                    Action::Append(more) => appended += more,
                    Action::Insert(more) => new += more,
                    Action::Delete => text = None,
                    Action::Change(other) => {
                        new += if *in_range { "" } else { other };
                        text = None;
                    }
                }
            }
            let end = if appended.is_empty() { end } else { "\n" };
            new.extend(text.map(|text| text + end).into_iter().chain([appended]));
        }
        Some(new)
    }
}

impl Command {
    /// `place` is the line's number and that of the last. `None` if a pattern runs out of steps.
    fn applies(&self, line: &str, place: (usize, usize), in_range: &mut bool) -> Option<bool> {
        let fits = |address: &Address| match address {
            Address::Line(number) => Some(place.0 == *number),
            Address::Last => Some(place.0 == place.1),
            Address::Fitting(pattern) => pattern.is_match(line).ok(),
        };
        let Some(from) = &self.from else { return Some(true) };
        let applies = *in_range || fits(from)?;
        *in_range = match &self.to {
            Some(Address::Line(last)) => applies && place.0 < *last,
            Some(Address::Last) => applies && place.0 < place.1,
            Some(end) if *in_range => !fits(end)?,
            Some(_) => applies,
            None => false,
        };
        Some(applies)
    }

    fn own_text(&self) -> Option<String> {
        match &self.action {
            Action::Replace { with, .. } => Some(syntax::without_groups(with) + "\n"),
            Action::Append(text) | Action::Insert(text) | Action::Change(text) => {
                Some(text.clone())
            }
            Action::Delete => None,
        }
    }
}
