//! `import watches`, through the program.
#![cfg(test)]

use std::process::{Command, Output};

const SETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/watches/sets");

struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join("project").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn command(&self, program: &str, args: &[&str]) -> Output {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.0.path());
        command.current_dir(self.0.path().join("project")).args(args).output().unwrap()
    }

    /// The exit status, standard output and standard error.
    fn run(&self, args: &[&str]) -> (i32, String, String) {
        let output = self.command(env!("CARGO_BIN_EXE_agentltl"), args);
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn imported(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new(files);
        let (status, _, errors) =
            scratch.run(&["import", "watches", SETS, "--output", "AGENTLTL.yaml"]);
        assert_eq!(status, 0, "{errors}");
        scratch
    }

    fn check(&self, steps: &[&str]) -> String {
        let (status, said, errors) = self.run(&[&["check"], steps].concat());
        assert_eq!(status, 0, "{said}{errors}");
        said
    }
}

#[test]
fn the_rule_file_is_printed_and_valid() {
    let scratch = Scratch::new(&[("a", "")]);
    let (status, file, errors) = scratch.run(&["import", "watches", SETS]);
    assert_eq!(status, 0);
    insta::assert_snapshot!(format!(
        "{file}\n{}",
        errors.replace(SETS, "sets").replace("sets\\", "sets/")
    ));
    scratch.write("AGENTLTL.yaml", &file);
    // The set's filter keeps every line from one of its rules.
    let (status, listing, _) = scratch.run(&["validate"]);
    let warnings: Vec<&str> = listing.lines().filter(|line| line.starts_with("WARNING")).collect();
    assert!(
        status == 0 && matches!(warnings[..], [only] if only.contains("filtered-out")),
        "{listing}"
    );
}

#[test]
fn commands_get_the_sets_verdicts() {
    let said = Scratch::imported(&[("a", "")]).check(&[
        "deny: git push origin -f",
        "deny: git push -f --dry-run",
        r#"deny: /usr/bin/"git" pu\sh -f"#,
        "deny: echo git push -f",
        r#"deny: Monitor {"command": "git push -f"}"#,
        "allow: git push --force-with-lease -f",
        "allow: shred a",
        "deny: git status; shred a",
        "ask: git commit -m 'a; b' 2>&1",
        "deny: git commit -m a && ls",
        r#"deny: git commit -m "$(date)""#,
        "allow: git commit --amend && ls",
        "allow: git commit --squash HEAD",
        "allow: ls",
    ]);
    assert!(said.contains("force push: rewrites history: it's shared # by everyone"), "{said}");
    assert!(said.contains("https://example.com/force"), "{said}");
}

#[test]
fn predicates_exempt_a_plain_rm_whose_operands_all_qualify() {
    let scratch = Scratch::imported(&[("kept/a", "a"), ("edited/a", "a"), ("mixed/a", "a")]);
    for args in ["init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm a"] {
        assert!(scratch.command("git", &args.split(' ').collect::<Vec<_>>()).status.success());
    }
    scratch.write("edited/a", "b");
    scratch.write("mixed/b", "b");
    scratch.check(&[
        "allow: rm -rf kept 'a b/c'",
        "allow: rm -rf /srv/app/__pycache__",
        "ask: rm -rf /srv/app/__pycache__/a",
        "ask: rm -rf kept /srv/app",
        "ask: rm -rf kept/../mixed",
        "ask: rm -rf kept/*",
        "ask: rm -rf $DIR",
        "ask: rm -rf kept/.git",
        "ask: rm -rf",
        "deny: rm -rf kept; ls",
        "allow: rm -r kept",
        "ask: rm -r edited",
        "ask: rm -r mixed",
    ]);
}

#[test]
fn file_rules_see_the_whole_file_and_only_the_file_tools() {
    Scratch::imported(&[("old.py", "x = eval(a)\ny = 1\n")]).check(&[
        r#"deny: Write {"file_path": "a.PY", "content": "pickle.loads(a)"}"#,
        r#"allow: Write {"file_path": "a.md", "content": "pickle.loads(a)"}"#,
        r#"allow: Write {"file_path": "a.py", "content": "model.eval()"}"#,
        r#"allow: Write {"file_path": "a.py", "content": "eval(a) # reviewed"}"#,
        r#"ask: Edit {"file_path": "old.py", "old_string": "1", "new_string": "2"}"#,
        r#"allow: Edit {"file_path": "old.py", "old_string": "eval", "new_string": "int"}"#,
        r#"ask: Edit {"file_path": "missing.py", "old_string": "a", "new_string": "eval(a)"}"#,
        r#"deny: Write {"file_path": "api/Cargo.lock", "content": ""}"#,
        r#"allow: Read {"file_path": "Cargo.lock"}"#,
        "allow: echo 'pickle.loads(a)' > a.py",
    ]);
}

#[test]
fn a_lost_rule_is_named_and_the_others_are_kept() {
    let set = r"name: x
rules:
  block:
    - {name: good, pattern: shred, reason: r}
    - {name: good, pattern: wipe, reason: r}
    - {name: open, pattern: '(a', reason: r}
    - {name: where, pattern: a, reason: r, target: url}
    - {name: bare, pattern: a}
  ask:
    - {name: when, pattern: a, reason: r, unless_condition: [is_friday]}
";
    let scratch = Scratch::new(&[("watches/a.yml", set), ("watches/b.yml", "name: [")]);
    let (status, _, errors) = scratch.run(&["import", "watches", ".", "-o", "AGENTLTL.yaml"]);
    assert_eq!(status, 1);
    for lost in [
        "a.yml:6: rule `open`",
        "a.yml:7: rule `where`",
        "`reason` is missing",
        "is_friday",
        "the whole set",
    ] {
        assert!(errors.contains(lost), "{lost}: {errors}");
    }
    scratch.check(&["deny: shred b", "deny: wipe b", "allow: cat a"]);
}

#[test]
fn a_slow_pattern_gives_up_and_counts_against_the_call() {
    let set =
        r"{name: x, rules: {block: [{name: slow, pattern: '^(a|aa|(?=a)a)+\1b', reason: r}]}}";
    let scratch = Scratch::new(&[("slow.yml", set)]);
    assert_eq!(scratch.run(&["import", "watches", "slow.yml", "-o", "AGENTLTL.yaml"]).0, 0);
    scratch.check(&[&format!("deny: {} b", "a".repeat(60)), "allow: ls"]);
}

#[test]
fn nothing_is_overwritten_and_a_missing_folder_is_an_error() {
    let scratch = Scratch::new(&[("AGENTLTL.yaml", "# mine\n")]);
    assert_ne!(scratch.run(&["import", "watches", SETS, "-o", "AGENTLTL.yaml"]).0, 0);
    assert_eq!(std::fs::read(scratch.0.path().join("project/AGENTLTL.yaml")).unwrap(), b"# mine\n");
    let (status, file, errors) = scratch.run(&["import", "watches", "missing"]);
    assert!(status != 0 && file.is_empty() && errors.contains("missing"), "{errors}");
}
