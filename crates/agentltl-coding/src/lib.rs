//! Rule files, the guard and its memory, for coding agents.

pub mod harness;
