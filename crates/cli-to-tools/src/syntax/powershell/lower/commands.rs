//! Pipelines and their commands.

use super::variables::{ITEM, of_environment, shell_name};
use super::{Lowering, call, compound, dotnet, filters, list_of, names};
use crate::syntax::powershell::tree::{self, Expression, ExpressionKind, Script, Stage, StageKind};
use crate::syntax::{Command, Compound, Part, Pipeline, Redirect, Simple, Target, Word};

/// A script block, as it is written or by the variable that holds it.
pub enum Runnable<'s> {
    Written(&'s Script<'s>),
    Named(String),
}

impl Lowering {
    pub(super) fn pipeline(&mut self, stages: &[Stage]) -> Pipeline {
        // A program's failure shows through the cmdlets after it, unless one of them stops it early.
        let passes_status =
            |stage: &Stage| !self.is_program(stage) && !stage.source.to_lowercase().contains(" -f");
        let fails_with_any = stages.iter().skip(1).all(passes_status);
        let stages = stages.iter().map(|stage| self.stage(stage)).collect();
        Pipeline { stages, same_shell: true, fails_with_any, ..Pipeline::default() }
    }

    /// Whether it starts a program or a script, and so sets `$LASTEXITCODE`.
    pub(super) fn is_program(&self, stage: &Stage) -> bool {
        let StageKind::Command { name, .. } = &stage.kind else { return false };
        match name.as_text() {
            Some(text) => {
                !names::is_cmdlet(names::resolve(text))
                    && !self.functions.contains(&text.to_lowercase())
            }
            None => self.as_runnable(name).is_none(),
        }
    }

    fn stage(&mut self, stage: &Stage) -> Command {
        let command = match &stage.kind {
            StageKind::Value(value) => self.printed(value, stage.source),
            StageKind::Command { name, arguments, dotted } => {
                self.command(stage, name, arguments, *dotted)
            }
        };
        let redirects: Vec<_> = stage.redirections.iter().map(|own| self.redirect(own)).collect();
        match command {
            _ if redirects.is_empty() => command,
            Command::Simple(simple) => Command::Simple(Simple { redirects, ..simple }),
            other => {
                let carrier =
                    Simple { redirects, source: stage.source.into(), ..Simple::default() };
                Command::Compound(Compound::Group(list_of(other)).into(), Some(carrier))
            }
        }
    }

    fn redirect(&mut self, redirection: &tree::Redirection) -> Redirect {
        let tree::Redirection { stream, appends, target } = redirection;
        let is_nothing = target.is_variable("null") || target.source.eq_ignore_ascii_case("nul");
        let word = if is_nothing { Word::quoted("/dev/null") } else { self.text(target) };
        Redirect {
            descriptor: *stream,
            target: if *appends { Target::Append(word) } else { Target::Overwrite(word) },
        }
    }

    /// A value that stands alone goes to the output, one item a line.
    fn printed(&mut self, value: &Expression, source: &str) -> Command {
        match &value.kind {
            ExpressionKind::Nested(block) => Command::group(self.block(block)),
            ExpressionKind::Text(_) | ExpressionKind::Interpolated(_)
                if !source.starts_with("'-") && !source.starts_with("\"-") =>
            {
                call("echo", [self.text(value)], source)
            }
            _ if let Some(command) = dotnet::command(self, value) => command,
            _ => {
                call("printf", [Word::quoted("%s\n")].into_iter().chain(self.values(value)), source)
            }
        }
    }

