//! Times the translation of a file of commands, and lists the opaque ones. Nothing is run.
//!
//!     cargo run --release -p cli-to-tools --example corpus -- commands.jsonl [--calls] [--powershell]
//!
//! Each line of the file is `{"command": "..."}`.

use std::error::Error;
use std::time::Instant;

use camino::Utf8PathBuf;
use cli_to_tools::{Place, Specs, System, translate, translate_powershell};

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("usage: corpus FILE [--calls] [--powershell]")?;
    let show_calls = std::env::args().any(|word| word == "--calls");
    let is_powershell = std::env::args().any(|word| word == "--powershell");
    let translate = if is_powershell { translate_powershell } else { translate };
    let cwd = Utf8PathBuf::try_from(std::env::current_dir()?)?;
    let home = std::env::var("HOME").ok().map(Utf8PathBuf::from);
    let place = Place { cwd: &cwd, home: home.as_deref(), host: &System };
    let (mut times, mut opaque) = (Vec::new(), 0);
    for record in std::fs::read_to_string(file)?.lines() {
        let record: serde_json::Value = serde_json::from_str(record)?;
        let command = record["command"].as_str().ok_or("a record has no command")?;
        let start = Instant::now();
        let line = translate(command, &Specs::default(), &place);
        times.push(start.elapsed());
        opaque += usize::from(!line.opaque.is_empty());
        for part in &line.opaque {
            eprintln!("opaque: {:.200} ({})", part.source.replace('\n', "\\n"), part.reason);
        }
        if show_calls {
            println!("{}", serde_json::json!({"command": command, "calls": line.calls}));
        }
    }
    let first = *times.first().ok_or("the file is empty")?;
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    eprintln!("{} lines, {opaque} opaque", times.len());
    eprintln!("first {first:?}, median {:?}, p99 {:?}, slowest {:?}", at(50), at(99), at(100));
    Ok(())
}
