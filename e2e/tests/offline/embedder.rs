//! An agent that another program adds is set up like ours.

use std::process::Command;

use crate::scratch::in_scratch;

#[test]
fn an_added_agent_is_installed_examined_and_removed() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let run = |command: &str| {
            let output = Command::new(env!("CARGO_BIN_EXE_new-agent"))
                .args([command, "tiny"])
                .env_clear()
                .env("HOME", &scratch.home)
                .current_dir(scratch.home.join("project"))
                .output()
                .unwrap();
            (output.status.success(), String::from_utf8(output.stdout).unwrap())
        };
        let (healthy, report) = run("doctor");
        assert!(!healthy && report.contains("the hook is not registered"), "{report}");

        assert!(run("install").0);
        assert!(scratch.read(".tiny/hooks.json").contains("hook tiny"));
        let (healthy, report) = run("doctor");
        assert!(healthy && report.contains("refused a forbidden call"), "{report}");

        assert!(run("uninstall").0);
        assert!(!scratch.home.join(".tiny/hooks.json").exists());
    });
}
