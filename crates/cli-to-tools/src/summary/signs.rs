//! The lines in which each runner reports.

use super::runner::{RUNNERS, Runner};
use crate::flow::Proof;

/// What one line of output is to a runner.
pub(super) enum Sign {
    Summary(Proof),
    /// The first of the two lines of a summary.
    Opening(Proof),
    /// The second, which counts only after the first.
    Closing(Proof),
    Trouble,
}

type Scanner = fn(&str) -> Option<Sign>;

pub(super) const SCANNERS: [(Runner, Scanner); RUNNERS] = [
    (Runner::Pytest, pytest),
    (Runner::Unittest, unittest),
    (Runner::Cargo, cargo),
    (Runner::Nextest, nextest),
    (Runner::Go, go),
    (Runner::Jest, jest),
    (Runner::Vitest, vitest),
    (Runner::Playwright, playwright),
    (Runner::Mocha, mocha),
    (Runner::Bun, bun),
    (Runner::Node, node),
    (Runner::Rspec, rspec),
    (Runner::Maven, maven),
    (Runner::Gradle, gradle),
    (Runner::Dotnet, dotnet),
    (Runner::Wrapper, wrapper),
];

/// `3 passed` as its number and its label.
fn counted(text: &str) -> Option<(u64, &str)> {
    let text = text.trim_start();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    Some((text[..digits].parse().ok()?, text[digits..].strip_prefix(' ')?))
}

/// The number after `label`.
fn after(line: &str, label: &str) -> Option<u64> {
    let rest = line.split_once(label)?.1.trim_start();
    rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

fn verdict(passed: u64, failed: u64) -> Proof {
    match (passed, failed) {
        (_, 1..) => Proof::Failed,
        (0, _) => Proof::NoneRan,
        _ => Proof::Passed,
    }
}

/// The verdict of a list such as `1 failed, 3 passed`.
fn tally(list: &str) -> Option<Proof> {
    counted(list)?;
    let items = || list.split([',', '|', ';']).filter_map(counted);
    let sum = |labels: &[&str]| {
        items()
            .filter(|(_, label)| labels.iter().any(|own| label.starts_with(own)))
            .fold(0u64, |sum, (count, _)| sum.saturating_add(count))
    };
    Some(verdict(
        sum(&["passed"]),
        sum(&["failed", "error", "timed out", "exec failed", "subtests failed"]),
    ))
}

fn trouble(line: &str, starts: &[&str]) -> Option<Sign> {
    starts.iter().any(|start| line.starts_with(start)).then_some(Sign::Trouble)
}

fn pytest(line: &str) -> Option<Sign> {
    let text = line.trim_matches(['=', ' ']);
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == 'n') {
        return trouble(line, &["!!!!!", "FAIL Required test coverage", "INTERNALERROR>"]);
    }
    let (list, time) = text.rsplit_once(" in ")?;
    time.split(['s', ' ']).next()?.parse::<f64>().ok()?;
    let known =
        ["passed", "failed", "error", "skipped", "deselected", "xfailed", "xpassed", "warning"];
    let listed =
        counted(list).is_some_and(|(_, label)| known.iter().any(|own| label.starts_with(own)));
    if list == "no tests ran" { Some(Proof::NoneRan) } else { tally(list).filter(|_| listed) }
        .map(Sign::Summary)
}

fn unittest(line: &str) -> Option<Sign> {
    match line.split_once(" (").map_or(line, |(word, _)| word) {
        "OK" => Some(Sign::Closing(Proof::Passed)),
        "NO TESTS RAN" => Some(Sign::Closing(Proof::NoneRan)),
        "FAILED" if line.contains('=') => Some(Sign::Closing(Proof::Failed)),
        _ => counted(line.strip_prefix("Ran ")?)
            .filter(|(_, rest)| rest.starts_with("test") && rest.contains(" in "))
            .map(|(count, _)| Sign::Opening(verdict(count, 0))),
    }
}

fn cargo(line: &str) -> Option<Sign> {
    match line.strip_prefix("test result: ").map(|rest| rest.strip_prefix("ok. ")) {
        Some(Some(list)) => tally(list).map(Sign::Summary),
        Some(None) => Some(Sign::Summary(Proof::Failed)),
        None => trouble(
            line,
            &["error: test failed", "error: doctest failed", "error: could not compile", "error[E"],
        ),
    }
}

fn nextest(line: &str) -> Option<Sign> {
    let Some(rest) = line.strip_prefix("Summary [") else {
        return trouble(line, &["error: test run failed", "error: could not compile"]);
    };
    tally(rest.split_once(" run: ")?.1).map(Sign::Summary)
}

fn go(line: &str) -> Option<Sign> {
    let package = |status: &str| {
        line.strip_prefix(status).is_some_and(|rest| {
            rest.starts_with(['\t', ' ']) && rest.trim_start_matches(' ').starts_with('\t')
        })
    };
    if package("ok") || package("?") {
        let ran = package("ok") && !line.ends_with("[no tests to run]");
        return Some(Sign::Summary(verdict(u64::from(ran), 0)));
    }
    (line == "FAIL" || package("FAIL") || line.starts_with("--- FAIL:")).then_some(Sign::Trouble)
}

