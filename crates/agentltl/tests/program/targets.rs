//! Which calls a target fits.

use crate::project::Project;

fn never(target: &str) -> Project {
    Project::new(&format!("rules:\n  - id: rule\n    never: {target}\n"))
}

#[test]
fn values_compare_as_people_mean_them() {
    never("{tool: helm_upgrade, with: {version: 1.10, atomic: no}}").check(&[
        "deny: helm upgrade a b --version 1.10",
        "allow: helm upgrade a b --version 1.1",
        "allow: helm upgrade a b --version 1.10 --atomic",
    ]);
    never("{tool: apt-get, with: {argv: []}}").check(&["deny: apt-get", "allow: apt-get update"]);
    never("{tool: rm, with: {paths: ./a.txt}}")
        .check(&["deny: cd sub && rm ../a.txt", "allow: rm sub/a.txt"]);
}

#[test]
fn each_path_must_be_excepted() {
    never("{tool: rm, except: [{tool: rm, where: {paths: 'build/*'}}, {tool: rm, where: {paths: '*.tmp'}}]}")
        .check(&["allow: rm build/a b.tmp", "allow: rm -r build", "deny: rm build/a src/b", "deny: rm \"$X\""]);
    never(
        "{tool: '*', where: {touches: 'conf/*'}, except: {tool: '*', where: {reads: '*.sample'}}}",
    )
    .check(&["allow: cat conf/a.sample", "deny: cp conf/a.sample conf/a"]);
}

#[test]
fn an_exception_holds_for_a_file_that_inline_code_names() {
    never("{tool: '*', where: {writes: 'a/*'}, except: {tool: '*', where: {writes: a/ok}, certain: true}}")
        .check(&["allow: python -c \"open('a/ok', 'w')\"", "deny: python -c \"open('a/b', 'w')\""]);
}

#[test]
fn a_deleted_folder_takes_its_files_along_but_a_searched_one_is_just_a_folder() {
    let project = never(
        "[{tool: '*', where: {deletes: ['data/raw/*', '*.lock']}}, {tool: '*', where: {reads: ['private/*', .env]}}]",
    );
    for file in ["app/deep/a.lock", "data/raw/a", "private/a", "tmp/a", ".env"] {
        project.write(file, "");
    }
    project.check(&[
        "deny: rm -r data",
        "deny: mv app old",
        "allow: rm -r tmp",
        "deny: grep -r x private",
        "allow: grep -r x .",
    ]);
}

#[test]
fn help_and_dry_runs_are_seen_only_by_a_rule_that_names_them() {
    never("git_push").check(&["allow: git push --dry-run", "allow: git push --help"]);
    never("{tool: git_push, with: {dry_run: true}}")
        .check(&["deny: git push --dry-run", "allow: git push"]);
    never("{tool: '*', where: {writes: 'gen/*'}}").check(&["deny: git push --help > gen/a"]);
}

#[test]
fn a_pattern_on_bash_sees_the_whole_line() {
    never(r"{tool: Bash, matches: {command: 'curl(?!.*--fail).*\|'}}").check(&[
        "deny: curl a | jq",
        "allow: curl --fail a | jq",
        r#"deny: Monitor {"command": "curl a | jq"}"#,
    ]);
}

#[test]
fn when_looks_at_where_a_call_runs() {
    let project = Project::new(
        "rules:
          - {id: a, never: git_commit, when: {branch: main}}
          - {id: b, never: kubectl_delete, when: {kube_context: 'prod*'}}
          - {id: c, never: terraform_apply, when: {terraform_workspace: live}}
          - {id: d, never: rake, when: {env: {RAILS_ENV: production}}}
          - {id: e, never: make, when: {cwd: 'infra/*'}}",
    );
    project.write("~/.kube/config", "apiVersion: v1\ncurrent-context: \"prod-eu\"\n");
    project.write("infra/.terraform/environment", "live");
    project.check(&[
        "allow: git commit",
        "deny: git switch main && git commit",
        "deny: kubectl delete pod a",
        "allow: kubectl --context dev delete pod a",
        "allow: kubectl config use-context dev && kubectl delete pod a",
        "allow: terraform apply",
        "deny: cd infra && terraform apply",
        "deny: terraform -chdir=infra apply",
        "deny: terraform workspace select live && terraform apply",
        "allow: rake db:drop",
        "deny: RAILS_ENV=production rake db:drop",
        "deny: export RAILS_ENV=production; rake",
        "allow: make",
        "deny: cd infra && make",
    ]);
}

#[test]
fn only_what_is_committed_as_it_is_can_be_restored() {
    let project = never("{tool: rm, restorable: false}");
    for file in ["clean/a", "edited/a", "extra/a"] {
        project.write(file, "one");
    }
    project.commit();
    project.write("edited/a", "two");
    project.write("extra/new", "");
    project.check(&[
        "allow: rm -r clean",
        "deny: rm -r edited",
        "deny: rm -r clean extra",
        "deny: rm -r .",
    ]);
}

#[test]
fn a_project_says_what_its_tests_are() {
    Project::new(
        "{settings: {tests: {tool: make, with: {argv: verify}}}, use: [tests-before-push]}",
    )
    .check(&["pytest", "deny: git push", "make verify", "allow: git push"]);
}

#[test]
fn a_tools_own_argument_is_not_mistaken_for_a_derived_one() {
    never("{tool: mcp__ui__open, with: {native: true}}").check(&[
        r#"deny: mcp__ui__open {"native": true}"#,
        r#"allow: mcp__ui__open {"native": false}"#,
        "allow: mcp__ui__open {}",
    ]);
    never("{tool: 'mcp__*', where: {written: '*'}}")
        .check(&[r#"deny: mcp__a__b {"written": "x"}"#, "allow: mcp__a__b {}"]);
    never("{tool: mcp__db__grant, with: {input.writes: true}}")
        .check(&[r#"deny: mcp__db__grant {"writes": true}"#, "allow: mcp__db__grant {}"]);
    never("{tool: '*', where: {written: 'mcp__a__*'}}")
        .check(&[r#"deny: mcp__a__b {"written": "something else"}"#]);
}

#[test]
fn a_calls_kind_does_not_depend_on_its_first_letter() {
    never("Rscript").check(&["deny: Rscript a.R"]);
    never("LS").check(&["allow: ls", "deny: LS {}"]);
    let project = never("{tool: '*', with: {native: true}}");
    project.call(&project.tool("web_search", serde_json::json!({}))).is("deny");
    project.run("web_search").is("allow");
}

#[test]
fn each_of_many_paths_is_judged_as_one_of_few_is() {
    never(
        "{tool: rm, except: [{tool: rm, where: {paths: 'build/*'}}, {tool: '*', where: {deletes: '*.tmp'}}]}",
    )
    .check(&["allow: rm build/{1..40} {1..40}.tmp", "deny: rm build/{1..40} src/a {1..40}.tmp"]);
    never("{tool: Read, except: {tool: Read, where: {file_path: '*.md'}}}")
        .check(&["allow: cat {1..40}.md", "deny: cat {1..40}.md a.txt"]);
}
