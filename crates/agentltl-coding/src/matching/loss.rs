//! What a call would lose: content that exists nowhere else once it has run.
//!
//! Every delete, overwrite and git discard is first put as *stakes*: places, and which kinds of file
//! go there. One survey then finds the files at a stake that git does not have, and each is followed
//! through the calls before it on the line. Names and the disk are asked first, so git runs only
//! where they leave the answer open.

mod authoring;
mod commits;
mod discards;
mod effects;
mod stake;
mod survey;
mod toll;
mod trail;
mod transfers;
mod words;
mod worth;

use std::rc::Rc;

pub(crate) use authoring::authoring;
use cli_to_tools::Access;
use toll::Doubt;
pub(crate) use toll::Loss;
pub(super) use toll::Tolls;
pub(crate) use words::describe;
pub use worth::Worth;

use super::fit::Fit;
use super::focus::Focus;
use super::situation::Tense;
use super::subject::Subject;

/// The key of a target.
pub(crate) const KEY: &str = "loses";

impl Tolls {
    fn of(subject: &Subject, worth: &Worth) -> Self {
        let (mut tolls, call) = (Self::default(), subject.call);
        let is_git = discards::is_discard(call) && call.inert.is_none();
        if subject.situation.tense == Tense::Past {
            let changes = call.effects.iter().filter(|effect| effect.access != Access::Read);
            let paths = changes.map(|effect| effect.path.text.as_str()).chain(is_git.then_some(""));
            paths.for_each(|path| tolls.note(path, Err(Doubt::RunTime)));
            return tolls;
        }
        let mut stakes = effects::stakes(subject, worth, &mut tolls);
        if is_git {
            let found = discards::tree_of(subject).and_then(|root| {
                let Some(root) = root else { return Ok(Vec::new()) };
                stakes.extend(discards::stakes(subject, root)?);
                commits::released_by(subject, root)
            });
            tolls.note("", found);
        }
        stake::settle(&stakes, subject, worth, &mut tolls);
        tolls
    }
}

impl Subject<'_> {
    /// Whether something would be lost through what is in focus.
    pub(super) fn loses(&self, worth: &Worth, focus: Focus) -> Fit {
        let tolls = self.tolls(worth);
        // Each rule that asks must learn that a fact is missing, not only the first.
        tolls.gap.iter().for_each(|cause| drop(self.situation.facts.lack(cause)));
        Fit::any(tolls.in_focus(focus).into_iter().map(|toll| match &toll.doubt {
            _ if !toll.losses.is_empty() => Fit::Yes,
            Some(Doubt::Missing(_)) => Fit::Unanswered,
            Some(Doubt::RunTime) | None => Fit::Maybe,
        }))
    }

    pub(super) fn losses(&self, worth: &Worth, focus: Focus) -> Vec<Loss> {
        self.tolls(worth).in_focus(focus).into_iter().flat_map(|toll| toll.losses.clone()).collect()
    }

    fn tolls(&self, worth: &Worth) -> Rc<Tolls> {
        let mut known = self.known_tolls.borrow_mut();
        let tolls = known.entry(std::ptr::from_ref(worth).addr());
        Rc::clone(tolls.or_insert_with(|| Tolls::of(self, worth).into()))
    }
}
