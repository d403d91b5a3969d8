//! PowerShell, as far as its plain commands can be read like those of bash.

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::{Language, Shell};
use crate::syntax;

pub const POWERSHELL: Language = Language {
    parse: syntax::powershell::parse,
    spec_prefix: Some("powershell_"),
    ignores_case: true,
};

/// `powershell CODE`
pub struct PowerShell;

impl Launcher for PowerShell {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        if request.operands.is_empty() {
            return Some(shell.unknowable("PowerShell runs text that is only known at run time"));
        }
        Some(shell.new_shell(|shell| {
            shell.language = POWERSHELL;
            shell.code(&Field::joined(&request.operands, " "))
        }))
    }
}
