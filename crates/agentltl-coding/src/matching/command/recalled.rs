//! The words of a call that has only its arguments: one from a journal, or an MCP tool's push.

use std::borrow::Cow;

use cli_to_tools::{
    Arg, Call, GivenOption, Glob, Invocation, ToolKind, Value, ValueKind, Word, WordPart, tool_name,
};

/// Arguments that are no words of the command.
const NOT_TYPED: [&str; 6] = ["argv", "extra_args", "stdin", "piped_from", "variables", "branches"];

/// How many words may follow a tool's name in a longer one.
const MAX_NAMED_WORDS: usize = 4;

/// How the call was typed, as far as that is known.
pub(super) fn invocation_of(call: &Call) -> Cow<'_, Invocation> {
    call.invocation.as_ref().map_or_else(|| Cow::Owned(from_arguments(call)), Cow::Borrowed)
}

/// Whether the call's tool, followed by its first words, gives a name that fits: `npm i left-pad`
/// is `npm_install` too.
pub(in crate::matching) fn has_long_name(call: &Call, name: Glob<&str>) -> bool {
    let goes_on = name.as_str().strip_prefix(&call.tool).is_some_and(|rest| rest.starts_with('_'));
    if !goes_on || call.kind != ToolKind::Program {
        return false;
    }
    let invocation = invocation_of(call);
    // The name so far, with and without each word that may be left out.
    let mut names = vec![invocation.program.clone()];
    for word in invocation.words.iter().take(MAX_NAMED_WORDS) {
        let longer = names.iter().map(|start| format!("{start}_{}", tool_name(&word.value.text)));
        let is_named = !word.is_path && !word.value.text.contains('/') && word.value.is_known();
        let longer: Vec<String> = longer.filter(|_| is_named).collect();
        if longer.iter().any(|own| name.matches(own)) {
            return true;
        }
        names.retain(|_| matches!(word.part, WordPart::Filler | WordPart::Detail));
        names.extend(longer);
    }
    false
}

fn from_arguments(call: &Call) -> Invocation {
    let word = |value: &Value, part| Word {
        value: value.clone(),
        part,
        is_path: value.kind == ValueKind::Path,
    };
    let is_option = |value: &&Value| value.text.starts_with('-');
    let typed = call.values("argv");
    let raw = typed.iter().chain(call.values("extra_args"));
    let mut options: Vec<GivenOption> =
        raw.clone().filter(is_option).flat_map(GivenOption::undeclared).collect();
    // Which arguments were options is not known, so each may stand for one, and for an operand.
    let named = call.args.iter().filter(|(name, _)| !NOT_TYPED.contains(&name.as_str()));
    options.extend(named.clone().map(|(name, arg): &(String, Arg)| GivenOption {
        flags: format!("--{}", name.replace('_', "-")),
        argument: Some(name.clone()),
        values: arg.values().to_vec(),
        ..GivenOption::default()
    }));
    let (program, words) = match call.arg("words") {
        None if typed.is_empty() => {
            let mut names = call.tool.split('_');
            let program = names.next().unwrap_or_default();
            let names =
                names.map(|name| word(&Value::known(name, ValueKind::Word), WordPart::Filler));
            let values = named.flat_map(|(_, arg)| arg.values()).chain(raw);
            (program, names.chain(values.map(|value| word(value, WordPart::Detail))).collect())
        }
        words => {
            let all = words.map_or(typed, Arg::values).iter().filter(|value| !is_option(value));
            let chooses = |at, value: &Value| at == 0 && value.text != "run";
            let part =
                |at, value| if chooses(at, value) { WordPart::Choice } else { WordPart::Detail };
            let program = call.tool.split('_').next().unwrap_or_default();
            (program, all.enumerate().map(|(at, value)| word(value, part(at, value))).collect())
        }
    };
    Invocation { program: program.to_owned(), words, options, ..Invocation::default() }
}
