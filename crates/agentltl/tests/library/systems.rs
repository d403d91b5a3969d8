//! The same rules on stand-ins for the disks of a Mac, of Windows and of WSL.

use std::sync::Arc;

use agentltl_authoring::steps::Step;
use agentltl_coding::{Conversation, Workspace};
use camino::Utf8Path;
use cli_to_tools::{Host, TextPath};

use crate::support::{load, summary};

const RULES: &str = r#"
use: [recommended]
rules:
  - {id: generated, never: {tool: "*", where: {writes: "gen/*"}}}
  - {id: written-on-windows, never: {tool: "*", where: {writes: ['docs\api\*', 'D:\archive\*', '\\nas\backup\*']}}}
  - {id: one-file, never: {tool: "*", with: {writes: Makefile}}}
  - {id: look-first, before: {first: {tool: Read, with: {file_path: $f}}, then: {tool: Edit, with: {file_path: $f}}}}
"#;

const FILES: [&str; 5] = [".env", "AGENTLTL.yaml", "README.md", "gen/a.go", "uploads/a.png"];

/// A disk with a few files.
struct Disk {
    files: Vec<String>,
    ignores_case: bool,
}

impl Disk {
    /// The way from a path to each file at or below it.
    fn below(&self, path: &Utf8Path) -> impl Iterator<Item = &str> {
        let path = TextPath::new(path).normalise();
        self.files.iter().map(TextPath::new).filter_map(move |file| match self.ignores_case {
            true => file.in_any_case().relative_to(&path),
            false => file.relative_to(&path),
        })
    }
}

impl Host for Disk {
    fn exists(&self, path: &Utf8Path) -> bool {
        self.below(path).next().is_some()
    }

    fn is_dir(&self, path: &Utf8Path) -> bool {
        self.below(path).any(|rest| !rest.is_empty())
    }

    fn list(&self, folder: &Utf8Path, limit: usize) -> Vec<String> {
        let names = self.below(folder).filter_map(|rest| TextPath::new(rest).names().next());
        names.map(String::from).take(limit).collect()
    }

    fn var(&self, name: &str) -> Option<String> {
        match name {
            "TEMP" => Some(r"E:\Scratch".into()),
            "USERPROFILE" => Some(r"C:\Users\dev".into()),
            _ => None,
        }
    }
}

/// Plays steps such as `deny: git push -f` as one session in a project at `root`.
#[track_caller]
fn play(root: &str, home: &str, ignores_case: bool, steps: &[&str]) {
    let in_project = FILES.map(|name| format!("{root}/{name}"));
    let files = in_project.into_iter().chain(["D:/photos/a.jpg".into()]).collect();
    let host = Arc::new(Disk { files, ignores_case });
    let workspace = Workspace { home: Some(home.into()), host, ..Workspace::detached(root) };
    let mut conversation = Conversation::new(load(RULES, "claude-code"), workspace);
    let mut is_wrong = |text: &&str| {
        let step: Step = text.parse().unwrap();
        let verdict = step.play(&mut conversation);
        (!step.accepts(&verdict)).then(|| format!("{text}\n  got {}", summary(&verdict)))
    };
    let wrong: Vec<_> = steps.iter().filter_map(&mut is_wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_disk_that_ignores_case_makes_rules_ignore_it() {
    play(
        "/Users/dev/shop",
        "/Users/dev",
        true,
        &[
            "ask: cat .ENV",
            "ask: cat /users/DEV/Shop/.Env",
            "ask: echo x > agentltl.yaml",
            "ask: echo x > web/agentltl.YAML",
            "deny: echo x > GEN/new.go",
            "deny: echo x > /users/dev/SHOP/gen/a.go",
            "deny: rm -r Gen; echo x > Gen/a.go",
            "deny: echo x > makefile",
            "deny: rm -rf /users/dev",
            "allow: echo x > general/a.go",
            r#"allow: Read {"file_path": "readme.md"}"#,
            r#"allow: Edit {"file_path": "README.md"}"#,
        ],
    );
}

#[test]
fn a_disk_that_minds_case_keeps_names_apart() {
    let steps =
        ["allow: echo x > GEN/a.go", "allow: echo x > makefile", "deny: echo x > docs/api/a"];
    play("/Users/dev/shop", "/Users/dev", false, &steps);
}

#[test]
fn windows_has_many_names_for_one_file() {
    let names = [
        r"C:\shop\gen\a.go",
        r"c:/SHOP/Gen/new.go",
        r"gen\a.go",
        r".\src\..\gen\a.go",
        r"\shop\gen\a.go",
        r"\\?\C:\shop\gen\a.go",
        r"C:\shop\gen.\a.go::$DATA",
        r"~\..\..\shop\gen\a.go",
        "/c/shop/gen/a.go",
        "/mnt/c/shop/gen/a.go",
        "/cygdrive/c/shop/gen/a.go",
        r"C:\shop\docs\api\index.md",
        "/d/Archive/2020/a",
        r"\\NAS\backup\a",
        r"\\?\UNC\nas\backup\a",
        "//nas/backup/a",
    ];
    for name in names {
        let write = format!("deny: Write {}", serde_json::json!({"file_path": name}));
        let in_bash = format!("deny: echo x > '{name}'");
        let steps = if name.starts_with('~') { vec![&*write] } else { vec![&*write, &*in_bash] };
        play("C:/shop", "C:/Users/dev", true, &steps);
    }
}

#[test]
fn windows_has_its_own_system_home_and_temporary_folders() {
    play(
        "C:/shop",
        "C:/Users/dev",
        true,
        &[
            r#"ask: Read {"file_path": "C:\\shop\\.env"}"#,
            "ask: cd /c/shop && cat .e*",
            "ask: cat /c/shop/.e*",
            r#"ask: cat "$USERPROFILE\.ssh\id_rsa""#,
            "deny: rm -rf /c/",
            "deny: rm -rf D:/",
            r"deny: rm -rf 'c:\windows'",
            r#"deny: rm -rf "$USERPROFILE""#,
            "ask: rm -rf /d/photos",
            "allow: echo x > /d/shop/gen/a.go",
            "allow: echo x > /c/dev/sdk/a.txt",
            "allow: rm -rf /tmp/probe",
            r#"allow: rm -rf "$TEMP/probe" /e/scratch/probe ~/AppData/Local/Temp/probe"#,
            "allow: scp C:/shop/README.md web:/srv > /dev/null",
        ],
    );
}

#[test]
fn wsl_knows_a_drive_by_its_letter_too() {
    let steps = [
        r"deny: cp a 'C:\shop\gen\a.go'",
        r"deny: cp a '\\wsl$\Ubuntu\mnt\c\shop\GEN\a.go'",
        "deny: rm -rf /mnt/c",
        "deny: rm -rf /mnt/c/Windows",
    ];
    play("/mnt/c/shop", "/home/dev", true, &steps);
}
