//! What PowerShell has and bash lacks: items in a pipeline, named parameters, and `try`.

use std::rc::Rc;

use super::{ScopeKind, Shell};
use crate::field::Field;
use crate::flow::Flow;
use crate::stream::{Content, Stream};
use crate::syntax::{List, Parameter};

impl Shell<'_> {
    /// Runs the body for each item of the input. A filter prints those whose names it `keeps`.
    pub(super) fn each_item(&mut self, name: &str, body: &List, keeps: Option<&[String]>) -> Flow {
        let input = Stream::clone(&self.stdin);
        let mut items = input.clone().into_items("$_");
        // A cmdlet that seems to give nothing may have been asked to pass its object on.
        items.extend(items.is_empty().then(|| Field::any("$_")));
        let rounds = |shell: &mut Self| {
            shell.with_stdin(Stream::default(), |shell| shell.rounds(name, items, body))
        };
        let Some(names) = keeps else { return rounds(self) };
        let (flow, _truths) = self.capture(rounds);
        self.print(Stream {
            content: Content::Lines(with_names(&input.line("$_"), names)),
            tests: Vec::new(),
            ..input
        });
        flow
    }

    /// Runs a body with the arguments in its parameters. They and the `locals` do not last.
    pub(super) fn script(
        &mut self,
        parameters: &[Parameter],
        locals: &[String],
        body: &List,
    ) -> Flow {
        self.scope(ScopeKind::Function, |shell| {
            shell.expanding(|shell| {
                locals.iter().for_each(|name| _ = shell.hide(name));
                let (given, spare) = bind(parameters, &shell.state.arguments);
                shell.state.arguments = Rc::new(spare);
                for (parameter, values) in parameters.iter().zip(given) {
                    let values = values.unwrap_or_else(|| shell.expand_words(&parameter.default));
                    shell.hide(&parameter.variable);
                    shell.state.assign(&parameter.variable, values);
                }
                shell.list(body)
            })
        })
    }

    /// A program that fails throws nothing, so the body is taken to run up to a `throw` of its own.
    pub(super) fn attempt(&mut self, body: &List, handlers: &[List], finally: &List) -> Flow {
        let tried = match handlers {
            [] => self.list(body),
            _ => self.scope(ScopeKind::Attempt, |shell| shell.list(body)),
        };
        let goes_on = tried.can_end();
        let mut steps = vec![tried];
        for handler in handlers {
            steps.push(self.branch(Flow::Unknown, |shell| shell.list(handler), |_| Flow::Unknown));
        }
        steps.extend((!finally.is_empty()).then(|| self.list(finally)));
        if goes_on {
            return Flow::seq(steps);
        }
        // What is read after an `exit` would never be reached, yet `finally` runs.
        let tried = steps.remove(0);
        Flow::Seq(vec![Flow::Either(vec![Flow::Succeed, Flow::seq(steps)]), tried])
    }

    pub(super) fn throw(&mut self) -> Flow {
        let shell = self.nearest(ScopeKind::Shell).unwrap_or(0);
        self.leave(self.nearest(ScopeKind::Attempt).unwrap_or(0).max(shell), Flow::Fail)
    }
}

/// Any of the items, as far as the name at the open end of its shape fits one of the globs.
fn with_names(item: &Field, names: &[String]) -> Field {
    let narrowed = |shape: &String| match shape.strip_suffix("/*") {
        Some(folder) => names
            .iter()
            .flat_map(|name| [format!("{folder}/{name}"), format!("{folder}/*/{name}")])
            .collect(),
        None => vec![shape.clone()],
    };
    match names {
        [any] if any == "*" => item.clone(),
        _ => Field::shaped(&item.text, item.shapes().iter().flat_map(narrowed).collect()),
    }
}

/// The values that the arguments give each parameter, and the arguments that are left.
fn bind(parameters: &[Parameter], arguments: &[Field]) -> (Vec<Option<Vec<Field>>>, Vec<Field>) {
    let mut given = vec![None; parameters.len()];
    let mut by_position = Vec::new();
    let mut lists = arguments.chunk_by(|_, next| next.provenance().continues_list);
    while let Some(list) = lists.next() {
        let (flag, attached) = list[0]
            .split_once(":")
            .map_or((list[0].clone(), None), |(flag, value)| (flag, Some(value)));
        let name = flag.as_known().and_then(|flag| flag.strip_prefix('-')).map(str::to_lowercase);
        let named = name.filter(|name| !name.is_empty()).and_then(|name| {
            let exact = parameters.iter().position(|own| own.name == name);
            exact.or_else(|| parameters.iter().position(|own| own.name.starts_with(&name)))
        });
        let Some(index) = named else {
            by_position.push(list);
            continue;
        };
        given[index].get_or_insert_with(Vec::new).extend(match attached {
            Some(value) => vec![value],
            None if parameters[index].is_switch => vec![Field::known("true")],
            None => lists.next().unwrap_or_default().to_vec(),
        });
    }
    let mut by_position = by_position.into_iter();
    for (parameter, values) in parameters.iter().zip(&mut given) {
        if values.is_none() && !parameter.is_switch {
            *values = by_position.next().map(<[Field]>::to_vec);
        }
    }
    (given, by_position.flatten().cloned().collect())
}
