//! Prints the calls of each shell line given as an argument, without running it.
//!
//!     cargo run -p cli-to-tools --example translate -- 'pytest -q && git push origin +main'

use std::error::Error;

use camino::Utf8PathBuf;
use cli_to_tools::{Place, Specs, System, translate};

fn main() -> Result<(), Box<dyn Error>> {
    let cwd = Utf8PathBuf::try_from(std::env::current_dir()?)?;
    let home = std::env::var("HOME").ok().map(Utf8PathBuf::from);
    let place = Place { cwd: &cwd, home: home.as_deref(), host: &System };
    for text in std::env::args().skip(1) {
        let line = translate(&text, &Specs::default(), &place);
        for (index, call) in line.calls.iter().enumerate() {
            println!("{index} {} {}", call.tool, serde_json::Value::from(call.arguments_json()));
        }
        for opaque in &line.opaque {
            println!("opaque: {} ({})", opaque.source, opaque.reason);
        }
        println!("flow: {:?}", line.flow);
    }
    Ok(())
}
