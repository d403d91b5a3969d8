//! `restorable`, on a real repository.

use crate::project::Project;

const RULE: &str =
    "rules: [{id: keep, never: {tool: rm, where: {deletes: '*'}, restorable: false}}]";

/// Does something to a committed folder.
type Change = fn(&Project, &str);

#[test]
fn a_folder_is_restorable_only_if_all_of_it_is_committed() {
    let cases: [(&str, &str, Change); 12] = [
        ("clean", "allow", |_, _| {}),
        ("cached", "allow", |p, at| p.write(&format!("{at}/__pycache__/a.pyc"), "")),
        ("browsed", "allow", |p, at| p.write(&format!("{at}/.DS_Store"), "")),
        ("thinned", "allow", |p, at| std::fs::remove_file(p.path(&format!("{at}/a"))).unwrap()),
        ("touched", "allow", |p, at| p.write(&format!("{at}/a"), "one\n")),
        ("edited", "deny", |p, at| p.write(&format!("{at}/a"), "two\n")),
        ("grown", "deny", |p, at| p.write(&format!("{at}/new/deep/c"), "")),
        ("logged", "deny", |p, at| p.write(&format!("{at}/run.log"), "")),
        ("built", "deny", |p, at| p.write(&format!("{at}/out/c"), "")),
        ("out", "deny", |p, at| p.write(&format!("{at}/c"), "")),
        ("staged", "deny", |p, at| {
            p.write(&format!("{at}/c"), "");
            p.git(&format!("add {at}/c"));
        }),
        ("hidden", "deny", |p, at| {
            p.git(&format!("update-index --assume-unchanged {at}/a"));
            p.write(&format!("{at}/a"), "two\n");
        }),
    ];
    let project = Project::new(RULE);
    for (folder, ..) in cases {
        project.write(&format!("{folder}/a"), "one\n");
        project.write(&format!("{folder}/b"), "one\n");
    }
    // With these, git is asked about the whole tree instead of each path.
    (0..20).for_each(|number| project.write(&format!("more/{number}"), ""));
    project.commit();
    project.write(".gitignore", "*.log\nout/\n__pycache__/\n");
    for (folder, verdict, change) in cases {
        change(&project, folder);
        for line in [format!("rm -r {folder}"), format!("rm -r more/* {folder}")] {
            assert_eq!(project.run(&line).decision, verdict, "{line}");
        }
    }
    project.run("rm edited/b grown/a").is("allow");
    project.run("rm edited/a").is("deny");
    project.run("rm -r grown/new/deep").is("deny");
}

#[test]
fn line_endings_that_git_converts_are_no_change() {
    let project = Project::new(RULE);
    project.write(".gitattributes", "* text eol=crlf\n");
    project.write("src/a.txt", "one\r\n");
    project.commit();
    project.run("rm -r src").is("allow");
}

#[test]
fn no_filter_of_the_project_is_run() {
    let project = Project::new(RULE);
    project.write("src/a.txt", "one");
    project.commit();
    project.write(".gitattributes", "* filter=my.mark\n");
    let filter =
        "[filter \"my.mark\"]\nclean = touch ../ran\nprocess = touch ../ran\nrequired = true\n";
    project.write(".git/config", project.read(".git/config") + filter);
    project.write("src/a.txt", "one");
    project.run("rm -r src").is("allow");
    assert!(!project.path("~/ran").exists());
}
