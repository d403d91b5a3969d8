//! Programs that run several scripts of a package: `run-s lint test`, `concurrently npm:dev:*`.

use super::workspace::Package;
use crate::field::Field;
use crate::flow::Flow;
use crate::glob::Glob;
use crate::launch::unknown::{is_command_line, read_line};
use crate::launch::{Launcher, Request};
use crate::shell::Shell;

/// The package managers that a word may name before a colon: `npm:lint`.
const MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];

/// `scripts WORDS`: each word is a script of the nearest package or a glob for some, perhaps with
/// arguments, or else a shell line. The program fails if one of them does.
pub struct Scripts;

impl Launcher for Scripts {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let files = shell.files();
        let mut folders = files.local_cwd().into_iter().flat_map(|cwd| cwd.ancestors());
        let package = folders.find_map(|folder| Package::read(files, folder)).unwrap_or_default();
        // Scripts are run with the package manager that has started the program.
        let mut earlier = shell.record.calls[..request.call].iter().rev();
        let manager = earlier.find_map(|call| MANAGERS.into_iter().find(|own| *own == call.tool));
        let mut flows = Vec::new();
        for word in &request.operands {
            let mut lines = script_lines(&package, word, manager.unwrap_or(MANAGERS[0]));
            if lines.is_empty() && is_command_line(request.specs, word) {
                lines.push(word.clone());
            }
            if lines.is_empty() {
                shell.record.unread += 1;
                flows.push(Flow::Unknown);
            }
            flows.extend(lines.iter().map(|line| read_line(shell, line)));
        }
        let is_read = flows.iter().any(|flow| *flow != Flow::Unknown);
        let flow = if request.args.has("_parallel") { Flow::Pipefail } else { Flow::And };
        is_read.then(|| flow(flows))
    }
}

/// The commands that run the scripts which a word names.
fn script_lines(package: &Package, word: &Field, usual_manager: &str) -> Vec<Field> {
    let text = word.as_known().unwrap_or_default();
    let named = text.split_once(':').filter(|(manager, _)| MANAGERS.contains(manager));
    let (manager, text) = named.unwrap_or((usual_manager, text));
    let (pattern, arguments) = text.split_at(text.find(' ').unwrap_or(text.len()));
    // To npm-run-all, one star stands for one part of a name.
    let is_deep = named.is_some() || pattern.contains("**");
    let fits = |name: &&str| {
        Glob::borrowed(pattern).matches(name)
            && (is_deep || name.matches(':').count() == pattern.matches(':').count())
    };
    let line = |name: &str| format!("{manager} run '{}'{arguments}", name.replace('\'', r"'\''"));
    package.script_names().filter(fits).map(line).map(Field::known).collect()
}
