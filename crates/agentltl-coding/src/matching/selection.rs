//! Whether a call fits a selector: in each view of it, for each thing that it acts on.

use std::collections::HashSet;

use camino::Utf8Path;
use cli_to_tools::{Access, Arg, Call, Effect, FileTool, Origin, ToolKind, ValueKind};

use super::command::{has_long_name, wrappers};
use super::fit::{Fit, Found};
use super::focus::{Focus, Strictness};
use super::key::{Key, is_redirection};
use super::loss::Loss;
use super::operand::{FEW, Operand};
use super::situation::Tense;
use super::subject::{Subject, View};
use super::target::{Certainty, Check, Selector, Target};
use super::topic;
use super::when::Condition;
use crate::calls::tools::{file_tool_name, second_name};

/// How many tuples of values one call may bind. Past that its values count as unknown.
const MAX_TUPLES: usize = 10_000;

/// A longer value is remembered by its digest.
const MAX_BOUND_VALUE: usize = 1024;

/// Separates the values in a tuple.
const TUPLE_SEPARATOR: &str = ", ";

const FILE_TOOLS: [FileTool; 3] = [FileTool::Read, FileTool::Edit, FileTool::Write];

/// The things to judge one by one.
struct Objects<'a> {
    all: Vec<Operand<'a>>,
    are_picked: bool,
}

impl Target {
    pub(crate) fn find(&self, subject: &Subject) -> Found {
        let mut found = Found::default();
        self.0.iter().for_each(|selector| found.add(selector.find(subject)));
        found
    }

    /// What the call would lose where it fits, if the target asks about that.
    pub(crate) fn losses(&self, subject: &Subject) -> Vec<Loss> {
        let of_one = |selector: &Selector| selector.losses(subject).filter(|own| !own.is_empty());
        let mut losses = Vec::new();
        for more in self.0.iter().filter_map(of_one) {
            let new = Vec::from_iter(more.into_iter().filter(|own| !losses.contains(own)));
            losses.extend(new);
        }
        losses
    }
}

impl Selector {
    pub(crate) fn find(&self, subject: &Subject) -> Found {
        let mut found = Found::default();
        for view in self.views(subject, None) {
            if self.fit_checks(&view, Focus::Call, Strictness::AnyPart) > Fit::No {
                self.find_in(&view, &mut found);
            }
            if self.has_found_all(&found) {
                break;
            }
        }
        found
    }

    fn find_in(&self, view: &View, found: &mut Found) {
        let objects = self.objects(view);
        for focus in self.foci(&objects) {
            found.add(self.find_for(view, focus));
            if self.has_found_all(found) {
                break;
            }
        }
    }

