//! `masked`: whether the filters on a line keep every credential of a settings file, or of the
//! environment, from the agent.
//!
//! People mask with any of a hundred `sed` scripts, so the filters are played on the real lines
//! rather than recognised. A filter that is not understood passes everything on. Nothing of the
//! file is kept.

mod filter;

use std::collections::HashSet;

use camino::Utf8Path;
use cli_to_tools::Call;

use super::subject::View;
use crate::secrets::settings::secret_on_line;
use filter::Filter;

/// This many characters in a row give a credential away; masks often leave the first few.
const TELLING: usize = 9;

/// A larger file is not looked into.
const MAX_FILE: usize = 256 << 10;

/// The names of the lines that stand for a file which cannot be read, and for the environment.
#[rustfmt::skip]
const USUAL_NAMES: [&str; 5] =
    ["API_KEY", "AUTH_TOKEN", "CLIENT_SECRET", "DB_PASSWORD", "SERVICE_CREDENTIALS"];

/// These are added for the environment if the agent has them.
#[rustfmt::skip]
const KNOWN_VARIABLES: [&str; 8] = [
    "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "GITHUB_TOKEN", "GH_TOKEN", "NPM_TOKEN",
    "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN",
];

impl View<'_, '_> {
    pub(super) fn is_masked(&self) -> bool {
        let readers = self.call.invocation.iter().flat_map(|own| &own.readers);
        let readers =
            readers.filter_map(|place| self.later.get(place.checked_sub(self.earlier.len() + 1)?));
        let stages: Vec<&Call> = [self.call].into_iter().chain(readers).collect();
        let filters: Vec<Filter> = stages.into_iter().filter_map(Filter::of).collect();
        if filters.is_empty() {
            return false;
        }
        let host = self.situation.host;
        let file = self.effect.map(|effect| host.read(Utf8Path::new(&effect.path.text)));
        let (text, is_real) = match file {
            Some(Some(text)) if text.len() > MAX_FILE => return false,
            Some(Some(text)) => (text.replace("\r\n", "\n"), true),
            Some(None) => (made_up(USUAL_NAMES.into_iter()), false),
            None => {
                let set = KNOWN_VARIABLES.into_iter().filter(|name| host.var(name).is_some());
                (made_up(USUAL_NAMES.into_iter().chain(set)), true)
            }
        };
        let shown = filters.iter().fold(text.clone(), |text, filter| filter.apply(text, is_real));
        !gives_away(&text, &shown)
    }
}

fn made_up<'n>(names: impl Iterator<Item = &'n str>) -> String {
    names.map(|name| format!("{name}=q7Zk2Vb9Xw4Lm8Rt1Nc6Hy3Jd5Fs0GpA\n")).collect()
}

fn gives_away(original: &str, shown: &str) -> bool {
    let pieces: HashSet<&[u8]> = shown.as_bytes().windows(TELLING).collect();
    let mut secrets = original.trim_start_matches('\u{feff}').lines().filter_map(secret_on_line);
    secrets.any(|secret| match secret.len() < TELLING {
        true => shown
            .split(|c: char| c.is_whitespace() || "=\"':@".contains(c))
            .any(|word| word == secret),
        false => secret.as_bytes().windows(TELLING).any(|piece| pieces.contains(piece)),
    })
}
