//! git's aliases, from its settings.

use std::rc::Rc;

use super::{Launcher, Request};
use crate::arguments::Arguments;
use crate::field::Field;
use crate::flow::Flow;
use crate::git;
use crate::shell::Shell;
use crate::spec::node::Role;
use crate::syntax::split_at_blanks;

/// `alias`
pub struct GitAlias;

impl Launcher for GitAlias {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (args, at) = (request.args, request.args.undeclared?);
        let key = format!("alias.{}", args.words[at].text);
        let config = git::config(shell, args);
        let alias = config.get(&key).filter(|_| !shell.is_active(&key))?;
        Some(shell.following(&key, |shell| {
            shell.new_shell(|shell| match alias.strip_prefix('!') {
                Some(code) => run_code(shell, code, args.tail()),
                None => run_git(shell, alias, args, at),
            })
        }))
    }

    fn takes_undeclared(&self) -> bool {
        true
    }
}

/// An alias that starts with `!` is shell code, which runs at the root of the working tree.
fn run_code(shell: &mut Shell, code: &str, arguments: &[Field]) -> Flow {
    if let Some(repository) = shell.files().repository() {
        shell.state.cwd = Rc::new(Field::known(repository.root));
    }
    shell.code_with_arguments(code, arguments)
}

/// Any other alias takes the place of the word at `at`.
fn run_git(shell: &mut Shell, alias: &str, args: &Arguments, at: usize) -> Flow {
    let Some(replacement) = split_at_blanks(alias) else {
        return shell.unknowable("the alias has a syntax error");
    };
    // The current folder is already the one of `-C`.
    let is_folder = |at: usize| args.roles[at] == Role::Cwd || args.words[at].is("-C");
    let mut words = vec![Field::known("git")];
    words.extend((0..at).filter(|at| !is_folder(*at)).map(|at| args.words[at].clone()));
    words.extend(replacement.into_iter().map(Field::known));
    words.extend_from_slice(args.tail());
    let outer = std::mem::replace(&mut shell.source, format!("git {alias}").into());
    let flow = shell.nested(|shell| shell.run(words));
    shell.source = outer;
    flow
}
