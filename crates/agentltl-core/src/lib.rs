//! Temporal logic over tool calls. It knows nothing of files, shells or agents.
//!
//! There are two evaluators. [`plain`] follows the definitions over a whole trace: it is slow and
//! easy to trust. A [`Monitor`] carries a small [`State`] from call to call, so a decision costs
//! the same after a million calls. Property tests hold the two equal.
//!
//! ```
//! use agentltl_core::{Action, Call, Constraint, Enforcer};
//!
//! let formula = r#"G(now("deploy") -> Y O now("test"))"#.parse()?;
//! let mut enforcer = Enforcer::new(vec![Constraint::new("test-first", formula)]);
//! assert_eq!(enforcer.check(&Call::new("deploy")).action, Action::Deny);
//! enforcer.record(&Call::new("test"));
//! assert_eq!(enforcer.check(&Call::new("deploy")).action, Action::Allow);
//! # Ok::<(), agentltl_core::SyntaxError>(())
//! ```

mod call;
mod display;
mod enforcer;
mod escalation;
mod formula;
mod monitor;
mod normal;
mod parse;
pub mod plain;
mod safety;
mod score;
mod structured;
mod suggest;
mod truth;

pub use call::{Bindings, Call, Label, Pattern, Stamp, Term};
pub use enforcer::{Constraint, Enforcer, Ruling};
pub use escalation::{Action, Broken, Escalation, Mode, Retries, RetryCounting};
pub use formula::{Backed, Cmp, Domain, Formula, Predicate, Quantified, Quota, Summary};
pub use monitor::{Archive, Breach, Entry, Mark, Monitor, NoArchive, Shortfall, State};
pub use parse::SyntaxError;
pub use safety::Unenforceable;
pub use score::{Compliance, Score, score};
pub use structured::StructureError;
pub use suggest::nearest;
pub use truth::Truth;
