//! The output of `printf`, for formats with no more than `%s`, `%b`, `%d` and `%%`.

use crate::field::Field;
use crate::syntax::unescape;

const MAX_OUTPUT: usize = 4 << 20;

/// `words` are the format and its arguments. Nothing if the output cannot be worked out.
pub fn format(mut words: &[Field]) -> Option<Field> {
    if words.first()?.is("--") {
        words = &words[1..];
    }
    let (format, mut arguments) = words.split_first()?;
    if !format.holes.is_empty() {
        return arguments.is_empty().then(|| format.map_known(unescape));
    }
    let mut text = Field::default();
    // The format is used again for as long as it takes arguments.
    loop {
        let left = arguments.len();
        format_once(&format.text, &mut arguments, &mut text)?;
        if arguments.is_empty() || arguments.len() == left {
            return Some(text);
        } else if text.text.len() > MAX_OUTPUT {
            return None;
        }
    }
}

fn format_once(mut format: &str, arguments: &mut &[Field], text: &mut Field) -> Option<()> {
    let is_number = |text: &str| text.parse::<u32>().is_ok_and(|number| number.to_string() == text);
    while let Some((before, after)) = format.split_once('%') {
        text.push(&Field::known(unescape(before)));
        let conversion = after.bytes().next()?;
        let argument = if conversion == b'%' { None } else { arguments.split_off_first() };
        match (conversion, argument) {
            (b'%', _) => text.push(&Field::known("%")),
            (b's', Some(argument)) => text.push(argument),
            (b'd', Some(argument)) if is_number(&argument.text) => text.push(argument),
            (b'b', Some(argument)) => text.push(&argument.map_known(unescape)),
            (b's' | b'b', None) => {}
            _ => return None,
        }
        format = &after[1..];
    }
    text.push(&Field::known(unescape(format)));
    Some(())
}
