//! Reads the text of a command pattern.

use cli_to_tools::{
    Call, Glob, Invocation, NoHost, Place, Specs, TextPath, WordPart, spellings_of_word,
    split_words, tool_name, translate,
};

use super::synonyms::say_more;
use super::{CommandPattern, OptionPattern, Simple, ValuePattern, WordPattern};
use crate::matching::globs::Globs;
use crate::matching::shorthand::{choices, spelt_out};

/// What may stand between the commands of a pattern. The first is the pipe.
const SEPARATORS: [&str; 3] = [" | ", " && ", "; "];

/// The programs through which a script with this ending may be started.
const INTERPRETERS: [(&[&str], &[&str]); 5] = [
    (&["sh", "bash"], &["bash", "sh", "zsh"]),
    (&["py"], &["python"]),
    (&["js", "mjs", "cjs", "ts", "mts"], &["node", "tsx", "bun"]),
    (&["rb"], &["ruby"]),
    (&["php"], &["php"]),
];

/// How far a call may differ from a pattern.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::matching) enum Latitude {
    /// It may have more words, and start the program in another way.
    Synonyms,
    /// It may have more words.
    MoreWords,
    /// Neither.
    Exact,
}

/// The words of one command of a pattern.
#[derive(Default)]
struct Written {
    variables: Vec<(String, Globs)>,
    words: Vec<String>,
    /// The files to which its output goes.
    redirections: Vec<String>,
}

impl CommandPattern {
    /// The patterns that a text stands for, each with the files to which its output must go. There
    /// are several if it offers a choice of programs or subcommands, or names a script.
    pub(in crate::matching) fn read(
        text: &str,
        latitude: Latitude,
        specs: &Specs,
    ) -> Result<Vec<(Self, Vec<String>)>, String> {
        let (mut patterns, is_exact) = (Vec::new(), latitude == Latitude::Exact);
        for choice in choices(text)? {
            let (mut commands, is_piped) = split_commands(&choice);
            let last = commands.pop().filter(|last| !last.words.is_empty());
            let last = last.ok_or("expected a command, such as `cargo publish`")?;
            let earlier =
                commands.iter().filter_map(|own| own.chain(&own.words, latitude, specs).pop());
            let earlier: Vec<Simple> = earlier.collect();
            for words in ways_to_start(&last.words, latitude) {
                let mut wrappers = last.chain(&words, latitude, specs);
                let (command, earlier) = (wrappers.pop().unwrap_or_default(), earlier.clone());
                let text = choice.clone();
                let pattern = Self { text, command, wrappers, earlier, is_piped, is_exact };
                patterns.push((pattern, last.redirections.clone()));
            }
        }
        Ok(patterns)
    }

    /// Whether the rule writes it as a script after its interpreter.
    pub(in crate::matching) fn names_interpreter(&self) -> bool {
        let mut words = self.text.split_whitespace();
        words.next().zip(words.next()).is_some_and(|(own, script)| is_interpreter_of(own, script))
    }
}

/// The commands of a pattern, and whether a pipe leads into the last.
fn split_commands(text: &str) -> (Vec<Written>, bool) {
    if let Some(words) = split_words(text) {
        return (vec![Written::of(words)], false);
    }
    let cuts = SEPARATORS.iter().filter_map(|separator| Some((text.rfind(separator)?, separator)));
    let Some((at, separator)) = cuts.max() else {
        return (vec![Written::of(text.split_whitespace().map(str::to_owned).collect())], false);
    };
    let (mut commands, _) = split_commands(&text[..at]);
    commands.extend(split_commands(&text[at + separator.len()..]).0);
    (commands, *separator == SEPARATORS[0])
}

/// The words as they are, and for a script also by itself and after each of its interpreters.
/// An interpreter that is written stays, unless the words also say what the script is to do.
fn ways_to_start(words: &[String], latitude: Latitude) -> Vec<Vec<String>> {
    let script = match words {
        [program, script, rest @ ..] if is_interpreter_of(program, script) => {
            if latitude != Latitude::Synonyms || !say_more(rest) {
                return vec![words.to_vec()];
            }
            &words[1..]
        }
        _ => words,
    };
    let through = interpreters_of(&script[0]).map(|own| [&[own.to_owned()], script].concat());
    let others = [script.to_vec()].into_iter().chain(through).filter(|other| other != words);
    [words.to_vec()].into_iter().chain(others).collect()
}

