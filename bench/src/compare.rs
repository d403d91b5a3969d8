//! Our verdicts beside those of the Python packages, on generated input.

mod formulas;
mod rule_files;

use anyhow::{Result, ensure};

use crate::Programs;

pub fn run(programs: &Programs) -> Result<()> {
    let differences = formulas::compare(programs)? + rule_files::compare(programs)?;
    ensure!(differences == 0, "{differences} differences");
    Ok(())
}

fn pick<T: Clone>(random: &mut fastrand::Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}
