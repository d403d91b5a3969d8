//! The credentials in a tool's output, and what is to stand in their places.

use std::collections::BTreeMap;

use camino::Utf8Path;
use cli_to_tools::Host;

use super::masker::Masker;
use super::settings::{assignments, may_be_password, names_credential};
use super::tokens::credentials;
use crate::harness::Redactions;

/// The files from which programs take their credentials.
const SETTINGS_FILES: [&str; 3] = [".env", ".env.local", ".dev.vars"];

/// How many of those are looked for in an output, at one pass each.
const MAX_OWN: usize = 64;

/// No credential is shorter, and no line of a longer one worth hiding.
const MIN_LENGTH: usize = 8;

/// The credentials that an output holds, each with its kind.
pub(crate) struct Exposed<'a>(BTreeMap<&'a str, &'static str>);

impl<'a> Exposed<'a> {
    /// Those that can be told by their look, and the very ones that the project in `root` has,
    /// wherever they turn up.
    pub fn find(output: &'a str, root: &Utf8Path, host: &dyn Host) -> Self {
        if output.len() < MIN_LENGTH {
            return Self(BTreeMap::new());
        }
        let files: Vec<String> =
            SETTINGS_FILES.iter().filter_map(|name| host.read(&root.join(name))).collect();
        let own = files.iter().flat_map(|text| assignments(text));
        let own = own.filter(|(name, value)| names_credential(name) && may_be_password(value));
        let shown = own.take(MAX_OWN).filter_map(|(_, value)| {
            let at = memchr::memmem::find(output.as_bytes(), value.as_bytes())?;
            Some((&output[at..at + value.len()], "a secret of this project"))
        });
        Self(shown.chain(credentials(output)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Leaves out those that are in a text which the model has written.
    pub fn spare(&mut self, known: &str) {
        self.0.retain(|secret, _| !known.contains(secret));
    }

    /// "a GitHub token and a private key"
    pub fn kinds(&self) -> String {
        let mut kinds: Vec<&str> = self.0.values().copied().collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds.join(" and ")
    }

    /// An agent may show less than it hands its hook, so a key is replaced line by line. Equal
    /// values get equal placeholders, so the model can still compare them.
    pub fn redactions(&self, masker: &Masker) -> Redactions {
        let of_secret = |secret: &&'a str| {
            let placeholder = format!("[AGENTLTL-WITHHELD:{:08x}]", masker.digest(secret) as u32);
            let is_secret = |line: &&str| line.len() >= MIN_LENGTH && !line.ends_with("KEY-----");
            secret
                .lines()
                .map(str::trim)
                .filter(is_secret)
                .map(move |line| (line.to_owned(), placeholder.clone()))
        };
        Redactions(self.0.keys().flat_map(of_secret).collect())
    }
}