fn interpreters_of(script: &str) -> impl Iterator<Item = &'static str> {
    let ending = TextPath::new(script).extension();
    let of_ending =
        INTERPRETERS.iter().filter(move |(own, _)| ending.is_some_and(|it| own.contains(&it)));
    of_ending.flat_map(|(_, programs)| *programs).copied()
}

fn is_interpreter_of(program: &str, script: &str) -> bool {
    let program = tool_name(program);
    // PHP's frameworks give their scripts no ending: `artisan`, `bin/console`.
    !has_wildcard(script)
        && !script.starts_with('-')
        && (program == "php" || interpreters_of(script).any(|own| own == program))
}

impl Written {
    fn of(all: Vec<String>) -> Self {
        let (mut written, mut all) = (Self::default(), all.into_iter());
        while let Some(word) = all.next() {
            let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
            match (word.trim_start_matches(char::is_numeric), word.split_once('=')) {
                (">" | ">>" | ">|" | "&>" | "&>>", _) => written.redirections.extend(all.next()),
                (">&" | "<", _) => drop(all.next()),
                (_, Some((name, value))) if written.words.is_empty() && is_name(name) => {
                    written.variables.push((name.to_owned(), Globs::from_iter([value])));
                }
                // The keyword changes nothing about its command.
                ("time", _) if written.words.is_empty() && all.len() > 0 => {}
                _ => written.words.push(word),
            }
        }
        // A variable or a redirection alone is one on any command.
        if written.words.is_empty()
            && !(written.variables.is_empty() && written.redirections.is_empty())
        {
            written.words.push("*".into());
        }
        written
    }

    /// The command that the words come down to, after the wrappers that they name.
    fn chain(&self, words: &[String], latitude: Latitude, specs: &Specs) -> Vec<Simple> {
        let mut chain = Vec::new();
        let mut rest = words;
        while let Some(inner) = start_of_inner(rest, specs) {
            chain.push(Simple::read(&rest[..inner], specs));
            rest = &rest[inner..];
        }
        if !rest.is_empty() {
            chain.push(Simple { variables: self.variables.clone(), ..Simple::read(rest, specs) });
        }
        let names_deed = latitude == Latitude::Synonyms && rest.get(1..).is_some_and(say_more);
        match &mut chain[..] {
            [.., command] if names_deed => command.add_similar_programs(),
            [.., starter, _] => starter.insist(),
            _ => {}
        }
        chain
    }
}

/// The calls of some words, each taken as it stands.
fn calls_of(words: &[String], specs: &Specs) -> Vec<Call> {
    let quoted: Vec<String> =
        words.iter().map(|word| shlex::try_quote(word).unwrap_or_default().into()).collect();
    let place = Place { cwd: "/".into(), home: None, host: &NoHost };
    translate(&quoted.join(" "), specs, &place).calls
}

/// Where the command starts that these words run, if they begin with a wrapper.
fn start_of_inner(words: &[String], specs: &Specs) -> Option<usize> {
    let calls = calls_of(words, specs);
    let (outer, inner) = (calls.first()?.invocation.as_ref()?, calls.get(1)?);
    // After `pnpm`, a word may as well be the name of a script.
    if outer.words.iter().any(|word| word.part == WordPart::Filler) || inner.stand_in {
        return None;
    }
    let inner = inner.invocation.as_ref().filter(|inner| inner.program != outer.program)?;
    let is_same = |other: &Invocation| {
        (&other.program, &other.words, &other.options)
            == (&inner.program, &inner.words, &inner.options)
    };
    (1..words.len()).find(|at| {
        !words[*at].contains('*')
            && calls_of(&words[*at..], specs)
                .first()
                .and_then(|call| call.invocation.as_ref())
                .is_some_and(is_same)
    })
}

