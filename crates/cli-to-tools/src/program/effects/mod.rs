//! What the roles and verbs of a spec do to files.

mod patch;
mod reach;
mod transfer;

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Effects;
use crate::model::{Access, FileTool};
use crate::spec::node::Role;
use crate::spec::step::FileVerb;
pub use reach::guess_reads;
use transfer::Transfer;
pub use transfer::name_downloads;

/// The effects that arguments have by their role alone.
pub fn of_roles(effects: &mut Effects, args: &Arguments) {
    for slot in args.slots() {
        let verb = match slot.role {
            Role::Read => FileVerb::Read,
            Role::Load => FileVerb::Load,
            Role::Write => FileVerb::Write,
            Role::Output => FileVerb::Output,
            Role::Edit => FileVerb::Edit,
            Role::Delete => FileVerb::Delete,
            _ => continue,
        };
        apply(effects, verb, args, &slot.values);
    }
}

pub fn apply(effects: &mut Effects, verb: FileVerb, args: &Arguments, paths: &[Field]) {
    let mut each = |access, like| paths.iter().for_each(|path| _ = effects.add(access, path, like));
    match verb {
        FileVerb::Read => each(Access::Read, Some(FileTool::Read)),
        FileVerb::Load => each(Access::Read, None),
        FileVerb::Write => each(Access::Write, Some(FileTool::Write)),
        FileVerb::Output => each(Access::Write, None),
        FileVerb::Edit => each(Access::Write, Some(FileTool::Edit)),
        FileVerb::Delete => each(Access::Delete, None),
        FileVerb::Touch => paths.iter().for_each(|path| _ = effects.touch(path)),
        FileVerb::Mkdir => paths.iter().for_each(|path| effects.make_folder(path)),
        FileVerb::Create => reach::create(effects, paths),
        FileVerb::Alter => reach::alter(effects, paths),
        FileVerb::Fill => reach::fill(effects, paths),
        FileVerb::Handed => reach::guess_reads(effects, paths),
        FileVerb::Within => reach::work_within(effects, paths),
        FileVerb::Deep => reach::deepen(effects),
        FileVerb::Guess => {
            effects.call.effects.iter_mut().for_each(|it| it.guessed |= it.recursive)
        }
        FileVerb::Copy => transfer::transfer(effects, Transfer::Copy, args, paths),
        FileVerb::Move => transfer::transfer(effects, Transfer::Move, args, paths),
        FileVerb::Link => transfer::transfer(effects, Transfer::Link, args, paths),
        FileVerb::Upload => transfer::upload(effects, paths),
        // Its files are in `output` by now, and have their effects by that role.
        FileVerb::Download => {}
        FileVerb::Patch => patch::apply(effects, args, paths),
    }
}
