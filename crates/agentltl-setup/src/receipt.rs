//! What an uninstall needs to give back the very bytes that were there.
//!
//! Taking our entries out nearly always does that. But `{}` and an empty `"hooks"` look just like
//! what we leave behind, and a file on one line is spread over many. For those, install keeps the
//! part that differs: a copy of the file would spread the keys that it may hold.

use agentltl_coding::sha256;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::{Files, SetupError};

#[derive(Deserialize, Serialize)]
struct Receipt {
    /// The digest of the file with our entries taken out, if the user has not changed it since.
    bare: String,
    /// What turns that text into the original.
    edits: Vec<Edit>,
}

/// Copy so many characters, drop so many, then add this.
#[derive(Default, Deserialize, Serialize)]
struct Edit(usize, usize, String);

/// Notes how to get from `bare` back to `original`.
pub(crate) fn keep(
    files: &mut Files,
    home: &Utf8Path,
    path: &Utf8Path,
    original: Option<&str>,
    bare: Option<&str>,
) {
    let receipt = original.filter(|_| original != bare).and_then(|original| {
        let bare = bare.unwrap_or_default();
        serde_json::to_string(&Receipt { bare: sha256(bare), edits: edits(bare, original) }).ok()
    });
    files.pending.insert(location(home, path), receipt);
}

/// Restores a file that our entries have been taken out of, and uses up its receipt.
pub(crate) fn redeem(
    files: &mut Files,
    home: &Utf8Path,
    path: &Utf8Path,
) -> Result<(), SetupError> {
    let location = location(home, path);
    let receipt =
        files.get(&location)?.and_then(|text| serde_json::from_str::<Receipt>(&text).ok());
    let bare = files.get(path)?.unwrap_or_default();
    if let Some(receipt) = receipt.filter(|receipt| receipt.bare == sha256(&bare)) {
        let (mut letters, mut original) = (bare.chars(), String::new());
        for Edit(copied, dropped, added) in receipt.edits {
            original.extend(letters.by_ref().take(copied));
            letters.by_ref().take(dropped).for_each(drop);
            original += &added;
        }
        files.pending.insert(path.into(), Some(original));
    }
    files.pending.insert(location, None);
    Ok(())
}

pub(crate) fn folder(home: &Utf8Path) -> Utf8PathBuf {
    home.join(".local/state/agentltl-setup")
}

fn location(home: &Utf8Path, path: &Utf8Path) -> Utf8PathBuf {
    folder(home).join(format!("{}.json", &sha256(path.as_str())[..16]))
}

/// Right for any two texts, and short where `bare` differs only by blanks and small omissions.
fn edits(bare: &str, original: &str) -> Vec<Edit> {
    let (mut letters, mut edits, mut edit) = (bare.chars().peekable(), Vec::new(), Edit::default());
    for letter in original.chars() {
        while letters.next_if(|next| *next != letter && next.is_whitespace()).is_some() {
            edit.1 += 1;
        }
        if letters.next_if_eq(&letter).is_none() {
            edit.2.push(letter);
        } else if edit.1 == 0 && edit.2.is_empty() {
            edit.0 += 1;
        } else {
            edits.push(std::mem::replace(&mut edit, Edit(1, 0, String::new())));
        }
    }
    edits.push(edit);
    edits
}