impl Simple {
    fn read(words: &[String], specs: &Specs) -> Self {
        let mut own = words.to_vec();
        let is_any_program = has_wildcard(&words[0]);
        if is_any_program {
            own[0] = "_program".into();
        }
        // In `--label --fill`, the first is asked for with any value.
        let swallowed = specs.invocation(&own).options.into_iter().flat_map(|own| own.values);
        for option in swallowed.filter(|value| value.text.starts_with("--")) {
            if let Some(at) = own.iter().position(|word| *word == option.text) {
                own.insert(at, "*".into());
            }
        }
        let call = calls_of(&own, specs).into_iter().next().unwrap_or_default();
        // Not the call's own, which has what a push leaves unsaid filled in.
        let invocation = specs.invocation(&own);
        let tools = match is_any_program {
            true => Globs::from_iter([words[0].replace(['-', '.'], "_")]),
            false => tools_of(&call, &invocation),
        };
        let value = |text: &str, is_path| ValuePattern::read(text, is_path, &invocation.program);
        let word = |word: &cli_to_tools::Word| match word.value.text.as_str() {
            "*" => WordPattern::AnyWords,
            text => WordPattern::One(value(text, word.is_path)),
        };
        let option = |option: &cli_to_tools::GivenOption| OptionPattern {
            flags: option.flags.split('|').collect(),
            argument: option.argument.clone(),
            values: option.values.iter().map(|it| value(&it.text, false)).collect(),
            next_word: option.next_word,
            passed_on: option.passed_on,
        };
        // `--` only matters where it is all that the pattern says.
        let ends_in_dashes = words.iter().rfind(|word| *word != "*").is_some_and(|it| it == "--");
        let options = invocation.options.iter().filter(|own| own.flags != "--" || ends_in_dashes);
        let said = invocation.words.iter().filter(|word| word.part != WordPart::Filler);
        let fillers = invocation.words.len() - said.clone().count();
        let mut options: Vec<OptionPattern> = options.map(option).collect();
        options
            .iter_mut()
            .flat_map(|own| &mut own.next_word)
            .for_each(|at| *at -= fillers.min(*at));
        // `add` is another name for `install`, but nobody means by it an install of nothing new.
        let adds = words.iter().any(|word| word == "add")
            && invocation.words.last().is_some_and(|last| last.value.text == "install");
        let package = adds.then(|| WordPattern::One(value("?*", false)));
        Self {
            tools,
            named_words: said.clone().filter(|word| word.part == WordPart::Subcommand).count(),
            words: said.map(word).chain(package).collect(),
            options,
            variables: Vec::new(),
            is_inert: call.inert.is_some(),
        }
    }
}

fn has_wildcard(word: &str) -> bool {
    word.contains(['*', '?'])
}

/// The tool, and those of its further subcommands.
fn tools_of(call: &Call, invocation: &Invocation) -> Globs {
    let is_open = |word: &cli_to_tools::Word| {
        word.part == WordPart::Subcommand && has_wildcard(&word.value.text)
    };
    let is_open = invocation.words.iter().any(is_open);
    let tool = if is_open { &invocation.program } else { &call.tool };
    let may_go_on = is_open || invocation.takes_subcommand;
    [tool.clone()].into_iter().chain(may_go_on.then(|| format!("{tool}_*"))).collect()
}

impl ValuePattern {
    fn read(text: &str, is_path: bool, program: &str) -> Self {
        let after_home = ["$HOME", "${HOME}"].iter().find_map(|home| text.strip_prefix(home));
        let after_home = after_home.filter(|rest| rest.is_empty() || rest.starts_with('/'));
        let text = &*after_home.map_or_else(|| text.to_owned(), |rest| format!("~{rest}"));
        // These name every path, or one folder, and not what is in it.
        let is_whole =
            matches!(text.trim_end_matches('*').trim_end_matches('/'), "" | "." | ".." | "~");
        let globs = match text {
            "*" => vec![text.to_owned()],
            _ if is_whole && text.ends_with('*') => vec![Glob::literal(text).as_str().to_owned()],
            "/" => vec!["[/]".to_owned()],
            "~" | "~/" => vec!["~/.".to_owned(), "~".to_owned()],
            _ if is_whole => vec![text.trim_end_matches('/').to_owned()],
            _ => {
                let folder = text.strip_suffix('/').map(str::to_owned);
                // A kind of thing may also come with a name, or in a list: `ns/shop`, `pod,pvc`.
                let spellings = spellings_of_word(program, text).flat_map(|own| {
                    ["{}", "{}/*", "{},*", "*,{}", "*,{},*"].map(|form| form.replace("{}", own))
                });
                spelt_out(text).into_iter().chain(folder).chain(spellings).collect()
            }
        };
        let may_be_path = is_path || text.contains(['/', '.']) || text == "~";
        Self { globs: globs.into_iter().collect(), may_be_path }
    }
}
