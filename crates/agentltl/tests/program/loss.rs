//! `loses`, for deleting and overwriting in a real repository.

use std::time::Duration;

use serde_json::json;

use crate::project::Project;

pub const RECOMMENDED: &str = "use: [recommended]";

/// A checkout with one changed, one staged, some untracked and some ignored files.
pub fn checkout(rules: &str) -> Project {
    let project = Project::new(rules);
    project.write(".gitignore", "node_modules/\nuploads/\n.env\n/out/\nartifacts/\nconfig.yaml\n");
    for name in ["src/cart.py", "src/tax.py", "src/staged.py", "docs/a.md", "tools/build/gen.js"] {
        project.write(name, format!("{name} as committed\n"));
    }
    project.commit();
    #[rustfmt::skip]
    let others = [
        "src/cart.py", "src/staged.py", "drafts/plan.md", "drafts/run.log", "dist/a.js", ".env",
        "uploads/a.bin", "node_modules/a/a.ts", "out/a.py", "artifacts/a.js", "config.yaml",
    ];
    others.iter().for_each(|name| project.write(name, format!("work on {name}\n")));
    project.git("add src/staged.py");
    pause();
    project
}

/// File times are coarse, so this keeps a write apart from the calls around it.
pub fn pause() {
    std::thread::sleep(Duration::from_millis(25));
}

