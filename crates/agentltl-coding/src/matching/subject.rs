//! A call as targets look at it, with its own arguments and effects as lists of operands.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, Deref};
use std::rc::Rc;

use camino::Utf8Path;
use cli_to_tools::{Access, Arg, Call, Effect, Value, ValueKind};

use super::change::{COMMIT, committed_files};
use super::loss::Tolls;
use super::operand::{Operand, Operands, Usage};
use super::situation::Situation;
use crate::facts::Cause;

/// Arguments that hold the raw words of a program, any of which may be a path.
const RAW_WORDS: [&str; 5] = ["argv", "extra_args", "script_args", "command", "words"];

/// Lists of what a command acts on. Like paths, all of them must fit a `require` or an `except`.
const OBJECTS: [&str; 7] =
    ["refspecs", "branches", "names", "packages", "urls", "volumes", "releases"];

/// Arguments that the translator adds, and that `"*"` leaves out.
const NOT_WRITTEN: [&str; 4] = ["stdin", "piped_from", "variables", "branches"];

/// A call in its situation. It keeps what it has worked out, so one serves all rules.
pub(crate) struct Subject<'a> {
    pub call: &'a Call,
    /// The calls before it on its line.
    pub earlier: &'a [Call],
    /// The calls after it, if they are at hand.
    pub later: &'a [Call],
    pub situation: &'a Situation<'a>,
    /// By the address of the check that has asked.
    pub(super) known_tolls: RefCell<BTreeMap<usize, Rc<Tolls>>>,
    long_lists: RefCell<Vec<(List<'a>, Operands<'a>)>>,
    recursive_effects: OnceCell<BTreeMap<&'a str, &'a Effect>>,
    moved_to: OnceCell<BTreeSet<&'a Utf8Path>>,
    files: OnceCell<Result<Operands<'a>, Cause>>,
}

#[derive(Clone, Copy, PartialEq)]
enum List<'a> {
    Argument(&'a str),
    Effects(Option<Access>),
    Everything,
}

/// One way in which a call is one of a selector's tools.
#[derive(Clone, Copy)]
pub(super) struct View<'s, 'a> {
    pub subject: &'s Subject<'a>,
    /// Set while the call is looked at as the file tool that would have this effect.
    pub effect: Option<&'a Effect>,
    /// The selector names the tool, so the tool's own arguments come before derived ones.
    pub is_named: bool,
}

impl<'a> Deref for View<'_, 'a> {
    type Target = Subject<'a>;

    fn deref(&self) -> &Subject<'a> {
        self.subject
    }
}

impl<'a> Subject<'a> {
    pub fn new(call: &'a Call, earlier: &'a [Call], situation: &'a Situation<'a>) -> Self {
        let (long_lists, recursive_effects, moved_to, files) = Default::default();
        Self {
            call,
            known_tolls: RefCell::default(),
            earlier,
            later: &[],
            situation,
            long_lists,
            recursive_effects,
            moved_to,
            files,
        }
    }

    /// The same for a call that stands at this place of a line.
    pub fn on_line(
        call: &'a Call,
        line: &'a [Call],
        place: usize,
        situation: &'a Situation<'a>,
    ) -> Self {
        Self { later: &line[place + 1..], ..Self::new(call, &line[..place], situation) }
    }

