//! git as it behaves: where a push lands, and what a checkout touches.
//!
//! These depend on the repository and its settings, which no spec can state, so they are code
//! behind the verbs `push`, `checkout`, `switch` and `revisions`.

pub mod checkout;
pub mod push;

use crate::arguments::Arguments;
use crate::model::Arg;
use crate::repository::Config;
use crate::shell::Shell;

/// How far back on the line a `git config` is looked for.
const MAX_EARLIER_CALLS: usize = 64;

/// The settings for one run of git: its files, then `git config` earlier on the line, then `-c`.
pub fn config(shell: &Shell, args: &Arguments) -> Config {
    if shell.state.remote {
        return Config::default();
    }
    let (files, calls) = (shell.files(), &shell.record.calls);
    let mut config = Config::load(files.host(), files.disk.home, files.repository().as_ref());
    let earlier = &calls[calls.len().saturating_sub(MAX_EARLIER_CALLS)..];
    for call in earlier.iter().filter(|call| call.tool == "git_config") {
        if let (Some(Arg::One(key)), Some(Arg::One(value))) = (call.arg("key"), call.arg("value")) {
            config.set(&key.text, &value.text);
        }
    }
    for (key, value) in args.values("config").iter().filter_map(|it| it.text.split_once('=')) {
        config.set(key, value);
    }
    config
}
