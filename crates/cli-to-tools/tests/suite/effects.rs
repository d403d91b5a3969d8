use cli_to_tools::{Access, Host, System};

use crate::support::Project;

#[test]
fn readers_read_their_files_and_not_their_patterns() {
    Project::with(&[("f", ""), ("d/x", "")]).assert_effects(&[
        ("head -5 f; tail -n 3 f; ls f; stat f; test -f f; wc -l f", "read/Read f; read/Read f"),
        ("grep -Fx .env f", "read/Read f"),
        ("grep -e a -A 2 f", "read/Read f"),
        ("grep -rn x d f", "read/Read d deep; read/Read f"),
        ("rg -g '*.env' -t py x", "read/Read . deep"),
        ("ls | rg x; rg --files d", ""),
        ("jq -r --arg a b .key f", "read/Read f"),
        ("awk -F= '/a/' f", "read/Read f"),
        ("sort < f; source f", "read/Read f; read f"),
        ("curl -d @f -F a=@g\\;type=x -d 'me@x' -T h -o o u", "read h; write o; read f; read g"),
        ("git show HEAD:f; git diff --stat -- f; git diff main f", "read f; read f"),
    ]);
}

#[test]
fn writes_say_which_file_tool_they_are_like() {
    let project = Project::with(&[("f", ""), ("d/x", "")]);
    project.assert_effects(&[
        (
            "echo a > f; echo b >> f; pytest > log 2>&1; ls 2>/dev/null >&2",
            "write/Write f; write/Edit f; write log",
        ),
        ("> f; { echo a; echo b; } > g; (make) &> h", "write/Write f; write/Write g; write h"),
        (
            "sed -i '' s/a/b/ f; perl -pi -e x f; yq -i . f",
            "write/Edit f; write/Edit f; write/Edit f",
        ),
        ("echo a | sudo tee -a f; pytest | tee log", "write/Edit f; write log"),
        ("cp f d; cp f g", "read f; write/Write d/f; read f; write/Write g"),
        ("mkdir n; mv f d n", "delete f; write/Write n/f; delete d deep; write/Write n/d deep"),
        ("cp -n g f", "read g"),
        ("rm -rf d f; git rm --cached f", "delete d deep; delete f"),
        ("rsync -a d/ host:x; scp host:a/b d", "read d deep; write/Write d/b"),
        (
            "ln -s /etc/hosts; dd if=f of=/dev/sda",
            "write/Write hosts; read/Read f; write/Write /dev/sda",
        ),
        ("tar czf a.tgz d", "read d deep; write a.tgz"),
        ("wget https://h/a/b.zip?x; curl -O https://h/c", "write b.zip; write c"),
        ("find d -name '*.o' -delete", "delete <d/*.o>"),
        ("git -C d checkout -- x; git restore --staged f", "write d/x"),
        ("rm --help > f", "write f"),
    ]);
    assert_eq!(
        project.last("printf '%s\\n' a b > f").effects[0].content.as_deref(),
        Some("a\nb\n")
    );
    assert_eq!(project.last("cat > f <<E\n$X\nE").effects[0].content.as_deref(), Some("$X\n"));
    project.assert_calls(&[(
        "python -m pip freeze >f 2>/dev/null",
        "python; pip_freeze +overwrite_to=f +redirect_to=f,/dev/null",
    )]);
}

#[test]
fn a_patch_changes_the_files_that_it_names() {
    let patch = "--- a/v/x\n+++ b/v/x\n@@\n--- /dev/null\n+++ b/new\n--- a/old\n+++ /dev/null\n";
    Project::with(&[("p", patch)]).assert_effects(&[
        ("git apply p", "read p; write/Edit v/x; write/Write new; delete old"),
        ("patch -R -p1 < p", "write/Edit v/x; delete new; write/Write old; read/Read p"),
        (
            "apply_patch <<'E'\n*** Begin Patch\n*** Update File: a\n*** End Patch\nE",
            "write/Edit a",
        ),
    ]);
}

#[cfg(unix)]
#[test]
fn links_are_resolved_as_the_program_would() {
    let project = Project::with(&[("config/prod.toml", "")]);
    for (target, link) in [
        ("config/prod.toml", "active"),
        ("config", "c"),
        ("config/new", "dangling"),
        ("cycle", "cycle"),
    ] {
        std::os::unix::fs::symlink(target, project.root.join(link)).unwrap();
    }
    project.assert_effects(&[
        (
            "echo >> active; touch c/a/b dangling",
            "write/Edit config/prod.toml; write config/a/b; write config/new",
        ),
        ("rm active c/prod.toml cycle", "delete active; delete config/prod.toml; delete cycle"),
    ]);
    let place = project.place();
    let path = place.path("x/../active");
    assert_eq!(path.text, project.root.join("active"));
    assert_eq!(path.aliases, ["x/../active", project.root.join("config/prod.toml").as_str()]);
    assert_eq!(
        place.effect(Access::Write, "active").path.text,
        project.root.join("config/prod.toml")
    );
    assert_eq!(place.path("~/x").text, project.home.join("x"));
}

#[test]
fn the_system_reads_only_small_regular_files() {
    let project = Project::with(&[("small", "a"), ("large", &"a".repeat(2 << 20))]);
    let read = |name: &str| System.read(&project.root.join(name));
    assert_eq!(
        [read("small"), read("large"), read("."), read("/dev/zero")],
        [Some("a".into()), None, None, None]
    );
}
