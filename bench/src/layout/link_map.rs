//! Where lld has put each section of a program's object files.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result};
use camino::Utf8Path;

/// A function or a constant of ours, or all the code or data of one of the C library's files.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Section {
    /// Sorted by this, small ones share their pages and a large table does not part them.
    size: u64,
    /// The object file, if the name alone does not tell this section from others.
    pub file: Option<String>,
    pub name: String,
}

pub struct LinkMap {
    /// In the order of their addresses.
    sections: Vec<(Range<u64>, Section)>,
}

impl LinkMap {
    pub fn read(path: &Utf8Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).with_context(|| format!("{path} is missing"))?;
        let mut sections: Vec<_> = text.lines().filter_map(placed_section).collect();
        sections.sort_by_key(|(addresses, _)| addresses.start);
        Ok(Self { sections })
    }

    pub fn sections_at(&self, addresses: impl Iterator<Item = u64>) -> BTreeSet<&Section> {
        let place = |address| {
            let place = self.sections.partition_point(|(own, _)| own.start <= address);
            place.checked_sub(1).filter(|place| self.sections[*place].0.contains(&address))
        };
        let mut is_touched = vec![false; self.sections.len()];
        addresses.filter_map(place).for_each(|place| is_touched[place] = true);
        let touched = self.sections.iter().zip(is_touched).filter(|(_, is_touched)| *is_touched);
        touched.map(|((_, section), _)| section).collect()
    }
}

/// Reads a line such as `68fd90 68fd90 c3a 16 /usr/lib/libc.a(libc-start.o):(.text)`.
fn placed_section(line: &str) -> Option<(Range<u64>, Section)> {
    let mut numbers = line.split_whitespace().map(|word| u64::from_str_radix(word, 16).ok());
    let (start, size) = (numbers.next()??, numbers.nth(1)??);
    let (origin, name) = line.strip_suffix(')')?.rsplit_once(":(")?;
    // Ours are in one file whose name changes, and the linker pools the strings of all files.
    let is_told_by_name = origin.ends_with(".rcgu.o") || origin.ends_with("<internal>");
    let file = origin.trim_end_matches(')').rsplit(['/', '(']).next().filter(|_| !is_told_by_name);
    let section = Section { size, file: file.map(str::to_owned), name: name.to_owned() };
    (size > 0).then_some((start..start + size, section))
}
