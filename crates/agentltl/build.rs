//! Links the release binary for a fast start on Linux with glibc.
//!
//! A hook that loads shared libraries and relocates itself takes over a third longer. The usual
//! switch, `crt-static`, has to be set by whoever runs cargo, and `cargo install` reads no settings
//! from the package. The cost: a fix to the C library reaches this program only by a new build.
//!
//! `hot.ld` keeps the code and data of a hook side by side, which saves it page faults.

use std::path::Path;
use std::process::Command;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=hot.ld");
    println!("cargo::rerun-if-env-changed=AGENTLTL_LINK_DYNAMIC");
    let target = env::var("TARGET")?;
    let applies = target.ends_with("-linux-gnu")
        && target == env::var("HOST")?
        && env::var("PROFILE")? == "release"
        && !env::var("CARGO_CFG_TARGET_FEATURE")?.contains("crt-static")
        && env::var_os("AGENTLTL_LINK_DYNAMIC").is_none();
    if !applies {
        return Ok(());
    }
    // The standard library asks for these by their shared names; scripts answer with the archives.
    let folder = env::var("OUT_DIR")?;
    for name in ["c", "m", "gcc_s", "util", "rt", "pthread", "dl"] {
        let script = "GROUP(-l:libc.a -l:libm.a -l:libgcc.a -l:libgcc_eh.a)";
        fs::write(Path::new(&folder).join(format!("lib{name}.so")), script)?;
    }
    let layout = format!("-T{}/hot.ld", env::var("CARGO_MANIFEST_DIR")?);
    let arguments = ["-static", "-no-pie", &format!("-L{folder}"), &layout];
    // Some distributions keep the archives in a package of their own, and mold reads no layout.
    if makes_a_working_program(&arguments, Path::new(&folder))? {
        arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
    Ok(())
}

/// Tries the arguments on an empty program, with the linker and the flags that cargo will use.
fn makes_a_working_program(arguments: &[&str], folder: &Path) -> Result<bool, Box<dyn Error>> {
    let (source, program) = (folder.join("empty.rs"), folder.join("empty"));
    fs::write(&source, "fn main() {}")?;
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.arg(&source).arg("-o").arg(&program);
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS")?.split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|own| own.status.success());
    Ok(succeeds(&mut rustc) && succeeds(&mut Command::new(program)))
}