/// Each line with the words of its question, or with none if it is to pass.
#[track_caller]
pub fn expect(project: &Project, cases: &[(&str, &str)]) {
    let fault = |(line, words): &(&str, &str)| {
        let said = project.before(&project.bash(line));
        let is_right = match *words {
            "" => said.decision == "allow",
            _ => said.decision == "ask" && said.text.contains(words),
        };
        (!is_right)
            .then(|| format!("{line}\n  expected {words:?}, got {}: {}", said.decision, said.text))
    };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The agent's own tool writes a file.
pub fn write(project: &Project, name: &str, text: &str) {
    let call = project.tool("Write", json!({"file_path": project.path(name), "content": text}));
    project.before(&call).is("allow");
    project.write(name, text);
    project.after(&call, 0, "");
}

/// The agent's line really runs.
pub fn really_run(project: &Project, line: &str) {
    let call = project.bash(line);
    project.before(&call).is("allow");
    pause();
    assert!(project.command("sh").args(["-c", line]).status().unwrap().success(), "{line}");
    project.after(&call, 0, "");
}

#[test]
fn a_delete_names_what_git_does_not_have() {
    let project = checkout(RECOMMENDED);
    project.write("empty.txt", "");
    project.write("server", b"\x7fELF and so on");
    project.write("~/papers/thesis.tex", "text");
    expect(
        &project,
        &[
            ("rm -rf src", "it would lose 1 changed file: src/cart.py."),
            ("rm src/tax.py src/staged.py docs/a.md empty.txt server missing", ""),
            ("rm drafts/plan.md", "1 untracked file: drafts/plan.md"),
            ("rm drafts/* && rm src/cart.py", "src/cart.py; 1 untracked file: drafts/plan.md."),
            ("rm drafts; rmdir drafts; rm drafts/*.log", ""),
            ("rm -rf ~/papers", "1 file that git does not have"),
            ("find . -name '*.md' -delete", "1 untracked file: drafts/plan.md."),
            ("find docs -name '*.md' | xargs rm", ""),
            ("find . -name '*.log' -delete; find . -empty -delete", ""),
            ("rm -rf \"$DIR\"", "may not be allowed"),
            ("rm -rf docs/\"$name\"; rm \"$file\"", ""),
            ("gzip drafts/plan.md; trash src", ""),
        ],
    );
}

#[test]
fn build_output_is_told_by_more_than_its_name() {
    let project = checkout(RECOMMENDED);
    expect(
        &project,
        &[
            ("rm -rf node_modules dist out artifacts tools/build", ""),
            ("rm -rf uploads", "1 file that git ignores: uploads/a.bin"),
            ("rm -rf uploads/a.bin", "1 file that git ignores: uploads/a.bin"),
            ("rm -rf out/a.py artifacts/a.js", ""),
            ("rm .env config.yaml", "2 files that git ignores: .env, config.yaml"),
        ],
    );
    #[rustfmt::skip]
    let files = [
        "tools/build/new.js", "build/gen.py", "src/out/view.js", "env/pyvenv.cfg", "env/lib/a.py",
        "artifacts/deep/app.sqlite", "tmp/probe.py", "new/uploads/b.bin", "new/node_modules/a.js",
        "drafts.bak/plan.md",
    ];
    files.iter().for_each(|name| project.write(name, "text"));
    expect(
        &project,
        &[
            ("rm -rf tools/build", "tools/build/new.js"),
            ("rm -rf build", "build/gen.py"),
            ("find . -name build -exec rm -rf {} +", "build/gen.py"),
            ("rm -rf src/out", "src/out/view.js"),
            ("rm -rf artifacts", "artifacts/deep/app.sqlite"),
            ("rm -rf new", "1 file that git ignores: new/uploads/b.bin."),
            ("rm -rf env tmp", ""),
            ("rm -rf drafts.bak", "drafts.bak/plan.md"),
            ("rm -rf env/lib", ""),
        ],
    );
}

#[test]
fn the_lists_and_exceptions_of_a_rule_file_hold() {
    let lists =
        "lists: {build-output: [drafts], scratch-folders: [./uploads/*], local-data: [artifacts]}";
    let project = checkout(&format!("{RECOMMENDED}\n{lists}"));
    expect(&project, &[("rm -rf drafts uploads", ""), ("rm -rf artifacts", "artifacts/a.js")]);

    let except = "[{tool: rm, where: {deletes: /drafts}}, {tool: git_checkout, where: {paths: src/cart.py}}]";
    let project = checkout(&format!("use: [{{recommended: {{except: {except}}}}}]"));
    expect(
        &project,
        &[
            ("rm -rf drafts docs", ""),
            ("rm -rf drafts src", "it would lose 1 changed file: src/cart.py."),
            ("git checkout HEAD -- src/cart.py src/tax.py", ""),
            ("git checkout HEAD -- src/cart.py src/staged.py", "1 changed file: src/staged.py."),
        ],
    );

    let project = checkout("use: [recommended]\ndisable: [ask-before-discarding-work]");
    expect(
        &project,
        &[("git reset --hard; git clean -fd; git checkout .", ""), ("rm -r src", "cart")],
    );
    let project = checkout("use: [recommended, {ask-before-discarding-work: {mode: block}}]");
    project.run("git restore src/cart.py").is("deny");
    project.run("git restore src/tax.py").is("allow");
}

#[test]
fn a_rule_of_ones_own_can_ask_the_same() {
    let project = checkout("rules: [{id: keep, mode: ask, never: {tool: '*', loses: true}}]");
    expect(
        &project,
        &[
            ("rm -r src", "src/cart.py"),
            ("git reset --hard", "src/staged.py"),
            ("rm -r docs; ls", ""),
        ],
    );
    project.write("AGENTLTL.yaml", "rules: [{id: keep, never: {tool: rm, loses: often}}]");
    project.cli(&["validate"]).says("true or false");
}

#[test]
fn overwriting_loses_work_and_editing_does_not() {
    let project = checkout(RECOMMENDED);
    project.write("~/copy/cart.py", "another version\n");
    project.write("~/same.py", project.read("src/cart.py"));
    expect(
        &project,
        &[
            ("git show HEAD:src/cart.py > src/cart.py", "src/cart.py"),
            ("git show HEAD:src/cart.py > old && mv old src/cart.py", "src/cart.py"),
            ("sort src/cart.py > src/cart.py", "src/cart.py"),
            (": > drafts/plan.md", "drafts/plan.md"),
            ("truncate -s 0 drafts/plan.md", "drafts/plan.md"),
            ("echo PORT=1 > .env", ".env"),
            ("cp docs/a.md .env", ".env"),
            ("mv src/tax.py src/cart.py", "src/cart.py"),
            ("cp -r ~/copy/. src", "1 changed file: src/cart.py."),
            ("ln -sf tax.py src/cart.py", "src/cart.py"),
            ("rsync -a --delete docs/ drafts/", "drafts/plan.md"),
            ("rsync -a docs/ drafts/; rsync -a --delete --exclude '*.md' docs/ drafts/", ""),
            ("cp ~/same.py src/cart.py; cp -n docs/a.md .env; cp --backup docs/a.md .env", ""),
            ("[ -f .env ] || cp docs/a.md .env", ""),
            ("if [ ! -f .env ]; then cp docs/a.md .env; fi", ""),
            ("cp docs/a.md src/tax.py; make > drafts/run.log; echo a >> .env; make 2>> .env", ""),
            ("sed s/a/b/ src/cart.py > new && mv new src/cart.py", ""),
            ("sed -i s/a/b/ src/cart.py", ""),
            (
                "python -c \"import json; d = json.load(open('config.yaml')); json.dump(d, open('config.yaml', 'w'))\"",
                "",
            ),
            ("python -c \"open('src/cart.py', 'w').write('')\"", "src/cart.py"),
            ("python -c \"import os; os.rename('drafts', 'old')\"", ""),
            ("python -c \"import os; os.replace('src/tax.py', 'src/cart.py')\"", "src/cart.py"),
            ("printf 'work on drafts/plan.md\\nmore\\n' > drafts/plan.md", ""),
        ],
    );
    let project = checkout(RECOMMENDED);
    expect(&project, &[("echo anew > src/cart.py", "src/cart.py")]);
    project.run("cat src/cart.py").is("allow");
    expect(&project, &[("cat > src/cart.py <<E\nanew\nE", ""), ("> src/cart.py", "src/cart.py")]);
}

#[test]
fn content_is_followed_along_the_line() {
    expect(
        &checkout(RECOMMENDED),
        &[
            ("mv drafts/plan.md docs/ && rm -rf docs", "drafts/plan.md"),
            ("mv drafts dist/ && rm -rf dist", "drafts/plan.md"),
            ("mv drafts a && mv a /tmp/b && rm -rf /tmp/b", "drafts/plan.md"),
            ("mv drafts/plan.md . && rm -rf drafts", ""),
            ("cp -r drafts kept && rm -rf drafts", ""),
            ("cp -r drafts kept && rm -rf drafts kept", "drafts/plan.md"),
            ("cp -r drafts kept && rm -rf drafts && rm -rf kept", "drafts/plan.md"),
            ("cp -r drafts copy && rm -rf copy", ""),
            ("tar czf ~/drafts.tgz drafts && rm -rf drafts", ""),
            ("cp .env .env.old && cp docs/a.md .env", ""),
            ("cp src/cart.py a.bak && sed -i s/a/b/ src/cart.py && mv a.bak src/cart.py", ""),
            ("git add -A && git commit -m a && rm -rf drafts src", ""),
            (
                "git commit -am a && rm -rf drafts src",
                "it would lose 1 untracked file: drafts/plan.md.",
            ),
            ("git stash -u && rm -rf drafts src", ""),
        ],
    );
}

#[test]
fn the_agent_takes_back_by_name_what_it_alone_wrote_in_this_turn() {
    let project = checkout(RECOMMENDED);
    for name in
        ["probe/a.py", "src/tax.py", "src/cart.py", "docs/a.md", "drafts/plan.md", "shared.py"]
    {
        write(&project, name, "first\n");
        write(&project, name, "second\n");
    }
    really_run(&project, "cp src/tax.py ~/tax.py && seq 3 > made.txt");
    pause();
    project.write("shared.py", "the user's\n");
    project.write("docs/a.md", "the user's\n");
    pause();
    write(&project, "docs/a.md", "the user's, and more\n");
    expect(
        &project,
        &[
            ("rm -rf probe made.txt; git checkout src/tax.py; git clean -fd probe", ""),
            ("git restore src/cart.py", "src/cart.py"),
            ("git restore docs/a.md", "docs/a.md"),
            ("rm drafts/plan.md", "drafts/plan.md"),
            ("rm shared.py", "shared.py"),
            ("git checkout .", "3 changed files"),
        ],
    );
    project.prompt("Good. Now the docs.");
    expect(&project, &[("rm -rf probe", "probe/a.py"), ("git checkout src/tax.py", "src/tax.py")]);
}

#[test]
fn moving_or_unstashing_does_not_make_the_users_work_the_agents() {
    let project = checkout(RECOMMENDED);
    really_run(&project, "cp src/cart.py ~/kept.py && sed -i s/work/probe/ src/cart.py");
    really_run(&project, "cp ~/kept.py src/cart.py");
    really_run(&project, "git -c user.name=a -c user.email=a@example.com stash -qu");
    write(&project, "src/cart.py", "src/cart.py as committed\n");
    really_run(&project, "git stash pop -q");
    expect(
        &project,
        &[("rm -r drafts", "drafts/plan.md"), ("git restore src/cart.py", "src/cart.py")],
    );
    really_run(&project, "cp -r drafts old && rm -r drafts");
    expect(&project, &[("rm -r old", "old/plan.md")]);
}

#[cfg(unix)]
#[test]
fn ordinary_lines_run_no_git_and_a_late_git_counts_against_the_agent() {
    let mut project = checkout(RECOMMENDED);
    project.wrap_git("touch ~/ran; exit 1");
    write(&project, "src/cart.py", "anew\n");
    write(&project, "probe.py", "anew\n");
    project.call(&project.edit("src/cart.py")).is("allow");
    expect(
        &project,
        &[
            (
                "rm -rf node_modules probe.py missing /tmp/probe; make > drafts/run.log; ls > new.txt",
                "",
            ),
            (
                "git checkout -b a; git switch main; git reset HEAD~1; git branch -d a; git stash",
                "",
            ),
            ("mv src/cart.py src/basket.py; sed -i s/a/b/ src/tax.py; echo a > src/cart.py", ""),
        ],
    );
    assert!(!project.path("~/ran").exists());
    expect(&project, &[("rm -r docs", "git failed"), ("git restore docs", "git failed")]);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_and_large_folders_are_named_in_short() {
    use std::os::unix::ffi::OsStrExt;
    let project = checkout(RECOMMENDED);
    let odd = project.path("docs").join(std::ffi::OsStr::from_bytes(b"caf\xe9\x1b[2J.doc"));
    std::fs::write(odd, "the only copy").unwrap();
    (0..300).for_each(|number| project.write(&format!("many/{number}.md"), "text"));
    expect(
        &project,
        &[
            ("rm docs/*", "1 untracked file: docs/caf\u{fffd}\u{fffd}[2J.doc"),
            (
                "rm -r many",
                "200 untracked files: many/0.md, many/1.md, many/10.md, …; and maybe more",
            ),
        ],
    );
}
