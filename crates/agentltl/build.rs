//! Links the release binary for a fast start on Linux with glibc.
//!
//! A hook that loads shared libraries and relocates itself takes over a third longer. The usual
//! switch, `crt-static`, has to be set by whoever runs cargo, and `cargo install` reads no settings
//! from the package. The cost: a fix to the C library reaches this program only by a new build.
//!
//! `hot.ld` keeps the functions of a hook side by side, which saves a quarter of its page faults.

use std::process::Command;
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=hot.ld");
    println!("cargo::rerun-if-env-changed=AGENTLTL_LINK_DYNAMIC");
    let target = env::var("TARGET")?;
    let applies = target.ends_with("-linux-gnu")
        && target == env::var("HOST")?
        && env::var("PROFILE")? == "release"
        && !env::var("CARGO_CFG_TARGET_FEATURE")?.contains("crt-static")
        && env::var_os("AGENTLTL_LINK_DYNAMIC").is_none();
    if !applies || !has_static_libc() {
        return Ok(());
    }
    // The standard library asks for these by their shared names; scripts answer with the archives.
    let folder = env::var("OUT_DIR")?;
    for name in ["c", "m", "gcc_s", "util", "rt", "pthread", "dl"] {
        let script = "GROUP(-l:libc.a -l:libm.a -l:libgcc.a -l:libgcc_eh.a)";
        fs::write(Path::new(&folder).join(format!("lib{name}.so")), script)?;
    }
    let layout = format!("-T{}/hot.ld", env::var("CARGO_MANIFEST_DIR")?);
    for argument in ["-static", "-no-pie", &format!("-L{folder}"), &layout] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Some distributions keep it in a package of its own.
fn has_static_libc() -> bool {
    let answer = Command::new("cc").arg("-print-file-name=libc.a").output();
    answer.is_ok_and(|answer| answer.stdout.starts_with(b"/"))
}
