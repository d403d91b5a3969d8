//! Tells by its name whether a task runs tests.

/// The usual name of the task that runs a project's tests.
pub const TEST: &str = "test";

/// A task with one of these in its name works on the tests, and runs none: `test-deps`.
#[rustfmt::skip]
const CHORES: [&str; 28] = [
    "assemble", "build", "clean", "cleanup", "compile", "deps", "down", "dts", "eslint", "fmt",
    "format", "install", "lint", "prepare", "prettier", "refactor", "report", "reset", "seed",
    "setup", "style", "teardown", "tsc", "type", "typecheck", "types", "typing", "up",
];

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split([':', '-', '_', '#'])
}

/// Whether one of the name's parts says so: `test`, `test:unit`, `api#test`, `e2e-tests`.
pub fn is_test_task(name: &str) -> bool {
    let mut parts = parts(name);
    !name.contains(['/', '.', '=']) && parts.any(|part| matches!(part, "test" | "tests" | "spec"))
}

/// Whether all of these tasks only work on the tests, and there is one. `run` leads to a task.
pub fn are_chores<'n>(names: impl Iterator<Item = &'n str>) -> bool {
    let mut tasks = names.filter(|name| *name != "run").peekable();
    tasks.peek().is_some() && tasks.all(is_chore)
}

fn is_chore(name: &str) -> bool {
    if !is_test_task(name) && !name.ends_with("Test") {
        return false;
    }
    // Gradle's `:build:test` is the task `test` of a project.
    let task = name.strip_prefix(':').and_then(|path| path.rsplit(':').next()).unwrap_or(name);
    let starts = |chore: &&str| {
        task.strip_prefix(chore).is_some_and(|rest| rest.starts_with(char::is_uppercase))
    };
    // `build-and-test` does both.
    parts(task).all(|part| part != "and")
        && (parts(task).any(|part| CHORES.contains(&part)) || CHORES.iter().any(starts))
}
