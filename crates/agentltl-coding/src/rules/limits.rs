//! `except` and `when`: which calls a rule, an entry or a bundle is to judge.

use super::Rule;
use super::kind::{Kind, Since};
use crate::digest::digest_of;
use crate::matching::{Condition, Target, Vocabulary};
use crate::yaml::{Fields, Parsed};

#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    except: Target,
    when: Vec<Condition>,
}

impl Limits {
    pub fn read(fields: Fields, vocabulary: Vocabulary) -> Parsed<Self> {
        let except = fields.read("except", |node| Target::read_exceptions(node, vocabulary))?;
        let when = fields.read("when", Condition::read_all)?;
        Ok(Self { except: except.unwrap_or_default(), when: when.unwrap_or_default() })
    }

    /// Both these and those.
    pub fn and(&self, other: &Self) -> Self {
        let except = Target([&self.except.0[..], &other.except.0].concat());
        Self { except, when: [&self.when[..], &other.when].concat() }
    }

    /// These conditions, with the exceptions of `other` in the place of these.
    pub fn with_exceptions_of(&self, other: &Self) -> Self {
        Self { except: other.except.clone(), when: self.when.clone() }
    }

    /// Whether these conditions are met wherever those of `other` are.
    pub fn holds_wherever(&self, other: &Self) -> bool {
        let theirs = Vec::from_iter(other.when.iter().map(digest_of));
        self.when.iter().all(|condition| theirs.contains(&digest_of(condition)))
    }

    /// They go into the target that the rule judges, if it has one. So a call with several paths
    /// is only excused for those that an exception names, and an excused call is not counted.
    pub fn apply_to(&self, rule: &mut Rule) {
        match &mut rule.kind {
            Kind::Never(target)
            | Kind::Require(target)
            | Kind::Before { then: target, .. }
            | Kind::AtMost { call: target, .. } => {
                target.limit_to(&self.when);
                target.leave_out(&self.except);
            }
            Kind::Finally { since, .. } => {
                if let Some(Since::Calls(target)) = since {
                    target.leave_out(&self.except);
                }
                rule.when.extend_from_slice(&self.when);
            }
            Kind::Together { except, .. } => {
                except.0.extend_from_slice(&self.except.0);
                rule.when.extend_from_slice(&self.when);
            }
            Kind::Formula { atoms, .. } => {
                atoms.iter_mut().for_each(|atom| atom.leave_out(&self.except));
                rule.when.extend_from_slice(&self.when);
            }
        }
        rule.exceptions.0.extend_from_slice(&self.except.0);
        rule.signature = digest_of(&rule.kind);
    }
}