    pub(super) fn cwd(&self) -> &'a Utf8Path {
        self.call.cwd.as_deref().unwrap_or(self.situation.cwd)
    }

    /// The values of one of its arguments.
    pub(super) fn argument(&self, name: &str) -> Operands<'a> {
        match self.call.args.iter().find(|(own, _)| own == name) {
            Some((name, arg)) => self.list(List::Argument(name), || self.operands_of(name, arg)),
            None => Operands::Few(Vec::new()),
        }
    }

    /// Whether it is a commit that may hold some file.
    pub fn commits_files(&self) -> bool {
        self.call.tool == COMMIT && self.files().is_none_or(|files| !files.all().is_empty())
    }

    /// The files that it commits, unless git has not said.
    pub(super) fn files(&self) -> Option<&Operands<'a>> {
        let object = |value| Operand { value: Cow::Owned(value), usage: Usage::Object(None) };
        let files = || Ok(Vec::from_iter(committed_files(self)?.into_iter().map(object)).into());
        // Each rule that asks must learn that the fact is missing, not only the first.
        self.files
            .get_or_init(files)
            .as_ref()
            .map_err(|cause| self.situation.facts.lack(cause))
            .ok()
    }

    /// The paths of its effects of one kind, or of all.
    pub(super) fn effects(&self, access: Option<Access>) -> Operands<'a> {
        let wanted = |effect: &&Effect| access.is_none_or(|access| effect.access == access);
        self.list(List::Effects(access), || {
            self.call.effects.iter().filter(wanted).map(Operand::of_effect).collect()
        })
    }

    pub(super) fn everything(&self) -> Operands<'a> {
        self.list(List::Everything, || {
            let written = self.call.args.iter().filter(|(name, _)| !NOT_WRITTEN.contains(&&**name));
            let arguments = written.flat_map(|(name, arg)| self.operands_of(name, arg));
            arguments.chain(self.call.effects.iter().map(Operand::of_effect)).collect()
        })
    }

    fn list(&self, list: List<'a>, build: impl FnOnce() -> Vec<Operand<'a>>) -> Operands<'a> {
        if let Some((_, kept)) = self.long_lists.borrow().iter().find(|(own, _)| *own == list) {
            return kept.clone();
        }
        let operands = Operands::from(build());
        if let Operands::Many(_) = operands {
            self.long_lists.borrow_mut().push((list, operands.clone()));
        }
        operands
    }

    fn operands_of(&self, name: &str, arg: &'a Arg) -> Vec<Operand<'a>> {
        if let Arg::Number(number) = arg {
            return vec![Operand::plain(Value::known(number.to_string(), ValueKind::Word))];
        }
        let remote = self.call.remote;
        let lists_objects = OBJECTS.contains(&name) || remote && name == "paths";
        let usage = |value: &Value| match value.kind {
            ValueKind::Word if lists_objects && remote => Usage::RemoteObject,
            ValueKind::Word if RAW_WORDS.contains(&name) || remote => Usage::RawWord,
            ValueKind::Path => Usage::Object(self.recursive_effect_on(&value.text)),
            _ if lists_objects => Usage::Object(None),
            _ => Usage::Plain,
        };
        let operand = |value| Operand { value: Cow::Borrowed(value), usage: usage(value) };
        arg.values().iter().map(operand).collect()
    }

    fn recursive_effect_on(&self, path: &str) -> Option<&'a Effect> {
        let by_path = self.recursive_effects.get_or_init(|| {
            // Reversed, so that the first effect on a path is the one that stays.
            let recursive = self.call.effects.iter().rev().filter(|effect| effect.recursive);
            recursive.map(|effect| (effect.path.text.as_str(), effect)).collect()
        });
        by_path.get(path).copied()
    }

    /// Whether something is at the path, or is moved there earlier on the line.
    pub(super) fn finds_at(&self, path: &Utf8Path) -> bool {
        let host = self.situation.host;
        let moved_to = || {
            let paths = |call: &'a Call, access| {
                let effects = call.effects.iter().filter(move |effect| effect.access == access);
                effects.map(|effect| Utf8Path::new(&effect.path.text))
            };
            let moves = |call: &&'a Call| {
                paths(call, Access::Write).next().is_some()
                    && paths(call, Access::Delete).any(|path| host.exists(path))
            };
            self.earlier.iter().filter(moves).flat_map(|call| paths(call, Access::Write)).collect()
        };
        host.exists(path) || {
            let from_here = (Bound::Included(path), Bound::Unbounded);
            let mut later = self.moved_to.get_or_init(moved_to).range::<&Utf8Path, _>(from_here);
            later.next().is_some_and(|destination| destination.starts_with(path))
        }
    }
}
