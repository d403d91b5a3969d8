//! The entry points, which put the shell, the specs and the launchers together.

use crate::launch;
use crate::model::Line;
use crate::place::Place;
use crate::program::mark_secrets;
use crate::shell::{BASH, Language, POWERSHELL, Shell};
use crate::spec::{Spec, SpecError, Specs};

/// Translates a bash line. What cannot be read is listed in [`Line::opaque`].
pub fn translate(line: &str, specs: &Specs, place: &Place) -> Line {
    translate_from(BASH, line, specs, place)
}

/// Translates a PowerShell line, which gives the same calls, effects and flow as one of bash.
pub fn translate_powershell(line: &str, specs: &Specs, place: &Place) -> Line {
    translate_from(POWERSHELL, line, specs, place)
}

fn translate_from(language: Language, text: &str, specs: &Specs, place: &Place) -> Line {
    let mut line = Shell::new(specs, language, place).line(text);
    mark_secrets(&mut line.calls);
    line
}

impl Specs {
    /// Adds the spec of a program. It extends the one that is there, unless it says otherwise, and
    /// is checked together with that one. After an error nothing has changed.
    pub fn add(&mut self, program: &str, spec: Spec) -> Result<(), SpecError> {
        self.compile(program, &spec, &launch::verbs())
    }
}
