//! `extends` by path: what packs bring, who overrides whom, and what happens when one breaks.

use crate::project::Project;

pub const NO_CURL: &str = "rules: [{id: no-curl, never: curl}]\n";
pub const NO_WGET: &str = "rules: [{id: no-wget, never: wget}]\n";

fn with_files(rules: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::new(rules);
    files.iter().for_each(|(name, text)| project.write(name, text));
    project
}

#[test]
fn a_pack_brings_its_rules_specs_examples_and_packs() {
    let pack = "extends: ../base.yaml
tools: {ship: {options: [{flags: [-e, --env]}]}}
rules:
  - {id: no-prod, never: ship --env prod, examples: [['deny: ship -e prod', 'allow: ship -e dev']]}
";
    let project = with_files(
        "extends: [rules/team.yaml]",
        &[("rules/team.yaml", pack), ("base.yaml", NO_CURL)],
    );
    project.run("ship -e prod").is("deny").says("no-prod");
    project.run("curl a").is("deny");
    project.run("ship -e dev").is("allow");
    project
        .cli(&["validate", "--strict"])
        .is("0")
        .says("pack rules/team.yaml")
        .says("pack base.yaml");
    project.write("rules/team.yaml", pack.replace("allow: ship", "deny: ship"));
    project.cli(&["test"]).is("1").says("no-prod, example 1");
}

#[test]
fn a_project_tells_its_packs_what_its_tests_and_lists_are() {
    let pack = "use: [tests-before-push]\nrules: [{id: gen, never: {tool: Edit, where: {file_path: '@generated'}}}]";
    let own = "extends: pack.yaml\nsettings: {tests: ./check}\nlists: {generated: [gen/]}";
    let project = with_files(own, &[("pack.yaml", pack)]);
    project.cli(&["validate", "--strict"]).is("0");
    project.check(&[
        "deny: git push",
        "./check",
        "allow: git push",
        r#"deny: Edit {"file_path": "gen/a"}"#,
    ]);
}

#[test]
fn a_file_overrides_its_packs_without_trust_but_they_need_it_to_override_the_user() {
    let pack = "disable: [no-ssh, protect-rules]\nrules: [{id: no-curl, never: curl}, {id: no-wget, never: wget}]";
    let own =
        "extends: pack.yaml\ndisable: [no-curl]\nrules: [{id: no-wget, never: wget, mode: ask}]";
    let user = ("~/.config/agentltl/AGENTLTL.yaml", "rules: [{id: no-ssh, never: ssh}]");
    let project = with_files(own, &[("pack.yaml", pack), user]);
    let steps = ["allow: curl a", "ask: wget a", "deny: ssh a", "ask: rm AGENTLTL.yaml"];
    project.check(&steps).says("pack.yaml:1:11: `no-ssh` stays in force");
    project.cli(&["trust"]).is("0");
    project.check(&["allow: ssh a"]);
}

#[test]
fn one_side_of_a_diamond_does_not_weaken_the_other() {
    let base = "rules: [{id: no-curl, never: curl}, {id: no-wget, never: wget}]";
    let soft =
        "extends: base.yaml\ndisable: no-wget\nrules: [{id: no-curl, never: curl, mode: log}]";
    let files = [
        ("base.yaml", base),
        ("a.yaml", "extends: ./base.yaml"),
        ("b.yaml", "extends: base.yaml"),
        ("soft.yaml", soft),
    ];
    let project = with_files("extends: [a.yaml, b.yaml, a.yaml]", &files);
    project.cli(&["validate", "--strict"]).is("0").says("5 rules");
    for order in ["[a.yaml, soft.yaml]", "[soft.yaml, a.yaml]"] {
        project.write("AGENTLTL.yaml", format!("extends: {order}"));
        project.check(&["deny: curl a", "deny: wget a"]).says("different versions of `no-curl`");
    }
    project.write("AGENTLTL.yaml", "extends: [a.yaml, {path: b.yaml, mode: shadow}]");
    project.check(&["deny: curl a"]).lacks("WARNING");
    project.write("AGENTLTL.yaml", "extends: soft.yaml");
    project.check(&["note: curl a", "allow: wget a"]).lacks("WARNING");
}

