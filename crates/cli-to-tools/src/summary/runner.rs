//! The test runners whose output can be read.

use crate::model::Call;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runner {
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

pub(super) const RUNNERS: usize = Runner::Wrapper as usize + 1;

impl Runner {
    pub(super) fn of(call: &Call) -> Option<Self> {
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
    pub(super) fn failure_reports(self) -> &'static [&'static str] {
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
    pub(super) fn sums_up_once(self) -> bool {
        !matches!(self, Self::Cargo | Self::Go | Self::Dotnet | Self::Mocha)
    }
}
