//! `update`: packs from git repositories on this machine, their copies and their pins.

use std::path::PathBuf;

use crate::packs::{NO_CURL, NO_WGET};
use crate::project::Project;

const AT_V1: &str = "extends: [{git: ../rules, ref: v1, file: team.yaml}]\n";

impl Project {
    /// Commits these files to a repository in the home folder, and tags the commit.
    fn publish(&self, repository: &str, tag: &str, files: &[(&str, &str)]) {
        files.iter().for_each(|(name, text)| self.write(&format!("~/{repository}/{name}"), text));
        for words in
            ["init -q -b main", "add -A", "commit -qm rules", &format!("tag -f -m it {tag}")]
        {
            self.git(&format!("-C ../{repository} {words}"));
        }
    }

    fn copies(&self) -> Vec<PathBuf> {
        std::fs::read_dir(self.path(".agentltl")).unwrap().map(|own| own.unwrap().path()).collect()
    }

    /// A clone of the project on another machine.
    fn cloned(&self, options: &str) -> Project {
        self.commit();
        let other = Project::bare();
        std::fs::remove_dir_all(other.path(".git")).unwrap();
        other.git(&format!("clone -q{options} {} .", self.root.display()));
        other
    }
}

fn pinned() -> Project {
    let project = Project::new(AT_V1);
    project.publish("rules", "v1", &[("team.yaml", NO_CURL)]);
    project.cli(&["update"]).is("0").says("+ no-curl [block]: never curl");
    project
}

#[test]
fn a_clone_is_guarded_at_once_without_the_pack_s_repository_even_with_crlf() {
    let project = pinned();
    project.cli(&["update"]).is("0").says("up to date");
    for (options, ends_with_crlf) in [("", false), (" -c core.autocrlf=true", true)] {
        project.write("README", options);
        let clone = project.cloned(options);
        assert_eq!(
            std::fs::read_to_string(&clone.copies()[0]).unwrap().contains('\r'),
            ends_with_crlf
        );
        clone.run("curl a").is("deny").says("no-curl");
        clone.run("touch a").is("allow");
        clone.cli(&["validate", "--strict"]).is("0").says("pack ../rules@v1:team.yaml");
    }
}

#[test]
fn an_update_lists_what_it_changes_in_the_rules() {
    let old = "use: [no-force-push]
settings: {retries: 2}
rules:
  - {id: same, never: ssh}
  - {id: softer, never: curl}
  - {id: wider, never: npm publish}
  - {id: gone, never: wget}
";
    let new = "use: [{no-force-push: {mode: ask}}]
settings: {retries: 5}
disable: [memory-first]
rules:
  - {id: same, never: ssh}
  - {id: softer, never: curl, mode: warn, why: It is slow.}
  - {id: wider, never: [npm publish, cargo publish]}
  - {id: plan, before: [terraform plan, terraform apply]}
";
    let project = Project::new(AT_V1);
    project.publish("rules", "v1", &[("team.yaml", old)]);
    project.cli(&["update"]).is("0");
    project.publish("rules", "v2", &[("team.yaml", new)]);
    project.write("AGENTLTL.yaml", AT_V1.replace("v1", "v2"));
    let lock = project.read("AGENTLTL.lock");
    project.cli(&["update", "--check"]).is("1").says("- gone");
    assert_eq!(project.read("AGENTLTL.lock"), lock);
    let said = project.cli(&["update"]).is("0").says(", was ../rules@v1:team.yaml at ").text;
    insta::assert_snapshot!(said[said.find("  rules:").unwrap()..said.find("Commit").unwrap()]);
    assert_eq!(project.copies().len(), 1);
    project.cli(&["update", "--check"]).is("0");

    project.write("AGENTLTL.yaml", "rules: []");
    project.cli(&["update"]).is("0").says("- ../rules@v2:team.yaml").says("- plan [block]");
    assert!(project.copies().is_empty() && !project.path("AGENTLTL.lock").exists());
}

