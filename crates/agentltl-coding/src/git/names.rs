//! The names of files as text, though they need not be UTF-8.
//!
//! A byte that is not stands as one of the last 256 private characters, so the file can be found
//! again, and two such names stay apart.

use std::path::PathBuf;

use camino::Utf8Path;

const FIRST_STAND_IN: u32 = 0x10_ff00;

pub(super) fn decode(printed: Vec<u8>) -> String {
    String::from_utf8(printed).unwrap_or_else(|odd| {
        let stand_in = |byte: &u8| char::from_u32(FIRST_STAND_IN + u32::from(*byte));
        let chunks = odd.as_bytes().utf8_chunks();
        chunks
            .flat_map(|own| own.valid().chars().chain(own.invalid().iter().filter_map(stand_in)))
            .collect()
    })
}

/// The file behind a decoded name.
#[cfg(unix)]
pub(super) fn on_disk(root: &Utf8Path, name: &str) -> PathBuf {
    use std::os::unix::ffi::OsStringExt;
    if name.is_ascii() {
        return root.as_std_path().join(name);
    }
    let bytes_of = |letter: char| match u32::from(letter).checked_sub(FIRST_STAND_IN) {
        Some(byte) => vec![byte as u8],
        None => letter.to_string().into_bytes(),
    };
    root.as_std_path().join(std::ffi::OsString::from_vec(name.chars().flat_map(bytes_of).collect()))
}

#[cfg(not(unix))]
pub(super) fn on_disk(root: &Utf8Path, name: &str) -> PathBuf {
    root.as_std_path().join(name)
}
