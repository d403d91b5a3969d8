//! Fast digests that name content. They hide nothing: secrets go through `Masker`.

use serde::Serialize;

pub(crate) fn digest(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

pub(crate) fn digest_of(value: &impl Serialize) -> u64 {
    digest(&postcard::to_stdvec(value).unwrap_or_default())
}

/// A digest as the name of a file.
pub(crate) fn name_of(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}
