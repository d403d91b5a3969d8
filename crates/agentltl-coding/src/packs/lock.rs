//! The lock file, and the copies that it pins.
//!
//! A copy's name follows from its address alone, so no lock can point at another file. Its digest
//! ignores line ends and a byte order mark, which git may change on checkout.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::Child;
use serde::{Deserialize, Serialize};

use super::{Base, Found, read_file};
use crate::disk::{is_there, read_text};
use crate::rules::{Address, COPIES, FILE_NAME, LOCK_NAME};
use crate::sha256::sha256;

const FORMAT: u32 = 1;

/// The packs that have been copied for one rule file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    format: u32,
    /// In the order of their addresses.
    #[serde(rename = "packs")]
    pub pins: Vec<Pin>,
}

/// One copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// What it is a copy of.
    #[serde(flatten)]
    pub address: Address,
    /// The commit that its ref named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    sha256: String,
}

impl Lock {
    /// A lock with these pins.
    pub fn new(mut pins: Vec<Pin>) -> Self {
        pins.sort_by(|a, b| a.address.cmp(&b.address));
        Self { format: FORMAT, pins }
    }

    /// That of a rule file; an empty one if there is none.
    pub fn read(base: &Base) -> Result<Self, String> {
        let path = base.lock_file();
        if !is_there(&path) {
            return Ok(Self::new(Vec::new()));
        }
        let text = read_text(&path).map_err(|error| format!("{path} cannot be read: {error}"))?;
        let damaged = |error| format!("{path} is damaged ({error}); run `agentltl update`");
        let json: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if json["format"].as_u64() > Some(FORMAT.into()) {
            return Err(format!("{path} is from a newer version; upgrade agentltl"));
        }
        serde_json::from_value(json).map_err(damaged)
    }

    /// The content of its file.
    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// The pin of a pack.
    pub fn pin_of(&self, address: &Address) -> Option<&Pin> {
        self.pins.iter().find(|pin| pin.address == *address)
    }
}

impl Pin {
    /// Pins a text.
    pub fn new(address: Address, commit: Option<String>, text: &str) -> Self {
        Self { address, commit, sha256: digest_of_copy(text) }
    }

    /// The copy at this path, if it is what was pinned.
    pub fn read_copy(&self, copy: Utf8PathBuf) -> Found {
        let Self { address, .. } = self;
        if !is_there(&copy) {
            return Err(format!(
                "{copy}, the copy of {address}, is missing; run `agentltl update` and commit {COPIES}/"
            ));
        }
        match read_file(copy)? {
            (copy, text) if digest_of_copy(&text) != self.sha256 => Err(format!(
                "{copy} differs from its pin of {address}; restore it with git, or run `agentltl update`"
            )),
            found => Ok(found),
        }
    }
}

impl Base<'_> {
    /// The lock of `AGENTLTL.yaml` is `AGENTLTL.lock`, and that of `team.yaml` is `team.yaml.lock`.
    pub fn lock_file(&self) -> Utf8PathBuf {
        match self.file_name() {
            FILE_NAME => self.folder().child(LOCK_NAME),
            other => self.folder().child(format!("{other}.lock")),
        }
    }

    /// Where the copy of a pack is kept.
    pub fn copy_of(&self, address: &Address) -> Utf8PathBuf {
        let names = match address {
            Address::Git { git, file, .. } => vec![git.trim_end_matches("/.git"), file],
            Address::Path { path } => vec![path.as_str()],
        };
        let stem = |path: &str| -> String {
            let letters = Utf8Path::new(path).file_stem().unwrap_or("pack").chars().take(40);
            letters
                .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' })
                .collect()
        };
        let stems = Vec::from_iter(names.into_iter().map(stem)).join("-");
        let digest = sha256(&serde_json::json!([self.file_name(), address]).to_string());
        self.folder().child(COPIES).child(format!("{stems}-{}.yaml", &digest[..10]))
    }

    fn file_name(&self) -> &str {
        self.file.file_name().unwrap_or_default()
    }
}

fn digest_of_copy(text: &str) -> String {
    sha256(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
