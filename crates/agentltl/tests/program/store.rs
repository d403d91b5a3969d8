//! What the store keeps, and what it lets go.

use serde_json::json;

use crate::project::Project;

#[test]
fn a_damaged_table_of_values_is_rebuilt_and_not_taken_for_empty() {
    let damages: [fn(&mut [u8]); 3] = [
        |bytes| bytes.fill(0),
        |bytes| bytes.iter_mut().rev().take(2000).for_each(|byte| *byte = 0),
        |bytes| bytes.iter_mut().rev().take(2000).step_by(20).for_each(|byte| *byte ^= 1),
    ];
    for damage in damages {
        let project = Project::new(
            "rules: [{id: once, at_most: {call: {tool: wget, with: {urls: $u}}, times: 1}}]",
        );
        project.run("wget u{1..30}").is("allow");
        let table = project.stored("snapshot.values").remove(0);
        let mut bytes = std::fs::read(&table).unwrap();
        damage(&mut bytes);
        std::fs::write(table, bytes).unwrap();
        project.run("wget u7").is("deny").says("one too many");
        project.run("wget u31").is("allow");
    }
}

#[test]
fn a_project_has_one_snapshot_however_often_its_rules_change() {
    let mut project = Project::new("rules: []");
    project.run("wget a");
    let folder = project.project_journal().parent().unwrap().to_owned();
    std::fs::write(folder.join("snapshot-0123456789abcdef"), "of the first release").unwrap();
    for times in 2..15 {
        let rule = format!("{{id: few, scope: project, at_most: {{call: wget, times: {times}}}}}");
        project.write("AGENTLTL.yaml", format!("rules: [{rule}]"));
        project.session = times.to_string();
        project.run("wget a").is("allow");
        project.run("wget a").is("deny");
    }
    // The journal, the snapshot and the list of trusted folders.
    assert_eq!(project.stored("/projects/").len(), 3, "{:?}", project.stored("/projects/"));
}

#[test]
fn a_long_project_journal_shrinks_and_its_rules_decide_as_before() {
    let rules = |limit: u32| {
        format!(
            "settings: {{scope: project}}\nrules:
  - {{id: few, at_most: {{call: wget, times: {limit}}}}}
  - {{id: read, before: [{{tool: Read, with: {{file_path: $f}}}}, {{tool: wc, with: {{paths: $f}}}}]}}
  - {{id: planned, before: {{first: make, then: terraform_apply, since: git_pull}}}}\n"
        )
    };
    let mut project = Project::new(&rules(2));
    for line in ["wget a", "make", "wget b", "git pull", "helm lint"] {
        project.run(line).is("allow");
    }
    project.call(&project.tool("Read", json!({"file_path": project.path("a.txt")})));
    project.run(&format!("ls {}", "long-name ".repeat(300)));
    let journal = project.project_journal();
    project.repeat_last_call(&journal, 17 << 20);
    project.env.push(("AGENTLTL_DEADLINE_MS", "20000".into()));
    project.run("ls");
    assert!(journal.metadata().unwrap().len() < 17 << 20);

    project.session = "two".into();
    project.run("wget c").is("deny").says("one too many");
    project.run("wc a.txt").is("allow");
    project.run("wc b.txt").is("deny");
    project.run("terraform apply").is("deny").says("git pull");

    // An edited rule still counts the old calls, and a new one sees the latest of each tool.
    project.write(
        "AGENTLTL.yaml",
        rules(3) + "  - {id: linted, before: [helm_lint, kubectl_apply]}\n",
    );
    project.session = "three".into();
    project.run("wget c").is("allow");
    project.run("wget d").is("deny");
    project.run("kubectl apply -f a").is("allow");
    project.cli(&["doctor", "claude-code"]).lacks("damaged");
}

/// A rule that is not recognised reads the old calls anew, and loses what only the disk of that
/// time could tell.
#[test]
fn rules_keep_the_signatures_that_released_journals_know_them_by() {
    let project = Project::new(
        "rules:
  - {id: a, before: {first: {tool: '@tests', succeeded: true}, then: {tool: git_push, with: {delete: false}}, since: {changes: src}}}
  - {id: b, at_most: {call: {tool: '*', where: {writes: 'a/*'}, matches: {written: 'x+'}, when: {branch: main}}, times: 1}}",
    );
    project.run("pytest > a/x");
    let journal = std::fs::read_to_string(project.journal()).unwrap();
    for signature in [807472877675835564_u64, 11764953340538068944] {
        assert!(journal.contains(&format!("\"rule\":{signature}")), "{journal}");
    }
}
