//! When a pattern also fits other ways to start its program: `./mvnw` for `mvn`, or no `npx`.
//!
//! Many rules are there to forbid one of these in favour of another. So only a pattern that names
//! something to do, such as `mvn deploy`, is taken to be about the deed.

use cli_to_tools::{is_mere_starter, similar_programs};

use super::{CommandPattern, Simple, WordPattern};

/// Whether the words after a program's name say more than that name alone.
pub(super) fn say_more(words: &[String]) -> bool {
    words.iter().any(|word| word != "*")
}

impl CommandPattern {
    /// Its wrappers, without an innermost `npx` or the like that may be left out.
    pub(super) fn telling_wrappers(&self) -> &[Simple] {
        match &self.wrappers[..] {
            [outer @ .., last] if last.only_starts() => outer,
            all => all,
        }
    }

    /// Whether the rule writes both with the same first word.
    pub(in crate::matching) fn starts_like(&self, other: &Self) -> bool {
        self.text.split_whitespace().next() == other.text.split_whitespace().next()
    }

    /// Whether both name the same command, inside the same wrappers.
    pub(in crate::matching) fn has_programs_of(&self, other: &Self) -> bool {
        self.programs().eq(other.programs())
    }

    fn programs(&self) -> impl Iterator<Item = &str> {
        self.wrappers.iter().chain([&self.command]).filter_map(|own| own.tools.texts().next())
    }

    /// Makes it ask for no starter that `other` does without.
    pub(in crate::matching) fn drop_starter_like(&mut self, other: &Self) {
        if other.telling_wrappers().len() < other.wrappers.len() {
            self.wrappers.truncate(self.telling_wrappers().len());
        }
    }

    pub(in crate::matching) fn drop_similar_programs(&mut self) {
        let tools = &self.command.tools;
        let similar = Vec::from_iter(tools.texts().take(1).flat_map(similar_programs));
        self.command.tools = tools.texts().filter(|tool| !similar.contains(tool)).collect();
    }
}

impl Simple {
    pub(super) fn add_similar_programs(&mut self) {
        let similar = self.tools.texts().flat_map(similar_programs).map(str::to_owned);
        self.tools = self.tools.texts().map(str::to_owned).chain(similar).collect();
    }

    /// Makes a wrapper one that must be there, by reading `npx` as `npx *`.
    pub(super) fn insist(&mut self) {
        self.words.push(WordPattern::AnyWords);
    }

    fn only_starts(&self) -> bool {
        !matches!(self.words.last(), Some(WordPattern::AnyWords))
            && self
                .options
                .iter()
                .all(|option| option.flags.lists("-m") || option.flags.lists("-y"))
            && self.tools.texts().next().is_some_and(is_mere_starter)
    }
}
