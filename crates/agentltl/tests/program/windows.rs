//! What only the Windows build can show.
#![cfg(windows)]

use serde_json::json;

use crate::project::Project;

const RULES: &str = "\u{feff}use: [recommended]\r\nrules:\r\n  - {id: generated, never: {tool: '*', where: {writes: gen/*}}}\r\n";

/// A project, and its root as Windows and as Git Bash write it.
fn project() -> (Project, String, String) {
    let project = Project::new(RULES);
    project.write("src/a.cs", "one\n");
    project.commit();
    project.write("uploads/a.png", "picture");
    project.write(".env", "API_KEY=k3J9x7Qm2Lp8Zt5Vw1Rb\n");
    let root = project.root.to_str().unwrap().replace('/', "\\");
    let in_bash = format!("/{}{}", root[..1].to_lowercase(), root[2..].replace('\\', "/"));
    (project, root, in_bash)
}

#[test]
fn each_spelling_of_a_path_meets_the_rules() {
    let (mut project, root, in_bash) = project();
    for cwd in [root.clone(), root.to_lowercase(), root.to_uppercase(), in_bash.clone()] {
        project.cwd = cwd.into();
        let on_file = |tool, name| {
            project.before(&project.tool(tool, json!({"file_path": format!("{root}\\{name}")})))
        };
        on_file("Read", ".env").is("ask");
        on_file("Read", ".ENV").is("ask");
        on_file("Write", r"gen\a.go").is("deny");
        on_file("Write", "agentltl.yaml").is("ask");
        on_file("Write", r"src\a.cs").is("allow");
        project.run(&format!("echo x > {in_bash}/gen/a.go")).is("deny");
        project.run(&format!("rm -rf {in_bash}/uploads")).is("ask").says("a.png");
        let powershell =
            |line: String| project.before(&project.tool("PowerShell", json!({"command": line})));
        powershell(format!(r"Remove-Item -Recurse -Force {root}\UPLOADS")).is("ask");
        powershell(format!(r"Remove-Item -Recurse -Force {root}\SRC")).is("allow");
        powershell(r"Remove-Item -Recurse $env:USERPROFILE\.local\state\agentltl".into()).is("ask");
        powershell(r"cmd /c rd /s /q C:\".into()).is("deny");
    }
}

#[test]
fn history_is_one_whichever_way_the_folder_is_spelt() {
    let mut project =
        Project::new("rules: [{id: once, scope: project, at_most: {call: deploy, times: 1}}]");
    project.run("deploy").is("allow");
    (project.session, project.cwd) =
        ("two".into(), project.root.to_str().unwrap().to_uppercase().into());
    project.run("deploy.EXE").is("deny");
}

#[test]
fn the_hook_is_installed_from_a_folder_with_spaces() {
    let (project, ..) = project();
    let program = project.path("~/My Tools/agentltl.exe");
    project
        .write("~/My Tools/agentltl.exe", std::fs::read(env!("CARGO_BIN_EXE_agentltl")).unwrap());
    project.write("~/.claude/settings.json", "\u{feff}{\r\n  \"model\": \"a\"\r\n}\r\n");
    let run = |args: &[&str]| {
        let output = project.command(program.to_str().unwrap()).args(args).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    for agent in ["claude-code", "copilot-cli", "mistral-vibe"] {
        run(&["install", agent]);
        run(&["doctor", agent]);
    }
    let settings = project.read("~/.claude/settings.json");
    assert!(
        settings.contains(r#"\"My Tools\"/agentltl.exe"#) && settings.contains("\"model\""),
        "{settings}"
    );
    run(&["install", "claude-code"]);
    assert_eq!(project.read("~/.claude/settings.json"), settings);
    run(&["uninstall", "claude-code"]);
    assert!(!project.read("~/.claude/settings.json").contains("agentltl"));
}
