//! A credential in a tool's output: it is withheld from the model, or else its exposure is told.

use agentltl_core::Action;

use super::Session;
use super::transaction::Transaction;
use crate::calls::identifying_text;
use crate::guard::call_id;
use crate::harness::{Reply, ToolUse};
use crate::secrets::Exposed;

impl Session<'_> {
    pub(super) fn screen(
        &self,
        transaction: &Transaction,
        tool_use: &ToolUse,
        output: &str,
    ) -> Reply {
        let settings = transaction.rules().settings();
        if !transaction.in_force.has_files || !settings.scan_output {
            return Reply::default();
        }
        let mut exposed = Exposed::find(output, &transaction.in_force.project.root, &self.disk);
        if exposed.is_empty() {
            return Reply::default();
        }
        let all_kinds = exposed.kinds();
        exposed.spare(&identifying_text(tool_use));
        let can_withhold =
            settings.redact_output && self.hook.abilities.redact && !exposed.is_empty();
        if !can_withhold || self.is_agreed_to_show(transaction, tool_use) {
            let say = |advice| {
                Some(format!("AgentLTL: that output held a credential ({all_kinds}). {advice}"))
            };
            return Reply {
                notice: say("It is in the transcript now; consider replacing it."),
                context: say(
                    "Do not repeat, store or send it, and tell the user that it was exposed.",
                ),
                ..Reply::default()
            };
        }
        let withheld =
            format!("AgentLTL has taken a credential ({}) out of that output.", exposed.kinds());
        Reply {
            notice: Some(format!("{withheld} The model has not seen it.")),
            context: Some(format!(
                "{withheld} `[AGENTLTL-WITHHELD:…]` stands in its place; the source still has the real \
                 value. Let programs read it themselves, edit around it, and never write the placeholder."
            )),
            redactions: exposed.redactions(&self.masker),
            ..Reply::default()
        }
    }

    /// Whether the user has let this very call through a rule against showing secrets.
    fn is_agreed_to_show(&self, transaction: &Transaction, tool_use: &ToolUse) -> bool {
        let id = call_id(tool_use, self.digest(), &self.masker);
        transaction.consult(|guard| {
            let latest = guard.memory.state.interventions.iter().rfind(|past| past.id == id);
            latest.is_some_and(|past| {
                past.shows_secrets && matches!(past.action, Action::Ask | Action::Allow)
            })
        })
    }
}
