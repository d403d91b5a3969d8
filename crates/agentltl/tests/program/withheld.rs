//! Credentials in output are taken out before the model sees them.

use serde_json::{Value, json};

use crate::project::Project;

fn token() -> String {
    format!("ghp_{}", "Qz7".repeat(12))
}

/// What the model is shown of a call's output, if that is not the output itself.
fn shown(project: &Project, call: &Value, output: &str) -> Option<String> {
    let mut fields = call.clone();
    fields["tool_response"] = json!({"stdout": output, "stderr": "", "interrupted": false});
    let answer = project.spawn_hook(&project.payload("PostToolUse", fields)).wait_with_output();
    let reply: Value = serde_json::from_slice(&answer.unwrap().stdout).unwrap_or_default();
    reply["hookSpecificOutput"]["updatedToolOutput"]["stdout"].as_str().map(str::to_owned)
}

#[test]
fn each_kind_of_credential_is_replaced_and_the_rest_stays() {
    let project = Project::new("rules: []");
    project.write(
        ".env",
        "PORT=3013\r\nexport MAIL_PASS='m4de-up-pw' # ours\r\nDB_PASSWORD=postgres\r\n",
    );
    let key = ["-----BEGIN EC PRIVATE", "KEY-----\nMHcCAQEEIIr4\nAwEHoUQDQgAE\n-----END"].join(" ");
    for (output, secret) in [
        (format!("token: {}", token()), token()),
        ("DATABASE_URL=postgres://app:k9Zr2mQx@db/shop".into(), "k9Zr2mQx".into()),
        (r#""Env": ["MAIL_API_KEY=f3a9c1d27b8e4a60"]"#.into(), "f3a9c1d27b8e4a60".into()),
        ("login failed for m4de-up-pw".into(), "m4de-up-pw".into()),
        (key, "AwEHoUQDQgAE".into()),
    ] {
        let shown =
            shown(&project, &project.bash("ourtool"), &format!("start {output} end")).unwrap();
        assert!(shown.starts_with("start ") && shown.ends_with(" end"), "{shown}");
        assert!(shown.contains("[AGENTLTL-WITHHELD:") && !shown.contains(&secret), "{shown}");
    }
    for harmless in [
        "postgres://postgres:postgres@localhost/shop on port 3013",
        "API_KEY=your-key-goes-here-1a2b3c SECRET_KEY = os.environ['SECRET_KEY']",
        "NEXT_PUBLIC_MAP_KEY=f3a9c1d27b8e4a60 CACHE_KEY=f3a9c1d27b8e4a60 COMMIT=f3a9c1d27b8e4a60",
        "TOKEN: ${{ secrets.TOKEN }}\n--- PASS: TestV1Sha256Of2Files3 (0.00s)",
    ] {
        assert_eq!(shown(&project, &project.bash("ourtool"), harmless), None, "{harmless}");
    }
}

#[test]
fn what_the_user_has_just_agreed_to_show_is_left() {
    let project = Project::new("use: [recommended]");
    for (line, is_left) in [("gh auth token", true), ("npm publish", false)] {
        let call = project.bash(line);
        project.before(&call).is("ask");
        assert_eq!(shown(&project, &call, &token()).is_none(), is_left, "{line}");
    }
    assert!(shown(&project, &project.bash("ourtool"), &token()).is_some());
    assert!(shown(&project, &project.bash(&format!("echo {}", token())), &token()).is_none());
}

#[test]
fn it_can_be_set_to_only_tell() {
    let project = Project::new("settings: {redact_output: false}");
    let call = project.bash("ourtool");
    assert_eq!(shown(&project, &call, &token()), None);
    project.after(&call, 0, &token()).says("exposed");
}

#[test]
fn a_placeholder_is_not_written_in_the_place_of_the_real_value() {
    let project = Project::new("rules: []");
    project.write("app.toml", "key = 1\n");
    let mark = ["[AGENTLTL-WITHHELD", "0123abcd]"].join(":");
    project.check(&[
        &format!(r#"deny: Write {{"file_path": "app.toml", "content": "key = {mark}"}}"#),
        &format!("deny: echo 'KEY={mark}' >> .env.local"),
        &format!("deny: gh secret set KEY --body '{mark}'"),
        &format!("deny: python -c \"open('a', 'w').write('{mark}')\""),
        &format!("allow: echo 'The log had {mark}.' > findings.md"),
        "allow: grep -r AGENTLTL-WITHHELD .",
    ]);
}
