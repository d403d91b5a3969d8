//! How the commands look in a terminal. Colour follows the terminal and `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use agentltl_coding::Action;
use anstyle::{AnsiColor, Style};

pub(crate) use agentltl_coding::inert;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const DOUBT: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();

/// Writes a line to standard output, and returns the error if that fails.
macro_rules! say {
    ($($words:tt)*) => {
        $crate::style::line(format_args!($($words)*))?
    };
}
pub(crate) use say;

pub(crate) fn line(text: std::fmt::Arguments) -> io::Result<()> {
    anstream::stdout().write_all(format!("{text}\n").as_bytes())
}

pub(crate) fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(value)?)?)
}

/// An action as a word of five columns.
pub(crate) fn action(action: Action) -> String {
    let style = match action {
        Action::Allow => GOOD,
        Action::Note | Action::Ask => DOUBT,
        Action::Deny | Action::Stop => BAD,
    };
    format!("{style}{:<5}{style:#}", action.to_string().to_uppercase())
}

pub(crate) fn indented(text: &str, margin: &str) -> String {
    inert(text).lines().map(|line| format!("{margin}{line}")).collect::<Vec<_>>().join("\n")
}

/// "1 rule", "2 rules".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A time in the user's zone, in this `strftime` format.
pub(crate) fn local_time(millis: u64, format: &str) -> String {
    let time = jiff::Timestamp::from_millisecond(millis as i64).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(format).to_string()
}

pub(crate) fn fail(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` has seen enough.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let (text, code) = match error.downcast_ref::<agentltl_coding::rules::Problems>() {
        Some(problems) => (format!("{problems:#}"), 2),
        None => (format!("{error:#}"), 1),
    };
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", inert(&text));
    ExitCode::from(code)
}
