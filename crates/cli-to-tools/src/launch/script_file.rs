//! A script that is run by its path: `./deploy.sh`, `./tidy.py`.

use super::code::CodeFile;
use super::{Launcher, Request};
use crate::code;
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::shell::{BASH, CMD, Language, Shell};
use crate::spec::Specs;
use crate::stream::{Content, Stream};
use crate::syntax::split_at_blanks;

/// It has no verb: the file makes it a script, not a spec.
pub enum ScriptFile {
    Shell(ShellScript),
    Code(CodeFile),
}

pub struct ShellScript {
    path: Field,
    content: Stream,
    language: Language,
    /// The options on its `#!` line.
    options: Vec<Field>,
}

impl ScriptFile {
    /// The script at `path`, if it is one to follow.
    pub fn at(files: Files, specs: &Specs, path: &Field) -> Option<Self> {
        let shell = ShellScript::at(files, specs, path).map(Self::Shell);
        shell.or_else(|| CodeFile::at(files, path, None).map(Self::Code))
    }

    /// Whether a word without a folder is a file all the same, as it is to `uv run tidy.py`.
    pub fn is_named_by(word: &Field) -> bool {
        code::Language::of_extension(&word.text).is_some() || CMD.names_script(word)
    }
}

impl ShellScript {
    fn is_for_zsh(&self) -> bool {
        let Content::Text(text) = &self.content.content else { return false };
        match text.text.lines().next().filter(|line| line.starts_with("#!")) {
            Some(line) => line.split([' ', '/']).any(|word| word == "zsh"),
            None => self.path.text.ends_with(".zsh"),
        }
    }

    fn at(files: Files, specs: &Specs, path: &Field) -> Option<Self> {
        let (written, named) = (files.written(path).is_some(), Language::of_script(path));
        let (language, named) = (named.unwrap_or(BASH), named.is_some());
        if files.state.remote || !written && files.is_installed(path) {
            return None;
        }
        let mut script =
            Self { path: path.clone(), content: files.open(path), language, options: Vec::new() };
        let Some(text) = files.text_of(&script.content) else {
            return (written && named).then_some(script);
        };
        match text.text.lines().next()?.strip_prefix("#!") {
            Some(_) if language.ignores_case => {}
            Some(line) => script.options = shell_options(specs, line)?,
            None if named || written && !ScriptFile::is_named_by(path) => {}
            None => return None,
        }
        script.content.content = Content::Text(text);
        Some(script)
    }
}

impl Launcher for ScriptFile {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let script = match self {
            Self::Shell(script) => script,
            Self::Code(file) => return file.run(shell, request.call, &request.args.words),
        };
        shell.effects(request.call).note_code_sources(&script.path);
        Some(shell.new_shell(|shell| {
            shell.language = script.language;
            if script.is_for_zsh() {
                shell.become_zsh();
            }
            shell.shell_options(&script.options);
            shell.start_script(&script.path, &script.content, &request.args.words)
        }))
    }
}

/// The words after the shell that a `#!` line names; nothing if it names none.
pub fn shell_options(specs: &Specs, line: &str) -> Option<Vec<Field>> {
    let mut words = split_at_blanks(line)?.into_iter();
    words.find(|word| specs.is_shell(word))?;
    Some(words.map(Field::known).collect())
}
