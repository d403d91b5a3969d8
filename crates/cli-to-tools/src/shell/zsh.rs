//! zsh's options, and knowing that the shell is zsh.
//!
//! That is kept where zsh keeps it, in `$ZSH_VERSION`. Like the real one it reaches subshells and
//! functions, and no new shell.

use super::Shell;
use crate::field::Field;
use crate::flow::Flow;
use crate::state::Setting;

const VERSION: &str = "ZSH_VERSION";

fn version() -> Field {
    Field::shaped("$ZSH_VERSION", vec!["[0-9]*".into()])
}

impl Shell<'_> {
    /// Notes that the shell which has just started is zsh.
    pub fn become_zsh(&mut self) {
        self.state.assign(VERSION, vec![version()]);
    }

    pub(super) fn is_zsh(&self) -> bool {
        self.state.variable(VERSION).is_some_and(|variable| variable.values == [version()])
    }

    /// `setopt` and `unsetopt`.
    pub(super) fn set_named_options(&mut self, names: &[Field], on: bool) -> Flow {
        names.iter().for_each(|name| self.set_named_option(&name.text, on));
        Flow::Unknown
    }

    /// zsh takes a name in any case, with any underscores, and with `no` for its opposite.
    pub(super) fn set_named_option(&mut self, name: &str, on: bool) {
        let name = name.replace('_', "").to_lowercase();
        let (name, on) = name.strip_prefix("no").map_or((&*name, on), |name| (name, !on));
        let setting = if on { Setting::On } else { Setting::Off };
        match name {
            "errexit" => self.state.errexit = setting,
            "pipefail" => self.state.pipefail = setting,
            "shwordsplit" | "ksharrays" if on => self.state.restore(VERSION, None),
            _ => {}
        }
    }

    /// After `emulate sh`, words mean what they do in bash.
    pub(super) fn emulate(&mut self, operands: &[Field]) -> Flow {
        if matches!(operands, [shell] if !shell.is("zsh")) {
            self.state.restore(VERSION, None);
        }
        Flow::Unknown
    }
}
