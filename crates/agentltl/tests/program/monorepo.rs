//! Rule files below the root of a project.

use crate::project::Project;

const NO_CURL: &str = "rules: [{id: no-curl, never: curl}]";
const NO_YARN: &str = "rules: [{id: no-yarn, never: yarn}]";
const WEB: &str = "packages/web/AGENTLTL.yaml";

fn monorepo(web: &str) -> Project {
    let project = Project::new(NO_CURL);
    project.write(WEB, web);
    for file in ["packages/web/src/a.ts", "packages/web/README.md", "packages/api/src/a.ts"] {
        project.write(file, "a\n");
    }
    project
}

fn commit(project: &Project) {
    project.git("add -A");
    project.git("commit -qm work");
}

/// Each line gets its verdict from a hook that has met no nested file, and from one that has.
#[track_caller]
fn assert_verdicts(project: &mut Project, lines: &[(&str, &str)]) {
    for (number, (verdict, line)) in lines.iter().enumerate() {
        for session in [format!("fresh-{number}"), "long".into()] {
            project.session = session;
            assert_eq!(project.run(line).decision, *verdict, "{line} in {}", project.session);
        }
        project.check(&[&format!("{verdict}: {line}")]);
    }
}

#[test]
fn a_nested_file_holds_for_what_runs_in_its_folder_or_names_a_path_there() {
    let mut project = monorepo(
        "rules:
  - {id: generated, never: {tool: [Edit, Write], where: {file_path: ['gen/*', '*.lock']}}}
  - {id: no-yarn, never: yarn}
  - {id: whole-line, never: {tool: Bash, matches: {command: legacy}}}",
    );
    let lines = [
        ("deny", "sed -i s/a/b/ packages/web/gen/a.ts"),
        ("deny", "echo a > packages/web/gen/$NAME"),
        ("deny", "cd packages/web/src && yarn build"),
        ("deny", "yarn --cwd packages/web build"),
        ("deny", "cd packages/web; make legacy"),
        ("allow", "make legacy"),
        ("allow", "sed -i s/a/b/ gen/a.ts packages/api/gen/a.ts"),
        ("allow", "sed -i s/a/b/ packages/web/README.md gen/a.ts packages/api/b.lock"),
        ("allow", "(cd packages/web && ls); yarn build"),
        ("allow", "cd packages/web-old && yarn build"),
    ];
    assert_verdicts(&mut project, &lines);
    project.cwd = project.path("packages/web");
    assert_verdicts(
        &mut project,
        &[("deny", "curl a"), ("deny", "yarn"), ("allow", "cd ../api && yarn")],
    );
}

#[test]
fn a_nested_file_needs_no_other_and_no_git() {
    let mut project = Project::bare();
    project.write(WEB, NO_YARN);
    assert_verdicts(&mut project, &[("deny", "cd packages/web && yarn"), ("allow", "yarn")]);
    project.write("AGENTLTL.yaml", NO_CURL);
    std::fs::remove_dir_all(project.path(".git")).unwrap();
    project.cwd = project.path("packages/web");
    assert_verdicts(
        &mut project,
        &[("deny", "curl a"), ("deny", "yarn"), ("allow", "cd .. && yarn")],
    );
}

#[test]
fn a_folder_of_the_same_name_below_the_start_is_another_folder() {
    let mut project = monorepo("rules: []");
    project.write("src/AGENTLTL.yaml", NO_YARN);
    project.cwd = project.path("packages/web");
    project.env.push(("CLAUDE_PROJECT_DIR", project.cwd.display().to_string()));
    project.run("cd ../../src && yarn").is("deny");
    project.run("cd src && yarn").is("allow");
}

#[test]
fn two_packages_with_one_id_keep_their_own_rules_and_counts() {
    let once = "rules: [{id: once, at_most: {call: deploy, times: 1}}]";
    let project = monorepo(once);
    project.write("packages/api/AGENTLTL.yaml", once);
    for (verdict, package) in [("allow", "web"), ("allow", "api"), ("deny", "web"), ("deny", "api")]
    {
        project.run(&format!("cd packages/{package} && deploy")).is(verdict);
    }
    project.cli(&["validate", "--strict"]).is("0").says("in packages/api").says("in packages/web");
}

