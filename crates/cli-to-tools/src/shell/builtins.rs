//! The builtins that change the shell itself. Their arguments come from specs like any other's.

use std::rc::Rc;

use super::{ScopeKind, Shell};
use crate::field::Field;
use crate::flow::Flow;
use crate::glob::Glob;
use crate::state::Setting;
use crate::stream::Content;
use crate::syntax::name_length;

/// The words of a builtin, parted where its options end.
#[derive(Clone, Copy)]
struct Words<'w> {
    options: &'w [Field],
    operands: &'w [Field],
}

impl<'w> Words<'w> {
    fn of(words: &'w [Field]) -> Self {
        let is_option = |word: &&Field| {
            word.as_known().is_some_and(|text| text.len() > 1 && text.starts_with('-'))
        };
        let (options, operands) = words.split_at(words.iter().take_while(is_option).count());
        Self { options, operands }
    }

    /// Whether one of these letters is among the options.
    fn has(self, letters: &str) -> bool {
        self.options.iter().any(|option| option.text.contains(|c| letters.contains(c)))
    }
}

impl Shell<'_> {
    /// What a builtin does, or nothing if `name` is none. `Flow::Unknown` is an unknown status.
    pub fn builtin(&mut self, name: &str, words: &[Field]) -> Option<Flow> {
        let parted = Words::of(words);
        Some(match name {
            "true" | ":" => Flow::Succeed,
            "false" => Flow::Fail,
            "test" | "let" => Flow::Unknown,
            "cd" | "pushd" | "popd" => self.change_folder(name, parted.operands),
            "exit" | "return" | "break" | "continue" => self.jump(name, words.first()),
            "eval" => self.eval(&Field::joined(words, " ")),
            "source" | "." => self.source_file(words),
            "read" | "mapfile" | "readarray" | "getopts" => self.read(name, words),
            "export" | "local" | "declare" | "typeset" | "readonly"
                if !words.is_empty() && !parted.has("p") =>
            {
                self.declare_all(name, parted)
            }
            "unset" => self.unset(parted),
            "set" if !words.is_empty() => self.set(words),
            "setopt" | "unsetopt" => self.set_named_options(parted.operands, name == "setopt"),
            "emulate" => self.emulate(parted.operands),
            "shift" => self.shift(words.first()),
            "trap" => self.trap(parted.operands),
            _ => return None,
        })
    }

    fn declare_all(&mut self, builtin: &str, words: Words) -> Flow {
        let local = matches!(builtin, "local" | "declare" | "typeset") && !words.has("g");
        let exported = words.has("x") || builtin == "export" && !words.has("n");
        // These options change a value as it is assigned, or make the name stand for another.
        let plain = !words.has("iAlu") && (builtin == "export" || !words.has("n"));
        if !words.has("f") {
            words.operands.iter().for_each(|operand| self.declare(operand, local, exported, plain));
        }
        Flow::Succeed
    }

    fn unset(&mut self, words: Words) -> Flow {
        let functions = words.has("f");
        for operand in words.operands {
            match operand.head().split_at(name_length(operand.head())) {
                _ if functions => {
                    _ = Rc::make_mut(&mut self.state.functions).remove(&*operand.text)
                }
                (name, "") => self.state.assign(name, Vec::new()),
                (array, _index) => self.state.forget(array),
            }
        }
        Flow::Succeed
    }

    fn shift(&mut self, count: Option<&Field>) -> Flow {
        let count = count.map_or(Some(1), |count| count.as_known()?.parse().ok());
        let arguments = &self.state.arguments;
        // An unknown word may stand for any number of arguments.
        let known = |count: &usize| arguments.iter().take(*count).all(|word| word.holes.is_empty());
        self.state.arguments = Rc::new(match count.filter(known) {
            Some(count) if count > arguments.len() => return Flow::Fail,
            Some(count) => arguments[count..].to_vec(),
            None => vec![Field::any("$@")],
        });
        Flow::Succeed
    }

    /// `cd` is taken to succeed: an earlier command may have made the folder.
    fn change_folder(&mut self, name: &str, operands: &[Field]) -> Flow {
        let from = (*self.state.cwd).clone();
        let to = match operands.first() {
            _ if name == "popd" => Rc::make_mut(&mut self.state.folders).pop(),
            Some(target) if target.is("-") => self.lookup("OLDPWD", "$OLDPWD").pop(),
            Some(target) => Some(self.files().absolute(target)),
            None if name == "pushd" => None,
            None => self.lookup("HOME", "~").pop(),
        };
        if name == "pushd" {
            Rc::make_mut(&mut self.state.folders).push(from.clone());
        }
        self.state.assign("OLDPWD", vec![from]);
        self.state.cwd = Rc::new(to.unwrap_or_else(|| Field::any("$PWD")));
        let is_there = self.files().still_on_disk(&self.state.cwd, |host, path| host.is_dir(path));
        if is_there && operands.len() <= 1 { Flow::Succeed } else { Flow::Unknown }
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
        if code.provenance().setup { Flow::Unknown } else { self.code(code) }
    }

    /// Makes a variable local to the nearest function, if there is one.
    pub(super) fn hide(&mut self, name: &str) -> bool {
        let Some(function) = self.nearest(ScopeKind::Function) else { return false };
        self.scopes[function].hidden.push((name.to_owned(), self.state.variable(name).cloned()));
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
                self.set_named_option(&option.text, on == Setting::On);
            }
        }
        words
    }

    fn set(&mut self, words: &[Field]) -> Flow {
        match self.shell_options(words) {
            [] => {}
            [first, rest @ ..] if first.is("--") => self.state.arguments = Rc::new(rest.to_vec()),
            arguments => self.state.arguments = Rc::new(arguments.to_vec()),
        }
        Flow::Succeed
    }

    fn read(&mut self, builtin: &str, words: &[Field]) -> Flow {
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
        if builtin == "getopts" {
            names.extend(["REPLY", "OPTARG"]);
        }
        names.iter().for_each(|name| self.state.forget(name));
        if let [name] = names[..]
            && matches!(self.stdin.content, Content::Lines(_))
        {
            self.state.assign(name, vec![self.stdin.line(&format!("${name}"))]);
        }
        Flow::Unknown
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
