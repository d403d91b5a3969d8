//! The one-line notation for options and positionals, which rule files may use in `usage`.
//! The build script shares this file.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::names::is_name;
use super::node::{Role, Takes};
use super::written::{Declared, default_name};

/// Reads `name:-f|--flag=*/role` or `name*/role!unless`.
pub fn read_item(item: &str, global: bool) -> Result<Declared, String> {
    const OPTIONS: [(&str, Takes); 9] = [
        ("=*", Takes::List),
        ("=+", Takes::Greedy),
        ("=#", Takes::Int),
        ("=?", Takes::Optional),
        ("=.", Takes::Last),
        ("==", Takes::Pair),
        ("=", Takes::Str),
        ("#", Takes::Count),
        ("~", Takes::Attached),
    ];
    const POSITIONALS: [(&str, Takes); 2] = [("*", Takes::List), ("...", Takes::Rest)];

    let (body, unless) = item.split_once('!').unwrap_or((item, ""));
    let (body, role) = body.split_once('/').unwrap_or((body, "word"));
    let (name, body) = body.split_once(':').unwrap_or(("", body));
    let positional = !body.starts_with(['-', '+']);
    let (suffixes, bare) =
        if positional { (&POSITIONALS[..], Takes::Str) } else { (&OPTIONS[..], Takes::Bool) };
    let (body, takes) = suffixes
        .iter()
        .find_map(|(suffix, takes)| Some((body.strip_suffix(suffix)?, *takes)))
        .unwrap_or((body, bare));
    let (name, flags) = match (positional, name) {
        (true, _) => (body.to_owned(), unless),
        (false, "") => (default_name(body), body),
        (false, _) => (name.to_owned(), body),
    };
    if !is_name(&name) {
        return Err(format!("`{item}` is neither an option nor a positional"));
    }
    let role = Role::deserialize(StrDeserializer::<Error>::new(role)).map_err(|e| e.to_string())?;
    Ok(Declared { name, flags: flags.to_owned(), takes, role, global, positional, extra: false })
}
