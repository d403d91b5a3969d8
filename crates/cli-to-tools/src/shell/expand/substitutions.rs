//! Commands inside words.

use std::rc::Rc;

use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;
use crate::state::Setting;
use crate::stream::{Content, Stream};
use crate::syntax::{List, Word};

impl Shell<'_> {
    /// Runs something that expands words, after the substitutions in those words.
    pub(in crate::shell) fn expanding(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = std::mem::take(&mut self.substitutions);
        let flow = run(self);
        let mut steps = std::mem::replace(&mut self.substitutions, outer);
        if steps.is_empty() {
            return flow;
        }
        steps.push(flow);
        Flow::Seq(steps)
    }

    /// Expands a word that bash may skip, as in `${name:-word}`.
    pub(super) fn expand_perhaps(&mut self, word: &Word) -> Field {
        let earlier = self.substitutions.len();
        let text = self.uncertain_if(true, |shell| shell.expand_text(word));
        if self.substitutions.len() > earlier {
            let flow = Flow::seq(self.substitutions.split_off(earlier));
            self.substitutions.push(Flow::Either(vec![Flow::Succeed, flow]));
        }
        text
    }

    /// `$(...)`
    pub(super) fn substitute_command(&mut self, list: &List, written: &str) -> Field {
        let source = Rc::clone(&self.source);
        let (flow, stream) = self.capture(|shell| {
            shell.subshell(|shell| {
                shell.state.errexit = Setting::Off;
                shell.list(list)
            })
        });
        self.source = source;
        self.substitutions.push(flow);
        // What a test run printed may be shown later, but not in a way that can be followed.
        self.stdout.mixed |= !stream.tests.is_empty();
        stream.into_field(written)
    }

    /// The same for PowerShell, whose commands run in this shell and give a list.
    pub(super) fn substitute_items(&mut self, list: &List, written: &str) -> Vec<Field> {
        let source = Rc::clone(&self.source);
        let (flow, stream) =
            self.with_stdin(Stream::default(), |shell| shell.capture(|shell| shell.list(list)));
        self.source = source;
        self.substitutions.push(flow);
        self.stdout.mixed |= !stream.tests.is_empty();
        stream.into_items(written)
    }

    /// `<(...)`, or `>(...)` when it is not `readable`.
    pub(super) fn substitute_process(
        &mut self,
        list: &List,
        readable: bool,
        written: &str,
    ) -> Field {
        let stdin =
            if readable { Rc::clone(&self.stdin) } else { Rc::new(Stream::of(Content::Unknown)) };
        let content = self.with_stdin(stdin, |shell| shell.substitute_command(list, written));
        if let Some(flow) = self.substitutions.pop() {
            self.substitutions.push(Flow::Background(Box::new(flow)));
        }
        let mut pipe = Field::shaped(written, vec!["/dev/fd/[0-9][0-9]".into()]);
        pipe.provenance_mut().content = Some(content);
        pipe
    }
}
