//! The translator's behaviour, through its public interface.

#![cfg(test)]

mod against_bash;
mod against_powershell;
mod code;
mod ecosystems;
mod effects;
mod git;
mod host;
mod limits;
mod macos;
mod paths;
mod powershell;
mod proofs;
mod reach;
mod selections;
mod shell;
mod specs;
mod support;
mod tasks;
mod words;
mod wrappers;
