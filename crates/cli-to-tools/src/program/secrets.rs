//! Finds a call's secrets in the other calls of its line.

use std::collections::BTreeSet;

use crate::model::{Call, ValueKind};

/// With more secrets on a line, all its free text is taken for secret instead of being searched.
const MAX_SECRETS: usize = 32;

/// A secret is also in the words of the wrappers around its call, and of an `echo` that feeds it.
pub fn mark_secrets(calls: &mut [Call]) {
    let values = calls.iter().flat_map(|call| &call.args).flat_map(|(_, arg)| arg.values());
    let texts = values.filter(|value| value.kind == ValueKind::Secret).map(|it| it.text.trim());
    let mut secrets = BTreeSet::new();
    for text in texts.filter(|text| !text.is_empty()) {
        if secrets.len() <= MAX_SECRETS {
            secrets.insert(text.to_owned());
        }
    }
    let holds_secret =
        |text: &str| secrets.len() > MAX_SECRETS || secrets.iter().any(|it| text.contains(it));
    let args = calls.iter_mut().flat_map(|call| &mut call.args);
    for value in args.flat_map(|(_, arg)| arg.values_mut()) {
        if value.kind == ValueKind::Text && holds_secret(&value.text) {
            value.kind = ValueKind::Secret;
        }
    }
}
