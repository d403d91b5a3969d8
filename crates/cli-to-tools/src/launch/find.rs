//! What `find` can find, and what it does with it.

use std::rc::Rc;

use super::{Launcher, Request};
use crate::arguments::Arguments;
use crate::field::Field;
use crate::flow::Flow;
use crate::glob::Glob;
use crate::model::Access;
use crate::shell::Shell;
use crate::stream::{Content, Stream};

const MAX_BRACKET_DEPTH: usize = 16;
const MAX_ROOTS: usize = 64;
const MAX_SHAPES: usize = 256;

/// `find`: the disk is not searched. What is found is one unknown path, shaped by the name tests.
pub struct Find;

impl Launcher for Find {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (args, here) = (request.args, [Field::known(".")]);
        let roots = Some(args.values("paths")).filter(|paths| !paths.is_empty()).unwrap_or(&here);
        let (commands, tests) = split_expression(&args.words);
        let everything = || roots.iter().flat_map(|root| root.shapes_below("*")).collect();
        let shapes = alternatives(&mut tests.into_iter(), roots, 0).unwrap_or_else(everything);
        let found = Field::shaped("{}", shapes).listed_if(true);
        if args.has("delete") {
            shell.effects(request.call).add(Access::Delete, &found, None);
        }
        if commands.is_empty() {
            let formats = args.has_any(&["printf", "ls"]);
            request.printed = Some(match formats {
                true => Stream { listed: true, ..Stream::of(Content::Unknown) },
                false => Stream::listing(found),
            });
            return None;
        }
        let flows = commands.iter().map(|command| command.run(shell, &found)).collect();
        Some(Flow::any_number_of(Flow::seq(flows)))
    }

    /// Only the words before the expression are `paths`.
    fn correct(&self, args: &mut Arguments) {
        // BSD's may be written together, and its `-f` comes before a path.
        let is_option = |word: &&Field| {
            let letters = word.text.strip_prefix('-');
            letters.is_some_and(|letters| letters.chars().all(|c| "HLPEXdfsxO0123".contains(c)))
        };
        let words = args.words.iter().skip_while(is_option);
        let count = words.take_while(|word| !word.text.starts_with(['-', '(', '!'])).count();
        args.truncate("paths", count);
    }
}

/// The command of `-exec` or its kin.
struct Exec<'w> {
    words: Vec<&'w Field>,
    /// It runs in the folder of each file.
    in_folder: bool,
}

impl Exec<'_> {
    fn run(&self, shell: &mut Shell, found: &Field) -> Flow {
        let words = self.words.iter().map(|word| word.replace("{}", found)).collect();
        shell.subshell(|shell| {
            if self.in_folder {
                shell.state.cwd = Rc::new(Field::any("."));
            }
            shell.uncertain_if(true, |shell| shell.nested(|shell| shell.run(words)))
        })
    }
}

/// The commands, and all other words.
fn split_expression(words: &[Field]) -> (Vec<Exec<'_>>, Vec<&Field>) {
    let (mut commands, mut others) = (Vec::new(), Vec::new());
    let mut words = words.iter();
    while let Some(word) = words.next() {
        if matches!(&*word.text, "-exec" | "-execdir" | "-ok" | "-okdir") {
            let own = words.by_ref().take_while(|word| !word.is(";") && !word.is("+"));
            commands.push(Exec { words: own.collect(), in_folder: word.text.ends_with("dir") });
        } else {
            others.push(word);
        }
    }
    (commands, others)
}

/// The shapes that the tests up to `)` let through, or nothing if they let any name through.
fn alternatives<'w>(
    words: &mut impl Iterator<Item = &'w Field>,
    roots: &[Field],
    depth: usize,
) -> Option<Vec<String>> {
    // Tests side by side must all hold, so the first of them that has shapes is enough.
    let (mut all, mut current) = (Some(Vec::new()), None);
    let (mut negated, mut pruned) = (false, false);
    loop {
        let word = words.next().map(|word| word.text.as_str());
        let shapes = match word {
            None | Some(")" | "-o" | "-or" | ",") => {
                let more = current.take();
                // What `-prune -o` matches is left out.
                if !std::mem::take(&mut pruned) || matches!(word, None | Some(")")) {
                    all = all
                        .zip(more)
                        .map(|(all, more): (Vec<String>, Vec<String>)| [all, more].concat());
                }
                if matches!(word, None | Some(")")) { return all } else { continue }
            }
            Some("!" | "-not") => {
                negated = !negated;
                continue;
            }
            Some("-prune") => {
                pruned = true;
                None
            }
            Some("(") if depth < MAX_BRACKET_DEPTH => alternatives(words, roots, depth + 1),
            Some(test @ ("-name" | "-iname")) => {
                words.next().and_then(Field::as_known).map(|name| {
                    let name =
                        if test == "-iname" { Glob::any_case(name) } else { Glob::new(name) };
                    roots
                        .iter()
                        .take(MAX_ROOTS)
                        .flat_map(|root| root.shapes_below(name.as_str()))
                        .collect()
                })
            }
            Some("-path" | "-wholename") => {
                words.next().and_then(Field::as_known).map(|path| vec![path.to_owned()])
            }
            _ => None,
        };
        if !std::mem::take(&mut negated) {
            current = current.or(shapes);
        }
        if all.as_ref().is_some_and(|all| all.len() > MAX_SHAPES) {
            all = None;
        }
    }
}