#[test]
fn an_exception_goes_to_the_package_whose_rule_refused() {
    let rules = "rules:\n  - id: no-yarn\n    never: yarn\n";
    let project = monorepo(rules);
    project.write("packages/api/AGENTLTL.yaml", rules);
    let code = project.run("cd packages/web && yarn why a").is("deny").code();
    project.cli(&["allow", &code]).is("0").says(WEB).lacks("packages/api");
    project.prompt("go on");
    project.run("cd packages/web && yarn why a").is("allow");
    project.run("cd packages/api && yarn why a").is("deny");
}

#[test]
fn a_first_counts_from_above_unless_it_tests_another_package() {
    let mut project =
        monorepo("rules: [{id: tested, before: [{tool: pytest, succeeded: true}, deploy]}]");
    for (verdict, first) in [
        ("allow", "pytest"),
        ("allow", "pytest packages/web"),
        ("allow", "cd packages/web && pytest"),
        ("deny", "pytest packages/api"),
        ("deny", "cd packages/api && pytest"),
    ] {
        project.session = first.into();
        project.run(first).is("allow");
        assert_eq!(project.run("cd packages/web && deploy").decision, verdict, "{first}");
    }
}

#[test]
fn changes_are_those_of_the_folder_and_are_owed_from_anywhere() {
    let project =
        monorepo("rules: [{id: built, finally: {call: build, since: {changes: 'src/*'}}}]");
    project.write("src/a.ts", "a\n");
    commit(&project);
    project.prompt("go");
    for other in ["packages/web/README.md", "packages/api/src/a.ts", "src/a.ts"] {
        project.ran(&format!("sed -i s/a/b/ {other}"), 0, "", &[(other, "b\n")]);
    }
    project.finish().is("allow");
    project.ran("codegen", 0, "", &[("packages/web/src/a.ts", "b\n")]);
    project.finish().is("block").says("packages/web/src/a.ts changed");
    project.run("cd packages/web && build");
    project.finish().is("allow");
}

#[test]
fn a_push_from_the_root_is_judged_if_it_sends_the_folders_files() {
    let project = monorepo("use: [tests-before-push]");
    commit(&project);
    project.git("update-ref refs/remotes/origin/topic HEAD");
    project.run("cat packages/web/README.md");
    for (verdict, file) in [("allow", "packages/api/src/a.ts"), ("deny", "packages/web/src/a.ts")] {
        project.ran(&format!("sed -i s/a/b/ {file}"), 0, "", &[(file, "b\n")]);
        commit(&project);
        project.run("git push origin topic").is(verdict);
    }
    project.ran("pytest", 0, "2 passed in 0.1s", &[]);
    project.run("git push origin topic").is("allow");
}

#[test]
fn a_plain_finally_is_owed_only_after_work_in_the_folder() {
    let project = monorepo("rules: [{id: linted, finally: lint}]");
    project.run("cat packages/web/README.md; touch packages/api/b");
    project.finish().is("allow");
    project.call(&project.edit("packages/web/src/a.ts"));
    project.finish().is("block").says("linted");
    project.run("cd packages/web && lint && ls");
    project.finish().is("allow");
}

#[test]
fn a_nested_file_that_appears_breaks_or_vanishes_stays_in_its_folder() {
    let project = Project::new(NO_CURL);
    project.run("cd packages/web && yarn").is("allow");
    project.write(WEB, "rules: [{id: no-yarn, nevr: yarn}]");
    project.run("touch packages/web/a").is("deny").says("did you mean `never`");
    project.run("touch packages/web/b").is("deny");
    project.run("touch a; cat packages/web/a").is("deny");
    project.run("touch a").is("allow");
    project.write(WEB, NO_YARN);
    project.run("cd packages/web && yarn").is("deny").says("no-yarn");
    project.write(WEB, "rules: [");
    project.run("cd packages/web && yarn").is("deny").says("last good rules");
    std::fs::remove_file(project.path(WEB)).unwrap();
    project.run("cd packages/web && yarn").is("deny").says("has vanished");
    std::fs::remove_dir_all(project.path("packages")).unwrap();
    assert_eq!(project.run("yarn").is("allow").text, "");
}

