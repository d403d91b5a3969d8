//! Interpreters: code on the line, and scripts that the agent has written.
//!
//! What the code does is handed to the shell as the commands that would do the same, so a rule
//! about `rm -r` or `git push` needs no second spelling. A project's committed programs are not
//! read: they are what its rules expect to be run.

use std::rc::Rc;

use super::{Launcher, Request};
use crate::code::{self, Action, Command, Deed, Language, Program};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::host::Draft;
use crate::model::{Access, FileTool, Origin, TreeChange};
use crate::path::TextPath;
use crate::shell::Shell;
use crate::stream::{Content, Stream};

/// A longer script on disk is a program or a bundle, and nothing written for one job.
const MAX_SCRIPT: usize = 64 << 10;

/// Folders of files that are new because a tool has built them.
const BUILT: [&str; 5] = ["dist", "build", "out", ".next", ".output"];

/// `evaluate LANGUAGE WORDS`: runs the argument `code`, or else the script that the words start with.
pub struct Evaluate;

impl Launcher for Evaluate {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (language, words) = request.operands.split_first()?;
        let language = Language::named(&language.text);
        let Some(text) = request.args.last("code") else {
            let path = match (words.first().filter(|it| !it.is("-")), &shell.stdin.content) {
                (Some(path), _) | (None, Content::File(path)) => path.clone(),
                (None, _) => return None,
            };
            shell.record.note_script(request.call, &path);
            let script = CodeFile::at(shell.files(), &path, Some(language))?;
            return script.run(shell, request.call, words.get(1..).unwrap_or_default());
        };
        // `python -c "$(cat a.py)"`
        if let Some(path) = &text.provenance().file {
            return CodeFile::at(shell.files(), path, Some(language))?.run(
                shell,
                request.call,
                words,
            );
        }
        let has_name = language != Language::Python || words.first().is_some_and(|it| it.is("-"));
        let arguments: Vec<Field> =
            (!has_name).then(|| Field::known("-c")).into_iter().chain(words.to_vec()).collect();
        let prints_result = language == Language::JavaScript
            && request
                .args
                .words
                .iter()
                .any(|word| ["-p", "--print", "-pe"].iter().any(|it| word.is(it)));
        let program = Program { language, text, path: None, arguments: &arguments, prints_result };
        run(shell, &program, request.call, true)
    }
}

/// Reads the argument `code` of a program whose spec names no language.
pub fn evaluate_plainly(shell: &mut Shell, request: &mut Request) -> Option<Flow> {
    request.args.last("code")?;
    request.operands = vec![Field::default()];
    Evaluate.launch(shell, request)
}

/// A script that is not yet one of the project's programs, or has just been changed.
pub struct CodeFile {
    language: Language,
    path: Field,
    text: Field,
    draft: Draft,
}

impl CodeFile {
    /// `expected` is the language of the interpreter that is given the file.
    pub fn at(files: Files, path: &Field, expected: Option<Language>) -> Option<Self> {
        let whole = files.absolute(path);
        let is_on_line = path.provenance().content.is_some() || files.written(path).is_some();
        let is_built = || {
            let own = TextPath::new(&whole.text).relative_to(files.worktree()).unwrap_or_default();
            TextPath::new(own).names().any(|name| BUILT.contains(&name))
        };
        let draft = match is_on_line {
            true => Draft::New,
            false if files.state.remote || files.is_installed(path) || is_built() => return None,
            false => files.host().draft(whole.as_known()?.into())?,
        };
        let text = files.read(path).filter(|text| is_on_line || text.text.len() <= MAX_SCRIPT)?;
        let is_shell_script = || crate::shell::BASH.names_script(path);
        let language = match expected {
            Some(language) if !is_shell_script() => language,
            _ => Language::of_file(&path.text, &text.text)?,
        };
        Some(Self { language, path: path.clone(), text, draft })
    }

    pub fn run(&self, shell: &mut Shell, call: usize, words: &[Field]) -> Option<Flow> {
        let whole = shell.files().absolute(&self.path).text;
        if shell.is_active(&whole) {
            return None;
        }
        // A generator that the agent has changed is still the generator, and no edit by hand.
        let origin = match self.draft {
            Draft::New => Origin::Script(whole.as_str().into()),
            Draft::Changed => Origin::Recipe(whole.as_str().into()),
        };
        let arguments = [std::slice::from_ref(&self.path), words].concat();
        let (language, text, path) = (self.language, &self.text, Some(&self.path));
        let program = Program { language, text, path, arguments: &arguments, prints_result: false };
        let read = |shell: &mut Shell| run(shell, &program, call, false).unwrap_or(Flow::Unknown);
        Some(shell.following_file(origin, &whole, read)).filter(|flow| *flow != Flow::Unknown)
    }
}

