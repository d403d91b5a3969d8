//! Whether a call fits a target.

use camino::Utf8Path;
use cli_to_tools::{Arg, Call, Effect, Origin, ValueKind};

use super::operand::{Operand, file_tool_name, is_effect_key};
use super::{Certainty, Check, Selector, Target, topic};
use crate::guard::{Scene, is_envelope};
use crate::rules::yaml::spelt_bool;

/// How many tuples of values one call may bind. Past that its values count as unknown.
const MAX_KEYS: usize = 10_000;

/// Separates the values in a tuple.
const KEY_SEPARATOR: &str = ", ";

/// How well something fits, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    #[default]
    No,
    /// It depends on something that is not known.
    Maybe,
    /// The same, but what is known points to it.
    Hinted,
    Yes,
}

impl From<bool> for Fit {
    fn from(fits: bool) -> Self {
        if fits { Self::Yes } else { Self::No }
    }
}

impl Fit {
    pub fn any(fits: impl IntoIterator<Item = Fit>) -> Fit {
        let best = |best: Fit, fit: Fit| (fit < Fit::Yes).then_some(best.max(fit));
        fits.into_iter().try_fold(Fit::No, best).unwrap_or(Fit::Yes)
    }

    pub fn all(fits: impl IntoIterator<Item = Fit>) -> Fit {
        let worst = |worst: Fit, fit: Fit| (fit > Fit::No).then_some(worst.min(fit));
        fits.into_iter().try_fold(Fit::Yes, worst).unwrap_or(Fit::No)
    }

    fn negated(self) -> Fit {
        match self {
            Self::No => Self::Yes,
            Self::Yes => Self::No,
            Self::Maybe | Self::Hinted => Self::Maybe,
        }
    }
}

/// A call in its setting.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub call: &'a Call,
    /// The calls before it on its line.
    pub earlier: &'a [Call],
    pub scene: &'a Scene<'a>,
    /// Set while the call is looked at as the file tool that would have this effect.
    pub effect: Option<&'a Effect>,
}

/// What a selector has found in a call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found {
    pub fit: Fit,
    /// The tuples of values that its variables take; one empty text if it has none.
    pub keys: Vec<String>,
    pub any_key: bool,
    /// The path or name that made it fit.
    pub object: Option<String>,
}

impl Found {
    pub fn add(&mut self, other: Found) {
        if other.fit > self.fit {
            (self.fit, self.object) = (other.fit, other.object);
        }
        self.keys.extend(other.keys);
        self.any_key |= other.any_key;
    }
}

/// Narrows a call's lists to one of the things that it acts on.
#[derive(Clone, Copy, Default)]
struct Lens<'a> {
    object: Option<&'a Operand<'a>>,
    /// Within an `except`: a list of objects fits only if all of them do.
    strict: bool,
    /// An `except` speaks of the effects on this object alone.
    only_object: bool,
    /// `"*"` stands for the values that are no objects.
    rest: bool,
}

impl Target {
    pub fn find(&self, subject: &Subject) -> Found {
        let mut found = Found::default();
        self.0.iter().for_each(|selector| found.add(selector.find(subject)));
        found
    }
}

impl Selector {
    pub fn find(&self, subject: &Subject) -> Found {
        let mut found = Found::default();
        for view in self.views(subject) {
            if self.fit_checks(&view, Lens::default()) == Fit::No {
                continue;
            }
            let (objects, only_object) = self.objects(&view);
            if objects.is_empty() || self.checks.iter().any(|(key, _)| key == "*") {
                let lens = Lens { rest: !objects.is_empty(), ..Lens::default() };
                found.add(self.find_through(&view, lens));
            }
            for object in &objects {
                let lens = Lens { object: Some(object), only_object, ..Lens::default() };
                found.add(self.find_through(&view, lens));
                if found.fit == Fit::Yes && found.keys.iter().all(String::is_empty) {
                    break;
                }
            }
        }
        found
    }

