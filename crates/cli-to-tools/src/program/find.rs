//! What `find` can find, and what it does with it.

use std::rc::Rc;

use super::arguments::Parsed;
use super::effects::{any_case, below};
use super::wrappers::any_number_of;
use crate::expand::Field;
use crate::shell::{Content, Shell, Stream};
use crate::{Access, Flow};

/// Keeps in `paths` only the words before the expression.
pub fn keep_starting_points(parsed: &mut Parsed) {
    let words = parsed
        .words
        .iter()
        .skip_while(|word| matches!(&*word.text, "-H" | "-L" | "-P" | "-E" | "-s" | "-x"));
    let count = words.take_while(|word| !word.text.starts_with(['-', '(', '!'])).count();
    if let Some(paths) = parsed.slots.iter_mut().find(|slot| slot.name == "paths") {
        paths.values.truncate(count);
    }
}

impl Shell<'_> {
    pub(super) fn find(&mut self, call: usize, parsed: &Parsed) -> (Option<Flow>, Option<Stream>) {
        let here = [Field::known(".")];
        let roots = Some(parsed.values("paths")).filter(|paths| !paths.is_empty()).unwrap_or(&here);
        let mut words = parsed.words.iter();
        let (mut commands, mut tests) = (Vec::new(), Vec::new());
        while let Some(word) = words.next() {
            if matches!(&*word.text, "-exec" | "-execdir" | "-ok" | "-okdir") {
                let command: Vec<&Field> =
                    words.by_ref().take_while(|word| !word.is(";") && !word.is("+")).collect();
                commands.push((command, word.text.ends_with("dir")));
            } else {
                tests.push(word);
            }
        }
        let found = Field::shaped(
            "{}",
            alternatives(&mut tests.into_iter(), roots, 0).unwrap_or_else(|| everything(roots)),
        );
        if parsed.has("delete") {
            self.affect(call, Access::Delete, &found, None);
        }
        if commands.is_empty() {
            return (
                None,
                Some(Stream::of(if parsed.holds("printf|ls") {
                    Content::Unknown
                } else {
                    Content::Lines(found)
                })),
            );
        }
        let mut flows = Vec::new();
        for (command, in_folder) in commands {
            let words = command.iter().map(|word| word.replace("{}", &found)).collect();
            flows.push(self.subshell(|shell| {
                if in_folder {
                    shell.state.cwd = Rc::new(Field::any("."));
                }
                shell.uncertain_if(true, |shell| shell.step(|shell| shell.run(words)))
            }));
        }
        (Some(any_number_of(Flow::seq(flows))), None)
    }
}

fn everything(roots: &[Field]) -> Vec<String> {
    roots.iter().flat_map(|root| below(root, "*")).collect()
}

/// The shapes that the tests up to `)` let through, or nothing if they let any name through.
fn alternatives<'w>(
    words: &mut impl Iterator<Item = &'w Field>,
    roots: &[Field],
    depth: usize,
) -> Option<Vec<String>> {
    let (mut all, mut current) = (Some(Vec::new()), None);
    let (mut negated, mut pruned) = (false, false);
    loop {
        let word = words.next().map(|word| word.text.as_str());
        let shapes = match word {
            None | Some(")" | "-o" | "-or" | ",") => {
                let more = current.take();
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
            Some("(") if depth < 16 => alternatives(words, roots, depth + 1),
            Some(test @ ("-name" | "-iname")) => {
                words.next().and_then(Field::as_known).map(|name| {
                    let name = if test == "-iname" { any_case(name) } else { name.to_owned() };
                    roots.iter().take(64).flat_map(|root| below(root, &name)).collect()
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
        if all.as_ref().is_some_and(|all| all.len() > 256) {
            all = None;
        }
    }
}
