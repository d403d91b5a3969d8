//! Decides `test`, `[` and `[[` where the operands are known well enough.

use crate::field::Field;
use crate::glob::Glob;

/// The result of a test, if it is certain. In `[[`, `pattern` is the right side of `=`.
pub fn decide(words: &[Field], pattern: Option<&Glob>) -> Option<bool> {
    let is_set = |word: &Field| word.fits(&Glob::new("?*"));
    match words {
        [] => Some(false),
        [word] => is_set(word),
        [left, operator, right] if operator.holes.is_empty() && !left.is("!") => {
            compare(left, &operator.text, right, pattern)
        }
        [not, rest @ ..] if not.is("!") && rest.len() <= 3 && !rest.iter().any(is_connective) => {
            decide(rest, pattern).map(|holds| !holds)
        }
        [operator, word] if operator.is("-n") => is_set(word),
        [operator, word] if operator.is("-z") => is_set(word).map(|set| !set),
        _ => None,
    }
}

fn is_connective(word: &Field) -> bool {
    matches!(word.text.as_str(), "&&" | "||" | "-a" | "-o")
}

/// The result of `(( a > b ))` for a comparison of two numbers.
pub fn decide_arithmetic(expression: &Field) -> Option<bool> {
    let operators =
        [("==", "-eq"), ("!=", "-ne"), (">=", "-ge"), ("<=", "-le"), (">", "-gt"), ("<", "-lt")];
    let trim = |field: Field| {
        let start = field.head().len() - field.head().trim_start().len();
        let end = field.text.len() - (field.tail().len() - field.tail().trim_end().len());
        field.slice(start..end.max(start))
    };
    operators.into_iter().find_map(|(sign, operator)| {
        let (left, right) = expression.split_once(sign)?;
        compare(&trim(left), operator, &trim(right), None)
    })
}

fn compare(left: &Field, operator: &str, right: &Field, pattern: Option<&Glob>) -> Option<bool> {
    let equal = || match (pattern, right.as_known()) {
        (Some(pattern), _) => left.fits(pattern),
        (None, Some(text)) => left.fits(&Glob::literal(text)),
        (None, None) => None,
    };
    let number =
        |word: &Field| word.as_known()?.parse::<u32>().ok().filter(|n| n.to_string() == word.text);
    let order = || match (number(left), number(right)?) {
        (Some(left), right) => Some(left.cmp(&right)),
        // The status of a failed command.
        (None, 0) if left.shapes() == ["[1-9]", "[1-9]*[0-9]"] => Some(std::cmp::Ordering::Greater),
        _ => None,
    };
    Some(match operator {
        "=" | "==" => equal()?,
        "!=" => !equal()?,
        "-eq" => order()?.is_eq(),
        "-ne" => order()?.is_ne(),
        "-lt" => order()?.is_lt(),
        "-le" => order()?.is_le(),
        "-gt" => order()?.is_gt(),
        "-ge" => order()?.is_ge(),
        _ => return None,
    })
}
