//! Finding an agent's instruction files and transcripts.

use agentltl_e2e::{AGENTS, describe};
use serde_json::json;

use crate::scratch::in_scratch;

#[test]
fn each_agent_has_its_own_instruction_files() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let project = scratch.home.join("project");
        let memory = format!(
            ".claude/projects/{}/memory/a.md",
            project.as_str().replace(|c: char| !c.is_ascii_alphanumeric(), "-")
        );
        let expected: [&[&str]; 4] = [
            &["~.claude/CLAUDE.md", "project/AGENTS.md", "project/.claude/rules/a/b.md", &memory],
            &[
                "~.copilot/copilot-instructions.md",
                "project/AGENTS.md",
                "project/.github/instructions/a.instructions.md",
            ],
            &["~.codex/AGENTS.md", "project/AGENTS.override.md"],
            &["~.vibe/AGENTS.md", "project/AGENTS.md"],
        ];
        for name in expected.concat() {
            scratch.write(name.trim_start_matches('~'), "- A rule.\n");
        }
        for (agent, expected) in AGENTS.iter().zip(expected) {
            let found =
                agent.instructions(&scratch.home, &project.join("src")).into_iter().map(|file| {
                    format!(
                        "{}{}",
                        if file.user { "~" } else { "" },
                        file.path.strip_prefix(&scratch.home).unwrap()
                    )
                });
            assert_eq!(found.collect::<Vec<_>>(), expected);
        }
    });
}

#[test]
fn transcripts_are_those_of_the_project_and_its_folders() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let project = scratch.home.join("project");
        let claude = format!(
            ".claude/projects/{}-NAME/s.jsonl",
            project.as_str().replace(|c: char| !c.is_ascii_alphanumeric(), "-")
        );
        let places = [
            (claude.as_str(), "cwd"),
            (".copilot/session-state/NAME/events.jsonl", "cwd"),
            (".codex/sessions/2027/01/02/rollout-NAME.jsonl", "cwd"),
            (".vibe/logs/session/unified/NAME/meta.json", "working_directory"),
        ];
        for (agent, (place, key)) in AGENTS.iter().zip(places) {
            let save = |name, cwd: String| {
                scratch.write(&place.replace("NAME", name), &format!("{{}}\n{}", json!({key: cwd})))
            };
            let inside = save("src", format!("{project}/src"));
            save("old", format!("{project}-old"));
            assert_eq!(agent.transcripts(&scratch.home, &project), [inside]);
        }
    });
}

#[test]
fn a_vibe_session_is_read_across_its_chunks() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let summary = scratch.write(
            "s/meta.json",
            "{\n  \"working_directory\": \"/p\",\n  \"context_tokens\": 42,\n}",
        );
        scratch.write("s/CURRENT", r#"{"generation": "7"}"#);
        scratch.write(
            "s/generations/7/manifest.json",
            r#"{"projection_state": {"chunks": ["z", "gone", "a"]}}"#,
        );
        scratch.write("s/chunks/z.json", "[{\"type\":\"message\",\"role\":\"user\",\"source\":\"turn_start\",\"content\":\"Hi\"}]\n");
        scratch.write("s/chunks/a.json", r#"[{"type":"message","role":"assistant"}]"#);
        let (vibe, mut events) = (AGENTS[3], Vec::new());
        let unreadable =
            vibe.read_transcript(&mut vibe.open_transcript(&summary).unwrap(), &mut |read| {
                events.push(format!("{} {}", read.cwd.unwrap(), describe(&read.event)));
            });
        assert_eq!(events, ["/p Prompt by person: Hi", "/p Finish"]);
        assert_eq!(unreadable.unwrap(), 1);
        assert_eq!(vibe.context_tokens(scratch.read("s/meta.json").as_bytes()), Some(42));
    });
}
