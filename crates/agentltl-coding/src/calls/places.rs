//! The places on this machine that a call names, which decide whose rule files it meets.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Arg, Call, Host, TextPath, Value, ValueKind};

/// The paths of its effects and arguments. `cwd` is where it runs.
pub(crate) fn named_by(call: &Call, cwd: &Utf8Path, host: &dyn Host) -> Vec<Utf8PathBuf> {
    let arguments = call.args.iter().filter(|_| !call.remote).flat_map(|(_, arg)| Arg::values(arg));
    let values = call.effects.iter().map(|effect| &effect.path).chain(arguments);
    values.flat_map(|value| of_value(value, cwd, host)).collect()
}

/// The path in a value, with and without its links; of one that is partly known, the known folder.
pub(crate) fn of_value(value: &Value, cwd: &Utf8Path, host: &dyn Host) -> Vec<Utf8PathBuf> {
    let is_absolute = |text: &&str| TextPath::new(*text).is_absolute();
    match value.kind {
        ValueKind::Path if value.is_known() => {
            let names = std::iter::once(&value.text).chain(&value.aliases).map(String::as_str);
            names.filter(is_absolute).map(|name| TextPath::new(name).normalise().into()).collect()
        }
        ValueKind::Path => {
            let starts = value.shapes.iter().flat_map(|own| own.as_str().split(['*', '?']).next());
            let folders = starts.filter_map(|start| Some(start.rsplit_once(['/', '\\'])?.0));
            folders.filter(is_absolute).map(Utf8PathBuf::from).collect()
        }
        // A program without a spec has only words. `docs` or `docs/typo` may as well be a branch.
        ValueKind::Word if value.is_known() && TextPath::new(&value.text).has_separator() => {
            let option = value.text.split_once('=').filter(|_| value.text.starts_with('-'));
            let joined = TextPath::new(cwd).join(option.map_or(&value.text, |(_, path)| path));
            let path = Utf8PathBuf::from(TextPath::new(&joined).normalise());
            host.exists(&path).then_some(path).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
