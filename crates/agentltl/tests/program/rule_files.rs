//! Rule files: their errors, their changes during a session, and who may override whom.

use crate::project::Project;

const NO_CURL: &str = "rules: [{id: no-curl, never: curl}]\n";

#[test]
fn errors_point_at_their_place_and_suggest_what_was_meant() {
    let project = Project::bare();
    let mut all = String::new();
    for text in [
        "rule: []",
        "rules:\n  - id: a\n    nevr: rm\n  - id: b\n    never: rm\n    mode: blok",
        "rules:\n  - {id: a, never: rm}\n  - {id: a, never: {tool: rm, were: {}}}",
        "rules:\n  - {id: a, never: rm}\n  - {id: a, never: ls}",
        "use: []\nuse: []",
        "use: [no-force-psuh]",
        "rules:\n  - id: a\n\tnever: rm",
        "rules:\n  - id:\u{a0}a\n    never: rm",
        "```yaml\nuse: []\n```",
        "settings: {retries: 0}",
        "rules: [{id: a, ltl: 'F now(\"x\")'}]",
        "rules: [{id: a, never: {tool: Bash, matches: {command: '('}}}]",
        "rules: [{id: a, before: [{tool: Read, with: {file_path: $f}}, rm]}]",
        "tools:\n  ship:\n    options: [{flag: [-x]}]",
        "- a",
    ] {
        project.write("AGENTLTL.yaml", text);
        all += &project.cli(&["validate", "AGENTLTL.yaml"]).is("2").text;
    }
    insta::assert_snapshot!(all);
}

#[test]
fn what_can_never_match_and_what_rules_do_to_each_other_is_warned_of() {
    let project = Project::new(
        "disable: [no-such]
rules:
  - {id: typo, never: git_psuh}
  - {id: argument, never: {tool: git_push, with: {forse: true}}}
  - {id: no-spec, never: {tool: shipit, with: {env: prod}}}
  - {id: egg, before: [terraform_plan, terraform_apply]}
  - {id: hen, before: [terraform_apply, terraform_plan]}
  - {id: no-make, never: make}
  - {id: lint, finally: {tool: make, with: {argv: lint}}}
  - {id: weak, never: {tool: kubectl_delete, with: {namespace: prod}}, mode: warn}
  - {id: strong, never: 'kubectl_*'}
  - {id: idle, never: {tool: rm, where: {paths: 'a/*'}, except: rm}}
  - {id: fine, never: [git_notes, tox, mcp__x__y]}
",
    );
    let said = project.cli(&["validate", "--strict", "AGENTLTL.yaml"]).is("1");
    insta::assert_snapshot!(said.text[said.text.find("WARNING").unwrap()..]);
}

#[test]
fn a_file_works_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{NO_CURL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{NO_CURL}"),
        NO_CURL.replace('\n', "\r\n"),
        format!("---\n{NO_CURL}...\n"),
        NO_CURL.replace("}]", ", mode: Block}]"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let project = Project::bare();
        project.write("AGENTLTL.yaml", bytes);
        project.check(&["deny: curl a", "allow: wget a"]);
    }
    let project = Project::bare();
    project.write("agentltl.yml", NO_CURL);
    project.start("startup").says("name it AGENTLTL.yaml");
}

#[test]
fn without_a_rule_file_nothing_is_said_or_stored() {
    let project = Project::bare();
    for said in [
        project.start("startup"),
        project.prompt("go"),
        project.run("$X; rm -rf /"),
        project.finish(),
    ] {
        assert_eq!(said.is("allow").text, "");
    }
    assert_eq!(project.stored(""), Vec::<std::path::PathBuf>::new());
}

#[test]
fn the_last_good_rules_hold_and_that_is_said_once() {
    for broken in [Some("rules: ["), Some("# nothing\n"), None] {
        let project = Project::new(NO_CURL);
        project.start("startup").says("no-curl");
        match broken {
            Some(text) => project.write("AGENTLTL.yaml", text),
            None => std::fs::remove_file(project.path("AGENTLTL.yaml")).unwrap(),
        }
        project.stored("/cache/").iter().for_each(|file| std::fs::remove_file(file).unwrap());
        project.run("ls").is("allow").says("last good rules");
        project.prompt("go on").lacks("last good rules");
        project.run("curl a").is("deny").says("no-curl");
    }
}

