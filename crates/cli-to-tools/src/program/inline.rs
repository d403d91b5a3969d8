//! Code and SQL that are given on the line.

use super::arguments::Parsed;
use crate::expand::Field;
use crate::shell::{Content, Shell};
use crate::spec::node::{Role, Takes};
use crate::{Access, FileTool};

const WRITES: [&str; 14] = [
    "write_text",
    "write_bytes",
    "writeFile",
    "appendFile",
    "createWriteStream",
    "File.write",
    "Bun.write",
    "writeTextFile",
    "shutil.copy",
    "copyFile",
    "to_csv",
    "Set-Content",
    "Out-File",
    "Add-Content",
];
const DELETES: [&str; 11] = [
    "os.remove",
    "unlink",
    "rmtree",
    "rmSync",
    "rmdir",
    "fs.rm",
    "FileUtils.rm",
    "File.delete",
    "Deno.remove",
    "Remove-Item",
    "removedirs",
];
const MOVES: [&str; 5] = ["os.rename", "os.replace", "shutil.move", "renameSync", "FileUtils.mv"];
const READERS: [&str; 6] =
    ["open(", "readFileSync(", "readFile(", "File.read(", "read_csv(", "load_dotenv("];
const MAX_PATHS: usize = 64;

impl Shell<'_> {
    /// Puts the operands, or else the text on standard input, in `code`.
    pub(super) fn gather_code(&mut self, parsed: &mut Parsed, operands: &str) {
        let operands = parsed.operands(operands);
        let code = match &self.stdin.content {
            _ if !operands.is_empty() => Field::joined(&operands, "\n"),
            Content::Text(text) => text.clone(),
            _ => return,
        };
        parsed.slot("code".into(), Takes::Str, Role::Text).values = vec![code];
    }

    /// Adds to the first operand the SQL in the other operands' files and on standard input.
    pub(super) fn gather_sql(&mut self, parsed: &mut Parsed, operands: &str) {
        let (name, files) = operands.split_once(' ').unwrap_or((operands, ""));
        let mut texts = parsed.values(name).to_vec();
        for text in &mut texts {
            if let Some(content) = text.trail().file.clone().and_then(|file| self.read_file(&file))
            {
                *text = content;
            }
        }
        let files = parsed
            .operands(files)
            .into_iter()
            .filter(|file| !file.is("-"))
            .chain([Field::known("-")]);
        texts.extend(
            files.filter_map(|file| self.read_file(&file)).filter(|text| !text.text.is_empty()),
        );
        if !texts.is_empty() {
            let declared = parsed.node.options.iter().find(|option| option.name == name);
            let takes = declared.map_or(Takes::List, |option| option.takes);
            let values =
                if takes == Takes::List { texts } else { vec![Field::joined(&texts, "\n")] };
            parsed.slot(name.to_owned().into(), takes, Role::Text).values = values;
        }
    }

    /// Code that writes or deletes may do so to any path that it names.
    pub(super) fn guess_code_effects(&mut self, call: usize, parsed: &Parsed) {
        let Some(field) = parsed.last("code").or(parsed.last("script")) else { return };
        self.note_sources(call, std::slice::from_ref(field));
        let Some(code) = parsed.last("code").map(|code| code.text.as_str()) else { return };
        let literals = literals(code);
        // Words inside strings are data, such as the source text that a script edits.
        let outside = || literals.iter().flat_map(|literal| [literal.before, literal.after]);
        let mentions = |markers: &[&str]| {
            outside().any(|text| markers.iter().any(|marker| text.contains(marker)))
        };
        let opens_for_writing = literals.iter().any(Literal::is_write_mode) && mentions(&["open"]);
        let moves = mentions(&MOVES);
        let (writes, deletes) =
            (opens_for_writing || moves || mentions(&WRITES), moves || mentions(&DELETES));
        let mut seen = Vec::new();
        for (index, literal) in literals.iter().enumerate().filter(|(_, literal)| literal.is_path())
        {
            let has_mode = literal.after.trim_start().starts_with(',')
                && literals.get(index + 1).is_some_and(Literal::is_write_mode);
            let read = READERS.iter().any(|reader| literal.before.ends_with(reader)) && !has_mode
                || literal.after.starts_with(").read_");
            if seen.contains(&(literal.text, read)) || seen.len() >= MAX_PATHS {
                continue;
            }
            seen.push((literal.text, read));
            let path = match (literal.text.strip_prefix("~/"), self.place.home) {
                (Some(rest), Some(home)) => Field::known(home.join(rest)),
                _ => Field::known(literal.text),
            };
            let accesses = [
                (read, Access::Read, Some(FileTool::Read)),
                (!read && writes, Access::Write, Some(FileTool::Edit)),
                (!read && !has_mode && deletes, Access::Delete, None),
            ];
            for (_, access, like) in accesses.into_iter().filter(|(happens, ..)| *happens) {
                if let Some(effect) = self.affect(call, access, &path, like) {
                    (effect.guessed, effect.recursive) = (true, access == Access::Delete);
                }
            }
        }
    }
}

