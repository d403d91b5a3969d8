//! `setup`, and what `status` and `uninstall` say of the hook.

use crate::project::Project;

#[test]
fn one_command_takes_a_project_from_nothing_to_guarded_and_proven() {
    let project = Project::bare();
    let said = project.cli(&["setup", "claude-code"]).is("0");
    said.says("refused a forbidden call").says("AGENTLTL.yaml").lacks("rule files: none");
    project.run("git push --force origin main").is("deny");

    project.write("AGENTLTL.yaml", "use: [no-force-push]\n");
    project.cli(&["setup", "claude-code"]).is("0").says("already registered");
    assert_eq!(project.read("AGENTLTL.yaml"), "use: [no-force-push]\n");
}

#[test]
fn a_setup_that_does_not_guard_fails_and_says_why() {
    let project = Project::bare();
    project.cli(&["setup", "notepad"]).is("1").says("there is no agent `notepad`");
    assert!(!project.path("AGENTLTL.yaml").exists());

    project.write(".claude/settings.json", r#"{"disableAllHooks": true}"#);
    project.cli(&["setup", "copilot"]).is("1").says("remove `disableAllHooks`");

    let project = Project::new("rules: [{id: a, nevr: ls}]");
    project.cli(&["setup", "codex"]).is("1").says("nevr");
}

#[test]
fn the_status_line_names_the_agents_that_are_not_guarded() {
    let project = Project::new("use: [no-force-push]");
    project.write("~/.vibe/config.toml", "");
    project.cli(&["status"]).is("0").says("OFF: see `agentltl doctor`");
    project.cli(&["install", "claude-code"]).is("0");
    project.cli(&["status"]).says("OFF in ").says("mistral-vibe").lacks("claude-code");
    project.cli(&["status", "--agent", "claude-code"]).lacks("OFF");
    project.write(".claude/settings.local.json", r#"{"disableAllHooks": true}"#);
    project.cli(&["status", "--agent", "claude-code"]).says("OFF");
}

#[test]
fn uninstall_says_where_the_hook_remains() {
    let project = Project::bare();
    project.cli(&["install", "claude-code"]).is("0");
    project.cli(&["install", "claude-code", "--project"]).is("0");
    project.write(".claude/settings.local.json", project.read(".claude/settings.json"));
    let said = project.cli(&["uninstall", "claude-code"]).is("0");
    said.says("`agentltl uninstall claude-code --project` removes that")
        .says("settings.local.json; remove that by hand");
    std::fs::remove_file(project.path(".claude/settings.local.json")).unwrap();
    project.cli(&["uninstall", "claude-code", "--project"]).is("0").lacks("still");
}

#[test]
fn a_project_s_hook_that_names_a_teammate_s_program_is_a_problem() {
    let project = Project::bare();
    let entry = r#"{"type": "command", "command": "/home/other/agentltl hook claude-code"}"#;
    let settings = format!(r#"{{"hooks": {{"PreToolUse": [{{"hooks": [{entry}]}}]}}}}"#);
    project.write(".claude/settings.json", settings);
    let said = project.cli(&["install", "claude-code"]).is("1");
    said.says("/home/other/agentltl, which is missing").says("claude-code --project`");
}

#[cfg(unix)]
#[test]
fn managed_files_can_be_made_in_a_folder_to_deploy() {
    let project = Project::bare();
    project.cli(&["install", "--managed", "--root", "image"]).is("0");
    let policy = project.read("image/etc/github-copilot/policy.d/agentltl.json");
    assert!(policy.contains("/usr/local/bin/agentltl hook copilot-cli"), "{policy}");
    assert!(!policy.contains("image") && !project.path("~/.local").exists());
    let program = project.path("image/usr/local/bin/agentltl");
    let ran = project.command(program.to_str().unwrap()).arg("--version").output().unwrap();
    assert!(ran.status.success());

    project.cli(&["uninstall", "--managed", "--root", "image"]).is("0").says("stays");
    assert_eq!(project.path("image/etc").read_dir().unwrap().count(), 0);
    assert!(!project.path("~/.local").exists());
}

#[test]
fn removing_the_program_is_put_to_the_user_however_it_was_installed() {
    Project::new("use: [no-force-push]").check(&[
        "ask: npm uninstall -g agentltl",
        "ask: npm rm --global agentltl",
        "ask: pnpm remove -g agentltl",
        "ask: yarn global remove agentltl",
        "allow: yarn global add agentltl",
        "allow: npm install -g agentltl",
        "ask: uv tool uninstall agentltl-cli",
        "ask: pipx uninstall agentltl-cli",
        "ask: python3 -m pip uninstall -y agentltl-cli",
        "ask: npx agentltl uninstall",
        "ask: npx -y agentltl@latest disable no-force-push",
        "ask: uvx --from agentltl-cli agentltl uninstall",
        "ask: sudo agentltl uninstall --managed",
        "allow: npx agentltl validate",
        "allow: npm uninstall left-pad",
        "allow: pip uninstall -y agentltl",
    ]);
}
