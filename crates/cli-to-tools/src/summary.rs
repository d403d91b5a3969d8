//! Reads test runners' summaries, for when a pipe has hidden their exit status.

use std::borrow::Cow;

use crate::{Arg, Call, Flow, Line, Proof, Sieve};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runner {
    Pytest,
    Unittest,
    Cargo,
    Nextest,
    Go,
    Jest,
    Vitest,
    Playwright,
    Mocha,
    Bun,
    Node,
    Rspec,
    Maven,
    Gradle,
    Dotnet,
    /// make, npm and their kin, which only ever report a failure.
    Wrapper,
}

const RUNNERS: usize = Runner::Wrapper as usize + 1;

impl Runner {
    fn of(call: &Call) -> Option<Self> {
        let has = |word: &str| {
            call.arg("argv").is_some_and(|argv| argv.values().iter().any(|own| own.text == word))
        };
        Some(match call.tool.as_str() {
            "pytest" | "py_test" => Self::Pytest,
            "unittest" => Self::Unittest,
            "cargo" | "cargo_nextest" if has("nextest") => Self::Nextest,
            "cargo" => Self::Cargo,
            "go" => Self::Go,
            "jest" => Self::Jest,
            "vitest" => Self::Vitest,
            "playwright" => Self::Playwright,
            "mocha" => Self::Mocha,
            "bun" if !has("run") => Self::Bun,
            "node" => Self::Node,
            "rspec" => Self::Rspec,
            "mvn" | "mvnw" => Self::Maven,
            "gradle" | "gradlew" => Self::Gradle,
            "dotnet" => Self::Dotnet,
            _ => return None,
        })
    }

    /// For a runner that reports failures apart from passes, such a report. A pass counts only if
    /// one of these lines would have been shown.
    fn failure_reports(self) -> &'static [&'static str] {
        match self {
            Self::Cargo => {
                &["test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out"]
            }
            Self::Go => &["FAIL\tpackage\t0.1s"],
            Self::Jest => &["Test Suites: 1 failed, 1 passed, 2 total", "FAIL ./a"],
            Self::Vitest => &[" Test Files  1 failed | 1 passed (2)", " FAIL  a"],
            Self::Playwright => &["  1 failed"],
            Self::Mocha => &["  1 failing"],
            Self::Dotnet => &["Failed!  - Failed:     1, Passed:     1"],
            _ => &[],
        }
    }

    /// Whether one run prints one summary, so that summaries can be paired with runs.
    fn sums_up_once(self) -> bool {
        !matches!(self, Self::Cargo | Self::Go | Self::Dotnet | Self::Mocha)
    }
}

/// What the output says of each runner.
#[derive(Default)]
struct Reports {
    summaries: [Vec<Proof>; RUNNERS],
    /// Signs of failure outside a summary.
    trouble: [bool; RUNNERS],
    /// The first half of a summary of two lines.
    pending: [Option<Proof>; RUNNERS],
    /// A summary lacks its start, where failures are counted.
    beheaded: [bool; RUNNERS],
    doc_tests: bool,
    /// cargo has named a test binary, or has filtered tests out.
    other_tests: bool,
    lines: usize,
}