    fn command(
        &mut self,
        stage: &Stage,
        name: &Expression,
        arguments: &[Expression],
        dotted: bool,
    ) -> Command {
        let source = stage.source;
        if let Some(block) = self.as_runnable(name) {
            return self.invocation(block, arguments, dotted, source);
        }
        let written = name.as_text().unwrap_or_default();
        if self.functions.contains(&written.to_lowercase()) {
            return self.invocation(
                Runnable::Named(written.to_lowercase()),
                arguments,
                false,
                source,
            );
        }
        if self.is_program(stage) {
            let sources_script = dotted && name.as_text().is_none_or(|text| text.ends_with(".ps1"));
            let start =
                sources_script.then(|| Word::quoted(".")).into_iter().chain([self.text(name)]);
            let words =
                start.chain(arguments.iter().flat_map(|own| self.for_program(own))).collect();
            return Command::Simple(Simple { words, source: source.into(), ..Simple::default() });
        }
        let cmdlet = names::resolve(written);
        let blocks: Vec<_> = arguments.iter().filter_map(|own| self.as_runnable(own)).collect();
        if matches!(cmdlet, "ForEach-Object" | "Where-Object") && !blocks.is_empty() {
            let keeps = (cmdlet == "Where-Object").then(|| match blocks[..] {
                [Runnable::Written(script)] if let Some(names) = filters::names(&script.body) => {
                    names
                }
                _ => vec!["*".into()],
            });
            let body = blocks
                .into_iter()
                .flat_map(|block| list_of(self.runnable(block, source)))
                .collect();
            return compound(Compound::EachItem { name: ITEM.into(), body, keeps });
        }
        on_environment(cmdlet, arguments, source)
            .unwrap_or_else(|| call(cmdlet, self.for_cmdlet(arguments), source))
    }

    /// A program gets `a,b` as it is written, and the items of any other list one by one.
    fn for_program(&mut self, argument: &Expression) -> Vec<Word> {
        match &argument.kind {
            ExpressionKind::List(items) if !argument.source.contains(' ') => {
                let parts = items.iter().flat_map(|item| {
                    [Part::Quoted(",".into())].into_iter().chain(self.text(item).parts)
                });
                vec![Word { parts: parts.skip(1).collect(), assigns: false }]
            }
            _ => self.values(argument),
        }
    }

    /// A cmdlet gets a list as one argument, unless it is splatted.
    pub(super) fn for_cmdlet(&mut self, arguments: &[Expression]) -> Vec<Word> {
        let mut words = Vec::new();
        for argument in arguments {
            match (&argument.kind, self.values(argument)) {
                (ExpressionKind::Variable(_), items) if argument.source.starts_with('@') => {
                    words.extend(items)
                }
                (_, items) => words.push(Word::list(items)),
            }
        }
        words
    }

    pub(super) fn as_runnable<'s>(&self, value: &'s Expression<'s>) -> Option<Runnable<'s>> {
        match &value.kind {
            ExpressionKind::Script(script) => Some(Runnable::Written(script)),
            ExpressionKind::Variable(name) => Some(shell_name(name))
                .filter(|own| self.functions.contains(own))
                .map(Runnable::Named),
            _ => None,
        }
    }

    /// A block that runs in the caller's scope, without arguments.
    pub(super) fn runnable(&mut self, block: Runnable, source: &str) -> Command {
        match block {
            Runnable::Written(script) => self.script(script, false),
            Runnable::Named(name) => call(&name, [], source),
        }
    }

    pub(super) fn invocation(
        &mut self,
        block: Runnable,
        arguments: &[Expression],
        dotted: bool,
        source: &str,
    ) -> Command {
        let arguments = self.for_cmdlet(arguments);
        match block {
            Runnable::Named(name) => call(&name, arguments, source),
            Runnable::Written(script) => {
                let name = format!("{{block at {:p}}}", source.as_ptr());
                let definition =
                    Command::Function(name.clone(), self.script(script, !dotted).into());
                Command::group(
                    [definition, call(&name, arguments, source)]
                        .into_iter()
                        .flat_map(list_of)
                        .collect(),
                )
            }
        }
    }
}

/// The `env:` drive holds variables and no files, so its cmdlets are the commands for variables.
fn on_environment(cmdlet: &str, arguments: &[Expression], source: &str) -> Option<Command> {
    let name = arguments.iter().find_map(|argument| of_environment(argument.as_text()?))?;
    let one = Some(&*name).filter(|name| !name.is_empty() && !name.contains('*')).map(Word::quoted);
    match cmdlet {
        "Remove-Item" => Some(call("unset", one, source)),
        "Get-ChildItem" | "Get-Item" | "Get-Content" => Some(call("printenv", one, source)),
        _ => None,
    }
}
