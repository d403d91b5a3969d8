//! Which of an option's flags mean the same.
//!
//! A spec may gather several options under one name, because they have the same effect on files or
//! only need their values skipped. `--check` is then still not `--diff`.

use super::node::{Param, Role, identifier};

/// The name of the options that a spec lists only so that their values are not taken for operands.
const UNNAMED: &str = "_";

impl<'a> Param<'a> {
    /// Whether only the spec's steps see it under its name.
    pub fn is_private(&self) -> bool {
        self.name.starts_with('_')
    }

    /// Whether calls have it under the names of its flags instead. A secret is in `extra_args`,
    /// and a command is a call of its own.
    pub fn is_shown_by_flag(&self) -> bool {
        self.is_private() && !matches!(self.role, Role::Secret | Role::Command | Role::Env)
    }

    /// The flags that mean the same as `flag`, which may be abbreviated, between `|`.
    pub fn spellings_of(&self, flag: &str) -> &'a str {
        let bare = |flag: &'_ str| flag.trim_start_matches('-').to_owned();
        let by = |fits: &dyn Fn(&str) -> bool| self.meanings().find(|all| all.split('|').any(fits));
        by(&|own| own == flag)
            .or_else(|| by(&|own| bare(own).eq_ignore_ascii_case(&bare(flag))))
            .or_else(|| by(&|own| own.starts_with(flag)))
            .unwrap_or(self.flags)
    }

    /// Whether a call that has this option's argument has been given `flag`, or its like.
    pub fn is_named_by(&self, flag: &str) -> bool {
        !self.is_private()
            && (self.is_one_option()
                || long_name(self.spellings_of(flag)).as_deref() == Some(self.name))
    }

    /// The options that it stands for, each as its flags between `|`.
    pub fn meanings(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (mut rest, is_one) = (self.flags, self.is_one_option());
        std::iter::from_fn(move || {
            let mut flags = rest.split('|');
            let first = flags.next().filter(|first| !first.is_empty())?;
            let length = match flags.next() {
                _ if is_one => rest.len(),
                Some(second) if abbreviates(first, second) => first.len() + 1 + second.len(),
                _ => first.len(),
            };
            let meaning = &rest[..length];
            rest = rest.get(length + 1..).unwrap_or_default();
            Some(meaning)
        })
    }

    fn is_one_option(&self) -> bool {
        let long = self.flags.split('|').filter(|flag| flag.len() > 2).count();
        self.name != UNNAMED && long <= if self.is_private() { 1 } else { 2 }
    }
}

/// `-l` and `--label`.
fn abbreviates(short: &str, long: &str) -> bool {
    short.len() == 2
        && long
            .strip_prefix("--")
            .and_then(|name| name.get(..1))
            .zip(short.get(1..))
            .is_some_and(|(initial, letter)| initial.eq_ignore_ascii_case(letter))
}

/// The name that the first long flag of some gives: `dry_run`.
pub fn long_name(flags: &str) -> Option<String> {
    flags.split('|').find(|flag| flag.len() > 2).map(identifier)
}