fn jest(line: &str) -> Option<Sign> {
    if line.starts_with("No tests found") {
        return Some(Sign::Summary(Proof::NoneRan));
    }
    let suites = line.strip_prefix("Test Suites:").and_then(tally).map(Sign::Opening);
    suites
        .or_else(|| line.strip_prefix("Tests:").and_then(tally).map(Sign::Closing))
        .or_else(|| trouble(line, &["Jest: \"", "FAIL "]))
}

fn vitest(line: &str) -> Option<Sign> {
    if line.starts_with("No test files found") || line == "Tests  no tests" {
        return Some(Sign::Summary(Proof::NoneRan));
    }
    let files = line.strip_prefix("Test Files ").and_then(tally).map(Sign::Opening);
    let errors = || line.strip_prefix("Errors ").and_then(tally).map(|_| Sign::Trouble);
    files
        .or_else(|| line.strip_prefix("Tests ").and_then(tally).map(Sign::Closing))
        .or_else(errors)
        .or_else(|| trouble(line, &["ERROR: Coverage for", "FAIL  "]))
}

fn playwright(line: &str) -> Option<Sign> {
    match counted(line)? {
        (count, label) if label.starts_with("passed (") => Some(Sign::Summary(verdict(count, 0))),
        (1.., "failed" | "interrupted") => Some(Sign::Trouble),
        (1.., label) if label.contains(" not a part of any test") => Some(Sign::Trouble),
        _ => None,
    }
}

fn mocha(line: &str) -> Option<Sign> {
    match counted(line)? {
        (count, label) if label.starts_with("passing (") => Some(Sign::Summary(verdict(count, 0))),
        (1.., "failing") => Some(Sign::Trouble),
        _ => None,
    }
}

fn bun(line: &str) -> Option<Sign> {
    match counted(line)? {
        (count, "pass") => Some(Sign::Opening(verdict(count, 0))),
        (count, "fail") => Some(Sign::Closing(verdict(1, count))),
        (1.., "error" | "errors") => Some(Sign::Trouble),
        _ => None,
    }
}

fn node(line: &str) -> Option<Sign> {
    let (label, count) = line.strip_prefix("# ").or(line.strip_prefix("ℹ "))?.split_once(' ')?;
    match (label, count.parse().ok()?) {
        ("pass", count) => Some(Sign::Opening(verdict(count, 0))),
        ("fail", count) => Some(Sign::Closing(verdict(1, count))),
        ("cancelled", 1..) => Some(Sign::Trouble),
        _ => None,
    }
}

fn rspec(line: &str) -> Option<Sign> {
    let (examples, rest) = counted(line).filter(|(_, rest)| rest.starts_with("example"))?;
    let (failures, _) =
        counted(rest.split_once(',')?.1).filter(|(_, label)| label.starts_with("failure"))?;
    Some(Sign::Summary(verdict(examples, failures.max(u64::from(rest.contains("error"))))))
}

fn maven(line: &str) -> Option<Sign> {
    let text =
        ["[INFO] ", "[ERROR] ", "[WARNING] "].iter().find_map(|level| line.strip_prefix(level))?;
    match text {
        "BUILD SUCCESS" => Some(Sign::Closing(Proof::Passed)),
        "BUILD FAILURE" => Some(Sign::Closing(Proof::Failed)),
        "No tests to run." | "Tests are skipped." => Some(Sign::Opening(Proof::NoneRan)),
        _ => match (
            after(text.strip_prefix("Tests ")?, "run:")?,
            after(text, "Failures:")?.max(after(text, "Errors:")?),
        ) {
            (_, 1..) => Some(Sign::Trouble),
            (run, _) => Some(Sign::Opening(verdict(run, 0))),
        },
    }
}

fn gradle(line: &str) -> Option<Sign> {
    match line.split_once(" in ").map_or(line, |(status, _)| status) {
        "BUILD SUCCESSFUL" => Some(Sign::Closing(Proof::Passed)),
        "BUILD FAILED" => Some(Sign::Closing(Proof::Failed)),
        "> Task :test NO-SOURCE" | "> Task :test SKIPPED" => Some(Sign::Opening(Proof::NoneRan)),
        task => (task.starts_with("> Task :") && task.ends_with(":test"))
            .then_some(Sign::Opening(Proof::Passed)),
    }
}

fn dotnet(line: &str) -> Option<Sign> {
    let labels = match line.split_once(['!', ':']).map_or(line, |(start, _)| start) {
        "Passed" | "Failed" => ("Passed:", "Failed:"),
        "Test summary" => ("succeeded:", "failed:"),
        _ => {
            return trouble(
                line,
                &["Build FAILED", "Build failed with", "Test Run Failed", "Test Run Aborted"],
            );
        }
    };
    Some(Sign::Summary(verdict(after(line, labels.0)?, after(line, labels.1)?)))
}

fn wrapper(line: &str) -> Option<Sign> {
    let starts = [
        "npm ERR!",
        "npm error",
        "ELIFECYCLE",
        "error Command failed",
        "error: script",
        "error: Recipe",
        "task: Failed",
        "rake aborted",
        "evaluation failed",
    ];
    let failed =
        line.starts_with("make") && line.contains(": *** ") || line.ends_with("ERROR task failed");
    if failed { Some(Sign::Trouble) } else { trouble(line, &starts) }
}
