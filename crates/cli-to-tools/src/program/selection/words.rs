//! Says of each word of a test run what it means for the choice of tests.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::glob::Glob;
use crate::spec::node::{Role, Style};
use crate::spec::selection::{Operands, Selecting};

/// The options that leave the choice of tests alone in whatever runner a task starts.
const USUALLY_NEUTRAL: &str = "-q|--quiet -v|-vv|-vvv|--verbose -x|--bail -s|--silent --nocapture \
    --no-capture --release -race --reporter= --tb= --color --no-color --coverage --no-coverage \
    --run --ci --runInBand --no-watch --watch --watchAll --passWithNoTests --no-fail-fast \
    --fail-fast --forceExit --maxWorkers= --timeout= --testTimeout= --no-cache -count=";

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Neutral,
    /// With the place of its entry among the spec's filters.
    Filter(usize),
    Package,
    Path,
    Exclusion,
    Addition,
    AllAdditions,
    Suite,
    Folder,
    Task,
    /// An operand that no list has.
    Operand,
    /// A word for a task, which may do anything with it.
    Unknown,
}

/// An option with its value, or an operand.
pub struct Word {
    pub meaning: Meaning,
    /// The first spelling of the option; empty for an operand.
    flag: String,
    pub value: Field,
}

impl Word {
    pub fn text(&self) -> String {
        format!("{} {}", self.flag, self.value.text).trim().to_owned()
    }

    /// The parts of a value such as `a,b`.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.value.text.split([',', ' '])
    }

    /// The option once for each part of its value.
    pub fn each_text(&self) -> impl Iterator<Item = String> {
        self.items().map(|item| format!("{} {item}", self.flag).trim().to_owned())
    }
}

/// One item of a spec's lists.
#[derive(Clone, Copy)]
struct Item<'s> {
    meaning: Meaning,
    spellings: &'s str,
    takes_value: bool,
}

pub fn classify(spec: &Selecting<&str>, args: &Arguments) -> Vec<Word> {
    let is_task = matches!(spec.operands, Operands::Task | Operands::Tasks);
    let items = items(spec, is_task);
    let mut found = Vec::new();
    let mut after_dashes = false;
    let mut words = args.words.iter().enumerate().peekable();
    while let Some((at, word)) = words.next() {
        let plain = |meaning| Word { meaning, flag: String::new(), value: word.clone() };
        if word.is("--") {
            after_dashes = true;
        } else if args.roles[at] == Role::Secret {
            // A selection is stored as it is.
        } else if word.head().starts_with('-') {
            let Some((item, attached)) = find_option(&items, word, args.node.style) else {
                found.extend(
                    (is_task && args.roles[at] != Role::Cwd).then(|| plain(Meaning::Unknown)),
                );
                continue;
            };
            let mut next = || words.next_if(|_| item.takes_value).map(|(_, value)| value.clone());
            let flag = item.spellings.split('|').next().unwrap_or_default().to_owned();
            let value = attached.or_else(&mut next).unwrap_or_default();
            found.push(Word { meaning: item.meaning, flag, value });
        } else if is_task && (after_dashes || !args.is_operand(at)) {
            found.push(plain(Meaning::Unknown));
        } else if args.is_operand(at) && (!args.is_subcommand(at) || is_task && args.node.argv) {
            let fits = |it: &&Item| {
                it.spellings.split('|').any(|own| Glob::borrowed(own).matches(&word.text))
            };
            found.push(plain(items.iter().find(fits).map_or(Meaning::Operand, |it| it.meaning)));
        }
    }
    found
}

fn items<'s>(spec: &Selecting<&'s str>, is_task: bool) -> Vec<Item<'s>> {
    let lists = [
        (&spec.neutral, Meaning::Neutral),
        (&spec.packages, Meaning::Package),
        (&spec.paths, Meaning::Path),
        (&spec.excludes, Meaning::Exclusion),
        (&spec.adds, Meaning::Addition),
        (&spec.adds_all, Meaning::AllAdditions),
        (&spec.suites, Meaning::Suite),
        (&spec.folder, Meaning::Folder),
        (&spec.tasks, Meaning::Task),
    ];
    let mut entries = Vec::new();
    for (list, meaning) in lists {
        entries.extend(list.iter().map(|entry| (*entry, meaning)));
    }
    entries.extend(spec.filters.iter().enumerate().map(|(at, it)| (*it, Meaning::Filter(at))));
    entries.extend(is_task.then_some((USUALLY_NEUTRAL, Meaning::Neutral)));
    let items_of = |(entry, meaning): (&'s str, Meaning)| {
        entry.split_whitespace().map(move |item| Item {
            meaning,
            spellings: item.trim_end_matches('='),
            takes_value: item.ends_with('='),
        })
    };
    entries.into_iter().flat_map(items_of).collect()
}

/// The item for an option, and the value that is part of the same word.
fn find_option<'s>(
    items: &[Item<'s>],
    word: &Field,
    style: Style,
) -> Option<(Item<'s>, Option<Field>)> {
    let named = |flag: &str| {
        let flag = if style == Style::Go && flag.starts_with("--") { &flag[1..] } else { flag };
        items.iter().find(|item| item.spellings.split('|').any(|own| own == flag)).copied()
    };
    let head = word.head();
    let (flag, value) = match head.split_once('=') {
        Some((flag, _)) => (flag, Some(word.after(flag.len() + 1))),
        None => (head, None),
    };
    if let Some(item) = named(flag) {
        return Some((item, value));
    } else if head.starts_with("--") || style == Style::Go {
        return None;
    }
    // In `-xk name` and `-kname`, the first letter that takes a value or matters counts.
    let letters = head.char_indices().skip(1).take_while(|(_, it)| it.is_ascii_alphabetic());
    let mut listed = letters.filter_map(|(at, it)| Some((at + 1, named(&format!("-{it}"))?)));
    let (end, item) = listed.find(|(_, it)| it.takes_value || it.meaning != Meaning::Neutral)?;
    Some((item, (item.takes_value && end < word.text.len()).then(|| word.after(end))))
}
