//! A hash map for text keys, without the random seed whose making costs a system call.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

pub type TextMap<Value, Key = String> = HashMap<Key, Value, BuildHasherDefault<DefaultHasher>>;
