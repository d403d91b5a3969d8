//! Words that a rule's author takes for the same. The table is small, and is read as text.

const TABLE: &str = include_str!("../../specs/synonyms.txt");

fn lines() -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter(|line| !line.starts_with('#'))
}

fn has(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|own| own == word)
}

/// The other programs that take the same words and do the same: `mvnw` for `mvn`.
pub fn similar_programs(program: &str) -> impl Iterator<Item = &'static str> {
    let groups = lines().filter(move |line| !line.contains([':', '>']) && has(line, program));
    groups.flat_map(str::split_whitespace).filter(move |other| *other != program)
}

/// All spellings of a word that a program knows by several: `ns` and `namespace` for kubectl.
pub fn spellings_of_word(program: &str, word: &str) -> impl Iterator<Item = &'static str> {
    let mut groups = lines().filter_map(|line| line.split_once(':'));
    let group = groups.find(|(programs, words)| has(programs, program) && has(words, word));
    group.into_iter().flat_map(|(_, words)| words.split_whitespace())
}

/// Whether the program, as a wrapper, does no more than start its command: `npx`.
pub fn is_mere_starter(program: &str) -> bool {
    lines().filter_map(|line| line.strip_prefix('>')).any(|programs| has(programs, program))
}

/// The program that a variable names by custom: `make` for `MAKE`.
pub fn usual_program(variable: &str) -> Option<&'static str> {
    let mut pairs = lines().filter_map(|line| line.strip_prefix('$')?.split_once(": "));
    pairs.find(|(own, _)| *own == variable).map(|(_, program)| program)
}
