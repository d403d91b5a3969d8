//! Tells by its name whether a task runs tests.

/// Whether one of the name's parts says so: `test`, `test:unit`, `api#test`, `e2e-tests`.
pub fn is_test_task(name: &str) -> bool {
    let mut parts = name.split([':', '-', '_', '#']);
    !name.contains(['/', '.', '=']) && parts.any(|part| matches!(part, "test" | "tests" | "spec"))
}