/// A quoted string, with the code between it and its neighbours.
struct Literal<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

impl Literal<'_> {
    fn is_write_mode(&self) -> bool {
        let mode = self.text.len() <= 3
            && self.text.chars().all(|c| "wax+rbt>".contains(c))
            && self.text.contains(['w', 'a', 'x', '+', '>']);
        let before = self.before.trim_end();
        mode && (before.ends_with(',') || before.ends_with("mode=") || before.ends_with(".open("))
    }

    fn is_path(&self) -> bool {
        let plain = |c: char| c.is_alphanumeric() || "/._-~@+".contains(c);
        if self.text.len() > 255
            || !self.text.chars().all(plain)
            || !self.text.contains(char::is_alphanumeric)
        {
            return false;
        }
        let called = self.before.trim_end().strip_suffix('(').unwrap_or("");
        let name = &called
            [called.trim_end_matches(|c: char| c.is_alphanumeric() || "._".contains(c)).len()..];
        if ["require", "import", "replace", "endswith", "startswith", "includes", "split", "print"]
            .iter()
            .any(|other| name.ends_with(other))
            && name != "os.replace"
        {
            return false;
        }
        let takes_path = name.ends_with("Path")
            || name == "open"
            || WRITES[2..].iter().chain(&DELETES).chain(&MOVES).any(|marker| name.contains(marker));
        let extension = self
            .text
            .rsplit_once('.')
            .is_some_and(|(_, extension)| extension.starts_with(char::is_alphabetic));
        takes_path || extension || self.text.contains('/')
    }
}

fn literals(code: &str) -> Vec<Literal<'_>> {
    let mut found: Vec<Literal> = Vec::new();
    let (mut done, mut at) = (0, 0);
    while let Some(start) = code[at..].find(['\'', '"', '`']).map(|offset| at + offset) {
        let triple = ["'''", "\"\"\""].into_iter().find(|quote| code[start..].starts_with(quote));
        let quote = triple.unwrap_or(&code[start..=start]);
        let body = &code[start + quote.len()..];
        let mut escaped = false;
        let closes = |(at, c): &(usize, char)| {
            !std::mem::take(&mut escaped) && {
                escaped = *c == '\\';
                body[*at..].starts_with(quote) || *c == '\n' && triple.is_none() && quote != "`"
            }
        };
        let Some((end, last)) = body.char_indices().find(closes) else { break };
        at = start + quote.len() + end;
        // A quote that is not closed on its line is an apostrophe in a comment.
        if last != '\n' {
            let before = &code[done..start];
            found.last_mut().into_iter().for_each(|previous| previous.after = before);
            at += quote.len();
            done = at;
            found.push(Literal { before, text: &body[..end], after: &code[at..] });
        }
    }
    found
}
