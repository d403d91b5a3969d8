//! Backslash escapes.

/// Works out backslash escapes, as in `$'...'` and `printf`.
pub fn unescape(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        result.push_str(before);
        let (skip, radix, most) = match after.bytes().next() {
            Some(b'x') => (1, 16, 2),
            Some(b'u') => (1, 16, 4),
            Some(b'U') => (1, 16, 8),
            _ => (0, 8, 3),
        };
        let end = skip + after[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let coded = u32::from_str_radix(&after[skip..end], radix).ok().and_then(char::from_u32);
        let named = after.chars().next().and_then(|c| "abeEfnrtv\\'\"".find(c));
        let (c, used) = match (coded, named) {
            (Some(c), _) => (c, end),
            (_, Some(at)) => (char::from(b"\x07\x08\x1b\x1b\x0c\n\r\t\x0b\\'\""[at]), 1),
            _ => ('\\', 0),
        };
        result.push(c);
        rest = &after[used..];
    }
    result + rest
}
