//! Reads the text of a step: `VERB OPERANDS if CONDITIONS unless CONDITIONS`.
//!
//! Every word is checked against what the command declares, because a step with a misspelt name
//! would load and never be taken. The build script shares this file.

use super::names::{Names, unknown};
use super::step::{
    Change, Condition, FileVerb, GitVerb, LineFilter, Mode, Operand, Printed, Property, Step, Test,
    Tree, Values, Verb,
};

/// The verbs apart from launchers. For `Change` and `Print`, the next word completes the verb.
const VERBS: &[(&str, Verb)] = &[
    ("readonly", Verb::Tree(Tree::Readonly)),
    ("untouched", Verb::Tree(Tree::Untouched)),
    ("rewrites", Verb::Tree(Tree::Rewrites)),
    ("unknown", Verb::Tree(Tree::Unknown)),
    ("tests", Verb::Is(Property::Tests)),
    ("succeeds", Verb::Is(Property::Succeeds)),
    ("verbatim", Verb::Is(Property::Verbatim)),
    ("selects", Verb::Is(Property::Selects)),
    ("hides", Verb::Is(Property::Hides)),
    ("forwards", Verb::Is(Property::Forwards)),
    ("set", Verb::Change(Change::Set, "")),
    ("unset", Verb::Change(Change::Unset, "")),
    ("inert", Verb::Change(Change::Inert, "")),
    ("secret", Verb::Change(Change::Secret, "")),
    ("message", Verb::Change(Change::Message, "")),
    ("sql", Verb::Change(Change::Sql, "")),
    ("items", Verb::Change(Change::Items, "")),
    ("code", Verb::Code),
    ("read", Verb::File(FileVerb::Read)),
    ("load", Verb::File(FileVerb::Load)),
    ("write", Verb::File(FileVerb::Write)),
    ("output", Verb::File(FileVerb::Output)),
    ("edit", Verb::File(FileVerb::Edit)),
    ("delete", Verb::File(FileVerb::Delete)),
    ("touch", Verb::File(FileVerb::Touch)),
    ("create", Verb::File(FileVerb::Create)),
    ("mkdir", Verb::File(FileVerb::Mkdir)),
    ("alter", Verb::File(FileVerb::Alter)),
    ("fill", Verb::File(FileVerb::Fill)),
    ("handed", Verb::File(FileVerb::Handed)),
    ("within", Verb::File(FileVerb::Within)),
    ("deep", Verb::File(FileVerb::Deep)),
    ("guess", Verb::File(FileVerb::Guess)),
    ("link", Verb::File(FileVerb::Link)),
    ("copy", Verb::File(FileVerb::Copy)),
    ("move", Verb::File(FileVerb::Move)),
    ("upload", Verb::File(FileVerb::Upload)),
    ("download", Verb::File(FileVerb::Download)),
    ("patch", Verb::File(FileVerb::Patch)),
    ("push", Verb::Git(GitVerb::Push)),
    ("checkout", Verb::Git(GitVerb::Checkout)),
    ("switch", Verb::Git(GitVerb::Switch)),
    ("revisions", Verb::Git(GitVerb::Revisions)),
    ("print", Verb::Print(Printed::Nothing)),
    ("remote", Verb::Mode(Mode::Remote)),
    ("background", Verb::Mode(Mode::Background)),
    ("same_shell", Verb::Mode(Mode::SameShell)),
];

const PRINTED: &[(&str, Printed)] = &[
    ("echo", Printed::Echo),
    ("printf", Printed::Printf),
    ("cat", Printed::Lines(LineFilter::Cat)),
    ("tee", Printed::Lines(LineFilter::Tee)),
    ("head", Printed::Lines(LineFilter::Head)),
    ("tail", Printed::Lines(LineFilter::Tail)),
    ("grep", Printed::Lines(LineFilter::Grep)),
    ("sed", Printed::Lines(LineFilter::Sed)),
    ("lines", Printed::Lines(LineFilter::Reordered)),
    ("setup", Printed::Setup),
    ("nothing", Printed::Nothing),
    ("files", Printed::Files),
    ("names", Printed::Names),
    ("children", Printed::Children),
    ("paths", Printed::Paths),
    ("joined", Printed::Joined),
    ("numbers", Printed::Numbers),
    ("number", Printed::Number),
    ("hash", Printed::Hash),
    ("pwd", Printed::Pwd),
    ("absolute", Printed::Absolute),
    ("dirname", Printed::Dirname),
    ("basename", Printed::Basename),
    ("which", Printed::Which),
    ("temporary", Printed::Temporary),
    ("date", Printed::Date),
    ("root", Printed::Root),
    ("branch", Printed::Branch),
];

/// A step whose verb is read. The rest waits until all verbs are, since they add arguments.
pub struct Sentence<'a> {
    pub verb: Verb<'a>,
    rest: Vec<&'a str>,
}

impl<'a> Sentence<'a> {
    pub fn read(text: &'a str, launchers: &[&str]) -> Result<Self, String> {
        let mut words = text.split_whitespace();
        let word = words.next().ok_or("a step needs a verb")?;
        let mut next = |what: &str| {
            let next = words.next().filter(|next| !matches!(*next, "if" | "unless"));
            next.ok_or_else(|| format!("`{word}` needs {what}"))
        };
        let verb = match look_up(VERBS, word) {
            Some(Verb::Change(change, _)) => Verb::Change(change, next("an argument's name")?),
            Some(Verb::Print(_)) => {
                let kind = next("the kind of output")?;
                let unknown = || unknown("kind of output", kind, keys(PRINTED));
                Verb::Print(look_up(PRINTED, kind).ok_or_else(unknown)?)
            }
            Some(verb) => verb,
            None if launchers.contains(&word) => Verb::Launch(word),
            None => return Err(unknown("verb", word, keys(VERBS).chain(launchers.to_vec()))),
        };
        Ok(Self { verb, rest: words.collect() })
    }

