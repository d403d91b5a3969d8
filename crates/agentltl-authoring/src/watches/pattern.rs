//! Rewrites a regular expression of Python's `re` in the syntax that `matches` takes.

use agentltl_coding::matching::Regex;

const ASCII_WORD: &str = "[0-9A-Za-z_]";

#[derive(Clone, Copy, Default)]
struct Flags {
    ascii: bool,
    multiline: bool,
    verbose: bool,
    /// Inside lookbehind, where everything must have a fixed width.
    behind: bool,
}

struct Rewriter<'a> {
    rest: &'a str,
    out: String,
    flags: Flags,
    /// The flags outside each open group.
    outer: Vec<Flags>,
}

pub(super) fn from_python(source: &str) -> Result<String, String> {
    if source.is_empty() {
        return Err("the pattern is empty".into());
    }
    let mut rewriter =
        Rewriter { rest: source, out: String::new(), flags: Flags::default(), outer: Vec::new() };
    while let Some(c) = rewriter.next() {
        rewriter.item(c)?;
    }
    Regex::new(&rewriter.out).map(|_| rewriter.out)
}

impl<'a> Rewriter<'a> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, most: usize, fits: impl Fn(char) -> bool) -> &'a str {
        let length =
            self.rest.chars().take(most).take_while(|c| fits(*c)).map(char::len_utf8).sum();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn item(&mut self, c: char) -> Result<(), String> {
        let text = match c {
            ' ' | '\t'..='\r' if self.flags.verbose => return Ok(()),
            '#' if self.flags.verbose => {
                self.take(usize::MAX, |c| c != '\n');
                return Ok(());
            }
            '\\' => self.escape(false)?,
            '[' => self.class()?,
            '(' => self.group(),
            ')' => {
                self.flags = self.outer.pop().ok_or("a `)` closes nothing")?;
                ")".into()
            }
            '{' => self.count().unwrap_or_else(|| r"\{".into()),
            '}' | ']' => format!("\\{c}"),
            // Python's `$` also holds before a last newline. Lookahead is slow, so it is avoided.
            '$' if self.flags.multiline => "$".into(),
            '$' if !self.flags.behind && self.ends_branch() => r"\n?\z".into(),
            '$' => r"(?=\n?\z)".into(),
            // Our linear engine would read a possessive `a++` as `(a+)+`.
            '+' if self.follows_quantifier() => "+(?=)".into(),
            _ => c.into(),
        };
        self.out.push_str(&text);
        Ok(())
    }

    fn ends_branch(&self) -> bool {
        let rest = self.rest.trim_start_matches(')');
        rest.is_empty() || rest.starts_with('|') && (self.outer.is_empty() || rest.ends_with(')'))
    }

    fn follows_quantifier(&self) -> bool {
        let before = self.out.strip_suffix(['*', '+', '?', '}']);
        before.is_some_and(|text| (text.len() - text.trim_end_matches('\\').len()) % 2 == 0)
    }

    /// `{2}`, `{2,}` or `{,2}`; any other brace is itself.
    fn count(&mut self) -> Option<String> {
        let (body, rest) = self.rest.split_once('}')?;
        let digits = body.replacen(',', "", 1).bytes().all(|byte| byte.is_ascii_digit());
        (digits && !body.is_empty()).then(|| {
            self.rest = rest;
            format!("{{{}{body}}}", if body.starts_with(',') { "0" } else { "" })
        })
    }

    fn group(&mut self) -> String {
        if self.eat("?#") {
            self.take(usize::MAX, |c| c != ')');
            self.next();
            return String::new();
        }
        self.outer.push(self.flags);
        self.flags.behind |= self.rest.starts_with("?<");
        let has_flags = self
            .rest
            .strip_prefix('?')
            .is_some_and(|rest| rest.starts_with(|c| "aimsux-".contains(c)));
        if !has_flags {
            return "(".into();
        }
        self.next();
        let (mut on, mut kept) = (true, String::new());
        for flag in self.take(usize::MAX, |c| "aimsux-".contains(c)).chars() {
            match flag {
                '-' => on = false,
                'a' | 'u' => self.flags.ascii = flag == 'a',
                'x' => self.flags.verbose = on,
                'm' => self.flags.multiline = on,
                _ => {}
            }
            kept.extend("ims-".contains(flag).then_some(flag));
        }
        let kept = kept.trim_end_matches('-');
        if !self.eat(")") {
            return format!("(?{kept}");
        }
        self.outer.pop();
        if kept.is_empty() { String::new() } else { format!("(?{kept})") }
    }

    /// Python's classes do not nest, and have no `&&`, `--` or `~~`.
    fn class(&mut self) -> Result<String, String> {
        let mut class = String::from(if self.eat("^") { "[^" } else { "[" });
        let start = class.len();
        while class.len() == start || !self.eat("]") {
            class += &self.member()?;
            if !self.rest.starts_with("-]") && self.eat("-") {
                class = class + "-" + &self.member()?;
            }
        }
        Ok(class + "]")
    }

    fn member(&mut self) -> Result<String, String> {
        match self.next().ok_or("a `[` is not closed")? {
            '\\' => self.escape(true),
            c if "[]&~-^".contains(c) => Ok(format!("\\{c}")),
            c => Ok(c.into()),
        }
    }

    fn escape(&mut self, in_class: bool) -> Result<String, String> {
        let is_octal = |c: char| c.is_digit(8);
        let octal = self.rest.starts_with('0')
            || self.rest.chars().take(3).take_while(|c| is_octal(*c)).count()
                >= if in_class { 1 } else { 3 };
        if octal {
            let code = u32::from_str_radix(self.take(3, is_octal), 8).unwrap_or_default();
            return Ok(format!("\\x{code:02x}"));
        }
        let c = self.next().ok_or("the pattern ends in a backslash")?;
        let (ascii, w) = (self.flags.ascii, ASCII_WORD);
        Ok(match c {
            'b' if in_class => r"\x08".into(),
            'b' if ascii => format!("(?:(?<={w})(?!{w})|(?<!{w})(?={w}))"),
            'B' if ascii => format!("(?:(?<={w})(?={w})|(?<!{w})(?!{w}))"),
            'w' | 'W' | 'd' | 'D' | 's' | 'S' if ascii => {
                let name = match c.to_ascii_lowercase() {
                    'w' => "word",
                    'd' => "digit",
                    _ => "space",
                };
                format!("[[:{}{name}:]]", if c.is_ascii_uppercase() { "^" } else { "" })
            }
            'Z' | 'z' => r"\z".into(),
            'N' => return Err(r"a character's name, `\N{...}`, is not supported".into()),
            _ if "AbBdDsSwWafnrtvxuU123456789".contains(c) => format!("\\{c}"),
            _ if c.is_ascii_alphabetic() => return Err(format!("`\\{c}` is no escape in Python")),
            _ => regex_syntax::escape(&c.to_string()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pattern, a text in which Python's `re.search` finds it, and one in which it does not.
    #[rustfmt::skip]
    const CASES: [(&str, &str, &str); 20] = [
        (r"push(?!.*--dry-run)", "push -f", "push --dry-run"),
        (r"(?<!git )\brm\b", "rm a", "git rm a"),
        (r"a$", "a\n", "a\nb"),
        (r"(a$|b)c?", "a\n", "a\n\n"),
        (r"a$\n", "a\n", "a"),
        (r"(?m)a$", "a\nb", "ab"),
        (r"a\Z", "a", "a\n"),
        (r"^a{,2}b", "b", "aaab"),
        (r"-exec rm {} \+", "-exec rm {} +", "-exec rm +"),
        (r"\$\{x}|:{ :", "${x}", "$x"),
        (r"\<a\>\'", "<a>'", "a'"),
        (r"[[(&&~~]x[]-]", "&x]", "ax]"),
        (r"[+--][\b\1]", ",\x08", "-b"),
        (r"\101\0", "A\0", "A0"),
        (r"(?P<q>['x])a(?P=q)(b)\2", "'a'bb", "'axbb"),
        ("(?xi) a \\ b # c (\n [ ]d", "A b d", "abd"),
        (r"(?a)^\w+\b", "aé", "éa"),
        (r"a(?#note)(?i:b)c", "aBc", "aBC"),
        (r"a++a|b", "b", "aaa"),
        (r"a\++b", "a++b", "ab"),
    ];

    #[test]
    fn patterns_find_what_they_do_in_python() {
        for (source, found, missed) in CASES {
            let regex =
                Regex::new(&from_python(source).unwrap_or_else(|e| panic!("{source}: {e}")))
                    .unwrap();
            let finds = |text: &str| regex.is_match(text, &text.to_ascii_lowercase());
            assert_eq!((finds(found), finds(missed)), (Some(true), Some(false)), "{source}");
        }
    }

    #[test]
    fn what_cannot_be_rewritten_is_refused() {
        for source in ["", "(a", "a)", "[a", "a\\", r"\h", r"\p{L}", r"\N{DASH}", "*a"] {
            assert!(from_python(source).is_err(), "{source}");
        }
    }
}
