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
    assert_nowhere(&project, said);
}

/// Checks that "covert" is neither in what was said, nor in the store or a view of it.
#[track_caller]
fn assert_nowhere(project: &Project, mut said: String) {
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

/// None of these is known to be a secret, and none is known to be harmless.
#[test]
fn only_words_that_are_known_to_be_harmless_are_stored_or_repeated() {
    let project = Project::new("rules: [{id: all, never: ['*', Bash], mode: log}]");
    let mut said = String::new();
    for line in [
        "SSHPASS=covert sshpass -e ssh host uptime",
        "sudo -S ls <<< covert",
        "echo covert | sudo -S ls",
        "curl 'https://a.example.com/b?sv=1&sig=covert'",
        "curl https://hooks.example.com/T1/Covert9Aa",
        "mysql -p'covert' -e \"select 1",
        "ourtool sync covert --with covert -xcovert9 --to=covert",
        "redis-cli -a covert ping; redis-cli auth covert",
        "npm config set //a.example.com/:_authToken covert",
        "git config sendemail.smtpPass covert",
        "unzip -P Covert9Aa a.zip; 7z x -pcovertwords a.7z",
        "htpasswd -b users ann covert",
        "helm install a ./b --set db.pw=covert",
        "docker run -e PW=covert a; docker run a ourtool unlock covert",
        "export A=covert; X=covert; ourtool $X",
        "git commit -m 'the pin is covert'",
        "bash -c 'ourtool open covert'",
        "for k in covert; do ourtool open \"$k\"; done",
        "$CMD covert | sh -c \"$(ourtool get covert)\"",
        "az login -u ann -p covert; smbclient //a/b -U ann%covert",
    ] {
        said += &project.run(line).text;
    }
    said += &project
        .call(&project.tool("mcp__db__open", json!({"auth": "covert", "n": "covert"})))
        .text;
    said +=
        &project.call(&project.tool("WebFetch", json!({"url": "https://a.com/?s=covert"}))).text;
    assert_nowhere(&project, said);
    project
        .run("git -C . push --force origin release/1.2")
        .says("git -C . push --force origin release/1.2");
    project
        .run("A=b9b9b kubectl delete pod api -n prod")
        .says("A=… kubectl delete pod api -n prod");
}

#[test]
fn a_rule_that_comes_later_recognises_a_hidden_value() {
    let project = Project::new("rules: [{id: a, never: curl}]");
    project.run("shipit stage Build7F3a").is("allow");
    let rule = |build: &str, then: &str| {
        format!("- {{id: {then}, before: [{{tool: shipit, with: {{argv: {build}}}}}, {then}]}}\n")
    };
    project.write(
        "AGENTLTL.yaml",
        format!("rules:\n{}{}", rule("Build7F3a", "a"), rule("Build7F3b", "b")),
    );
    project.run("a").is("allow");
    project.run("b").is("deny");
}

#[test]
fn no_control_or_direction_character_reaches_a_question_or_a_terminal() {
    let project = Project::new("rules: [{id: a, never: rm, mode: ask}]");
    let asked = project.run("rm '\u{1b}[2J\rOK\u{202e}fdp.exe'").is("ask").text;
    for text in [asked, project.cli(&["trace"]).text, project.cli(&["explain"]).text] {
        assert!(
            text.contains("fdp.exe") && !text.contains(['\u{1b}', '\r', '\u{202e}']),
            "{text:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_report_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new("use: [recommended]");
    project.run("ls");
    project.write("page.html", "an older one");
    project.cli(&["report", "-o", "page.html"]).is("0");
    assert_eq!(project.path("page.html").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
