//! Carries out the steps of a spec.

use std::rc::Rc;

use super::arguments::{Parsed, is_off};
use super::wrappers::Inner;
use crate::expand::{Field, add_names};
use crate::shell::{Content, Shell, Stream};
use crate::spec::node::{Role, Step, Takes, Verb};
use crate::{Access, FileTool, Flow, TreeChange};

impl<'a> Shell<'a> {
    /// Records a call. `special` may take over what it runs, as for a builtin or a script.
    pub(super) fn call(
        &mut self,
        mut parsed: Parsed<'a>,
        special: impl FnOnce(&mut Self, usize, &Parsed) -> Option<Flow>,
    ) -> Flow {
        let outer = self.enter_folder(&parsed);
        if !matches!(self.stdin.content, Content::Empty) {
            parsed.set("_piped");
        }
        let mut steps = std::mem::take(&mut parsed.node.steps);
        // What a command does by itself says nothing of a subcommand that it does not declare.
        steps.retain(|step| {
            step.verb == Verb::Inert || (step.verb == Verb::Alias) == parsed.undeclared.is_some()
        });
        let call = self.record_call(
            parsed.tool.clone(),
            parsed.node.tree.and_then(tree_of).unwrap_or_default(),
        );
        self.calls[call].inert = parsed.slots.iter().find_map(|slot| {
            let off = slot.values.last().is_some_and(|value| is_off(value, slot.role));
            (slot.role == Role::Inert && !off).then(|| slot.name.to_string())
        });
        for step in &steps {
            self.prepare(call, &mut parsed, step);
        }
        self.calls[call].args = self.arguments(&parsed);
        steps.iter().filter(|step| step.verb == Verb::Push).for_each(|_| self.name_landings(call));

        let unread = self.unread;
        let inner = if let Some(reason) = &self.calls[call].inert {
            let asks = matches!(&**reason, "help" | "version") && !parsed.node.tool.is_empty();
            self.calls[call].tree = if asks { TreeChange::ReadOnly } else { TreeChange::Untouched };
            self.calls[call].runs_tests = false;
            self.print(Stream::of(Content::Unknown));
            None
        } else if parsed.undeclared.is_some_and(|at| !parsed.words[at].holes.is_empty()) {
            Some(self.unknowable("the subcommand is only known at run time"))
        } else {
            self.role_effects(call, &parsed);
            special(self, call, &parsed).or_else(|| {
                if parsed.node.tool.is_empty() {
                    self.guess_reads(call, &parsed.words);
                }
                self.perform(call, &parsed, &steps)
            })
        };
        if self.calls[call].runs_tests {
            self.stdout.tests.push((call, Vec::new()));
        }
        self.trace_output(call, &parsed, inner.is_some());
        if let Some(outer) = outer {
            self.state.cwd = outer;
        }
        let succeeds = |step: &Step| step.verb == Verb::Succeeds && parsed.holds(step.conditions);
        let inner = inner.or_else(|| steps.iter().any(succeeds).then_some(Flow::Succeed));
        self.wrap(call, inner, self.unread > unread)
    }

    /// Notes whose output this call shows. All count as captured until they reach the line's own.
    fn trace_output(&mut self, call: usize, parsed: &Parsed, wraps: bool) {
        self.calls[call].captured = true;
        self.stdout.calls.push(call);
        if matches!(&*parsed.tool, "echo" | "printf") {
            for tool in parsed.words.iter().flat_map(|word| &word.trail().tools) {
                self.stdout.calls.extend(self.calls.iter().rposition(|call| call.tool == *tool));
            }
        } else if !wraps {
            let sources = self.stdin.calls.clone();
            self.spend(sources.len());
            let picks = matches!(&*parsed.tool, "grep" | "rg" | "awk" | "sed" | "cut" | "jq")
                && !parsed.has("invert_match");
            for source in sources.iter().filter(|_| picks) {
                self.calls.get_mut(*source).into_iter().for_each(|call| call.filtered = true);
            }
            let sums_up = matches!(&*parsed.tool, "wc" | "md5sum" | "shasum" | "read")
                || matches!(&*parsed.tool, "grep" | "rg") && parsed.holds("quiet|count");
            let acts = self.calls[call].tree == TreeChange::Untouched && parsed.tool != "tee";
            if !sums_up && !acts {
                self.stdout.calls.extend(sources);
            }
        }
    }

    /// Applies `-C folder`, and returns the folder to go back to.
    fn enter_folder(&mut self, parsed: &Parsed) -> Option<Rc<Field>> {
        let mut outer = None;
        for folder in
            parsed.slots.iter().filter(|slot| slot.role == Role::Cwd).flat_map(|slot| &slot.values)
        {
            let inner = Rc::new(self.absolute(folder));
            outer.get_or_insert(std::mem::replace(&mut self.state.cwd, inner));
        }
        outer
    }

    /// The steps that settle the arguments and the nature of the call.
    fn prepare(&mut self, call: usize, parsed: &mut Parsed<'a>, step: &Step<'a>) {
        if !parsed.holds(step.conditions) {
            return;
        }
        match step.verb {
            Verb::Tests => self.calls[call].runs_tests = true,
            Verb::Set => parsed.set(step.operands),
            Verb::Secret => parsed.conceal(step.operands),
            Verb::Unset => parsed.unset(step.operands),
            Verb::Inert => {
                parsed.set(step.operands);
                self.calls[call].inert = Some(step.operands.to_owned());
            }
            Verb::Message => self.gather_message(parsed, step.operands),
            Verb::Sql => self.gather_sql(parsed, step.operands),
            Verb::Code => self.gather_code(parsed, step.operands),
            Verb::Push => self.complete_push(parsed),
            Verb::Checkout => self.split_checkout(parsed),
            Verb::Find => super::find::keep_starting_points(parsed),
            Verb::Print if matches!(step.operands, "echo" | "printf") && !parsed.has("_into") => {
                let mut variables = Vec::new();
                parsed
                    .words
                    .iter()
                    .for_each(|word| add_names(&mut variables, &word.trail().variables));
                let slot = parsed.slot("variables".into(), Takes::List, Role::Word);
                slot.values.extend(variables.into_iter().map(Field::known));
            }
            verb => self.calls[call].tree = tree_of(verb).unwrap_or(self.calls[call].tree),
        }
    }

