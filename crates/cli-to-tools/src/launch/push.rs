//! Programs that push on their own, such as `jj git push`. Rules see a `git push` inside them.

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;

/// The arguments of a spec that stand for options of `git push`.
const OPTIONS: [(&str, &str); 5] = [
    ("_force", "--force"),
    ("_lease", "--force-with-lease"),
    ("_all", "--all"),
    ("_delete", "--delete"),
    ("_no_verify", "--no-verify"),
];

/// `pushes REFSPECS`, to `_remote`. Without any, the branches are not known.
pub struct Pushes;

impl Launcher for Pushes {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let args = request.args;
        let refspecs: Vec<Field> = request.operands.iter().filter_map(refspec).collect();
        let mut unknown = Vec::new();
        if refspecs.is_empty() && !args.has("_all") {
            unknown.extend(["refspecs", "branches"]);
        }
        unknown.extend((!args.has("_remote")).then_some("remote"));

        let mut words = vec![Field::known("git"), Field::known("push")];
        let options = OPTIONS.iter().filter(|(name, _)| args.has(name));
        words.extend(options.map(|(_, option)| Field::known(*option)));
        words.push(args.last("_remote").cloned().unwrap_or_else(|| Field::any("remote")));
        words.extend(refspecs);

        let index = shell.record.calls.len();
        let flow = shell.nested(|shell| shell.run(words));
        if let Some(push) = shell.record.calls.get_mut(index) {
            push.args.retain(|(name, _)| !unknown.contains(&name.as_str()));
            push.stand_in = true;
        }
        Some(flow)
    }
}

/// jj also takes `exact:NAME` and `NAME=REVISION`, and patterns, which name no branch for certain.
fn refspec(word: &Field) -> Option<Field> {
    let Some(text) = word.as_known() else { return Some(word.clone()) };
    if let Some((name, revision)) = text.split_once('=') {
        let mut refspec = Field::any(revision);
        refspec.push(&Field::known(format!(":{name}")));
        return Some(refspec);
    }
    let name = text.strip_prefix("exact:").unwrap_or(text);
    let is_pattern = name.contains(['*', '|', '~', '&', '"'])
        || ["glob:", "regex:", "substring:"].iter().any(|kind| name.starts_with(kind));
    (!is_pattern).then(|| Field::known(name))
}