/// Records what the program does. Code that `is_inline` writes and prints as the interpreter's own
/// `call`; a script's calls must say where they are written.
fn run(shell: &mut Shell, program: &Program, call: usize, is_inline: bool) -> Option<Flow> {
    let source = Rc::clone(&shell.source);
    let actions = match code::actions(program, shell.files()) {
        Ok(actions) => actions,
        Err(limit) => {
            let interpreter = format!("{} …", shell.record.calls[call].tool);
            shell.record.give_up(&interpreter, limit);
            return None;
        }
    };
    let (first, mut steps) = (shell.record.calls.len(), vec![Flow::Unknown]);
    for (index, action) in actions.iter().enumerate() {
        if adds_nothing(action, &actions[..index], &actions[index..]) {
            continue;
        }
        let own_call = is_inline.then_some(call);
        let flow = shell.uncertain_if(true, |shell| perform(shell, action, own_call));
        let is_checked = matches!(action.deed, Deed::Run(Command { is_checked: true, .. }));
        steps.extend(flow.map(|flow| match (action.is_certain, is_checked) {
            (true, true) => flow,
            (true, false) => Flow::Seq(vec![flow, Flow::Succeed]),
            (false, _) => Flow::Seq(vec![Flow::Either(vec![Flow::Succeed, flow]), Flow::Succeed]),
        }));
    }
    shell.source = source;
    if shell.record.calls.len() == first {
        return None;
    }
    // The code may do more than has been seen, and print anything.
    shell.record.unread += 1;
    let tools = vec![shell.record.calls[call].tool.clone()];
    shell.print(Stream { tools, ..Stream::of(Content::Unknown) });
    steps.push(Flow::Unknown);
    Some(Flow::And(steps))
}

/// A look that is repeated, or the unseen read that is part of an edit, as with `sed -i`.
fn adds_nothing(action: &Action, earlier: &[Action], later: &[Action]) -> bool {
    let edits = |path, other: &Action| matches!(&other.deed, Deed::Edit(own) if own == path);
    match &action.deed {
        Deed::Read(path) if !action.is_shown && later.iter().any(|it| edits(path, it)) => true,
        Deed::Read(_) | Deed::Edit(_) | Deed::Environment(_) => earlier.contains(action),
        _ => false,
    }
}

fn perform(shell: &mut Shell, action: &Action, own_call: Option<usize>) -> Option<Flow> {
    let outer = Rc::clone(&shell.state.cwd);
    if let Some(folder) = &action.folder {
        shell.state.cwd = Rc::new(folder.clone());
    }
    let flow = match &action.deed {
        Deed::Read(path) | Deed::Write { path, .. } | Deed::Edit(path) => {
            touch_file(shell, action, path, own_call)
        }
        Deed::Environment(_) if !action.is_shown => None,
        Deed::Environment(name) => {
            let words = ["printenv"].into_iter().chain(name.as_deref()).map(Field::known);
            Some(stand_in(shell, action, words.collect()))
        }
        Deed::Like(words) => Some(stand_in(shell, action, words.clone())),
        Deed::Run(command) => start(shell, command, action.is_shown),
    };
    shell.state.cwd = outer;
    flow
}

/// A read that is not printed has a call of its own, since a call is captured as a whole.
fn touch_file(
    shell: &mut Shell,
    action: &Action,
    path: &Field,
    own_call: Option<usize>,
) -> Option<Flow> {
    if shell.state.remote || !path.is_file_name() || path.is_device() {
        return None;
    }
    let reads = matches!(action.deed, Deed::Read(_));
    let own_call = own_call.filter(|_| !reads || action.is_shown);
    let call = own_call.unwrap_or_else(|| {
        shell.source = format!("{} {}", action.function, path.text).into();
        let (tool, tree) = match reads {
            true => ("read_file", TreeChange::ReadOnly),
            false => ("write_file", TreeChange::Untouched),
        };
        let index = shell.start_call(tool.into(), tree);
        let call = &mut shell.record.calls[index];
        (call.stand_in, call.captured) = (true, true);
        shell.stdout.calls.extend(action.is_shown.then_some(index));
        index
    });
    let mut effects = shell.effects(call);
    match &action.deed {
        Deed::Write { appends, text, .. } => {
            let like = if *appends { FileTool::Edit } else { FileTool::Write };
            let content = text.clone().map_or(Content::Unknown, Content::Text);
            effects.write(path, Some(like), Stream::of(content), *appends);
        }
        Deed::Read(_) => _ = effects.add(Access::Read, path, Some(FileTool::Read)),
        _ => _ = effects.add(Access::Write, path, Some(FileTool::Edit)),
    }
    own_call.is_none().then_some(Flow::Call(call))
}

/// The call of a command that nothing runs.
fn stand_in(shell: &mut Shell, action: &Action, words: Vec<Field>) -> Flow {
    let operands = words.iter().skip(1).map(|word| word.text.as_str());
    let operands: Vec<&str> = operands.filter(|word| !word.starts_with('-')).collect();
    shell.source = format!("{} {}", action.function, operands.join(" ")).into();
    let index = shell.record.calls.len();
    let flow = shell.with_stdin(Stream::default(), |shell| shell.nested(|shell| shell.run(words)));
    if let Some(call) = shell.record.calls.get_mut(index) {
        call.stand_in = true;
    }
    flow
}

/// A command that the code computes is passed over, like all else that is not seen of the code.
fn start(shell: &mut Shell, command: &Command, is_shown: bool) -> Option<Flow> {
    let first = command.words.first()?;
    if first.head().trim().is_empty() && (command.is_line || !first.tail().contains('/')) {
        return None;
    }
    shell.source = Field::joined(&command.words, " ").text.into();
    let input = Stream::of(command.input.clone().map_or(Content::Empty, Content::Text));
    let run = |shell: &mut Shell| {
        shell.with_stdin(input, |shell| {
            shell.new_shell(|shell| {
                command.settings.iter().for_each(|it| _ = shell.state.export_setting(it));
                match command.is_line {
                    true => shell.code(first),
                    false => shell.nested(|shell| shell.run(command.words.clone())),
                }
            })
        })
    };
    Some(
        shell
            .without_opaque_parts(|shell| if is_shown { run(shell) } else { shell.capture(run).0 }),
    )
}
