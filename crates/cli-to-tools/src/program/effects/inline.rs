//! Guesses what inline code, in any language, does to files.
//!
//! The code is not parsed. Its quoted strings are taken for paths, and the names of well-known
//! functions around them say what is done. So every effect is marked as a guess.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Effects;
use crate::model::{Access, FileTool};
use crate::path::TextPath;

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
const READS: [&str; 6] =
    ["open(", "readFileSync(", "readFile(", "File.read(", "read_csv(", "load_dotenv("];
const MAX_PATHS: usize = 64;

/// Code that writes or deletes may do so to any path that it names.
pub fn guess_from_code(effects: &mut Effects, args: &Arguments) {
    let Some(source) = args.last("code").or(args.last("script")) else { return };
    effects.note_code_sources(source);
    let Some(code) = args.last("code") else { return };
    let literals = literals(&code.text);
    let (writes, deletes) = writes_and_deletes(&literals);
    let mut seen = Vec::new();
    for (index, literal) in literals.iter().enumerate().filter(|(_, literal)| literal.is_path()) {
        let has_mode = literal.after.trim_start().starts_with(',')
            && literals.get(index + 1).is_some_and(Literal::is_write_mode);
        let read = READS.iter().any(|function| literal.before.ends_with(function)) && !has_mode
            || literal.after.starts_with(").read_");
        if seen.contains(&(literal.text, read)) || seen.len() >= MAX_PATHS {
            continue;
        }
        seen.push((literal.text, read));
        let at_home = effects
            .disk
            .home
            .and_then(|home| TextPath::new(literal.text).expand_home(home.as_str()));
        let path = Field::known(at_home.as_deref().unwrap_or(literal.text));
        let accesses = [
            (read, Access::Read, Some(FileTool::Read)),
            (!read && writes, Access::Write, Some(FileTool::Edit)),
            (!read && !has_mode && deletes, Access::Delete, None),
        ];
        for (_, access, like) in accesses.into_iter().filter(|(happens, ..)| *happens) {
            if let Some(effect) = effects.add(access, &path, like) {
                (effect.guessed, effect.recursive) = (true, access == Access::Delete);
            }
        }
    }
}

/// Whether the code writes files at all, and whether it deletes any.
fn writes_and_deletes(literals: &[Literal]) -> (bool, bool) {
    // Words inside strings are data, such as the source text that a script edits.
    let outside = || literals.iter().flat_map(|literal| [literal.before, literal.after]);
    let mentions =
        |names: &[&str]| outside().any(|text| names.iter().any(|name| text.contains(name)));
    let opens_for_writing = literals.iter().any(Literal::is_write_mode) && mentions(&["open"]);
    let moves = mentions(&MOVES);
    (opens_for_writing || moves || mentions(&WRITES), moves || mentions(&DELETES))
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
        // The first two of `WRITES` take the text to write, not a path.
        let takes_path = name.ends_with("Path")
            || name == "open"
            || WRITES[2..].iter().chain(&DELETES).chain(&MOVES).any(|marker| name.contains(marker));
        let extension = self
            .text
            .rsplit_once('.')
            .is_some_and(|(_, extension)| extension.starts_with(char::is_alphabetic));
        takes_path || extension || TextPath::new(self.text).has_separator()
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