#[test]
fn a_ref_that_moves_changes_nothing_until_the_next_update() {
    let project = pinned();
    project.publish("rules", "v1", &[("team.yaml", NO_WGET)]);
    project.check(&["deny: curl a", "allow: wget a"]);
    project.cli(&["update"]).is("0").says(", was at ").says("- no-curl").says("+ no-wget");
    project.check(&["allow: curl a", "deny: wget a"]);
}

#[test]
fn a_ref_is_a_tag_a_branch_or_a_commit() {
    let project = pinned();
    let lock: serde_json::Value = serde_json::from_str(&project.read("AGENTLTL.lock")).unwrap();
    let commit = lock["packs"][0]["commit"].as_str().unwrap();
    project.publish("rules", "1.10", &[("team.yaml", NO_WGET)]);
    project.git("-C ../rules tag 5e442225");
    let like_numbers = [("1.10", "wget"), ("5e442225", "wget"), (&commit[..8], "curl")];
    for (reference, refused) in [("main", "wget"), (commit, "curl")].into_iter().chain(like_numbers)
    {
        project.write("AGENTLTL.yaml", AT_V1.replace("v1", reference));
        project.cli(&["update"]).is("0");
        project.check(&[&format!("deny: {refused} a")]);
    }
}

#[test]
fn a_pack_extends_files_of_its_own_repository_and_of_others() {
    let project = Project::new("extends: {git: ../rules, ref: v1}");
    project.write("web/AGENTLTL.yaml", "extends: {git: ../../rules, ref: v1, file: more/web.yaml}");
    let base = format!("extends: {{git: ../base, ref: v7}}\n{NO_CURL}");
    let web = "extends: base.yaml\nrules: [{id: no-yarn, never: yarn}]";
    project.publish("base", "v7", &[("AGENTLTL.yaml", NO_WGET)]);
    project.publish(
        "rules",
        "v1",
        &[
            ("AGENTLTL.yaml", "extends: more/base.yaml"),
            ("more/base.yaml", &base),
            ("more/web.yaml", web),
        ],
    );
    project.cli(&["update"]).is("0");
    let clone = project.cloned("");
    clone
        .check(&["deny: curl a", "deny: wget a", "allow: yarn", "deny: cd web && yarn"])
        .lacks("WARNING");
}

#[test]
fn an_update_that_fails_says_why_and_changes_nothing() {
    let mut project = pinned();
    project.run("curl a").is("deny");
    let files = [
        ("team.yaml", "rules: [{id: a, nevr: rm}]"),
        ("circle.yaml", "extends: circle.yaml"),
        ("out.yaml", "extends: ../project/AGENTLTL.yaml"),
        ("new.yaml", "requires: '99'"),
    ];
    project.publish("rules", "v2", &files);
    let before = (project.read("AGENTLTL.lock"), project.copies());
    for (item, words) in [
        ("git: ../rules, ref: v9", "has no tag, branch or commit `v9`"),
        ("git: ../nowhere, ref: v1", "nowhere cannot be fetched"),
        ("git: ../rules, ref: v1", "has no file `AGENTLTL.yaml` at `v1`; it has team.yaml"),
        (
            "git: ../rules, ref: v2, file: team.yaml",
            "../rules@v2:team.yaml:1:17: unknown key `nevr`",
        ),
        ("git: ../rules, ref: v2, file: circle.yaml", "goes in a circle"),
        ("git: ../rules, ref: v2, file: out.yaml", "outside the repository"),
        ("git: ../rules, ref: v2, file: new.yaml", "upgrade agentltl"),
    ] {
        project.write("AGENTLTL.yaml", format!("extends: {{{item}}}"));
        project.cli(&["update"]).is("2").says(words);
        assert_eq!((project.read("AGENTLTL.lock"), project.copies()), before);
        project.session = item.into();
        project.run("curl a").is("deny").says("no-curl").says("run `agentltl update`");
        project.run("touch a").is("allow");
    }
}

