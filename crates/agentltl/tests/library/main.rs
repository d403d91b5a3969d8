//! The packaged rules: their examples, their verdicts on everyday commands, and their page.
#![cfg(test)]

mod entries;
mod everyday;
mod golden;
mod page;
mod support;
mod surroundings;
mod systems;