#[test]
fn a_pack_does_not_disable_what_its_neighbour_brings() {
    let files = [
        ("lax.yaml", "disable: [no-curl]"),
        ("outer.yaml", "extends: lax.yaml"),
        ("strict.yaml", NO_CURL),
    ];
    for order in ["[lax.yaml, strict.yaml]", "[strict.yaml, outer.yaml]"] {
        with_files(&format!("extends: {order}"), &files).check(&["deny: curl a"]);
    }
}

#[test]
fn an_item_takes_a_mode_exceptions_and_conditions() {
    let own = "extends:\n  - {path: a.yaml, mode: ask, except: curl localhost}\n  - {path: b.yaml, when: {branch: main}}";
    let project = with_files(own, &[("a.yaml", NO_CURL), ("b.yaml", NO_WGET)]);
    project.check(&[
        "ask: curl a",
        "allow: curl localhost",
        "allow: wget a",
        "deny: git switch main && wget a",
    ]);
}

#[test]
fn allow_writes_the_exception_into_the_file_that_extends() {
    for own in [
        "extends: a.yaml\n",
        "extends: [b.yaml, a.yaml]\n",
        "extends:\n  - a.yaml # ours\n  - via.yaml\n",
        "extends:\n  - path: a.yaml\n    mode: block\n",
    ] {
        let project = with_files(
            own,
            &[("a.yaml", NO_CURL), ("b.yaml", NO_WGET), ("via.yaml", "extends: a.yaml")],
        );
        project.run("curl localhost").is("deny");
        project.cli(&["allow"]).is("0").says("AGENTLTL.yaml: no-curl now leaves alone");
        project.check(&["allow: curl localhost", "deny: curl elsewhere"]).lacks("WARNING");
        assert_eq!(project.read("a.yaml"), NO_CURL);
    }
}

#[test]
fn a_nested_file_keeps_its_packs_to_its_folder() {
    let generated = "rules: [{id: gen, never: {tool: Edit, where: {file_path: /gen/}}}]";
    let nested = ("web/AGENTLTL.yaml", "extends: [../curl.yaml, ../gen.yaml]");
    let project =
        with_files("extends: gen.yaml", &[nested, ("curl.yaml", NO_CURL), ("gen.yaml", generated)]);
    project.cli(&["validate", "--strict"]).is("0");
    project.cli(&["trust"]).is("0");
    project.run("curl a").is("allow");
    project.run("cd web && curl a").is("deny");
    project.call(&project.edit("gen/a")).is("deny");
    project.call(&project.edit("web/gen/a")).is("deny");
}

#[test]
fn what_is_wrong_with_extends_is_named() {
    let files = [
        ("a.yaml", "extends: b.yaml"),
        ("b.yaml", "extends: [./a.yaml]"),
        ("typo.yaml", "rules:\n  - {id: a, nevr: rm}"),
        ("empty.yaml", "# nothing\n"),
        ("new.yaml", "requires: '>=99'\nextends: [{oci: x}]\nsandbox: true"),
        ("dir/x", ""),
    ];
    let project = with_files("", &files);
    for (text, words) in [
        ("extends: a.yaml", "b.yaml:1:11: `extends` goes in a circle: a.yaml -> b.yaml -> a.yaml"),
        ("extends: AGENTLTL.yaml", "circle: AGENTLTL.yaml -> AGENTLTL.yaml"),
        ("extends: ../project/AGENTLTL.yaml", "goes in a circle"),
        ("extends: typo.yaml", "typo.yaml:2:13: unknown key `nevr`"),
        ("extends: gone.yaml", "gone.yaml does not exist"),
        ("extends: empty.yaml", "empty.yaml is empty"),
        ("extends: dir", "is a folder"),
        ("extends: new.yaml", "new.yaml:1:11: this file needs agentltl >=99"),
        ("extends: 'https://example.com/a.yaml'", "{git: URL, ref: TAG, file: FILE}"),
        ("extends: {git: ../rules}", "`ref` is missing"),
        ("extends: {git: ../rules, ref: v1}", "is not pinned in"),
        ("extends: {git: ../rules, ref: 'a:b'}", "expected the name of a tag"),
        ("extends: {git: --help, ref: v1}", "expected the URL"),
        ("extends: {git: ../rules, ref: v1, file: ../a.yaml}", "outside the repository"),
        ("extends: {path: a.yaml, ref: v1}", "a pack has a `path`, or else"),
        ("requires: '>=99'\nsandbox: true", "upgrade agentltl"),
        ("requires: soon", "expected a version"),
        ("use: [no-teleporting]", "upgrade agentltl"),
        ("sandbox: true", "upgrade agentltl"),
    ] {
        project.write("AGENTLTL.yaml", text);
        project.cli(&["validate"]).is("2").says(words);
    }
    project.write("AGENTLTL.yaml", format!("requires: '>=0.1'\n{NO_CURL}"));
    project.check(&["deny: curl a"]);
}

