//! No credential and no file content reaches the store, the log, a report or a reply.

use serde_json::json;

use crate::project::Project;

#[test]
fn nothing_that_is_written_holds_a_secret_or_content() {
    let project = Project::new(
        "rules:
          - {id: all, never: ['*', Bash], mode: log}
          - {id: tied, before: [{tool: [mysql, curl, 'mcp__*'], with: {'*': $v}}, {tool: nothing, with: {'*': $v}}]}
          - {id: tested, before: {first: '*', then: git_push, since: '*'}, mode: log}",
    );
    let token = format!("ghp_{}", "Covert".repeat(6));
    let mut said = String::new();
    for line in [
        &format!("gh auth login --with-token <<< {token}"),
        &format!("{token} --go"),
        &format!("git clone https://{token}@example.com/a.git"),
        "sudo mysql -uroot -pCovert1 shop",
        "bash -c 'docker login -u ci -p Covert2'",
        "curl -u ci:Covert3 -H 'X-Api-Key: Covert4' https://a:Covert5@example.com",
        "export DB_PASSWORD=Covert6; PGPASSWORD=Covert7 psql",
        "cat > notes.md <<EOF\nCovert8 words\nEOF",
        "echo Covert9 | tee notes.md",
        "python3 -c \"open('a', 'w').write('Covert10')\"",
        "sed -i 's/a/Covert11/' notes.md",
        "kubectl create secret generic a --from-literal=pw=Covert12",
        "$CMD --token Covert13",
        "python x.py --api-key Covert19 && git config user.password Covert20",
        "TOKEN=Covert21; curl -H \"X: $TOKEN\" 'https://Covert22abcdef@example.com/?key=Covert23'",
        "psql -c \"alter user a with password 'Covert24'\"",
        "printf Covert25 | wrangler secret put A",
        "git push",
    ] {
        let call = project.bash(line);
        said += &project.before(&call).text;
        said += &project.after(&call, 0, &format!("Covert14 {token}")).says("a GitHub token").text;
    }
    said += &project
        .call(&project.tool("Write", json!({"file_path": "a", "content": "Covert15"})))
        .text;
    said += &project
        .call(&project.tool(
            "mcp__db__login",
            json!({"password": "Covert16", "options": {"api_key": "Covert17"}}),
        ))
        .text;
    said += &project
        .call(&project.tool("mcp__hub__push", json!({"files": [{"content": "Covert26"}]})))
        .text;
    said += &project.prompt("my password is Covert18").text;
    for command in [&["trace"][..], &["stats"], &["report", "-o", "-"]] {
        said += &project.cli(command).is("0").text;
    }
    let stored = project
        .stored("")
        .into_iter()
        .map(|file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned());
    for text in stored.chain([said]).map(|text| text.to_lowercase()) {
        let leaks: Vec<_> = text
            .match_indices("covert")
            .map(|(at, _)| {
                &text[text.floor_char_boundary(at.saturating_sub(70))
                    ..text.floor_char_boundary(at + 9)]
            })
            .collect();
        assert!(leaks.is_empty(), "{leaks:#?}");
    }
}

#[test]
fn hidden_values_stay_different() {
    let project = Project::new(
        "rules: [{id: once, at_most: {call: {tool: docker_login, with: {password: $p}}, times: 1}}]",
    );
    project.run("docker login -p one").is("allow");
    project.run("docker login -p two").is("allow");
    project.drop_snapshots();
    project.run("docker login -p two").is("deny").lacks("two");
}

#[test]
fn the_log_can_be_moved_or_switched_off() {
    let mut project =
        Project::new("rules: [{id: no-publish, never: {tool: npm, with: {argv: publish}}}]");
    project.env = vec![("AGENTLTL_LOG", "off".into())];
    project.run("npm publish");
    assert!(project.stored("decisions").is_empty());
    project.env = vec![("AGENTLTL_LOG", "~/log.jsonl".into())];
    project.run("npm publish --tag unsaid");
    project.run("ls");
    assert!(!project.read("~/log.jsonl").contains("unsaid"));
    project
        .cli(&["stats"])
        .is("0")
        .says("2 calls")
        .says("no-publish: 0 asked, 1 denied")
        .says("npm publish")
        .says("mode: warn");
}