impl Line {
    /// What `output` says of the line's test runs. A run whose summary may be cut off, or may come
    /// from something else, gets no proof.
    pub fn proofs(&self, output: &str) -> Vec<(usize, Proof)> {
        let shown = |call: &Call| call.runs_tests && !call.sieves.contains(&Sieve::Hidden);
        if !self.calls.iter().any(shown) {
            return Vec::new();
        }
        let mut wrappers = Vec::new();
        self.test_runs(&self.flow, &mut wrappers);
        let is_wrapper = |index: &usize| wrappers.iter().any(|(wrapper, _)| wrapper == index);
        let runs: Vec<usize> = (0..self.calls.len())
            .filter(|index| shown(&self.calls[*index]) && !is_wrapper(index))
            .collect();
        let runner = |index: usize| Runner::of(&self.calls[index]);
        let reports = Reports::read(output);

        let mut proofs = Vec::new();
        let mut unclaimed = Vec::new();
        for (kind, _) in SCANNERS {
            let own: Vec<usize> =
                runs.iter().copied().filter(|run| runner(*run) == Some(kind)).collect();
            if own.is_empty() {
                unclaimed.push(kind);
            } else if !runs.iter().any(|run| runner(*run).is_none())
                || own.len() < reports.summaries[kind as usize].len()
            {
                proofs.extend(reports.judge(self, kind, &own));
            }
        }
        let unknown: Vec<usize> =
            runs.iter().copied().filter(|run| runner(*run).is_none()).collect();
        if let [run] = unknown[..] {
            let verdicts = unclaimed.iter().filter(|kind| reports.mentions(**kind));
            let verdicts: Vec<_> = verdicts
                .map(|kind| reports.judge(self, *kind, &[run]).pop().map(|(_, proof)| proof))
                .collect();
            proofs.extend(reports.around(&self.calls[run], &verdicts).map(|proof| (run, proof)));
        }
        for (wrapper, inner) in wrappers {
            let proof_of =
                |run: &usize| proofs.iter().find(|(own, _)| own == run).map(|(_, proof)| *proof);
            let mut verdicts: Vec<_> = inner.iter().map(proof_of).collect();
            // These stop at a step that fails, and say so, so the last summary speaks for all.
            if matches!(&*self.calls[wrapper].tool, "make" | "gmake" | "just")
                && verdicts.contains(&None)
                && inner == runs
                && self.heeds_failures(&self.flow, wrapper, false)
                && inner.last().is_some_and(|last| reports.ends_well(self, *last))
            {
                verdicts = vec![Some(Proof::Passed)];
            }
            // A failure inside reaches the wrapper through the flow, unless the recipe ignores it.
            let proof = reports
                .around(&self.calls[wrapper], &verdicts)
                .filter(|proof| *proof != Proof::Failed);
            proofs.extend(proof.map(|proof| (wrapper, proof)));
        }
        proofs.sort_by_key(|(call, _)| *call);
        proofs
    }

    /// Whether every failing test run inside `wrapper` makes it fail.
    fn heeds_failures(&self, flow: &Flow, wrapper: usize, inside: bool) -> bool {
        let heeds = |flow: &Flow| self.heeds_failures(flow, wrapper, inside);
        let untested = |flow: &Flow| self.test_runs(flow, &mut Vec::new()).is_empty();
        match flow {
            Flow::Call(_) => true,
            Flow::Wrap(call, inner) => {
                self.heeds_failures(inner, wrapper, inside || *call == wrapper)
            }
            Flow::Scope(inner) => heeds(inner),
            Flow::And(steps) | Flow::Pipefail(steps) | Flow::Either(steps) => {
                steps.iter().all(heeds)
            }
            Flow::Seq(steps) if !inside => steps.iter().all(heeds),
            Flow::Seq(steps) if let [earlier @ .., last] = &steps[..] => {
                earlier.iter().all(untested) && heeds(last)
            }
            _ => untested(flow),
        }
    }

    /// The innermost test runs in `flow`. Test runs around them are added to `wrappers`.
    fn test_runs(&self, flow: &Flow, wrappers: &mut Vec<(usize, Vec<usize>)>) -> Vec<usize> {
        let is_test = |call: &usize| self.calls.get(*call).is_some_and(|call| call.runs_tests);
        let mut all =
            |flows: &[Flow]| flows.iter().flat_map(|flow| self.test_runs(flow, wrappers)).collect();
        match flow {
            Flow::Succeed | Flow::Fail | Flow::Unknown => Vec::new(),
            Flow::Call(call) => Some(*call).filter(is_test).into_iter().collect(),
            Flow::Wrap(call, inner) => match self.test_runs(inner, wrappers) {
                inner if !is_test(call) => inner,
                inner if inner.is_empty() => vec![*call],
                inner => {
                    wrappers.push((*call, inner.clone()));
                    inner
                }
            },
            Flow::Seq(flows)
            | Flow::And(flows)
            | Flow::Or(flows)
            | Flow::Pipefail(flows)
            | Flow::Either(flows) => all(flows),
            Flow::If(parts) => all(&parts[..]),
            Flow::While(parts) => all(&parts[..]),
            Flow::Not(inner)
            | Flow::Background(inner)
            | Flow::Scope(inner)
            | Flow::Leave(_, inner) => self.test_runs(inner, wrappers),
        }
    }
}

