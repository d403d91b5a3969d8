//! Fills the placeholders in a task's command.

use crate::field::Field;

/// So that a long value which is used many times stays small.
const MAX_FILLED: usize = 64 << 10;

/// Replaces what stands between `open` and `close` by its value, or by an unknown word.
pub fn fill(
    mut text: &str,
    (open, close): (&str, &str),
    value_of: impl Fn(&str) -> Option<String>,
) -> Field {
    let mut code = Field::default();
    while let Some((before, rest)) = text.split_once(open)
        && let Some((name, after)) = rest.split_once(close)
    {
        let value = value_of(name.trim()).filter(|_| code.text.len() < MAX_FILLED);
        code.push(&Field::known(before));
        code.push(&value.map_or_else(|| Field::any("{{}}"), Field::known));
        text = after;
    }
    code.push(&Field::known(text));
    code
}
