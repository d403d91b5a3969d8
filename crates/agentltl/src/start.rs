//! What the user is told of their rules when a session starts: those that may never fire.
//!
//! Nobody runs `validate` after each edit, and a dead rule makes no noise of its own. Trying the
//! rules takes milliseconds, so the answer is kept until a rule file changes.

use agentltl_authoring::review::review;
use agentltl_coding::harness::{Harness, Hook};
use agentltl_coding::{Installation, Project};

/// How many warnings are spelt out.
const SHOWN: usize = 5;

pub(crate) fn warnings(
    installation: &Installation,
    harness: &dyn Harness,
    hook: &Hook,
) -> Option<String> {
    let project = Project::find(&hook.cwd, hook.project.as_deref());
    // A file that does not load is reported by the guard.
    let texts = installation.rule_texts(harness, &project).ok().filter(|all| !all.is_empty())?;
    let notice = installation.cached_text(&("warnings", harness.name(), &texts), || {
        let Ok(rules) = installation.load(harness, &texts) else { return String::new() };
        let dead = review(&rules, &project.root).dead;
        let spelling = rules.warnings().iter().map(ToString::to_string);
        notice(spelling.chain(dead.iter().map(ToString::to_string)).collect())
    });
    Some(notice).filter(|notice| !notice.is_empty())
}

fn notice(warnings: Vec<String>) -> String {
    let lines =
        warnings.iter().take(SHOWN).map(|warning| format!("\n- {}", crate::style::inert(warning)));
    let more = warnings.len().checked_sub(SHOWN).filter(|more| *more > 0);
    let more = more.map(|more| format!("\n- and {more} more"));
    match warnings.is_empty() {
        true => String::new(),
        false => format!(
            "AgentLTL: some rules may not do what they say; `agentltl validate` shows more.{}",
            String::from_iter(lines.chain(more))
        ),
    }
}