/// Whether a text that the line itself prints could be taken for a summary.
pub(crate) fn may_be_summary(text: &str) -> bool {
    let marks = ["pass", "ok", "OK", "BUILD", "Passed", "example"];
    text.len() < 4096
        && marks.iter().any(|mark| text.contains(mark))
        && Reports::read(text).summaries.iter().any(|found| !found.is_empty())
}

/// What one line of output is to a runner.
enum Sign {
    Summary(Proof),
    /// The first of the two lines of a summary.
    Opening(Proof),
    /// The second, which counts only after the first.
    Closing(Proof),
    Trouble,
}

type Scanner = fn(&str) -> Option<Sign>;

const SCANNERS: [(Runner, Scanner); RUNNERS] = [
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

impl Reports {
    fn read(output: &str) -> Self {
        let mut reports = Self::default();
        let mut past_progress = false;
        for line in output.lines() {
            reports.lines += 1;
            // A progress line overwrites itself, and no summary is this long.
            let line = line
                .rsplit('\r')
                .next()
                .filter(|line| line.len() <= 1024)
                .map(without_colour)
                .unwrap_or_default();
            let line = line.trim();
            reports.doc_tests |= line.starts_with("Doc-tests ");
            reports.other_tests |= line.starts_with("Running ")
                || line.contains(" filtered out") && !line.contains(" 0 filtered out");
            past_progress |= line.is_empty() || line.starts_with(['✓', '·']);
            for (runner, scan) in SCANNERS {
                let (at, Some(sign)) = (runner as usize, scan(line)) else { continue };
                match sign {
                    Sign::Summary(proof) => {
                        reports.beheaded[at] |= runner == Runner::Playwright && !past_progress;
                        reports.summaries[at].push(proof);
                    }
                    Sign::Opening(proof) => reports.pending[at] = Some(proof),
                    Sign::Closing(proof) => match (reports.pending[at].take(), proof) {
                        (_, Proof::Failed) | (Some(Proof::Failed), _) => {
                            reports.summaries[at].push(Proof::Failed)
                        }
                        (Some(Proof::NoneRan), _) => reports.summaries[at].push(Proof::NoneRan),
                        (Some(Proof::Passed), proof) => reports.summaries[at].push(proof),
                        (None, _) if matches!(runner, Runner::Maven | Runner::Gradle) => {
                            reports.summaries[at].push(proof)
                        }
                        (None, _) if matches!(runner, Runner::Jest | Runner::Vitest) => {
                            reports.beheaded[at] = true;
                            reports.summaries[at].push(proof);
                        }
                        (None, _) => {}
                    },
                    Sign::Trouble => reports.trouble[at] = true,
                }
            }
        }
        for (trouble, pending) in reports.trouble.iter_mut().zip(reports.pending) {
            *trouble |= pending == Some(Proof::Failed);
        }
        reports
    }

    fn mentions(&self, runner: Runner) -> bool {
        self.trouble[runner as usize] || !self.summaries[runner as usize].is_empty()
    }

    fn judge(&self, line: &Line, runner: Runner, runs: &[usize]) -> Vec<(usize, Proof)> {
        let (summaries, trouble) =
            (&self.summaries[runner as usize], self.trouble[runner as usize]);
        let passes = summaries.iter().filter(|proof| **proof == Proof::Passed).count();
        let failed = trouble || summaries.contains(&Proof::Failed);
        let mixed = runs.iter().any(|run| line.calls[*run].sieves.contains(&Sieve::Mixed));
        let verdicts = match runs {
            _ if mixed && (!failed || passes > 0) => return Vec::new(),
            [_] if failed => vec![Proof::Failed],
            _ if !failed && passes >= runs.len() => vec![Proof::Passed; runs.len()],
            [run] if !summaries.is_empty() => {
                self.without_passes(&line.calls[*run], runner).into_iter().collect()
            }
            _ if runner.sums_up_once() && !trouble && summaries.len() == runs.len() => {
                summaries.clone()
            }
            _ => Vec::new(),
        };
        let sound = |(run, proof): &(usize, Proof)| {
            *proof == Proof::Failed || self.shows_failures(&line.calls[*run], runner)
        };
        runs.iter().copied().zip(verdicts).filter(sound).collect()
    }

    /// Every summary says that no test ran, but earlier ones may be cut off.
    fn without_passes(&self, call: &Call, runner: Runner) -> Option<Proof> {
        let cut =
            |(at, sieve)| matches!(sieve, &Sieve::Tail(_)) && !self.is_whole(call, at, runner);
        if runner.sums_up_once() || !call.sieves.iter().enumerate().any(cut) {
            return Some(Proof::NoneRan);
        }
        // cargo gets to the doc-tests, of which there are often none, only if all else has passed.
        let words = |name| call.arg(name).map_or(&[][..], Arg::values);
        let one_target = words("argv").iter().any(|word| ["--lib", "--doc"].contains(&&*word.text));
        let at_doc_tests = self.doc_tests || !self.other_tests;
        (runner == Runner::Cargo && at_doc_tests && !one_target && words("words").len() == 1)
            .then_some(Proof::Passed)
    }

    /// Whether the `head` or `tail` at this place among the sieves has cut nothing.
    fn is_whole(&self, call: &Call, at: usize, runner: Runner) -> bool {
        let thinned =
            call.sieves[at..].iter().any(|sieve| matches!(sieve, Sieve::Keep(_) | Sieve::Drop(_)));
        // Agents trim the blank lines with which most runners end.
        let trimmed = if matches!(runner, Runner::Jest | Runner::Playwright) { 0 } else { 2 };
        match call.sieves[at] {
            Sieve::Head(usize::MAX) => true,
            Sieve::Head(count) => !thinned && self.lines < count,
            Sieve::Tail(count) => !thinned && self.lines + trimmed < count,
            _ => false,
        }
    }

    fn shows_failures(&self, call: &Call, runner: Runner) -> bool {
        let (reports, beheaded) = (runner.failure_reports(), self.beheaded[runner as usize]);
        let survives = |report: &&str| {
            call.sieves.iter().enumerate().all(|(at, sieve)| match sieve {
                Sieve::Keep(globs) => globs.iter().any(|glob| glob.matches(report)),
                Sieve::Drop(globs) => !globs.iter().any(|glob| glob.matches(report)),
                Sieve::Head(_) | Sieve::Tail(_) if self.is_whole(call, at, runner) => true,
                // go repeats a failure on its last line, and cargo stops at one.
                Sieve::Tail(_) => {
                    !beheaded && runner != Runner::Dotnet && call.arg("no_fail_fast").is_none()
                }
                Sieve::Head(_) | Sieve::Hidden | Sieve::Mixed => false,
            })
        };
        let complete = matches!(runner, Runner::Jest | Runner::Vitest) && !beheaded;
        complete || reports.is_empty() || reports.iter().any(survives)
    }

    /// Whether the output ends with a pass of `last`, and nothing in it has failed.
    fn ends_well(&self, line: &Line, last: usize) -> bool {
        let failed = self.trouble.contains(&true)
            || self.summaries.iter().any(|found| found.contains(&Proof::Failed));
        let passed = |runner| self.judge(line, runner, &[last]) == [(last, Proof::Passed)];
        !failed && Runner::of(&line.calls[last]).is_some_and(passed)
    }

    /// The verdict on a call that runs test runners and perhaps more.
    fn around(&self, call: &Call, verdicts: &[Option<Proof>]) -> Option<Proof> {
        let whole_end = call.sieves.iter().all(|sieve| match sieve {
            Sieve::Head(count) => self.lines < *count,
            other => matches!(other, Sieve::Tail(_)),
        });
        if verdicts.contains(&Some(Proof::Failed)) {
            Some(Proof::Failed)
        } else if verdicts.is_empty()
            || verdicts.contains(&None)
            || !whole_end
            || self.trouble[Runner::Wrapper as usize]
        {
            None
        } else if verdicts.contains(&Some(Proof::Passed)) {
            Some(Proof::Passed)
        } else {
            Some(Proof::NoneRan)
        }
    }
}

fn without_colour(line: &str) -> Cow<'_, str> {
    let Some((start, rest)) = line.split_once('\x1b') else { return line.into() };
    let texts = rest.split('\x1b').map(|piece| {
        piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text)
    });
    [start].into_iter().chain(texts).collect::<String>().into()
}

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
