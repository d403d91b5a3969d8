//! The commands that write a rule file keep everything else in it.

use crate::project::Project;

#[test]
fn use_and_unuse_keep_comments_and_layout() {
    for (before, after) in [
        (
            "# top\nuse:\n  # why\n  - no-push-to-main # ours\n\nrules: [] # none\n",
            "# top\nuse:\n  # why\n  - no-push-to-main # ours\n  - no-force-push\n\nrules: [] # none\n",
        ),
        (
            "use:\n- no-push-to-main:\n    mode: warn\nrules: []\n",
            "use:\n- no-push-to-main:\n    mode: warn\n- no-force-push\nrules: []\n",
        ),
        (
            "\u{feff}use: [no-push-to-main] # é\r\n",
            "\u{feff}use: [no-push-to-main, no-force-push] # é\r\n",
        ),
        (
            "use: [ {no-push-to-main: {from: [a, b]}} ]\n",
            "use: [ {no-push-to-main: {from: [a, b]}}, no-force-push ]\n",
        ),
        ("use: []\n", "use: [no-force-push]\n"),
        ("use: # later\r\nrules: []\r\n", "use: # later\r\n  - no-force-push\r\nrules: []\r\n"),
    ] {
        let project = Project::new(before);
        for _ in 0..2 {
            project.cli(&["use", "no-force-push"]).is("0");
            assert_eq!(project.read("AGENTLTL.yaml"), after);
        }
        project.cli(&["unuse", "no-force-push"]).is("0");
        assert_eq!(project.read("AGENTLTL.yaml"), before);
    }
}

#[test]
fn changing_an_entry_keeps_its_place_and_its_comment() {
    let project = Project::new("use:\n  - no-force-push # agreed\n  - no-push-to-main\n");
    project.cli(&["use", "no-force-push", "--mode", "warn"]).is("0");
    project.cli(&["use", "no-force-push", "--from", "0123456789"]).is("0");
    assert_eq!(
        project.read("AGENTLTL.yaml"),
        "use:\n  - {no-force-push: {mode: warn, from: \"0123456789\"}} # agreed\n  - no-push-to-main\n"
    );
}

#[test]
fn a_name_stays_text_and_a_mistake_changes_nothing() {
    let project = Project::new("rules: [{id: 'a: [b', never: curl}]");
    project.cli(&["disable", "a: [b"]).is("0");
    project.check(&["allow: curl a"]);
    project.cli(&["enable", "a: [b"]).is("0");
    project.check(&["deny: curl a"]);
    let before = project.read("AGENTLTL.yaml");
    project
        .cli(&["use", "no-force-push", "no-force-psuh"])
        .is("1")
        .says("did you mean `no-force-push`");
    assert_eq!(project.read("AGENTLTL.yaml"), before);
}

#[test]
fn the_users_file_is_created_and_applies_everywhere() {
    let project = Project::bare();
    project.cli(&["use", "--user", "no-force-push"]).is("0").says(".config/agentltl");
    project.run("git push -f").is("deny");
}

#[test]
fn init_fits_the_project_and_never_overwrites() {
    for (sign, push) in [("Cargo.toml", "deny: git push"), ("README.md", "allow: git push")] {
        let project = Project::bare();
        project.write(sign, "");
        project.cli(&["init"]).is("0");
        project.cli(&["validate", "--strict"]).is("0");
        project.check(&[push, "allow: ls"]);
        project.cli(&["init"]).is("1").says("already there");
    }
}