#[test]
fn a_nested_file_loosens_nothing_until_it_is_trusted_and_then_only_its_folder() {
    for loosening in ["disable: [no-curl]", "rules: [{id: no-curl, never: wget}]"] {
        let mut project = monorepo(loosening);
        project.cli(&["validate"]).says("`no-curl` stays in force");
        assert_verdicts(&mut project, &[("deny", "cd packages/web && curl a")]);
        project.cli(&["trust"]).is("0").says(WEB);
        project.write("packages/api/AGENTLTL.yaml", loosening);
        let lines = [
            ("allow", "cd packages/web && curl a"),
            ("deny", "cd packages/api && curl a"),
            ("deny", "curl a > packages/web/log"),
            ("deny", "curl a"),
        ];
        assert_verdicts(&mut project, &lines);
        project.cli(&["trust", "--revoke"]).is("0");
        assert_verdicts(&mut project, &[("deny", "cd packages/web && curl a")]);
    }
    let mut project = monorepo("{settings: {unparseable: allow}, tools: {git: {extend: false}}}");
    project.write("AGENTLTL.yaml", "use: [no-force-push]");
    project.cwd = project.path("packages/web");
    assert_verdicts(&mut project, &[("ask", "$CMD"), ("deny", "git push -f")]);
}

#[test]
fn a_file_of_a_dependency_or_a_test_is_data() {
    let mut project = Project::new(NO_CURL);
    project.write("node_modules/left-pad/AGENTLTL.yaml", NO_YARN);
    project.write("tests/fixtures/bad/AGENTLTL.yaml", "rules: [");
    project.run("cd node_modules/left-pad && yarn; touch ../../tests/fixtures/bad/a").is("allow");
    project.cli(&["validate", "--strict"]).is("0").says("bad/AGENTLTL.yaml is taken for test data");
    project.cwd = project.path("tests/fixtures/bad");
    project.run("touch a").is("allow");
    project.run("curl a").is("deny").says("no-curl");
}

#[test]
fn a_submodule_and_a_clone_are_folders_of_the_project() {
    let mut project = Project::new(NO_CURL);
    let rules =
        "rules: [{id: no-yarn, never: yarn}, {id: built, finally: {call: build, since: changes}}]";
    project.write("~/lib/AGENTLTL.yaml", rules);
    for words in ["init -q", "add -A", "commit -qm first"] {
        project.git(&format!("-C ../lib {words}"));
    }
    project.git("-c protocol.file.allow=always submodule add -q ../lib lib");
    project.cli(&["validate"]).is("0").says("in lib");
    project.run("cd lib && yarn").is("deny");
    project.ran("touch a", 0, "", &[("a", "")]);
    project.finish().is("allow");
    project.ran("touch lib/a", 0, "", &[("lib/a", "")]);
    project.finish().is("block").says("built");
    project.git("clone -q ../lib clone");
    for folder in ["lib", "clone"] {
        (project.cwd, project.session) = (project.path(folder), folder.into());
        project.run("curl a").is("deny");
        project.run("yarn").is("deny");
    }
}

#[test]
fn the_commands_see_nested_files_from_the_root() {
    let project = monorepo(
        "tools: {ship: {options: [{flags: [--env]}]}}
rules:
  - id: no-prod
    never: {tool: ship, with: {env: prod}}
    examples: [['deny: ship --env prod', 'allow: ship --env dev']]",
    );
    project
        .write("packages/api/AGENTLTL.yaml", "rules: [{id: shipped, before: [curl_free, ship]}]");
    project.cli(&["test"]).is("0").says("1 passed");
    project.cli(&["status"]).says("3 rules");
    project.cli(&["validate", "--strict"]).is("0").says(WEB).says("fires on: ship");
    project.run("cd packages/web && ship --env prod").is("deny");
}
