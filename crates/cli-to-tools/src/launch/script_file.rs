//! A shell script that is run by its path: `./deploy.sh`.

use super::{Launcher, Request};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::shell::{Shell, is_named_like_script};
use crate::spec::Specs;
use crate::stream::{Content, Stream};
use crate::syntax::split_at_blanks;

/// It has no verb: the file makes it a script, not a spec.
pub struct ScriptFile {
    path: Field,
    content: Stream,
    /// The options on its `#!` line.
    options: Vec<Field>,
}

impl ScriptFile {
    /// The script at `path`, if it is one to follow.
    pub fn at(files: Files, specs: &Specs, path: &Field) -> Option<Self> {
        let (written, named) = (files.written(path).is_some(), is_named_like_script(path));
        if files.state.remote || !written && files.is_installed(path) {
            return None;
        }
        let mut script =
            Self { path: path.clone(), content: files.open(path), options: Vec::new() };
        let Some(text) = files.text_of(&script.content) else {
            return (written && named).then_some(script);
        };
        match text.text.lines().next()?.strip_prefix("#!") {
            Some(line) => script.options = shell_options(specs, line)?,
            None if named || written => {}
            None => return None,
        }
        script.content.content = Content::Text(text);
        Some(script)
    }
}

impl Launcher for ScriptFile {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        shell.effects(request.call).note_code_sources(&self.path);
        Some(shell.new_shell(|shell| {
            shell.shell_options(&self.options);
            shell.start_script(&self.path, &self.content, &request.args.words)
        }))
    }
}

/// The words after the shell that a `#!` line names; nothing if it names none.
pub fn shell_options(specs: &Specs, line: &str) -> Option<Vec<Field>> {
    let mut words = split_at_blanks(line)?.into_iter();
    words.find(|word| specs.is_shell(word))?;
    Some(words.map(Field::known).collect())
}