#[test]
fn a_file_that_never_loaded_lets_only_reading_and_its_repair_through() {
    let project = Project::new("rules: [{id: a, nevr: curl}]");
    project.run("cat AGENTLTL.yaml | head; git status; agentltl validate").is("allow");
    project.run("touch a").is("deny").says("did you mean `never`");
    project.run("sed -i s/nevr/never/ AGENTLTL.yaml && make").is("deny");
    project.call(&project.edit("AGENTLTL.yaml")).is("ask");
    project.finish().is("allow");
}

#[test]
fn replaced_rules_lapse_when_the_user_writes_or_has_approved_the_change() {
    let project = Project::new(NO_CURL);
    project.run("ls");
    project.write(
        "AGENTLTL.yaml",
        "rules: [{id: no-curl, never: curl, mode: log}, {id: no-wget, never: wget}]",
    );
    project.run("curl a").is("deny");
    project.run("wget a").is("deny");
    project.prompt("go on").says("No longer in force: no-curl");
    project.run("curl a").is("allow");

    let edit = project.edit("AGENTLTL.yaml");
    project.before(&edit).is("ask");
    project.write("AGENTLTL.yaml", "rules: []");
    project.after(&edit, 0, "").says("no-wget");
    project.run("wget a").is("allow");
}

#[test]
fn a_project_cannot_loosen_the_users_rules_until_it_is_trusted() {
    for (loosening, line, strict) in [
        ("disable: [own]", "git push -f", "deny"),
        ("rules: [{id: own, never: nothing}]", "git push -f", "deny"),
        ("tools: {git: {extend: false}}", "git push -f", "deny"),
        ("settings: {unparseable: allow}", "$CMD", "ask"),
        ("disable: [protect-rules]", "rm AGENTLTL.yaml", "ask"),
    ] {
        let project = Project::new(loosening);
        project.write(
            "~/.config/agentltl/AGENTLTL.yaml",
            "rules: [{id: own, never: {tool: git_push, with: {force: true}}}]",
        );
        assert_eq!(project.run(line).decision, strict, "{loosening}");
        project.cli(&["trust"]).is("0");
        assert_eq!(project.run(line).decision, "allow", "{loosening}");
    }
}

#[test]
fn an_untrusted_project_still_has_its_own_specs_and_the_user_their_history() {
    let project = Project::new(
        "{tools: {ship: {options: [{flags: [--env]}]}}, rules: [{id: a, never: {tool: ship, with: {env: prod}}}]}",
    );
    project.write(
        "~/.claude/AGENTLTL.yaml",
        "rules: [{id: b, before: [{tool: pytest, succeeded: true}, git_push]}]",
    );
    project.run("ship --env prod").is("deny");
    project.ran("pytest | tail", 0, "2 passed in 0.1s", &[]);
    project.run("git push").is("allow");
}

#[test]
fn a_rule_that_is_about_to_be_saved_as_prose_is_warned_of() {
    let project = Project::new(NO_CURL);
    project.run("echo '- The API lives in src/api.' >> CLAUDE.md").is("allow");
    project.run("echo '- Never push on Fridays.' >> CLAUDE.md").is("deny").says("memory-first");
    project.run("echo '- Never push on Fridays.' >> CLAUDE.md").is("allow");
    Project::new("settings: {memory_first: false}")
        .run("echo 'Never push.' >> CLAUDE.md")
        .is("allow");
}

#[test]
fn a_step_may_name_an_option_that_an_earlier_file_declares() {
    let project = Project::new(
        "tools: {shipit: {does: [delete $target]}}\nrules: [{id: keep, never: {tool: '*', where: {deletes: a}}}]",
    );
    project.cli(&["validate"]).is("2").says("target");
    project.write(
        "~/.config/agentltl/AGENTLTL.yaml",
        "tools: {shipit: {options: [{flags: [--target]}]}}",
    );
    project.check(&["deny: shipit --target a", "allow: shipit --target b"]);
}
