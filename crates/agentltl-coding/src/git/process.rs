//! Runs git, and ends it when it is late.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use camino::Utf8Path;

use crate::clock::Deadline;

/// Git in one working tree.
#[derive(Clone, Copy)]
pub(super) struct Git<'a> {
    pub root: &'a Utf8Path,
    /// The tree is the user's home, where untracked files are no part of any project.
    pub is_home: bool,
    pub deadline: Deadline,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum GitError {
    #[error("git cannot be run: {0}")]
    System(#[from] std::io::Error),
    #[error("git failed: {0}")]
    Refused(String),
    #[error("git did not answer in time")]
    Late,
    #[error("there was no time to read every file; the next try goes on from there")]
    Unfinished,
    #[error("the state of the files at the start of the session cannot be kept: {0}")]
    Unkept(std::io::Error),
    #[error("git knows no commit `{0}`; in CI, fetch the whole history (`fetch-depth: 0`)")]
    NoCommit(String),
    #[error(
        "the branch shares no commit with `{0}`; in CI, fetch the whole history (`fetch-depth: 0`)"
    )]
    Unrelated(String),
}

/// A git process. If it is dropped before its end, it is killed.
pub(super) struct Running {
    child: Child,
    stdout: Receiver<Vec<u8>>,
    stderr: Receiver<Vec<u8>>,
    deadline: Deadline,
}

pub(super) struct Ended {
    succeeded: bool,
    pub stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Git<'_> {
    pub fn start(self, args: &[&str], input: String) -> Result<Running, GitError> {
        if self.deadline.has_passed() {
            return Err(GitError::Late);
        }
        let mut git = Command::new("git");
        git.args(["-c", "core.fsmonitor=false", "-c", "safe.directory=*"]);
        git.args(["-C", self.root.as_str()]).args(args);
        for inherited in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(inherited);
        }
        git.env("GIT_OPTIONAL_LOCKS", "0").env("GIT_NO_LAZY_FETCH", "1");
        // `git` is often a wrapper, whose children must end with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut git, 0);
        let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
        let mut child = git.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        if let Some(mut stdin) = child.stdin.take() {
            std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        }
        let (stdout, stderr) = (drain(child.stdout.take()), drain(child.stderr.take()));
        Ok(Running { child, stdout, stderr, deadline: self.deadline })
    }

    /// What a command prints, if it succeeds.
    pub fn output(self, args: &[&str]) -> Result<Vec<u8>, GitError> {
        self.start(args, String::new())?.output()
    }
}

/// Reads a pipe to its end on another thread, since a read cannot be given a deadline.
fn drain(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe?.read_to_end(&mut bytes).ok()?;
        sender.send(bytes).ok()
    });
    receiver
}

impl Running {
    pub fn wait(mut self) -> Result<Ended, GitError> {
        let all_of = |pipe: &Receiver<Vec<u8>>| {
            pipe.recv_timeout(self.deadline.left()).map_err(|_| GitError::Late)
        };
        let (stdout, stderr) = (all_of(&self.stdout)?, all_of(&self.stderr)?);
        Ok(Ended { succeeded: self.child.wait()?.success(), stdout, stderr })
    }

    pub fn output(self) -> Result<Vec<u8>, GitError> {
        match self.wait()? {
            Ended { succeeded: true, stdout, .. } => Ok(stdout),
            Ended { stderr, .. } => {
                Err(GitError::Refused(String::from_utf8_lossy(&stderr).trim().to_owned()))
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.child),
                rustix::process::Signal::KILL,
            );
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
