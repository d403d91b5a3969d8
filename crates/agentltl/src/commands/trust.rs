//! `trust`

use agentltl_coding::log::Logged;
use agentltl_coding::rules::FILE_NAME;
use anyhow::{Context, ensure};

use super::Outcome;
use crate::here::Here;
use crate::style::{inert, say};

pub(super) fn run(here: &Here, trusted: bool) -> Outcome {
    let project = here.whole_project().0;
    let none = || format!("{} has no {FILE_NAME} to trust", here.cwd);
    ensure!(!trusted || project.files().next().is_some(), none());
    let files =
        here.installation.set_trust(&project, trusted).context("the trust cannot be saved")?;
    ensure!(!trusted || !files.is_empty(), none());
    here.log(if trusted { Logged::Trust } else { Logged::Distrust }, |line| {
        files.iter().for_each(|file| line.add_file(file.as_str()));
    });
    for file in files {
        let can = if trusted { "can now" } else { "cannot" };
        say!(
            "{} {can} override the files above it, your own rules and protect-rules.",
            inert(file.as_str())
        );
    }
    Ok(true)
}
