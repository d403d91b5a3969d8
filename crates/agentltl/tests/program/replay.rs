//! `replay`, and `report` of a replay.

use serde_json::{Value, json};

use crate::project::Project;

/// A transcript of Claude Code's.
struct Transcript {
    cwd: String,
    lines: Vec<String>,
}

impl Transcript {
    fn new(cwd: impl Into<String>) -> Self {
        Self { cwd: cwd.into(), lines: Vec::new() }
    }

    fn here(project: &Project) -> Self {
        Self::new(project.root.to_str().unwrap())
    }

    fn line(mut self, role: &str, content: Value, result: Value) -> Self {
        let message = json!({"role": role, "content": content});
        let line =
            json!({"type": role, "cwd": self.cwd, "message": message, "toolUseResult": result});
        self.lines.push(format!("{line}\n"));
        self
    }

    fn call(self, command: &str, failed: bool, result: Value) -> Self {
        let id = format!("t{}", self.lines.len());
        let call =
            json!([{"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}}]);
        let content = if failed { "Exit code 1" } else { "" };
        let end = json!([{"type": "tool_result", "tool_use_id": id, "is_error": failed, "content": content}]);
        self.line("assistant", call, Value::Null).line("user", end, result)
    }

    fn run(self, command: &str) -> Self {
        self.call(command, false, Value::Null)
    }

    fn in_background(self, command: &str) -> Self {
        self.call(command, false, json!({"backgroundTaskId": "job"}))
    }

    fn job_ends(self, status: &str, ending: &str) -> Self {
        let text = format!(
            "<task-notification>\n<task-id>job</task-id>\n<status>{status}</status>\n\
             <summary>Background command \"tests\" {ending}</summary>\n</task-notification>"
        );
        self.line("user", text.into(), Value::Null)
    }

    fn text(self) -> String {
        self.lines.concat()
    }
}

#[test]
fn it_shows_what_a_draft_would_have_refused() {
    let project = Project::bare();
    let failed = Transcript::here(&project).call("pytest", true, Value::Null).run("git push");
    let transcript = failed.run("pytest").run("git push").run("echo x >> a.py").run("git push");
    let folder = project.root.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    project.write(&format!("~/.claude/projects/{folder}/a.jsonl"), transcript.text() + "{\"torn\n");
    project.write("draft.yaml", "use: [tests-before-push]");
    let summary = project.cli(&["replay", "--add", "draft.yaml", "--json"]).is("1").json();
    let refused = &summary["rules"]["tests-before-push"]["refused"];
    assert_eq!(json!([summary["calls"], summary["unreadable_lines"], refused]), json!([6, 1, 2]));
    project.cli(&["replay", "--add", "draft.yaml"]).says("cannot know").says("`pytest` failed");
    project.cli(&["replay"]).is("0");
    project
        .cli(&["report", "--replay", "--add", "draft.yaml", "-o", "-"])
        .is("0")
        .says("Replay of 1 transcript")
        .says("deny (2)");
}

#[test]
fn it_can_list_every_objection() {
    let project = Project::new("rules: [{id: a, never: curl}]");
    let fetch = |transcript: Transcript, number| transcript.run(&format!("curl page/{number}"));
    project.write("t.jsonl", (1..=7).fold(Transcript::here(&project), fetch).text());
    project.cli(&["replay", "t.jsonl"]).says("page/5").lacks("page/6").says("and 2 more");
    project.cli(&["replay", "t.jsonl", "--all"]).says("page/7").lacks("2 more");
    let summary = project.cli(&["replay", "t.jsonl", "--json"]).json();
    assert_eq!(summary["rules"]["a"]["examples"].as_array().unwrap().len(), 7);
}

#[test]
fn it_skips_what_it_cannot_read_and_an_error_is_no_refusal() {
    let project = Project::new("rules: [{id: a, never: curl}]");
    project.write("t.jsonl", Transcript::here(&project).run("ls").text());
    project
        .cli(&["replay", "gone.jsonl", "AGENTLTL.yaml", "t.jsonl"])
        .is("0")
        .says("1 call in 1 transcript")
        .says("Skipped gone.jsonl: ")
        .says("Skipped AGENTLTL.yaml: it is no transcript");
    let summary = project.cli(&["replay", "--json", "gone.jsonl", "t.jsonl"]).json();
    assert_eq!(summary["skipped"][0]["transcript"], "gone.jsonl");
    project.cli(&["replay", "gone.jsonl"]).is("2").says("gone.jsonl");
    project.cli(&["replay", "--agent", "nobody"]).is("2").says("unknown agent");
}

#[test]
fn this_checkouts_files_stand_in_for_those_of_someone_elses_project() {
    let project = Project::new("use: [tests-before-push, no-push-to-main]");
    project.git("symbolic-ref HEAD refs/heads/main");
    project.write("Makefile", "verify:\n\tpytest\n");
    project.write("src/app.py", "");
    let theirs = Transcript::new("/home/ann/project/src")
        .run("echo x > app.py")
        .run("cd ~/project && make verify")
        .run("echo x > /home/ann/notes.py")
        .run("git push")
        .run("echo x > /home/ann/project/setup.py")
        .run("git push");
    project.write("t.jsonl", theirs.text());
    assert_eq!(project.cli(&["replay", "t.jsonl", "--json"]).json()["refused"], 2);
    let summary = project.cli(&["replay", "t.jsonl", "--json", "--files"]).json();
    assert_eq!(summary["refused"], 1, "{summary:#}");
}

#[test]
fn a_background_run_counts_when_it_ends() {
    let project = Project::new("use: [tests-before-push]");
    for (status, ending, refused, shown) in [
        ("completed", "completed (exit code 0)", 1, "succeeded"),
        ("failed", "failed with exit code 1", 2, "failed"),
        ("killed", "was stopped", 2, "interrupted"),
    ] {
        let edited = Transcript::here(&project).run("echo x > a.py");
        let started = edited.in_background("pytest").run("git push");
        project.write("t.jsonl", started.job_ends(status, ending).run("git push").text());
        assert_eq!(project.cli(&["replay", "t.jsonl", "--json"]).json()["refused"], refused);
        let page = project.cli(&["report", "--replay", "t.jsonl", "-o", "-"]).text;
        let row = page.split("<tr").find(|row| row.contains("pytest")).unwrap();
        assert!(row.contains(shown) && !row.contains("left running"), "{row}");
    }
}

#[test]
fn sessions_of_an_older_gemini_cli_are_read_once() {
    let project = Project::new("use: [tests-before-push]");
    let answer = |id: &str, command: &str, status: u8| {
        let output = format!(
            "Command: {command}\nDirectory: (root)\nOutput: (empty)\nError: (none)\nExit Code: {status}\n\
             Signal: 0\nBackground PIDs: (none)\nProcess Group PGID: 7"
        );
        let call = json!({
            "id": id, "name": "run_shell_command", "args": {"command": command}, "status": "success",
            "result": [{"functionResponse": {"response": {"output": output}}}],
        });
        json!({"id": id, "type": "gemini", "content": "", "toolCalls": [call]})
    };
    let messages = [
        answer("a", "pytest", 1),
        answer("b", "git push", 1),
        answer("c", "pytest", 0),
        answer("d", "git push", 0),
    ];
    let session = json!({"sessionId": "s", "messages": messages});
    project.write("~/.gemini/tmp/app/.project_root", project.root.to_str().unwrap());
    project.write("~/.gemini/tmp/app/chats/session-1.json", format!("{session:#}"));
    project.cli(&["replay"]).says("4 calls in 1 transcript: 1 would have been");
    project.write("~/.gemini/tmp/app/chats/session-1.jsonl", format!("{}\n", messages[0]));
    project.cli(&["replay"]).says("1 call in 1 transcript");
}