    fn foci<'o>(&self, objects: &'o Objects) -> impl Iterator<Item = Focus<'o>> {
        let has_rest =
            || self.worth().is_some() || self.checks.iter().any(|(key, _)| key.is_everything());
        let first = if objects.all.is_empty() {
            Some(Focus::Call)
        } else {
            has_rest().then_some(Focus::Rest)
        };
        let focus = if objects.are_picked { Focus::Picked } else { Focus::Implied };
        first.into_iter().chain(objects.all.iter().map(focus))
    }

    fn losses(&self, subject: &Subject) -> Option<Vec<Loss>> {
        let (worth, mut losses) = (self.any_worth()?, Vec::new());
        for view in self.views(subject, None) {
            let objects = self.objects(&view);
            let fitting =
                self.foci(&objects).filter(|own| self.find_for(&view, *own).fit > Fit::No);
            losses.extend(fitting.flat_map(|focus| subject.losses(worth, focus)));
        }
        Some(losses)
    }

    /// Without variables, one certain fit says all that there is to say.
    fn has_found_all(&self, found: &Found) -> bool {
        found.fit == Fit::Yes && !self.binds()
    }

    /// The ways in which the call is one of this selector's tools: as itself, and as the file tool
    /// behind each of its effects, or behind those on one `object`.
    fn views<'s, 'a>(
        &self,
        subject: &'s Subject<'a>,
        object: Option<&Operand>,
    ) -> Vec<View<'s, 'a>> {
        let call = subject.call;
        let is_listed = |effect: &&Effect| effect.like.is_some_and(|like| self.lists(like));
        let lists_file_tools = || FILE_TOOLS.into_iter().any(|tool| self.lists(tool));
        let effects: Vec<&Effect> = match object {
            _ if call.effects.is_empty() || !lists_file_tools() => Vec::new(),
            None => call.effects.iter().filter(is_listed).collect(),
            Some(object) => (subject.effects(None).same_as(object).into_iter())
                .filter_map(Operand::effect)
                .filter(is_listed)
                .collect(),
        };
        // A file tool itself is seen through its effect, which knows its links.
        let is_file_tool =
            call.kind == ToolKind::Agent && call.effects.iter().any(|e| is_listed(&e));
        let itself = (self.names(call) && !is_file_tool && self.sees(call)).then_some(None);
        let view = |effect| View { subject, effect, is_named: !self.tools.lists("*") };
        itself.into_iter().chain(effects.into_iter().map(Some)).map(view).collect()
    }

    fn lists(&self, tool: FileTool) -> bool {
        self.tools.lists(file_tool_name(tool))
    }

    fn names(&self, call: &Call) -> bool {
        match call.kind {
            // A glob is for the commands on a line, which would otherwise count twice.
            ToolKind::ShellLine => {
                self.tools.lists(&call.tool)
                    || second_name(call).is_some_and(|name| self.tools.lists(name))
            }
            ToolKind::Program | ToolKind::Agent => {
                self.tools.iter().any(|name| name.matches(&call.tool) || has_long_name(call, name))
                    || call.runs_tests && self.tools.lists(topic::TESTS)
                    || self.names_script_of(call)
            }
        }
    }

    /// `deploy.py` alone is also `python deploy.py`. That call lacks the script's own arguments, so
    /// a selector that asks about any is not meant.
    fn names_script_of(&self, call: &Call) -> bool {
        call.script_tool.as_ref().is_some_and(|name| self.tools.lists(name))
            && self.checks.is_empty()
            && self.except.0.is_empty()
    }

    /// A call that only shows help or rehearses is seen just by a selector that asks for that.
    fn sees(&self, call: &Call) -> bool {
        let Some(flag) = &call.inert else { return true };
        let is_flag = |word: &str| {
            word.starts_with('-')
                && word.trim_start_matches('-').replace('-', "_").starts_with(flag)
        };
        self.checks.iter().any(|(key, check)| match check {
            _ if key.name() == flag => true,
            Check::Present(false) => false,
            Check::Spells(pattern) => pattern.split(' ').any(is_flag),
            Check::Command(pattern) => pattern.asks_for_inert(),
            // Its redirections have their effects all the same.
            _ if key.is_effects() || key.is_redirection() => true,
            Check::Equals(text) => is_flag(text),
            Check::List(texts) => texts.iter().any(|text| is_flag(text)),
            Check::Globs(globs) => globs.texts().any(is_flag),
            _ => false,
        })
    }

    fn objects<'a>(&self, view: &View<'_, 'a>) -> Objects<'a> {
        if let Some(effect) = view.effect {
            return Objects { all: vec![Operand::of_effect(effect)], are_picked: true };
        }
        let mut picked = self.objects_named_by(self, view);
        if picked.is_empty() && self.worth().is_some() {
            let changes = view.call.effects.iter().filter(|effect| effect.access != Access::Read);
            picked.extend(changes.map(Operand::of_effect));
        }
        let are_picked = !picked.is_empty();
        let mut all = if are_picked { picked } else { self.implied_objects(view) };
        if all.len() > FEW {
            let mut seen = HashSet::new();
            all.retain(|object| seen.insert((object.value.text.clone(), object.is_object())));
        }
        Objects { all, are_picked }
    }

    /// The objects among the values that the checks of `selector` look at.
    fn objects_named_by<'a>(&self, selector: &Selector, view: &View<'_, 'a>) -> Vec<Operand<'a>> {
        let is_object = |operand: &&Operand| {
            operand.is_object() || self.asks_disk() && operand.path(view).is_some()
        };
        let mut objects = Vec::new();
        for (key, check) in &selector.checks {
            if !matches!(
                check,
                Check::Present(_) | Check::List(_) | Check::Command(_) | Check::Loses(..)
            ) {
                objects.extend(view.operands(key).all().iter().filter(is_object).cloned());
            }
        }
        objects
    }

    /// The call's paths if the disk is asked about them, or else what the exceptions look at.
    fn implied_objects<'a>(&self, view: &View<'_, 'a>) -> Vec<Operand<'a>> {
        let exceptions = self.except.0.iter();
        if !self.asks_disk() && !exceptions.clone().any(Selector::asks_disk) {
            let by_name = |own: &&Selector| own.checks.iter().all(|(key, _)| !key.is_everything());
            return exceptions
                .filter(by_name)
                .flat_map(|e| self.objects_named_by(e, view))
                .collect();
        }
        let mut paths = Vec::new();
        for (name, _) in &view.call.args {
            if self.asks_disk() || !is_redirection(name) {
                let is_path = |operand: &&Operand| operand.value.kind == ValueKind::Path;
                paths.extend(view.argument(name).all().iter().filter(is_path).cloned());
            }
        }
        paths
    }

    fn find_for(&self, view: &View, focus: Focus) -> Found {
        let mut found =
            Found { fit: self.fit(view, focus, Strictness::AnyPart), ..Found::default() };
        if found.fit > Fit::No {
            self.bind(view, focus, &mut found);
        }
        let least = match self.certainty {
            // Scripts are full of variables, and the agent cannot write them out.
            _ if view.call.origin != Origin::Line => Fit::Unanswered,
            Certainty::Certain => Fit::Unanswered,
            Certainty::Hinted => Fit::Hinted,
            Certainty::Possible => Fit::Maybe,
        };
        if found.fit < least {
            return Found::default();
        }
        Found { object: focus.object().map(|object| object.value.text.clone()), ..found }
    }

    fn fit(&self, view: &View, focus: Focus, strictness: Strictness) -> Fit {
        let facts = view.situation.facts;
        // Cheap conditions first: the later ones look at the disk, and the last two need git.
        let conditions: [&dyn Fn() -> Fit; 6] = [
            &|| self.fit_checks(view, focus, strictness),
            &|| Condition::fit_all(&self.when, view),
            &|| fit_disk(self.exists, view, focus, &|path| Some(view.finds_at(path))),
            &|| self.fit_exceptions(view, focus).negated(),
            &|| fit_disk(self.restorable, view, focus, &|path| facts.can_restore(path).ok()),
            &|| self.fit_loss(view, focus),
        ];
        Fit::all(conditions.into_iter().map(|condition| condition()))
    }

    fn fit_exceptions(&self, view: &View, focus: Focus) -> Fit {
        Fit::any(self.except.0.iter().map(|own| match self.command().zip(own.command()) {
            // `require: mvn test -B` has nothing against the `clean` of `mvn clean test -B`.
            Some((plain, required)) if plain.is_plain_form_of(required) => {
                required.is_met(view).max(own.excuses(view, focus))
            }
            _ if self.is_run_by(own, view) => Fit::Yes,
            _ if self.needs_other_path(own, view) => Fit::No,
            _ => own.excuses(view, focus),
        }))
    }

    /// Whether the exception names its program by a path of its own, and the call has another.
    fn needs_other_path(&self, exception: &Self, view: &View) -> bool {
        exception.command().is_some_and(|pattern| {
            pattern.is_started_elsewhere(view)
                && !self.command().is_some_and(|own| own.starts_like(pattern))
        })
    }

    /// Whether the exception only names another program, which runs this call: `except: make`.
    /// A selector for any tool is left out, since its exceptions are a list of what is allowed.
    fn is_run_by(&self, exception: &Self, view: &View) -> bool {
        let is_bare = exception.checks.is_empty()
            && exception.when.is_empty()
            && exception.except.0.is_empty()
            && exception.succeeded.is_none()
            && !exception.asks_disk();
        let is_other = |call: &Call| {
            (exception.tools.lists(&call.tool) || exception.names_script_of(call))
                && !self.names(call)
        };
        is_bare
            && view.effect.is_none()
            && wrappers(view.call, view.earlier).any(|(wrapper, _)| is_other(wrapper))
    }

    fn fit_loss(&self, view: &View, focus: Focus) -> Fit {
        Fit::all(self.checks.iter().map(|(_, check)| match check {
            Check::Loses(true, worth) => view.loses(worth, focus),
            Check::Loses(false, worth) => view.loses(worth, focus).negated(),
            _ => Fit::Yes,
        }))
    }

    /// Whether this selector, as an exception, covers what is in focus.
    fn excuses(&self, subject: &Subject, focus: Focus) -> Fit {
        let mut views = self.views(subject, focus.object());
        // Its command may be one that runs this call.
        if views.is_empty() && self.command().is_some() {
            views.push(View { subject, effect: None, is_named: false });
        }
        let fit = Fit::any(views.iter().map(|view| self.fit(view, focus, Strictness::Whole)));
        // The question is to say that git has left it open what would be lost.
        let least = if self.worth().is_some() { Fit::Unanswered } else { Fit::Yes };
        if self.certainty == Certainty::Certain && fit < least { Fit::No } else { fit }
    }

    fn fit_checks(&self, view: &View, focus: Focus, strictness: Strictness) -> Fit {
        // Globs on effects go last, since they may have to look through a folder.
        let is_slow =
            |(key, check): &&(Key, Check)| key.is_effects() && matches!(check, Check::Globs(_));
        let checks = self
            .checks
            .iter()
            .filter(|own| !is_slow(own))
            .chain(self.checks.iter().filter(is_slow));
        Fit::all(checks.map(|(key, check)| check.fit(key, view, focus, strictness)))
    }

    /// Works out the tuples of values that the variables take.
    fn bind(&self, view: &View, focus: Focus, found: &mut Found) {
        let mut tuples: Vec<Vec<String>> = vec![Vec::new()];
        for variable in self.variables() {
            let binds = |check: &Check| matches!(check, Check::Binds(own) if own == variable);
            let keys = self.checks.iter().filter(|(_, check)| binds(check)).map(|(key, _)| key);
            let lists = keys.map(|key| bound_values(key, view, focus, &mut found.any_key));
            // Two uses of one variable must have the same value.
            let common = |a: Vec<String>, mut b: Vec<String>| {
                b.retain(|value| a.contains(value));
                b
            };
            let values = lists.reduce(common).unwrap_or_default();
            if tuples.len() * values.len() > MAX_TUPLES {
                (found.any_key, tuples) = (true, Vec::new());
            }
            let extend = |tuple: &[String], value| [tuple, std::slice::from_ref(value)].concat();
            tuples = tuples.iter().flat_map(|t| values.iter().map(move |v| extend(t, v))).collect();
        }
        found.keys = tuples.iter().map(|tuple| tuple.join(TUPLE_SEPARATOR)).collect();
        if found.keys.is_empty() {
            found.fit = found.fit.min(if found.any_key { Fit::Maybe } else { Fit::No });
        }
    }
}