    pub fn into_step(self, names: &Names) -> Result<Step<'a>, String> {
        let (before, unless) = split_at_word(&self.rest, "unless");
        let (operands, only_if) = split_at_word(before, "if");
        check_count(self.verb, operands)?;
        let operands = operands.iter().map(|word| operand(self.verb, word, names));
        let operands = operands.collect::<Result<_, _>>()?;
        let mut conditions = match only_if {
            Some(words) => read_conditions(words, names)?,
            None => Vec::new(),
        };
        if let Some(words) = unless {
            match read_conditions(words, names)?.as_slice() {
                [Condition { negated: false, tests }] => {
                    conditions.push(Condition { negated: true, tests: tests.clone() });
                }
                _ => return Err("`unless` comes last, and takes names joined by `or`".into()),
            }
        }
        Ok(Step { verb: self.verb, operands, conditions })
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|(_, meaning)| *meaning)
}

fn keys<'t, T>(table: &[(&'t str, T)]) -> impl Iterator<Item = &'t str> {
    table.iter().map(|(name, _)| *name)
}

type Words<'w, 'a> = &'w [&'a str];

fn split_at_word<'w, 'a>(
    words: Words<'w, 'a>,
    key: &str,
) -> (Words<'w, 'a>, Option<Words<'w, 'a>>) {
    match words.iter().position(|word| *word == key) {
        Some(at) => (&words[..at], Some(&words[at + 1..])),
        None => (words, None),
    }
}

fn check_count(verb: Verb, operands: &[&str]) -> Result<(), String> {
    let (may_have, must_have) = match verb {
        Verb::Change(Change::Message | Change::Sql, _)
        | Verb::File(FileVerb::Patch)
        | Verb::Code
        | Verb::Print(_)
        | Verb::Launch(_) => (true, false),
        Verb::Tree(_)
        | Verb::Is(_)
        | Verb::Mode(_)
        | Verb::Change(..)
        | Verb::File(FileVerb::Deep | FileVerb::Guess)
        | Verb::Git(GitVerb::Push | GitVerb::Checkout) => (false, false),
        Verb::File(_) | Verb::Git(_) => (true, true),
    };
    match operands.first() {
        Some(spare) if !may_have => {
            Err(format!("`{spare}` is one word too many; a condition follows `if` or `unless`"))
        }
        None if must_have => Err("the verb needs an operand, such as `$paths`".into()),
        _ => Ok(()),
    }
}

fn operand<'a>(verb: Verb, word: &'a str, names: &Names) -> Result<Operand<'a>, String> {
    Ok(match word.strip_prefix('$') {
        None if matches!(verb, Verb::File(_)) && names.declares(word) => {
            return Err(format!(
                "`{word}` would be a file of that name. Did you mean `${word}`? If not, write `./{word}`"
            ));
        }
        None => Operand::Literal(word),
        Some("_program") => Operand::Program,
        Some("_subcommand") => Operand::Subcommand,
        Some(name) => Operand::Values(values(name, names)?),
    })
}

fn values<'a>(name: &'a str, names: &Names) -> Result<Values<'a>, String> {
    Ok(match name {
        "argv" => Values::All,
        "_tail" => Values::Tail,
        "words" if !names.declares(name) => Values::Words,
        "subcommand" if !names.declares(name) => Values::FirstWord,
        _ => Values::Argument(names.check(name)?),
    })
}

/// Conditions stand side by side or have `and` between them. `or` binds more tightly.
fn read_conditions<'a>(words: &[&'a str], names: &Names) -> Result<Vec<Condition<'a>>, String> {
    const JOINING: [&str; 2] = ["and", "or"];
    if words.last().is_none_or(|last| JOINING.contains(last)) {
        return Err("a condition is missing at its end".into());
    }
    let mut conditions: Vec<Condition> = Vec::new();
    let mut previous = "";
    for word in words {
        if !JOINING.contains(word) {
            let next = condition(word, names)?;
            match conditions.last_mut().filter(|_| previous == "or") {
                Some(last) if last.negated || next.negated => {
                    return Err("`or` cannot join a negated condition; write two steps".into());
                }
                Some(last) => last.tests.extend(next.tests),
                None => conditions.push(next),
            }
        }
        previous = word;
    }
    Ok(conditions)
}

/// Reads `a`, `a=glob|glob`, and the short forms `a|b`, `!a|b` and `a!=glob|glob`.
fn condition<'a>(word: &'a str, names: &Names) -> Result<Condition<'a>, String> {
    let (left, globs) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
    let test = |name: &'a str| {
        let subject = match (name, globs) {
            // With globs, these two mean the call's words even beside an argument of that name.
            ("words", Some(_)) => Values::Words,
            ("subcommand", Some(_)) => Values::FirstWord,
            _ => values(name, names)?,
        };
        Ok(Test { subject, globs: globs.into_iter().flat_map(|all| all.split('|')).collect() })
    };
    let tests = left.trim_matches('!').split('|').map(test).collect::<Result<_, String>>()?;
    Ok(Condition { negated: left.starts_with('!') || left.ends_with('!'), tests })
}
