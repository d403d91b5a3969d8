//! The builtins that change the shell itself. Their arguments come from specs like any other's.

use std::rc::Rc;

use super::state::Setting;
use super::{Content, ScopeKind, Shell};
use crate::expand::Field;
use crate::syntax::name_length;
use crate::{Flow, Glob};

impl Shell<'_> {
    /// What a builtin does, or nothing if `name` is none. `Flow::Unknown` is an unknown status.
    pub fn builtin(&mut self, name: &str, words: &[Field]) -> Option<Flow> {
        let flags = || {
            words
                .iter()
                .filter_map(Field::as_known)
                .take_while(|word| word.len() > 1 && word.starts_with('-'))
        };
        let has = |letter| flags().any(|flag| flag.contains(letter));
        let operands = &words[flags().count().min(words.len())..];
        match name {
            "true" | ":" | "test" | "let" | "false" => {
                return Some(match name {
                    "false" => Flow::Fail,
                    "test" | "let" => Flow::Unknown,
                    _ => Flow::Succeed,
                });
            }
            "cd" | "pushd" | "popd" | "set_location" | "push_location" | "pop_location" => {
                self.change_folder(name, operands.first());
                let is_there = self.stands(&self.state.cwd, |path| self.place.host.is_dir(path));
                if !is_there || operands.len() > 1 {
                    return Some(Flow::Unknown);
                }
            }
            "exit" | "return" | "break" | "continue" => {
                return Some(self.jump(name, words.first()));
            }
            "eval" => return Some(self.eval(&Field::joined(words, " "))),
            "source" | "." => return Some(self.source_file(words)),
            "read" | "mapfile" | "readarray" | "getopts" => {
                self.read(name, words);
                return Some(Flow::Unknown);
            }
            "export" | "local" | "declare" | "typeset" | "readonly"
                if !words.is_empty() && !has('p') =>
            {
                let local = matches!(name, "local" | "declare" | "typeset") && !has('g');
                let plain = !has('i')
                    && !has('A')
                    && !has('l')
                    && !has('u')
                    && (name == "export" || !has('n'));
                for operand in operands.iter().filter(|_| !has('f')) {
                    self.declare(operand, local, has('x') || name == "export" && !has('n'), plain);
                }
            }
            "unset" if has('f') => operands
                .iter()
                .for_each(|name| _ = Rc::make_mut(&mut self.state.functions).remove(&*name.text)),
            "unset" => {
                for operand in operands {
                    let (name, index) = operand.head().split_at(name_length(operand.head()));
                    if index.is_empty() {
                        self.state.assign(name, Vec::new())
                    } else {
                        self.state.forget(name)
                    }
                }
            }
            "set" if !words.is_empty() => self.set(words),
            "shift" => {
                match words.first().map_or(Some(1), |count| count.as_known()?.parse().ok()) {
                    Some(count)
                        if self
                            .state
                            .arguments
                            .iter()
                            .take(count)
                            .all(|word| word.holes.is_empty()) =>
                    {
                        let Some(rest) = self.state.arguments.get(count..) else {
                            return Some(Flow::Fail);
                        };
                        self.state.arguments = Rc::new(rest.to_vec());
                    }
                    _ => self.state.arguments = Rc::new(vec![Field::any("$@")]),
                }
            }
            "trap" => return Some(self.trap(operands)),
            _ => return None,
        }
        Some(Flow::Succeed)
    }

    /// `cd` is taken to succeed: an earlier command may have made the folder.
    fn change_folder(&mut self, name: &str, target: Option<&Field>) {
        let from = (*self.state.cwd).clone();
        let to = match target {
            _ if name.starts_with("pop") => Rc::make_mut(&mut self.state.folders).pop(),
            Some(target) if target.is("-") => self.lookup("OLDPWD", "$OLDPWD").pop(),
            Some(target) => Some(self.absolute(target)),
            None if name == "pushd" => None,
            None => self.lookup("HOME", "~").pop(),
        };
        if name.starts_with("push") {
            Rc::make_mut(&mut self.state.folders).push(from.clone());
        }
        self.state.assign("OLDPWD", vec![from]);
        self.state.cwd = Rc::new(to.unwrap_or_else(|| Field::any("$PWD")));
    }

    fn jump(&mut self, name: &str, operand: Option<&Field>) -> Flow {
        let shell = self.nearest(ScopeKind::Shell).unwrap_or(0);
        if let "exit" | "return" = name {
            let status =
                match operand.map_or(self.state.succeeded, |status| status.fits(&Glob::new("0"))) {
                    Some(true) => Flow::Succeed,
                    Some(false) => Flow::Fail,
                    None => Flow::Unknown,
                };
            return match self.nearest(ScopeKind::Function) {
                _ if name == "exit" => self.leave(shell, status),
                Some(function) => self.leave(function.max(shell), status),
                None => Flow::Fail,
            };
        }
        let kind = if name == "break" { ScopeKind::Loop } else { ScopeKind::Round };
        let levels = operand.and_then(|levels| levels.text.parse().ok()).unwrap_or(1);
        let floor = self.nearest(ScopeKind::Function).unwrap_or(0).max(shell);
        let loops =
            (floor..self.scopes.len()).rev().filter(|index| self.scopes[*index].kind == kind);
        loops.take(levels).last().map_or(Flow::Succeed, |index| self.leave(index, Flow::Succeed))
    }

    /// Runs text, unless it only sets up the shell.
    pub fn eval(&mut self, code: &Field) -> Flow {
        if code.trail().setup { Flow::Unknown } else { self.code(code) }
    }

    pub(super) fn hide(&mut self, name: &str) -> bool {
        let Some(function) = self.nearest(ScopeKind::Function) else { return false };
        self.scopes[function]
            .hidden
            .push((name.to_owned(), self.state.variables.get(name).cloned()));
        true
    }

    fn declare(&mut self, operand: &Field, local: bool, exported: bool, plain: bool) {
        let name = &operand.text[..name_length(operand.head())];
        if name.is_empty() {
            return;
        }
        let fresh = local && self.hide(name);
        let values = match operand.is(name) {
            _ if !plain => vec![Field::any(&format!("${name}"))],
            true if fresh => Vec::new(),
            true => self.lookup(name, &format!("${name}")),
            false => self.assigned(operand, None).1,
        };
        if exported { self.state.export(name, values) } else { self.state.assign(name, values) }
    }

    /// Applies the options of `set`, or of a new shell, and returns the words after them.
    pub fn shell_options<'w>(&mut self, mut words: &'w [Field]) -> &'w [Field] {
        while let [word, rest @ ..] = words
            && word.holes.is_empty()
            && word.text.len() > 1
            && word.text.starts_with(['-', '+'])
            && !word.is("--")
        {
            words = rest;
            let on = if word.text.starts_with('-') { Setting::On } else { Setting::Off };
            if word.text.starts_with("--") {
                continue;
            }
            if word.text.contains('e') {
                self.state.errexit = on;
            }
            if word.text.contains('o')
                && let [option, rest @ ..] = words
            {
                words = rest;
                match option.text.as_str() {
                    "errexit" => self.state.errexit = on,
                    "pipefail" => self.state.pipefail = on,
                    _ => {}
                }
            }
        }
        words
    }

    fn set(&mut self, words: &[Field]) {
        match self.shell_options(words) {
            [] => {}
            [first, rest @ ..] if first.is("--") => self.state.arguments = Rc::new(rest.to_vec()),
            arguments => self.state.arguments = Rc::new(arguments.to_vec()),
        }
    }

    fn read(&mut self, builtin: &str, words: &[Field]) {
        let mut names = Vec::new();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if !word.text.starts_with('-') {
                names.push(word.text.as_str());
            } else if word.text.ends_with(['d', 'n', 'N', 'p', 'u'])
                || builtin == "read" && word.text.ends_with('t')
            {
                words.next();
            }
        }
        names
            .iter()
            .chain(&["REPLY", "OPTARG"][..usize::from(builtin == "getopts") * 2])
            .for_each(|name| self.state.forget(name));
        if let [name] = names[..]
            && builtin != "getopts"
            && matches!(self.stdin.content, Content::Lines(_))
        {
            self.state.assign(name, vec![self.stdin.line(&format!("${name}"))]);
        }
    }

    fn trap(&mut self, operands: &[Field]) -> Flow {
        let [code, signals @ ..] = operands else { return Flow::Succeed };
        let code = Some(code.clone()).filter(|code| !code.is("-") && !signals.is_empty());
        if signals.iter().any(|signal| signal.is("EXIT") || signal.is("0")) {
            let shell = self.nearest(ScopeKind::Shell).unwrap_or(0);
            // A trap that another replaces may still have run.
            let Some(replaced) = std::mem::replace(&mut self.scopes[shell].trap, code) else {
                return Flow::Succeed;
            };
            return Flow::Background(Box::new(self.subshell(|shell| shell.code(&replaced))));
        }
        code.map_or(Flow::Succeed, |code| {
            Flow::Background(Box::new(self.subshell(|shell| shell.code(&code))))
        })
    }
}