#[test]
#[cfg(unix)]
fn a_pack_that_is_a_link_is_named_as_one() {
    let project = pinned();
    std::os::unix::fs::symlink("team.yaml", project.path("../rules/latest.yaml")).unwrap();
    project.publish("rules", "v2", &[]);
    project.write("AGENTLTL.yaml", "extends: {git: ../rules, ref: v2, file: latest.yaml}");
    project.cli(&["update"]).is("2").says(r#"is a link to "team.yaml""#);
}

#[test]
fn a_copy_or_a_lock_that_is_changed_is_a_broken_rule_file_until_an_update() {
    type Damage = fn(&Project);
    let cases: [(Damage, &str); 4] = [
        (|own| std::fs::write(&own.copies()[0], "rules: []").unwrap(), "differs from its pin"),
        (|own| std::fs::remove_file(&own.copies()[0]).unwrap(), "is missing"),
        (|own| own.write("AGENTLTL.lock", "<<<<<<< ours"), "is damaged"),
        (|own| std::fs::remove_file(own.path("AGENTLTL.lock")).unwrap(), "is not pinned"),
    ];
    for (damage, words) in cases {
        let project = pinned();
        project.run("curl a").is("deny");
        damage(&project);
        project.prompt("go on").says(words);
        project.run("curl a").is("deny").says("no-curl");
        project.cli(&["validate"]).is("2").says(words);
        project.cloned("").run("touch a").is("deny").says(words);
        project.cli(&["update"]).is("0");
        project.cli(&["validate", "--strict"]).is("0");
    }
}

#[test]
fn a_file_outside_the_repository_is_read_where_it_is_and_copied_for_clones() {
    let project = Project::new("extends: [../company.yaml, inside.yaml]");
    project.write("~/company.yaml", NO_CURL);
    project.write("inside.yaml", "rules: []");
    project.cli(&["update"]).is("0").says("+ ../company.yaml").lacks("inside.yaml");
    let clone = project.cloned("");
    clone.run("curl a").is("deny").says("no-curl");
    clone.run("touch ../company.yaml").is("ask");
    clone.cli(&["update"]).is("0").says("up to date");
    project.write("~/company.yaml", NO_WGET);
    project.check(&["deny: wget a"]);
    project.cli(&["update", "--check"]).is("1").says("+ no-wget");
}

#[test]
fn the_user_s_own_file_and_a_named_one_have_packs_too() {
    let project = Project::bare();
    project.publish("rules", "v1", &[("team.yaml", NO_CURL)]);
    project.write("draft.yaml", AT_V1);
    project.cli(&["update", "draft.yaml"]).is("0").says("draft.yaml.lock");
    project.cli(&["check", "--rules", "draft.yaml", "deny: curl a"]).is("0");
    project.write("~/.config/agentltl/AGENTLTL.yaml", AT_V1.replace("..", "~"));
    project.cli(&["update"]).is("0");
    project.run("curl a").is("deny");
    project.cli(&["disable", "no-curl", "--user"]).is("0");
    project.check(&["allow: curl a"]);
}

#[test]
fn a_file_and_its_packs_may_use_the_lists_of_the_files_above() {
    let never = |list| {
        format!("rules: [{{id: {list}, never: {{tool: Edit, where: {{file_path: '@{list}'}}}}}}]\n")
    };
    let project = Project::administered("lists: {legal: [LICENSE]}");
    project.publish("rules", "v1", &[("team.yaml", &never("generated"))]);
    project.write("AGENTLTL.yaml", never("legal") + "lists: {generated: ['*.pb.go']}");
    project.write("1/AGENTLTL.yaml", AT_V1.replace("..", "../.."));
    project.cli(&["update"]).is("0").says("+ generated").lacks("legal");
    project.call(&project.edit("1/a.pb.go")).is("deny");
}
