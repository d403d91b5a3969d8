//! The linker script that puts some sections side by side.
//!
//! The names of Rust's sections hold hashes, which change with the code and the toolchain. So the
//! script fits one build exactly, and has a looser list of functions for all others.

use std::collections::BTreeSet;

use super::link_map::Section;

const HEADER: &str =
    "/* Written by `bench/run layout`. A stale list only makes the start a little slower. */\n";

/// What runs at every start without a trace: valgrind has neither a vDSO nor AVX-512. The C
/// runtime's first and last function are made of pieces that must stay together.
const UNTRACED: [&str; 7] = [
    "KEEP(*(.init))",
    "KEEP(*(.fini))",
    "*(.iplt)",
    "*dl-object.o(.text)",
    "*dl-setup_hash.o(.text)",
    "*strcmp-[ae]v*.o(.text*)",
    "*strstr-avx512.o(.text)",
];

/// Constants with pointers in them. Only under this name are they made read-only after the start.
const POINTERS: &str = ".data.rel.ro";

/// `groups` keep their order, and a section stands in the first one that has it.
pub fn keeping_together(groups: &[BTreeSet<&Section>]) -> String {
    let all = || groups.iter().flatten().copied();
    let named = |fits: fn(&str) -> bool| {
        without_repeats(all().filter(|section| fits(&section.name)).map(exact_pattern))
    };
    let constants = named(|name| name.starts_with(".rodata"));
    let code = [UNTRACED.map(Into::into).into(), named(|name| name.starts_with(".text"))].concat();
    let code_of_other_builds = without_repeats(all().filter_map(loose_pattern));
    let pointers = [named(|name| name.starts_with(POINTERS)), vec![format!("*({POINTERS}*)")]];
    let variables = named(|name| {
        name.starts_with(".bss") || name.starts_with(".data") && !name.starts_with(POINTERS)
    });
    [
        HEADER.into(),
        output_section(".rodata.hot", &constants, "BEFORE .rodata"),
        output_section(".text.hot", &code, "BEFORE .text"),
        output_section(".text.likely", &code_of_other_builds, "BEFORE .text"),
        output_section(POINTERS, &pointers.concat(), "AFTER .init_array"),
        output_section(".data.hot", &variables, "BEFORE .bss"),
    ]
    .concat()
}

fn output_section(name: &str, patterns: &[String], place: &str) -> String {
    format!("SECTIONS {{ {name} : {{\n{}\n}} }} INSERT {place};\n", patterns.join("\n"))
}

fn without_repeats(patterns: impl Iterator<Item = String>) -> Vec<String> {
    let mut listed = BTreeSet::new();
    patterns.filter(|pattern| listed.insert(pattern.clone())).collect()
}

fn exact_pattern(Section { file, name, .. }: &Section) -> String {
    let file = file.as_deref().unwrap_or_default();
    // Valgrind's processor picks the AVX2 form of a string function, and a real one may not.
    match file.split_once("-avx").filter(|_| name.starts_with(".text")) {
        Some((function, _)) => format!("*{function}-[ae]v*.o(.text*)"),
        None => format!("*{file}({name})"),
    }
}

/// All instances of a function, in any version.
fn loose_pattern(section: &Section) -> Option<String> {
    let name = Some(&section.name).filter(|name| name.starts_with(".text"))?;
    if let Some((path, _hash)) = name.rsplit_once("17h") {
        return Some(format!("*({path}17h*)"));
    }
    // The standard library's names have a hash for each crate, between `Cs` and `_`.
    let (start, rest) = name.split_once("Cs")?;
    let crates = rest.split("Cs").map(|own| own.split_once('_').map_or("", |(_hash, rest)| rest));
    Some(format!("*({start}Cs*{})", Vec::from_iter(crates).join("Cs*")))
}