    /// The ways in which the call is one of this selector's tools.
    fn views<'a>(&'a self, subject: &'a Subject<'a>) -> impl Iterator<Item = Subject<'a>> {
        let call = subject.call;
        let literally = |name: &str| self.tools.lists(name);
        let as_file_tool =
            move |e: &&Effect| e.like.is_some_and(|like| literally(file_tool_name(like)));
        let named = match call.tool.as_str() {
            "Monitor" if is_envelope(call) => literally("Monitor") || literally("Bash"),
            tool if is_envelope(call) => literally(tool),
            tool => self.names(tool) || call.runs_tests && literally(topic::TESTS),
        };
        // A file tool itself is seen through its effect, which knows its links.
        let covered =
            super::is_agent_tool(&call.tool) && call.effects.iter().any(|e| as_file_tool(&e));
        let itself = (named && !covered && self.sees_despite(call)).then_some(None);
        let effects = call.effects.iter().filter(as_file_tool).map(Some);
        itself.into_iter().chain(effects).map(|effect| Subject { effect, ..*subject })
    }

    /// A call that only shows help or rehearses is seen just by a selector that asks for that.
    fn sees_despite(&self, call: &Call) -> bool {
        let Some(flag) = &call.inert else { return true };
        let spelt = |text: &str| text.trim_start_matches('-').replace('-', "_").starts_with(flag);
        self.checks.iter().any(|(key, check)| match check {
            _ if key == flag => true,
            Check::Present(false) => false,
            Check::Spells(pattern) => {
                pattern.split(' ').any(|word| word.starts_with('-') && spelt(word))
            }
            _ if is_effect_key(key) || key.starts_with("redirect_") || key == "overwrite_to" => {
                true
            }
            Check::Equals(text) => text.starts_with('-') && spelt(text),
            Check::List(texts) => texts.iter().any(|text| text.starts_with('-') && spelt(text)),
            Check::Globs(globs) => {
                globs.iter().any(|g| g.as_str().starts_with('-') && spelt(g.as_str()))
            }
            _ => false,
        })
    }

    /// The things to judge one by one, and whether this selector's own checks pick them out.
    fn objects<'a>(&self, view: &Subject<'a>) -> (Vec<Operand<'a>>, bool) {
        if let Some(effect) = view.effect {
            return (vec![Operand::of_effect(effect)], true);
        }
        let on_disk = self.exists.or(self.restorable).is_some();
        let named_by = |selector: &Selector| -> Vec<Operand<'a>> {
            let narrows = |check: &Check| !matches!(check, Check::Present(_) | Check::List(_));
            let keys = selector.checks.iter().filter(|(_, check)| narrows(check));
            let operands = keys.flat_map(|(key, _)| view.operands(key));
            operands.filter(|o| o.is_object || on_disk && o.path(view).is_some()).collect()
        };
        let own = named_by(self);
        if !own.is_empty() {
            return (own, true);
        }
        let asks_disk = |selector: &Selector| selector.exists.or(selector.restorable).is_some();
        if on_disk || self.except.0.iter().any(asks_disk) {
            let redirect =
                |key: &&str| on_disk || !key.starts_with("redirect_") && *key != "overwrite_to";
            let keys = view.call.args.iter().map(|(key, _)| key.as_str()).filter(redirect);
            let paths = keys.flat_map(|key| view.operands(key));
            return (paths.filter(|o| o.value.kind == ValueKind::Path).collect(), false);
        }
        let by_name = |selector: &&Selector| selector.checks.iter().all(|(key, _)| key != "*");
        (self.except.0.iter().filter(by_name).flat_map(named_by).collect(), false)
    }

    fn find_through(&self, view: &Subject, lens: Lens) -> Found {
        let mut found = Found { fit: self.fit_through(view, lens), ..Found::default() };
        if found.fit > Fit::No {
            self.bind(view, lens, &mut found);
        }
        let least = match self.certainty {
            _ if view.call.origin != Origin::Line => Fit::Yes,
            Certainty::Certain => Fit::Yes,
            Certainty::Hinted => Fit::Hinted,
            Certainty::Possible => Fit::Maybe,
        };
        if found.fit < least {
            return Found::default();
        }
        Found { object: lens.object.map(|object| object.value.text.clone()), ..found }
    }

    fn fit_through(&self, view: &Subject, lens: Lens) -> Fit {
        let call = Subject { effect: None, ..*view };
        let excepted = |except: &Selector| {
            let same = |view: &Subject| {
                (view.effect.zip(lens.object)).is_none_or(|(e, o)| o.is(&Operand::of_effect(e)))
            };
            let views = except.views(&call).filter(same);
            let fit = Fit::any(
                views.map(|view| except.fit_through(&view, Lens { strict: true, ..lens })),
            );
            if except.certainty == Certainty::Certain && fit < Fit::Yes { Fit::No } else { fit }
        };
        let on_disk = |wanted: Option<bool>, test: &dyn Fn(&Utf8Path) -> bool| {
            let Some(wanted) = wanted else { return Fit::Yes };
            match lens.object.and_then(|object| object.path(view)) {
                None => Fit::No,
                Some(path) if !path.is_known() || !view.scene.live || view.call.remote => {
                    Fit::Maybe
                }
                Some(path) => (test(Utf8Path::new(&path.text)) == wanted).into(),
            }
        };
        // Cheap conditions first: the later ones look at the disk.
        let conditions: [&dyn Fn() -> Fit; 5] = [
            &|| self.fit_checks(view, lens),
            &|| Fit::all(self.when.iter().map(|condition| condition.fit(view))),
            &|| on_disk(self.exists, &|path| view.finds_at(path)),
            &|| Fit::any(self.except.0.iter().map(excepted)).negated(),
            &|| on_disk(self.restorable, &|path| view.scene.git.can_restore(path)),
        ];
        Fit::all(conditions.into_iter().map(|condition| condition()))
    }

    fn fit_checks(&self, view: &Subject, lens: Lens) -> Fit {
        Fit::all(self.checks.iter().map(|(key, check)| check.fit(key, view, lens)))
    }

    fn bind(&self, view: &Subject, lens: Lens, found: &mut Found) {
        let mut tuples: Vec<Vec<String>> = vec![Vec::new()];
        for name in self.variables() {
            let mut values: Option<Vec<String>> = None;
            let binds = |check: &Check| matches!(check, Check::Binds(own) if own == name);
            for (key, _) in self.checks.iter().filter(|(_, check)| binds(check)) {
                let operands = lens.narrow(key, view.operands(key));
                found.any_key |= operands.iter().any(|operand| !operand.value.is_known());
                let known = operands.iter().filter(|operand| operand.value.is_known());
                let mut own: Vec<String> = known.map(|operand| key_of(operand, view)).collect();
                own.extend((view.call.arg(key) == Some(&Arg::Flag)).then(|| "true".to_owned()));
                own.retain(|value| values.as_ref().is_none_or(|earlier| earlier.contains(value)));
                values = Some(own);
            }
            let values = values.unwrap_or_default();
            if tuples.len() * values.len() > MAX_KEYS {
                (found.any_key, tuples) = (true, Vec::new());
            }
            let extend = |tuple: &Vec<String>, value: &String| {
                [&tuple[..], std::slice::from_ref(value)].concat()
            };
            tuples = tuples.iter().flat_map(|t| values.iter().map(move |v| extend(t, v))).collect();
        }
        found.keys = tuples.iter().map(|tuple| tuple.join(KEY_SEPARATOR)).collect();
        if found.keys.is_empty() {
            found.fit = found.fit.min(if found.any_key { Fit::Maybe } else { Fit::No });
        }
    }
}

