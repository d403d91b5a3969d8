//! Guesses whether a program without a spec is asked to run tests: `./dev test`, `foo run test`.
//!
//! A wrong yes lets untested code through. So the word must stand where a task would, and neither
//! the disk nor the program's name may suggest that it is a folder, a database or an environment.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Files;
use crate::model::{Call, TreeChange};
use crate::task_names::are_chores;

/// A program with one of these in its name does that to its operand.
const ACTIONS: [&str; 34] = [
    "add",
    "backup",
    "build",
    "clean",
    "config",
    "connect",
    "create",
    "db",
    "del",
    "deploy",
    "drop",
    "dump",
    "env",
    "fmt",
    "format",
    "gen",
    "init",
    "install",
    "lint",
    "login",
    "migrate",
    "mk",
    "new",
    "provision",
    "publish",
    "release",
    "remove",
    "reset",
    "restore",
    "seed",
    "setup",
    "start",
    "switch",
    "sync",
];

/// A project's script of one of these names, with or without `.sh`, is there to run its tests.
const TEST_SCRIPTS: [&str; 8] = [
    "test",
    "tests",
    "runtest",
    "runtests",
    "run_tests",
    "run_all_tests",
    "test_all",
    "test_runner",
];

/// With one of these a compiled test program only lists its tests.
const LISTING: [&str; 2] = ["--list", "--gtest_list"];

pub fn is_asked_to_test(files: Files, args: &Arguments, program: &Field) -> bool {
    let is_task = |word: &Field| {
        word.is("test")
            || word.head().starts_with("test:") && !are_chores([word.head()].into_iter())
    };
    let acts = || {
        let is_action =
            |part: &str| ACTIONS.iter().any(|it| part.starts_with(it) || part.ends_with(it));
        args.tool.split('_').any(is_action)
    };
    let is_own_script = || program.text.contains('/') && !files.is_installed(program);
    // What a project has built is its product, and not its task runner.
    let is_built = || program.text.split('/').any(|it| matches!(it, "target" | "dist" | "build"));
    let is_path = |word: &Field| files.on_disk(word, |host, path| host.exists(path));
    if is_compiled_suite(args, program) {
        return is_own_script();
    }
    let asks = match &args.words[..] {
        _ if TEST_SCRIPTS.contains(&args.tool.trim_end_matches("_sh")) => is_own_script(),
        [verb, task, ..] if verb.is("run") || verb.is("task") => is_task(task),
        [task, ..] => is_task(task) && (is_own_script() || !is_path(task)),
        [] => false,
    };
    let watches = || args.words.iter().any(|word| word.text.contains("watch"));
    asks && !acts() && !is_built() && !watches()
}

/// Whether it is a test program that was built from C or C++: `build/tests/cart_test`.
fn is_compiled_suite(args: &Arguments, program: &Field) -> bool {
    let is_build = |name: &str| name.split(['-', '_']).any(|part| part == "build");
    let lists = |word: &Field| LISTING.iter().any(|option| word.text.starts_with(option));
    matches!(args.tool.rsplit('_').next(), Some("test" | "tests"))
        && program.text.split('/').rev().skip(1).any(is_build)
        && !args.words.iter().any(lists)
}

/// Whether the guess still stands once the program was followed into these calls.
pub fn may_have_tested(launched: &[Call]) -> bool {
    launched.is_empty() || launched.iter().any(|it| it.runs_tests || it.tree == TreeChange::Unknown)
}
