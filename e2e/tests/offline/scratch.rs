//! A scratch home with a project in it.

use std::collections::BTreeMap;
use std::process::Command;
use std::{env, fs, thread};

use agentltl_coding::harness::files;
use agentltl_setup::Request;
use camino::Utf8PathBuf;

pub struct Scratch {
    pub home: Utf8PathBuf,
    _folder: tempfile::TempDir,
}

/// Runs a test in a scratch home.
///
/// A variable that moves an agent's folder would send the test to the developer's real settings.
/// If one is set, the test runs in a new process without it.
pub fn in_scratch(test: impl Fn(&dyn Fn() -> Scratch)) {
    const MOVERS: [&str; 4] = ["CLAUDE_CONFIG_DIR", "COPILOT_HOME", "CODEX_HOME", "VIBE_HOME"];
    if MOVERS.iter().all(|name| env::var_os(name).is_none()) {
        return test(&Scratch::new);
    }
    let mut again = Command::new(env::current_exe().unwrap());
    for name in MOVERS {
        again.env_remove(name);
    }
    assert!(again.args(["--exact", thread::current().name().unwrap()]).status().unwrap().success());
}

impl Scratch {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let real = Utf8PathBuf::try_from(folder.path().canonicalize().unwrap()).unwrap();
        let home = real.join("o'neil \"home\"");
        fs::create_dir_all(home.join("project/.git")).unwrap();
        Self { home, _folder: folder }
    }

    pub fn request(&self, agent: &str) -> Request {
        Request {
            agent: Some(agent.into()),
            project_scope: false,
            home: self.home.clone(),
            project: self.home.join("project"),
            binary: self.home.join("my $bin/agentltl"),
        }
    }

    pub fn write(&self, name: &str, text: &str) -> Utf8PathBuf {
        let path = self.home.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn write_script(&self, name: &str, body: &str) {
        // Had this process opened the file, a test that forks meanwhile would keep it busy.
        let source = self.write("script", &format!("#!/bin/sh\n{body}\n"));
        let path = self.home.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        assert!(Command::new("install").args([source, path]).status().unwrap().success());
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.join(name)).unwrap()
    }

    pub fn everything(&self) -> BTreeMap<Utf8PathBuf, String> {
        let read = |path: Utf8PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
        files::below(&self.home, "").into_iter().map(read).collect()
    }
}