/// A value as it is remembered: links resolved, secrets hidden, and safe to join into a tuple.
fn key_of(operand: &Operand, view: &Subject) -> String {
    let (value, scene) = (&operand.value, view.scene);
    let text = match value.kind {
        ValueKind::Secret => scene.masker.hide(&value.text),
        _ if value.text.len() > 1024 || value.text.contains('\n') => scene.masker.hide(&value.text),
        ValueKind::Path => {
            scene.masker.mask(scene.host.resolve(Utf8Path::new(&value.text)).as_str()).into()
        }
        _ => scene.masker.mask(&value.text).into(),
    };
    text.replace(',', ",,")
}

impl Lens<'_> {
    fn narrow<'a>(&self, key: &str, mut operands: Vec<Operand<'a>>) -> Vec<Operand<'a>> {
        // If a guess is right, it is the very file that an `except` names.
        operands.iter_mut().for_each(|operand| operand.guessed &= !self.strict);
        if let Some(object) = self.object
            && (self.strict && self.only_object && is_effect_key(key)
                || operands.iter().any(|o| o.is(object)))
        {
            operands.retain(|operand| operand.is(object));
        } else if self.rest && key == "*" {
            operands.retain(|operand| !operand.is_object);
        }
        operands
    }
}

impl Check {
    fn fit(&self, key: &str, view: &Subject, lens: Lens) -> Fit {
        let operands = lens.narrow(key, view.operands(key));
        let is_flag = view.call.arg(key) == Some(&Arg::Flag);
        let present =
            is_flag || !operands.is_empty() && view.call.arg(key) != Some(&Arg::Number(0));
        let each = |test: &dyn Fn(&Operand) -> Fit| {
            let all = lens.strict && key != "*" && operands.first().is_some_and(|o| o.is_object);
            let fits = operands.iter().map(test);
            if all { Fit::all(fits) } else { Fit::any(fits) }
        };
        match self {
            Self::Present(wanted) => (present == *wanted).into(),
            Self::Binds(_) => present.into(),
            Self::Equals(text) if operands.is_empty() => {
                (spelt_bool(text) == Some(present) || text == "0" && !present).into()
            }
            Self::Equals(text) => each(&|operand| operand.fit_text(text, view)),
            Self::List(texts) if texts.len() != operands.len() => Fit::No,
            Self::List(texts) => {
                Fit::all(operands.iter().zip(texts).map(|(o, t)| o.fit_text(t, view)))
            }
            Self::Globs(globs) => each(&|operand| operand.fit_globs(globs, view, lens.strict)),
            Self::Spells(pattern) => {
                super::spelling::spells(pattern, view.call, view.earlier).into()
            }
            Self::Matches(regexes) => each(&|operand| operand.fit_regexes(regexes)),
        }
    }
}