/// Whether the disk says of the object what is `wanted`. `ask` may not know.
fn fit_disk(
    wanted: Option<bool>,
    view: &View,
    focus: Focus,
    ask: &dyn Fn(&Utf8Path) -> Option<bool>,
) -> Fit {
    let Some(wanted) = wanted else { return Fit::Yes };
    let Some(path) = focus.object().and_then(|object| object.path(view)) else { return Fit::No };
    if !path.is_known() || view.situation.tense == Tense::Past || view.call.remote {
        return Fit::Maybe;
    }
    ask(Utf8Path::new(&path.text)).map_or(Fit::Unanswered, |answer| (answer == wanted).into())
}

/// The known values under a key. If there are others, `has_unknown` is set.
fn bound_values(key: &Key, view: &View, focus: Focus, has_unknown: &mut bool) -> Vec<String> {
    if view.own_argument(key) == Some(&Arg::Flag) {
        return vec!["true".to_owned()];
    }
    let operands = view.operands(key);
    let in_view = focus.narrow(key, &operands, Strictness::AnyPart);
    let in_view = in_view.unwrap_or_else(|| operands.all().iter().collect());
    *has_unknown |= in_view.iter().any(|operand| !operand.value.is_known());
    let known = in_view.into_iter().filter(|operand| operand.value.is_known());
    known.map(|operand| as_remembered(operand, view)).collect()
}

/// A value with links resolved and secrets hidden, and safe to join into a tuple.
fn as_remembered(operand: &Operand, subject: &Subject) -> String {
    let (text, situation) = (&operand.value.text, subject.situation);
    let masker = situation.masker;
    let remembered = match operand.value.kind {
        ValueKind::Secret => masker.hide(text),
        _ if text.len() > MAX_BOUND_VALUE || text.contains('\n') => masker.hide(text),
        ValueKind::Path => masker.mask(situation.host.resolve(Utf8Path::new(text)).as_str()).into(),
        _ => masker.mask(text).into(),
    };
    remembered.replace(',', ",,")
}
