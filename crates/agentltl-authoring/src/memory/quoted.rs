//! What a quoted text is: a command, a path, or code of some language.

use cli_to_tools::Specs;

use super::prose::{EMPHASIS, Token, Tokens, after, has, skip};

/// Programs that people name without backticks, or that have no spec.
#[rustfmt::skip]
const TOOLS: [&str; 24] = [
    "npm", "npx", "yarn", "pnpm", "bun", "pip", "pip3", "poetry", "pipenv", "conda", "uv", "uvx",
    "pytest", "jest", "vitest", "tsc", "eslint", "prettier", "black", "mypy", "rustfmt", "gofmt",
    "docker-compose", "xcodebuild",
];

/// Programs whose names, in a statement, are more often words of a language or about scripts.
#[rustfmt::skip]
const AMBIGUOUS: [&str; 36] = [
    "eval", "exec", "export", "echo", "print", "printf", "sleep", "test", "time", "type", "set",
    "read", "source", "env", "let", "unset", "open", "exit", "alias", "timeout", "sort", "join",
    "watch", "import", "return", "as", "new", "use", "from", "async", "static", "select", "patch",
    "local", "declare", "http",
];

#[rustfmt::skip]
const EXTENSIONS: [&str; 30] = [
    "json", "yaml", "yml", "toml", "lock", "lockb", "md", "mdx", "txt", "ts", "tsx", "js", "mjs", "py",
    "pyi", "rs", "go", "sum", "mod", "dart", "java", "cs", "h", "sql", "xml", "css", "html", "snap",
    "pbxproj", "env",
];

/// Knows the programs of the specs.
pub(super) struct Programs<'a> {
    pub specs: &'a Specs,
}

impl Programs<'_> {
    /// The pattern for a command, without the placeholders at its end. `is_run` says that the
    /// statement speaks of running it.
    pub fn pattern(&self, token: &Token, is_run: bool) -> Option<String> {
        let text = token.code().or(token.word().filter(|word| TOOLS.contains(word)))?;
        let text = text.split(" #").next()?.trim_start_matches("$ ");
        let is_placeholder =
            |word: &&str| word.starts_with(['<', '[']) || ["...", "…"].contains(word);
        let words: Vec<&str> =
            text.split_whitespace().take_while(|word| !is_placeholder(word)).collect();
        let (program, is_cut) = (*words.first()?, text.contains(['<', '[']));
        let is_plain = |word: &&str| {
            word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=@+,".contains(c))
        };
        let is_name = program.starts_with(|c: char| c.is_ascii_lowercase())
            && !program.contains(['=', ':', '.']);
        let is_known = TOOLS.contains(&program) || self.specs.has_program(program);
        let is_program = program.starts_with("./") && is_run
            || is_name && !AMBIGUOUS.contains(&program) && (is_known || is_run && words.len() > 1);
        // Without its placeholder, `node <file>` would be every use of the program.
        (is_program && words.iter().all(is_plain) && (words.len() > 1 || !is_cut))
            .then(|| words.join(" "))
    }
}

/// The glob for a quoted file or folder.
pub(super) fn glob(token: &Token, is_folder: bool) -> Option<String> {
    let text = token.code()?.trim_start_matches("./").trim_start_matches('/');
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./*{},".contains(c));
    let name = text.rsplit('/').next()?;
    let has_extension = name
        .rsplit_once('.')
        .is_some_and(|(_, end)| EXTENSIONS.contains(&end) || end.contains(['*', '}']));
    match () {
        () if !is_plain || text.contains("..") || !text.contains(char::is_alphanumeric) => None,
        () if has_extension
            || name.is_empty()
            || text.contains('/') && name.contains(['.', '*']) =>
        {
            Some(text.into())
        }
        () if is_folder => Some(format!("{text}/")),
        // It may be a file or a folder.
        () => text.contains('/').then(|| format!("{text}{{,/*}}")),
    }
}

/// The items of a list such as "`a`, `b` or `c`" that `item` understands, and what follows it.
pub(super) fn list<'a, T>(
    mut tokens: Tokens<'a>,
    between: &[&str],
    item: impl Fn(&Token) -> Option<T>,
) -> (Vec<T>, Tokens<'a>) {
    let mut items = Vec::new();
    let (mut next, mut is_alternative) = (tokens, false);
    while let Some((first, rest)) = next.split_first() {
        // One quoted item that is not understood takes nothing from those before it.
        match item(first) {
            Some(found) => items.push(found),
            None if first.code().is_some() && !items.is_empty() && is_alternative => {}
            None => break,
        }
        is_alternative = has(rest, &["or"]);
        (tokens, next) = (rest, rest);
        loop {
            next = match skip(next, &[&EMPHASIS, between]) {
                [Token::Comma | Token::Aside(_), rest @ ..] => rest,
                rest => match after(rest, &["or", "nor", "and", "/"]) {
                    Some(rest) => rest,
                    None => break next = rest,
                },
            };
        }
    }
    (items, tokens)
}
