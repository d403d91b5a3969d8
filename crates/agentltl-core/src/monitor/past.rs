//! Past operators, by their recurrences: one register each.

use crate::{Bindings, Call, Formula};

/// How many registers `formula` needs.
pub(super) fn registers(formula: &Formula) -> usize {
    let own = matches!(
        formula,
        Formula::Previous(_)
            | Formula::Once(_)
            | Formula::Historically(_)
            | Formula::Since(..)
            | Formula::CountBefore(..)
    );
    usize::from(own) + formula.operands().map(registers).sum::<usize>()
}

/// One call's pass over the past formulas of a program, which take their registers and their
/// ledgers' answers in the order in which they are written.
pub(super) struct Pass<'a> {
    pub(super) call: &'a Call,
    pub(super) registers: std::slice::IterMut<'a, u64>,
    pub(super) keyed: std::slice::Iter<'a, bool>,
}

impl Pass<'_> {
    /// Never short-circuits: every register must see every call.
    pub(super) fn holds(&mut self, formula: &Formula) -> bool {
        let mut values = [false; 2];
        for (value, operand) in values.iter_mut().zip(formula.operands()) {
            *value = self.holds(operand);
        }
        let [a, b] = values;
        match formula {
            Formula::Const(holds) => *holds,
            Formula::Now(pattern, maybe) => pattern.fits(self.call, &Bindings::new(), *maybe),
            Formula::Not(_) => !a,
            Formula::And(..) => a && b,
            Formula::Or(..) => a || b,
            Formula::Implies(..) => !a || b,
            Formula::Previous(_) => self.update(|_| a.into()).0 == 1,
            Formula::Once(_) => self.update(|held| held | u64::from(a)).1 == 1,
            Formula::Historically(_) => self.update(|failed| failed | u64::from(!a)).1 == 0,
            Formula::Since(..) => self.update(|held| (b || a && held == 1).into()).1 == 1,
            Formula::CountBefore(_, cmp, n) => {
                // Counting stops just past `n`, so that equal futures are equal states.
                let (count, _) = self.update(|count| count + u64::from(a && count <= *n));
                cmp.holds(count, *n)
            }
            _ => self.keyed.next() == Some(&true),
        }
    }

    /// The next register, before and after the change.
    fn update(&mut self, change: impl FnOnce(u64) -> u64) -> (u64, u64) {
        self.registers.next().map_or((0, 0), |register| {
            let old = *register;
            *register = change(old);
            (old, *register)
        })
    }
}
