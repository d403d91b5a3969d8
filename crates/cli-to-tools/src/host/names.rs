//! The names of files as text, though they need not be UTF-8.
//!
//! A byte that is not stands as one of the last 256 private characters, so the file can be found
//! again, and two such names stay apart.

use std::borrow::Cow;
use std::path::Path;

use camino::Utf8Path;

const FIRST_STAND_IN: u32 = 0x10_ff00;

/// Names of files as text, with a stand-in for each byte that is not UTF-8.
pub fn decode_names(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|odd| {
        let stand_in = |byte: &u8| char::from_u32(FIRST_STAND_IN + u32::from(*byte));
        let chunks = odd.as_bytes().utf8_chunks();
        chunks
            .flat_map(|own| own.valid().chars().chain(own.invalid().iter().filter_map(stand_in)))
            .collect()
    })
}

/// Whether a character of a decoded name stands for a byte that is not UTF-8.
pub fn is_stand_in(letter: char) -> bool {
    u32::from(letter) >= FIRST_STAND_IN
}

/// The file behind a decoded path.
pub fn on_disk(path: &Utf8Path) -> Cow<'_, Path> {
    #[cfg(unix)]
    if !path.as_str().is_ascii() {
        use std::os::unix::ffi::OsStringExt;
        let bytes_of = |letter: char| match u32::from(letter).checked_sub(FIRST_STAND_IN) {
            Some(byte) => vec![byte as u8],
            None => letter.to_string().into_bytes(),
        };
        let bytes = path.as_str().chars().flat_map(bytes_of).collect();
        return Cow::Owned(std::ffi::OsString::from_vec(bytes).into());
    }
    Cow::Borrowed(path.as_std_path())
}
