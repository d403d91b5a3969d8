//! What the rules on a change have of their own: the kind `together`, and their topics.

use super::{Kind, Rule};
use crate::matching::change::{COMMIT, looks_at};
use crate::matching::{Condition, Selector, read_globs, topic};
use crate::yaml::{Node, Parsed};

pub(super) fn read_together(node: &Node) -> Parsed<Kind> {
    if !node.is_map() {
        return Err(node.fault("expected a mapping with `changed` and `needs`"));
    }
    let fields = node.fields(&["changed", "needs"])?;
    let globs = |key| read_globs(fields.need(key)?);
    Ok(Kind::Together {
        changed: globs("changed")?,
        needs: globs("needs")?,
        except: Default::default(),
    })
}

/// A text, or `{bytes: N}` for a binary file of that size.
pub(super) fn read_example_file(node: &Node) -> Parsed<String> {
    const MAX_BYTES: u32 = 4 << 20;
    if !node.is_map() {
        return node.string();
    }
    match node.fields(&["bytes"])?.need("bytes")?.count(1)? {
        bytes @ ..=MAX_BYTES => Ok("\0".repeat(bytes as usize)),
        _ => Err(node.fault("an example's file has at most 4 MiB")),
    }
}

/// A changed file is no call, so it has no place in a history.
pub(super) fn check_file_targets(kind: &Kind) -> Result<(), String> {
    let mut tools = kind.targets().flat_map(|target| &target.0).flat_map(|own| own.tools.texts());
    match tools.find(|tool| topic::is_of_files(tool)) {
        Some(tool) if !matches!(kind, Kind::Never(_) | Kind::Require(_)) => Err(format!(
            "`{tool}` works in `never` and `require`; here, use `when: {{changed: GLOBS}}` or `since: changes`"
        )),
        _ => Ok(()),
    }
}

impl Rule {
    /// Whether it is about changed files, and not only about calls.
    pub fn judges_changes(&self) -> bool {
        let mut selectors = self.kind.targets().flat_map(|target| &target.0);
        matches!(self.kind, Kind::Together { .. })
            || selectors.any(|selector| selector.tools.texts().any(topic::is_of_files))
    }

    /// Whether its verdicts depend on what is changed or staged in the working tree.
    pub fn looks_at_tree(&self) -> bool {
        !self.tree_topics().is_empty()
    }

    /// Whether it has `when: {changed}`.
    pub(crate) fn waits_for_change(&self) -> bool {
        let mut selectors = self.kind.targets().flat_map(|target| &target.0);
        self.when.iter().any(Condition::is_on_change) || selectors.any(waits_for_change)
    }

    /// The topics under which it makes the guard look at the working tree.
    pub(super) fn tree_topics(&self) -> &'static [&'static str] {
        let selectors = || self.kind.targets().flat_map(|target| &target.0);
        let names_files = |own: &Selector| own.tools.matches(COMMIT) && looks_at(own, "files");
        if self.judges_changes() || self.waits_for_change() {
            &[topic::TREE, topic::SIGHT]
        } else if selectors().any(names_files) {
            &[topic::TREE]
        } else {
            &[]
        }
    }
}

fn waits_for_change(selector: &Selector) -> bool {
    selector.when.iter().any(Condition::is_on_change)
        || selector.except.0.iter().any(waits_for_change)
}
