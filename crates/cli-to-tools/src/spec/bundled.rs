//! The bundled specs, as the build script has compiled them.
//!
//! They are one sorted table of encoded nodes in the binary. A hook uses two or three of some
//! thousand, so nothing is loaded at start: a look-up is a binary search and the decoding of one
//! node. The cost is that a node which is used twice is decoded twice.

static KEYS: &str = include_str!(concat!(env!("OUT_DIR"), "/keys.txt"));
static NODES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/nodes.bin"));
/// Where each key and node starts; the next entry says where it ends.
static INDEX: &[(u32, u32)] = include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The keys that have a summary, with it, so that reading an output need not decode every node.
static SUMMARIES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/summaries.bin"));

pub const DIGEST: u64 = include!(concat!(env!("OUT_DIR"), "/digest.rs"));

/// The encoded node under `key`.
pub fn get(key: &str) -> Option<&'static [u8]> {
    let at = first_not_before(key);
    let end = INDEX.get(at + 1)?.1 as usize;
    (key_at(at) == key).then(|| &NODES[INDEX[at].1 as usize..end])
}

/// The keys in order, from `first` on.
pub fn keys_from<'a>(first: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    (first_not_before(first)..INDEX.len() - 1).map(key_at)
}

pub fn summaries<'a>() -> impl Iterator<Item = (&'a str, &'a [u8])> {
    postcard::from_bytes::<Vec<_>>(SUMMARIES).into_iter().flatten()
}

fn key_at<'a>(at: usize) -> &'a str {
    &KEYS[INDEX[at].0 as usize..INDEX[at + 1].0 as usize]
}

fn first_not_before(key: &str) -> usize {
    let (mut low, mut high) = (0, INDEX.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        if key_at(middle) < key { low = middle + 1 } else { high = middle }
    }
    low
}