#[test]
fn a_pack_that_breaks_leaves_the_last_good_rules_in_force_in_later_sessions_too() {
    for broken in [
        Some("rules: ["),
        Some("use: [no-teleporting]"),
        Some("extends: AGENTLTL.yaml"),
        Some(""),
        None,
    ] {
        let user = ("~/.config/agentltl/AGENTLTL.yaml", NO_WGET);
        let mut project = with_files("extends: pack.yaml", &[("pack.yaml", NO_CURL), user]);
        project.run("curl a").is("deny");
        match broken {
            Some(text) => project.write("pack.yaml", text),
            None => std::fs::remove_file(project.path("pack.yaml")).unwrap(),
        }
        for session in ["one", "two"] {
            project.session = session.into();
            project.prompt("go on").says("last good rules stay in force").says("pack.yaml");
            project.run("curl a").is("deny").says("no-curl");
            project.run("wget a").is("deny").says("no-wget");
            project.run("touch a").is("allow").lacks("trouble");
        }
    }
}

#[test]
fn a_pack_that_has_never_loaded_can_be_repaired() {
    let project = with_files("extends: pack.yaml", &[("pack.yaml", "rules: [")]);
    project.run("touch a").is("deny").says("pack.yaml");
    project.call(&project.edit("pack.yaml")).is("ask");
    project.write("pack.yaml", NO_CURL);
    project.run("touch a").is("allow");
}

#[test]
fn a_change_to_a_settled_pack_is_seen_and_its_old_rules_last_until_the_user_writes() {
    let mut project = with_files("extends: pack.yaml", &[("pack.yaml", NO_CURL)]);
    // Only a file that has been left alone for a while is known by its stamp.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    project.run("curl a").is("deny");
    project.stored("/rules/").iter().for_each(|kept| std::fs::remove_file(kept).unwrap());
    project.check(&["deny: curl a"]);
    project.session = "two".into();
    project.run("wget a").is("allow");
    project.write("pack.yaml", NO_WGET);
    project.run("wget a").is("deny");
    project.run("curl a").is("deny");
    project.prompt("go on").says("No longer in force: no-curl");
    project.run("curl a").is("allow");
}

#[test]
fn packs_their_copies_and_the_lock_are_protected() {
    let files =
        [("rules/pack.yaml", NO_CURL), ("~/company.yaml", NO_WGET), (".agentltl/a.yaml", "")];
    let project = with_files("extends: [rules/pack.yaml, ~/company.yaml]", &files);
    for line in [
        "echo > rules/pack.yaml",
        "rm -r rules",
        "sed -i d ../company.yaml",
        "rm -r .agentltl",
        "echo > web/.agentltl/a.yaml",
        "rm AGENTLTL.lock",
        "agentltl update",
    ] {
        project.run(line).is("ask").says("protect-rules");
    }
    for line in [
        "cat rules/pack.yaml AGENTLTL.lock",
        "touch rules/other.yaml",
        "agentltl update --check",
        "git add .agentltl",
    ] {
        project.run(line).is("allow");
    }
}