    fn role_effects(&mut self, call: usize, parsed: &Parsed) {
        for slot in &parsed.slots {
            let verb = match slot.role {
                Role::Read => Verb::Read,
                Role::Load => Verb::Load,
                Role::Write => Verb::Write,
                Role::Output => Verb::Output,
                Role::Edit => Verb::Edit,
                Role::Delete => Verb::Delete,
                _ => continue,
            };
            self.access(call, verb, &slot.values);
        }
    }

    fn access(&mut self, call: usize, verb: Verb, paths: &[Field]) {
        let (access, like) = match verb {
            Verb::Read => (Access::Read, Some(FileTool::Read)),
            Verb::Load => (Access::Read, None),
            Verb::Write => (Access::Write, Some(FileTool::Write)),
            Verb::Edit => (Access::Write, Some(FileTool::Edit)),
            Verb::Delete => (Access::Delete, None),
            _ => (Access::Write, None),
        };
        for path in paths {
            self.affect(call, access, path, like);
        }
    }

    /// The steps that touch files, print, or run something. Returns the flow of what was run.
    fn perform(&mut self, call: usize, parsed: &Parsed, steps: &[Step]) -> Option<Flow> {
        let (mut flow, mut printed, mut inner) = (None, None, Inner::default());
        for step in steps.iter().filter(|step| parsed.holds(step.conditions)) {
            let operands = || parsed.operands(step.operands);
            match step.verb {
                Verb::Read
                | Verb::Load
                | Verb::Write
                | Verb::Output
                | Verb::Edit
                | Verb::Delete => {
                    self.access(call, step.verb, &operands());
                }
                Verb::Touch => operands().iter().for_each(|path| self.touch(call, path)),
                Verb::Create => self.create(call, &operands()),
                Verb::Alter => self.alter(call, &operands()),
                Verb::Fill => self.fill(call, &operands()),
                Verb::Handed => self.guess_reads(call, &operands()),
                Verb::Within => self.work_within(call, &operands()),
                Verb::Deep => self.deepen(call),
                Verb::Guess => self.calls[call]
                    .effects
                    .iter_mut()
                    .for_each(|effect| effect.guessed |= effect.recursive),
                Verb::Copy | Verb::Move | Verb::Link => {
                    self.transfer(call, step.verb, parsed, operands())
                }
                Verb::Upload => self.upload(call, &operands()),
                Verb::Download => self.download(call, parsed, &operands()),
                Verb::Revisions => self.read_revisions(call, &operands()),
                Verb::Patch => self.apply_patches(call, parsed, &operands()),
                Verb::Code => self.guess_code_effects(call, parsed),
                Verb::Switch => self.switch_branch(call, parsed, operands().first()),
                Verb::Print => printed = Some(self.output(call, parsed, step.operands)),
                Verb::Remote => inner.remote = true,
                Verb::Background => inner.background = true,
                Verb::Find => (flow, printed) = self.find(call, parsed),
                Verb::Run
                | Verb::Try
                | Verb::Shell
                | Verb::Powershell
                | Verb::Interpret
                | Verb::Xargs
                | Verb::Make
                | Verb::Just
                | Verb::Script
                | Verb::Alias
                    if flow.is_none() =>
                {
                    flow = self.run_inner(call, parsed, step, inner);
                }
                _ => {}
            }
        }
        if flow.is_none() || printed.is_some() {
            let mut stream = printed.unwrap_or_else(|| self.unknown_output(call, parsed));
            add_names(&mut stream.tools, std::slice::from_ref(&parsed.tool));
            self.print(stream);
        }
        flow
    }

    /// Ties a call to what it ran.
    fn wrap(&mut self, call: usize, inner: Option<Flow>, partly_unread: bool) -> Flow {
        let (outer, inner_calls) = self.calls.split_at_mut(call + 1);
        let wrapper = &mut outer[call];
        match inner {
            None | Some(Flow::Unknown) => Flow::Call(call),
            Some(flow) => {
                if !inner_calls.is_empty() {
                    if wrapper.tree == TreeChange::Unknown && !partly_unread {
                        wrapper.tree = TreeChange::Untouched;
                    }
                    if !partly_unread
                        && inner_calls.iter().all(|call| call.inert.is_some())
                        && wrapper.effects.is_empty()
                    {
                        wrapper.inert.clone_from(&inner_calls[0].inert);
                        wrapper.runs_tests = false;
                    }
                }
                Flow::Wrap(call, Box::new(flow))
            }
        }
    }
}

fn tree_of(verb: Verb) -> Option<TreeChange> {
    match verb {
        Verb::Readonly => Some(TreeChange::ReadOnly),
        Verb::Untouched => Some(TreeChange::Untouched),
        Verb::Rewrites => Some(TreeChange::Rewrites),
        Verb::Unknown => Some(TreeChange::Unknown),
        _ => None,
    }
}
