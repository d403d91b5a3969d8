//! Where a system keeps temporary files, and the variables by which a line names that place.

use camino::{Utf8Path, Utf8PathBuf};

use super::Host;
use crate::path::{Child, TextPath};

/// The folder of Unix, by which Git Bash knows that of Windows too.
pub const USUAL: &str = "/tmp";

const OTHERS: [&str; 4] = ["/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders"];

const VARIABLES: [&str; 4] = ["TMPDIR", "TEMP", "TMP", "RUNNER_TEMP"];

/// Where programs put a new temporary file.
pub fn folder(host: &dyn Host) -> String {
    let set = host.var("TMPDIR").filter(|text| TextPath::new(text).is_absolute());
    set.map_or_else(|| USUAL.into(), |text| TextPath::new(&text).without_end_separators().into())
}

/// Whether the path is inside one of the system's folders for temporary files.
pub fn holds(host: &dyn Host, path: &Utf8Path) -> bool {
    let path = TextPath::new(path);
    let is_below = |folder: &str| path.relative_to(folder).is_some_and(|rest| !rest.is_empty());
    let mut set = ["TMPDIR", "TEMP"].into_iter().filter_map(|name| host.var(name));
    is_below(USUAL) || OTHERS.into_iter().any(is_below) || set.any(|folder| is_below(&folder))
}

/// The name that Git Bash has for a path in the temporary folder of Windows.
pub fn name_in_git_bash(host: &dyn Host, home: Option<&Utf8Path>, path: &str) -> Option<String> {
    let path = Some(TextPath::new(path)).filter(|path| path.is_from_windows())?;
    let set = host.var("TEMP").map(|folder| host.resolve(folder.as_ref()));
    let usual: Option<Utf8PathBuf> = home.map(|home| home.child("AppData/Local/Temp"));
    let rest = set.iter().chain(&usual).find_map(|folder| path.relative_to(folder))?;
    Some(if rest.is_empty() { USUAL.into() } else { format!("{USUAL}/{rest}") })
}

/// For a path such as `${TMPDIR:-/tmp}/a`, `$env:TEMP/a` or `%TMP%/a`, the variable and the rest.
pub fn split_variable(path: &str) -> Option<(&str, &str)> {
    let forms = [("${", "}/"), ("$env:", "/"), ("$", "/"), ("%", "%/")];
    let (inner, rest) =
        forms.iter().find_map(|(start, end)| path.strip_prefix(start)?.split_once(end))?;
    let name = inner.split(':').next()?;
    VARIABLES.contains(&name).then_some((name, rest))
}

#[cfg(test)]
mod tests {
    use super::split_variable;

    #[test]
    fn each_shell_has_its_way_to_name_the_variable() {
        for path in ["$TMP/a/b", "${TMP}/a/b", "${TMP:-/tmp}/a/b", "$env:TMP/a/b", "%TMP%/a/b"] {
            assert_eq!(split_variable(path), Some(("TMP", "a/b")), "{path}");
        }
        for path in ["$TMPL/a", "$TMP", "${TMP}x/a", "a/$TMP/b"] {
            assert_eq!(split_variable(path), None, "{path}");
        }
    }
}
