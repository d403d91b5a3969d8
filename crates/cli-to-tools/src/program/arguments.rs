//! Matches the words of a command against its spec.

use std::borrow::Cow;

use crate::expand::Field;
use crate::spec::node::{Node, Param, Role, Style, Takes, identifier};
use crate::{Glob, Specs};

/// The values of one argument.
pub struct Slot<'s> {
    pub name: Cow<'s, str>,
    pub takes: Takes,
    pub role: Role,
    pub values: Vec<Field>,
    pub count: i64,
}

/// A command, read by its spec.
pub struct Parsed<'s> {
    pub tool: String,
    pub node: Node<'s>,
    /// All words but the program.
    pub words: Vec<Field>,
    /// What each word is to the program.
    pub roles: Vec<Role>,
    /// The words that are neither options nor their values.
    pub operands: Vec<usize>,
    pub slots: Vec<Slot<'s>>,
    pub extra: Vec<Field>,
    /// Where the words after the last subcommand start.
    pub tail: usize,
    /// A subcommand that the spec does not declare, or that is not known.
    pub undeclared: Option<usize>,
    /// The global options of the commands above.
    inherited: Vec<Param<'s>>,
}

impl<'s> Parsed<'s> {
    pub fn new(specs: &'s Specs, mut key: String, node: Node<'s>, words: Vec<Field>) -> Self {
        let mut parsed = Self {
            tool: if node.tool.is_empty() { key.clone() } else { node.tool.to_owned() },
            roles: vec![Role::Word; words.len()],
            node,
            words,
            operands: Vec::new(),
            slots: Vec::new(),
            extra: Vec::new(),
            tail: 0,
            undeclared: None,
            inherited: Vec::new(),
        };
        let (mut positionals, mut dashed) = (Vec::new(), Vec::new());
        let (mut options, mut after_dashes) = (true, false);
        let mut at = 0;
        while at < parsed.words.len() {
            let word = &parsed.words[at];
            if options
                && word.is("--")
                && (parsed.node.style != Style::Literal || !parsed.node.posix)
            {
                (options, after_dashes, at) = (false, true, at + 1);
                continue;
            }
            if options && let Some(next) = parsed.option(at) {
                at = next;
                continue;
            }
            let word = &parsed.words[at];
            if options || !word.text.starts_with('-') {
                parsed.operands.push(at);
            }
            if options && positionals.is_empty() && parsed.subcommand(specs, &mut key, at) {
                // Nothing more to do with this word.
            } else if after_dashes && !parsed.node.after_dashdash.is_empty() {
                dashed.push(at);
            } else if !parsed.key_value(at) {
                positionals.push(at);
                let last = parsed.node.positionals.last();
                let rest = last.is_some_and(|last| last.takes == Takes::Rest)
                    && positionals.len() >= parsed.node.positionals.len();
                options &= !parsed.node.posix && !rest;
            }
            at += 1;
        }
        parsed.distribute(positionals, dashed);
        parsed
    }

    fn subcommand(&mut self, specs: &'s Specs, key: &mut String, at: usize) -> bool {
        if !self.node.has_subcommands || self.undeclared.is_some() {
            return false;
        }
        let child = format!("{key} {}", self.words[at].text);
        if let Some((node, alias_of)) = specs.node(&child) {
            *key = alias_of.map_or(child, str::to_owned);
            self.tool = node.tool.to_owned();
            let parent = std::mem::replace(&mut self.node, node);
            self.inherited.splice(..0, parent.options.into_iter().filter(|option| option.global));
        } else if self.node.names_subcommands && self.node.positionals.is_empty() {
            self.undeclared = Some(at);
            if let Some(name) =
                self.words[at].as_known().map(identifier).filter(|name| !name.is_empty())
            {
                self.tool = format!("{}_{name}", self.tool);
            }
            self.node.argv = true;
            self.node.options.retain(|option| option.global);
        } else {
            return false;
        }
        self.tail = at + 1;
        true
    }

