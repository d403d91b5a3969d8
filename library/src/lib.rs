//! The packaged rules, as the text of their files.

const PACKED: (u64, &[(&str, &str)]) = include!(concat!(env!("OUT_DIR"), "/entries.rs"));

/// Changes whenever an entry or a list does.
pub const DIGEST: u64 = PACKED.0;

/// Each entry's name and YAML text, in the order of the names.
pub static ENTRIES: &[(&str, &str)] = PACKED.1;

/// The YAML text of the lists that entries share.
pub const LISTS: &str = include_str!("../lists.yaml");

/// The YAML text of one entry.
pub fn entry(name: &str) -> Option<&'static str> {
    ENTRIES.iter().find(|(own, _)| *own == name).map(|(_, text)| *text)
}
