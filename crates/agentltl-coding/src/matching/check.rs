//! Whether the values under one key pass one check.

use cli_to_tools::Arg;

use super::fit::Fit;
use super::focus::{Focus, Strictness};
use super::key::Key;
use super::operand::Operand;
use super::spelling::spells;
use super::subject::View;
use super::target::Check;
use crate::yaml::spelt_bool;

impl Check {
    pub(super) fn fit(&self, key: &Key, view: &View, focus: Focus, strictness: Strictness) -> Fit {
        match self {
            Self::Command(pattern) => return pattern.fit(view, strictness),
            Self::Until(last_day) => return (!last_day.has_passed(view.situation.now)).into(),
            // It may need git, so the selector asks it last.
            Self::Loses(..) => return Fit::Yes,
            _ => {}
        }
        if let Some(fit) = view.fit_on_change(key, self) {
            return fit;
        }
        let operands = view.operands(key);
        match focus.narrow(key, &operands, strictness) {
            Some(in_view) => self.fit_operands(key, &in_view, view, strictness),
            None => operands.answer((std::ptr::from_ref(self).addr(), strictness as u8), || {
                self.fit_operands(key, &Vec::from_iter(operands.all()), view, strictness)
            }),
        }
    }

    fn fit_operands(
        &self,
        key: &Key,
        operands: &[&Operand],
        view: &View,
        strictness: Strictness,
    ) -> Fit {
        let is_present = match view.own_argument(key) {
            Some(Arg::Flag) => true,
            Some(Arg::Number(0)) => false,
            _ => !operands.is_empty(),
        };
        let each_must_fit = strictness == Strictness::Whole
            && !key.is_everything()
            && operands.first().is_some_and(|operand| operand.is_object());
        let by = |test: &dyn Fn(&Operand) -> Fit| {
            let fits =
                operands.iter().map(|operand| test(operand).min(operand.at_best(strictness)));
            if each_must_fit { Fit::all(fits) } else { Fit::any(fits) }
        };
        match self {
            Self::Present(wanted) => (is_present == *wanted).into(),
            Self::Binds(_) => is_present.into(),
            Self::Equals(text) if operands.is_empty() => {
                (spelt_bool(text) == Some(is_present) || text == "0" && !is_present).into()
            }
            Self::Equals(text) => by(&|operand| operand.fit_text(text, view)),
            Self::List(texts) if texts.len() != operands.len() => Fit::No,
            Self::List(texts) => Fit::all(operands.iter().zip(texts).map(|(operand, text)| {
                operand.fit_text(text, view).min(operand.at_best(strictness))
            })),
            Self::Globs(globs) => by(&|operand| operand.fit_globs(globs, view, strictness)),
            Self::Matches(regexes) => by(&|operand| operand.fit_regexes(regexes, view.situation)),
            Self::Spells(pattern) => spells(pattern, view.call, view.earlier).into(),
            // These look at no values.
            Self::Command(_) | Self::Until(_) | Self::Loses(..) => Fit::Yes,
        }
    }
}