    fn key_value(&mut self, at: usize) -> bool {
        let pair = self.node.key_value.then(|| self.words[at].split_once("=")).flatten();
        let Some((key, value)) = pair else { return false };
        let name = identifier(&key.text);
        let role = self
            .node
            .options
            .iter()
            .find(|option| option.name == name)
            .map_or(Role::Word, |option| option.role);
        self.slot(name.into(), Takes::Str, role).values.push(value);
        true
    }

    fn find(&self, fits: impl Fn(&str) -> bool) -> Option<Param<'s>> {
        self.node
            .options
            .iter()
            .chain(&self.inherited)
            .find(|option| option.flags.split('|').any(&fits))
            .copied()
    }

    /// The option that `flag` names in full, or by an abbreviation where those are allowed.
    fn named(&self, flag: &str) -> Option<Param<'s>> {
        let style = self.node.style;
        let bare = |flag: &'_ str| flag.len() - flag.trim_start_matches('-').len();
        let exact = match style {
            Style::Go => self.find(|own| own[bare(own)..] == flag[bare(flag)..]),
            Style::Powershell => self.find(|own| own.eq_ignore_ascii_case(flag)),
            _ => self.find(|own| own == flag),
        };
        let abbreviates = style == Style::Powershell
            || matches!(style, Style::Gnu | Style::Tar) && flag.starts_with("--") && flag.len() > 2;
        if exact.is_some() || !abbreviates {
            return exact;
        }
        let spellings = self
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
    fn option(&mut self, at: usize) -> Option<usize> {
        let (word, style) = (&self.words[at], self.node.style);
        let head = word.head();
        if style == Style::Tar && at == 0 && !head.starts_with('-') && word.holes.is_empty() {
            return Some(self.cluster(at, 0));
        }
        if head.starts_with('+') {
            let option = self.find(|own| own == head || own == "+ANY")?;
            return Some(self.take(option, at, None, at + 1));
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
            return Some(self.take(option, at, value, at + 1));
        }
        let numeric = head[1..].bytes().all(|byte| byte.is_ascii_digit());
        if let Some(option) =
            self.find(|own| numeric && own == "-NUM" || own == "-ANY" && !head.starts_with("--"))
        {
            return Some(self.take(option, at, Some(1), at + 1));
        }
        let is_flag =
            |letter: char| self.find(|own| own.len() == 2 && own.ends_with(letter)).is_some();
        if style == Style::Literal && !head[1..].chars().all(is_flag) {
            return None;
        }
        if !head.starts_with("--") && !matches!(style, Style::Go | Style::Powershell) {
            return Some(self.cluster(at, 1));
        }
        let opposite = flag
            .strip_prefix("--no-")
            .map_or_else(|| flag.replacen("--", "--no-", 1), |name| format!("--{name}"));
        let negated = self.find(|own| own == opposite);
        let asks = match flag.trim_start_matches('-') {
            "help" => Some("help"),
            "h" if style == Style::Go => Some("help"),
            "version" if self.words.len() == 1 => Some("version"),
            _ => None,
        };
        self.extra.push(word.clone());
        if let Some(option) = negated {
            self.unset(option.name);
        } else if let Some(name) = asks.filter(|_| !self.has_last_option()) {
            self.slot(name.into(), Takes::Bool, Role::Inert);
        }
        Some(at + 1)
    }

    fn has_last_option(&self) -> bool {
        self.slots.iter().any(|slot| slot.takes == Takes::Last)
    }

    /// Reads `-abc`, whose letters start at `start`.
    fn cluster(&mut self, at: usize, start: usize) -> usize {
        let letters = self.words[at].head().to_owned();
        let mut next = at + 1;
        for (offset, letter) in letters.char_indices().skip(start).take(64) {
            let end = offset + letter.len_utf8();
            let Some(option) =
                self.find(|own| own.strip_prefix('-') == Some(&letters[offset..end]))
            else {
                let more = !letter.is_ascii_alphabetic();
                self.extra.push(if more {
                    self.words[at].clone()
                } else {
                    Field::known(format!("-{letter}"))
                });
                if more { break } else { continue }
            };
            let flag = matches!(option.takes, Takes::Bool | Takes::Count);
            let attached = !flag && start > 0 && end < self.words[at].text.len();
            let value = attached.then(|| {
                // In `cut -d=` the sign is the value.
                let sign = letters[end..].starts_with('=') && end + 1 < self.words[at].text.len();
                end + usize::from(sign && option.takes != Takes::Attached)
            });
            if option.extra {
                self.extra.push(Field::known(format!("-{letter}")));
            }
            next = self.take(Param { extra: false, ..option }, at, value, next);
            if attached {
                break;
            }
        }
        next
    }

    /// Fills an option from the word at `at`, from its offset `value`, and from the words at `next`.
    fn take(
        &mut self,
        option: Param<'s>,
        at: usize,
        value: Option<usize>,
        mut next: usize,
    ) -> usize {
        if option.extra && !self.node.argv && option.role != Role::Secret {
            self.extra.push(self.words[at].clone());
        }
        let mut values: Vec<Field> =
            value.map(|start| self.words[at].after(start)).into_iter().collect();
        if value.is_some() {
            self.roles[at] = option.role;
        }
        let ends_command = |word: &Field| word.is(";") || word.is("+");
        let following = self.words[next.min(self.words.len())..].iter();
        let wanted = match option.takes {
            Takes::Bool | Takes::Count | Takes::Attached | Takes::Optional => 0,
            Takes::Pair => 2,
            Takes::Greedy if option.role == Role::Command => {
                following.take_while(|word| !ends_command(word)).count() + 1
            }
            Takes::Greedy => {
                following.take_while(|word| !word.text.starts_with('-')).count() + values.len()
            }
            _ => 1,
        };
        while values.len() < wanted && next < self.words.len() {
            values.push(self.words[next].clone());
            self.roles[next] = option.role;
            next += 1;
        }
        match option.takes {
            Takes::Bool if values.first().is_some_and(|value| is_off(value, option.role)) => {
                self.unset(option.name);
                return next;
            }
            Takes::Bool | Takes::Count => values.clear(),
            Takes::Optional if values.is_empty() => values.push(Field::known("true")),
            Takes::Greedy if option.role == Role::Command => {
                values = vec![Field::joined(&values, " ")]
            }
            Takes::Attached if !values.is_empty() => {
                self.slot(format!("{}_suffix", option.name).into(), Takes::Str, option.role)
                    .values
                    .append(&mut values);
            }
            // BSD sed takes its suffix as a word of its own.
            Takes::Attached if self.words.get(next).is_some_and(|word| word.is("")) => next += 1,
            Takes::Last => {
                self.tail = next;
                self.node.options.clear();
            }
            _ => {}
        }
        let slot = self.slot(option.name.into(), option.takes, option.role);
        slot.count += 1;
        slot.values.append(&mut values);
        next
    }

    /// Gives single positionals one word each, and a list the words between them.
    fn distribute(&mut self, words: Vec<usize>, dashed: Vec<usize>) {
        let mut params = if self.undeclared.is_some() {
            Vec::new()
        } else {
            std::mem::take(&mut self.node.positionals)
        };
        params.retain(|param| !param.flags.split('|').any(|other| self.has(other)));
        let mut rest = &words[..];
        for (index, param) in params.iter().enumerate() {
            let count = match param.takes {
                Takes::Str => 1,
                Takes::Pair => 2,
                _ => rest.len().saturating_sub(params.len() - index - 1).max(1),
            };
            let (own, later) = rest.split_at(count.min(rest.len()));
            rest = later;
            self.fill(*param, own);
        }
        if !self.node.argv {
            self.extra.extend(rest.iter().map(|at| self.words[*at].clone()));
        }
        let name = self.node.after_dashdash;
        let declared = params.iter().chain(&self.node.options).find(|param| param.name == name);
        let role = declared
            .map_or(if name == "paths" { Role::Path } else { Role::Word }, |param| param.role);
        self.fill(Param { name, takes: Takes::List, role, ..Param::default() }, &dashed);
    }

    fn fill(&mut self, param: Param<'s>, mut words: &[usize]) {
        if param.role == Role::Command && words.first().is_some_and(|at| self.words[*at].is("--")) {
            words = &words[1..];
        }
        for at in words {
            self.roles[*at] = param.role;
            let word = self.words[*at].clone();
            self.slot(param.name.into(), param.takes, param.role).values.push(word);
        }
    }

    pub fn slot(&mut self, name: Cow<'s, str>, takes: Takes, role: Role) -> &mut Slot<'s> {
        // Only `key=value` words can make many names; the newest are enough to look at.
        let at = self.slots.iter().rev().take(256).position(|slot| slot.name == name);
        if at.is_none() {
            self.slots.push(Slot { name, takes, role, values: Vec::new(), count: 0 });
        }
        let index = self.slots.len() - 1 - at.unwrap_or(0);
        &mut self.slots[index]
    }

    pub fn set(&mut self, name: &'s str) {
        self.slot(name.into(), Takes::Bool, Role::Word);
    }

    pub fn unset(&mut self, name: &str) {
        self.slots.retain(|slot| slot.name != name);
    }

    /// Takes the values of an argument for credentials.
    pub fn conceal(&mut self, name: &str) {
        let Some(slot) = self.slots.iter_mut().find(|slot| slot.name == name) else { return };
        slot.role = Role::Secret;
        for (word, role) in self.words.iter().zip(&mut self.roles) {
            if slot.values.iter().take(64).any(|value| value.text == word.text) {
                *role = Role::Secret;
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.slots.iter().any(|slot| slot.name == name)
    }

    pub fn values(&self, name: &str) -> &[Field] {
        match name {
            "_tail" => &self.words[self.tail.min(self.words.len())..],
            "argv" => &self.words,
            _ => self.slots.iter().find(|slot| slot.name == name).map_or(&[], |slot| &slot.values),
        }
    }

    pub fn last(&self, name: &str) -> Option<&Field> {
        self.values(name).last()
    }

    /// The operands of a step: `$name` stands for an argument's values.
    pub fn operands(&self, operands: &str) -> Vec<Field> {
        let values = |operand: &str| match operand.strip_prefix('$') {
            Some("_program") => {
                vec![Field::known(self.tool.split('_').next().unwrap_or(&self.tool))]
            }
            Some("_subcommand") => {
                self.tail.checked_sub(1).map(|at| self.words[at].clone()).into_iter().collect()
            }
            Some(name) => self.values(name).to_vec(),
            None => vec![Field::known(operand)],
        };
        operands.split_whitespace().flat_map(values).collect()
    }

    /// Whether all conditions hold: `a`, `a|b`, `!a`, `a=glob|glob`, `a!=glob`.
    pub fn holds(&self, conditions: &str) -> bool {
        conditions.split_whitespace().all(|condition| match condition.split_once('=') {
            None => {
                condition.trim_start_matches('!').split('|').any(|name| self.has(name))
                    != condition.starts_with('!')
            }
            Some((name, globs)) => {
                let fits = |value: &Field| {
                    globs.split('|').any(|glob| Glob::new(glob).matches(&value.text))
                };
                let mut words = self.operands.iter().map(|at| &self.words[*at]);
                let found = match name.trim_end_matches('!') {
                    "words" => words.any(fits),
                    "subcommand" => words.next().is_some_and(fits),
                    name => self.values(name).iter().any(fits),
                };
                found != name.ends_with('!')
            }
        })
    }
}

/// Whether `--flag=value` switches the flag off. An unknown value makes no dry run.
pub fn is_off(value: &Field, role: Role) -> bool {
    value.as_known().map_or(role == Role::Inert, |text| matches!(text, "false" | "0" | "none"))
}
