//! The scripts of a `package.json`, and of the members of its workspace.

mod graph;
mod nx;
mod several;
mod turbo;
mod workspace;

use std::rc::Rc;

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::model::Origin;
use crate::path::Child;
use crate::shell::Shell;
pub use nx::Nx;
pub use several::Scripts;
pub use turbo::Turbo;
use workspace::{Package, chosen_members};

/// `script NAME ARGUMENTS`: runs that script in the nearest package, or in the chosen ones.
pub struct PackageScript;

impl Launcher for PackageScript {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        request.operands.retain(|word| !word.is("--"));
        let (args, files) = (request.args, shell.files());
        let (name, arguments) = match &request.operands[..] {
            // `yarn workspace web run build`
            [run, name, rest @ ..] if run.is("run") && args.has("_members") => (name, rest),
            words => words.split_first()?,
        };
        let (name, cwd) = (name.as_known()?, files.local_cwd()?);
        let packages = match args.has_any(&["_members", "_every", "_root"]) {
            true => chosen_members(files, args, cwd)?,
            false => vec![cwd.ancestors().find_map(|folder| Package::read(files, folder))?],
        };
        let with_hooks = !args.has("_ignore_scripts");
        let run = |package| run_script(shell, package, name, arguments, with_hooks);
        let mut flows: Vec<Flow> = packages.iter().filter_map(run).collect();
        if flows.len() > 1 { Some(Flow::Pipefail(flows)) } else { flows.pop() }
    }
}

/// The hooks are the scripts `preNAME` and `postNAME`.
fn run_script(
    shell: &mut Shell,
    package: &Package,
    name: &str,
    arguments: &[Field],
    with_hooks: bool,
) -> Option<Flow> {
    let manifest = package.folder.child("package.json");
    let key = format!("{manifest} {name}");
    let main = package.script(name).filter(|_| !shell.is_active(&key))?;
    let hook = |prefix| {
        Some((package.script(&format!("{prefix}{name}")).filter(|_| with_hooks)?, &[][..]))
    };
    let scripts = [hook("pre"), Some((main, arguments)), hook("post")];
    shell.state.cwd = Rc::new(Field::known(package.folder.as_str()));
    Some(shell.following_file(Origin::Recipe(manifest), &key, |shell| {
        let run =
            |(code, arguments)| shell.new_shell(|shell| shell.code_with_arguments(code, arguments));
        let mut steps: Vec<Flow> = scripts.into_iter().flatten().map(run).collect();
        if steps.len() == 1 { steps.remove(0) } else { Flow::And(steps) }
    }))
}
