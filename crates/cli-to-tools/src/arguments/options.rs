//! Reads the options of a command, in each of the styles that programs use.

use super::parse::Parser;
use super::{Given, is_off};
use crate::field::Field;
use crate::spec::node::{Param, Role, Style, Takes};

const MAX_CLUSTER: usize = 64;
/// The longest `/switch` that needs no declaration. A longer word is a folder.
const MAX_SWITCH: usize = 4;

/// The parameters with a value that every cmdlet takes.
#[rustfmt::skip]
const COMMON_PARAMETERS: [&str; 20] = [
    "-ErrorAction", "-ea", "-ErrorVariable", "-ev", "-WarningAction", "-wa", "-WarningVariable",
    "-wv", "-InformationAction", "-infa", "-InformationVariable", "-iv", "-OutVariable", "-ov",
    "-OutBuffer", "-ob", "-PipelineVariable", "-pv", "-ProgressAction", "-Encoding",
];

impl<'s> Parser<'s> {
    /// The first option with a spelling that fits.
    pub(super) fn find(&self, fits: impl Fn(&str) -> bool) -> Option<Param<'s>> {
        self.args
            .node
            .options
            .iter()
            .chain(&self.inherited)
            .find(|option| option.flags.split('|').any(&fits))
            .copied()
    }

    /// The option that `flag` names in full, or by an abbreviation where those are allowed.
    fn named(&self, flag: &str) -> Option<Param<'s>> {
        let style = self.args.node.style;
        let bare = |flag: &'_ str| flag.len() - flag.trim_start_matches('-').len();
        let exact = match style {
            Style::Go => self.find(|own| own[bare(own)..] == flag[bare(flag)..]),
            Style::Powershell | Style::Windows => self.find(|own| own.eq_ignore_ascii_case(flag)),
            _ => self.find(|own| own == flag),
        };
        let abbreviates = style == Style::Powershell
            || matches!(style, Style::Gnu | Style::Tar) && flag.starts_with("--") && flag.len() > 2;
        if exact.is_some() || !abbreviates {
            return exact;
        }
        let spellings = self
            .args
            .node
            .options
            .iter()
            .flat_map(|option| option.flags.split('|').map(move |own| (own, option)));
        let longer = spellings.filter(|(own, _)| {
            own.get(..flag.len()).is_some_and(|start| start.eq_ignore_ascii_case(flag))
        });
        longer.min_by_key(|(own, _)| own.len()).map(|(_, option)| *option)
    }

    /// Reads the option at `at`, if it is one, and returns where the next word is.
    pub(super) fn option(&mut self, at: usize) -> Option<usize> {
        let (word, style) = (&self.args.words[at], self.args.node.style);
        let head = word.head();
        if style == Style::Tar && at == 0 && !head.starts_with('-') && word.holes.is_empty() {
            return Some(self.cluster(at, 0));
        }
        if style == Style::Windows {
            return self.switches(at);
        }
        if head.starts_with('+') {
            let option = self.find(|own| own == head || own == "+ANY")?;
            return Some(self.take(option, head.to_owned(), at, None, at + 1));
        }
        if head.len() < 2 || !head.starts_with('-') {
            return None;
        }
        let separator = if style == Style::Powershell { ':' } else { '=' };
        let (flag, value) = head
            .split_once(separator)
            .map_or((head, None), |(flag, _)| (flag, Some(flag.len() + 1)));
        let long = flag.starts_with("--")
            || flag.len() > 2
            || matches!(style, Style::Go | Style::Powershell);
        if (value.is_some() && long || value.is_none() && word.holes.is_empty())
            && let Some(option) = self.named(flag)
        {
            return Some(self.take(option, flag.to_owned(), at, value, at + 1));
        }
        // `-NUM` stands for `head -3`, and `-ANY` for `kill -HUP`.
        let numeric = head[1..].bytes().all(|byte| byte.is_ascii_digit());
        if let Some(option) =
            self.find(|own| numeric && own == "-NUM" || own == "-ANY" && !head.starts_with("--"))
        {
            return Some(self.take(option, head.to_owned(), at, Some(1), at + 1));
        }
        let is_flag =
            |letter: char| self.find(|own| own.len() == 2 && own.ends_with(letter)).is_some();
        if style == Style::Literal && !head[1..].chars().all(is_flag) {
            return None;
        }
        if !head.starts_with("--") && !matches!(style, Style::Go | Style::Powershell) {
            return Some(self.cluster(at, 1));
        }
        let takes_value =
            style == Style::Powershell && value.is_none() && is_common_parameter(flag);
        self.undeclared_option(at, flag.to_owned());
        Some(at + 1 + usize::from(takes_value))
    }

    /// Reads `/s`, `/s/q` or `/log:file`. Git Bash needs the slash doubled.
    fn switches(&mut self, at: usize) -> Option<usize> {
        let head = self.args.words[at].head().to_owned();
        let body = ["//", "/", "-"].iter().find_map(|sign| head.strip_prefix(sign))?;
        let (names, value) = body
            .split_once(':')
            .map_or((body, None), |(names, rest)| (names, Some(head.len() - rest.len())));
        let flags: Vec<String> = names.split('/').map(|name| format!("-{name}")).collect();
        // Anything else is a path from the root.
        let is_switch = |flag: &String| {
            self.named(flag).is_some() || flags.len() == 1 && (2..=MAX_SWITCH).contains(&flag.len())
        };
        if !flags.iter().all(is_switch) {
            return None;
        }
        let mut next = at + 1;
        for flag in flags {
            match self.named(&flag) {
                Some(option) => next = self.take(option, flag, at, value, next),
                None => self.undeclared_option(at, flag.replace('?', "help")),
            }
        }
        Some(next)
    }

    /// A long option that the spec lacks may still negate one that it has, or ask for help.
    fn undeclared_option(&mut self, at: usize, flag: String) {
        let opposite = match flag.strip_prefix("--no-") {
            Some(name) => format!("--{name}"),
            None => flag.replacen("--", "--no-", 1),
        };
        let negated = self.find(|own| own == opposite);
        let args = &mut self.args;
        let asks = match flag.trim_start_matches('-') {
            "help" => Some("help"),
            "h" if args.node.style == Style::Go => Some("help"),
            "version" if args.words.len() == 1 => Some("version"),
            _ => None,
        };
        // After `python -m module`, `--help` is the module's.
        let is_own = || args.slots.iter().all(|slot| slot.takes != Takes::Last);
        if let Some(option) = negated {
            args.unset(option.name);
            args.given.retain(|given| given.flag.text != opposite);
        } else if let Some(name) = asks.filter(|_| is_own()) {
            args.slot(name, Takes::Bool, Role::Inert);
        }
        args.extra.push(args.words[at].clone());
        self.note_undeclared(at, self.args.words[at].clone());
    }

    pub(super) fn note_undeclared(&mut self, at: usize, flag: Field) {
        self.args.given.push(Given { at, flag, param: None, values: Vec::new(), passed_on: false });
    }

    /// Reads `-abc`, whose letters start at `start`.
    fn cluster(&mut self, at: usize, start: usize) -> usize {
        let letters = self.args.words[at].head().to_owned();
        let mut next = at + 1;
        // Without a declared letter to begin with, it may as well be one name: `-verbose`.
        let first = letters.get(start..=start);
        let is_bundle = self.find(|own| own.strip_prefix('-') == first).is_some();
        if !is_bundle && start > 0 {
            self.note_undeclared(at, self.args.words[at].clone());
        }
        for (offset, letter) in letters.char_indices().skip(start).take(MAX_CLUSTER) {
            let end = offset + letter.len_utf8();
            let Some(option) =
                self.find(|own| own.strip_prefix('-') == Some(&letters[offset..end]))
            else {
                // After anything but a letter, the rest is an undeclared option's value.
                if !letter.is_ascii_alphabetic() {
                    self.args.extra.push(self.args.words[at].clone());
                    break;
                }
                let flag = Field::known(format!("-{letter}"));
                if is_bundle {
                    self.note_undeclared(at, flag.clone());
                }
                self.args.extra.push(flag);
                continue;
            };
            let flag = matches!(option.takes, Takes::Bool | Takes::Count);
            let attached = !flag && start > 0 && end < self.args.words[at].text.len();
            let value = attached.then(|| {
                // In `cut -d=` the sign is the value.
                let sign =
                    letters[end..].starts_with('=') && end + 1 < self.args.words[at].text.len();
                end + usize::from(sign && option.takes != Takes::Attached)
            });
            if option.extra {
                self.args.extra.push(Field::known(format!("-{letter}")));
            }
            next =
                self.take(Param { extra: false, ..option }, format!("-{letter}"), at, value, next);
            if attached {
                break;
            }
        }
        next
    }

    fn has_script(&self) -> bool {
        !self.args.operands.is_empty() || self.args.has_any(&["expression", "script_file"])
    }

    /// Fills an option from the word at `at`, from its offset `value`, and from the words at `next`.
    fn take(
        &mut self,
        option: Param<'s>,
        flag: String,
        at: usize,
        value: Option<usize>,
        mut next: usize,
    ) -> usize {
        if option.extra && !self.args.node.argv && option.role != Role::Secret {
            self.args.extra.push(self.args.words[at].clone());
        }
        let mut values: Vec<Field> =
            value.map(|start| self.args.words[at].after(start)).into_iter().collect();
        if value.is_some() {
            self.args.roles[at] = option.role;
        }
        let wanted = wanted_values(option, values.len(), &self.args.words[next..]);
        let is_wanted = |values: &[Field], word: &Field| {
            values.len() < wanted || word.provenance().continues_list
        };
        while self.args.words.get(next).is_some_and(|word| is_wanted(&values, word)) {
            values.push(self.args.words[next].clone());
            self.args.roles[next] = option.role;
            next += 1;
        }
        if option.takes == Takes::Bool && values.first().is_some_and(|it| is_off(it, option.role)) {
            self.args.unset(option.name);
            return next;
        }
        let (flag, param) = (Field::known(flag), Some(option));
        self.args.given.push(Given { at, flag, param, values: values.clone(), passed_on: false });
        match option.takes {
            Takes::Bool | Takes::Count => values.clear(),
            Takes::Optional if values.is_empty() => values.push(Field::known("true")),
            Takes::Greedy if option.role == Role::Command => {
                values = vec![Field::joined(&values, " ")]
            }
            Takes::Attached if !values.is_empty() => {
                self.args
                    .slot(format!("{}_suffix", option.name), Takes::Str, option.role)
                    .values
                    .append(&mut values);
            }
            // BSD sed takes its suffix as a word of its own.
            Takes::Attached
                if super::bsd::is_suffix(option, &self.args.words[next..], self.has_script()) =>
            {
                next += 1
            }
            Takes::Last => {
                self.args.tail = next;
                self.args.node.options.clear();
            }
            _ => {}
        }
        let slot = self.args.slot(option.name, option.takes, option.role);
        slot.count += 1;
        slot.values.append(&mut values);
        next
    }
}

fn is_common_parameter(flag: &str) -> bool {
    COMMON_PARAMETERS.iter().any(|own| own.eq_ignore_ascii_case(flag))
}

/// How many values an option takes in all, when it has `attached` of them in its own word.
fn wanted_values(option: Param, attached: usize, following: &[Field]) -> usize {
    let until = |ends: fn(&Field) -> bool| following.iter().take_while(|word| !ends(word)).count();
    match option.takes {
        Takes::Str if super::bsd::takes_no_value(option, following) => 0,
        Takes::Bool | Takes::Count | Takes::Attached | Takes::Optional => 0,
        Takes::Pair => 2,
        // The command of `find -exec`, with the word that ends it.
        Takes::Greedy if option.role == Role::Command => until(|it| it.is(";") || it.is("+")) + 1,
        Takes::Greedy => attached + until(|word| word.text.starts_with('-')),
        Takes::Str | Takes::List | Takes::Int | Takes::Last | Takes::Rest => 1,
    }
}
