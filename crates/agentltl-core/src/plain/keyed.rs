//! The definitions of the operators with bound values.

use crate::{Backed, Call, Quota};

pub(super) fn backed(backed: &Backed, earlier: &[Call], here: &Call) -> bool {
    let Some(trigger) = here.label(backed.trigger) else { return true };
    let stands = |key: &String| {
        for call in earlier.iter().rev() {
            if let Some(first) = call.label(backed.first).filter(|l| l.sure && l.keys.contains(key))
            {
                return backed.within.is_none_or(|limit| here.time.abs_diff(call.time) <= limit)
                    && (!backed.same_stamp || first.stamp.digest == trigger.stamp.digest);
            }
            if backed.unless.and_then(|id| call.label(id)).is_some_and(|l| l.may_bind(key)) {
                return false;
            }
        }
        false
    };
    match backed.over {
        Some(id) => {
            earlier.iter().filter_map(|call| call.label(id)).flat_map(|l| &l.keys).all(stands)
        }
        None => !trigger.any_key && trigger.keys.iter().all(stands),
    }
}

pub(super) fn quota(quota: &Quota, earlier: &[Call], here: &Call) -> bool {
    let Some(label) = here.label(quota.of) else { return true };
    let reset =
        earlier.iter().rposition(|call| quota.reset.and_then(|id| call.label(id)).is_some());
    let counted: Vec<_> = earlier[reset.unwrap_or(0)..]
        .iter()
        .filter(|call| quota.window.is_none_or(|window| here.time.abs_diff(call.time) < window))
        .filter_map(|call| call.label(quota.of))
        .collect();
    // A value that is not known may be any of the earlier ones.
    if label.any_key && counted.len() as u64 >= quota.limit {
        return false;
    }
    let count = |key: &String| counted.iter().filter(|label| label.may_bind(key)).count() as u64;
    label.keys.iter().all(|key| count(key) < quota.limit)
}
