//! The folders of Windows, by the names that its shells have for them.

use super::Files;
use crate::field::Field;
use crate::host::temporary::USUAL;
use crate::path::TextPath;

/// The variables that name a folder. Their values are the same for the hook and for the agent.
#[rustfmt::skip]
const FOLDER_VARIABLES: [&str; 11] = [
    "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "ProgramData", "ProgramFiles",
    "SystemDrive", "SystemRoot", "windir", "PUBLIC",
];

impl Files<'_> {
    /// Whether the command runs on this machine, and its paths are those of Windows.
    pub fn is_on_windows(self) -> bool {
        !self.state.remote && TextPath::new(self.disk.start).is_from_windows()
    }

    /// The folder that a variable of Windows names.
    pub fn windows_folder(self, variable: &str) -> Option<Field> {
        let mut names = FOLDER_VARIABLES.iter().filter(|_| self.is_on_windows());
        let value = self.host().var(names.find(|own| own.eq_ignore_ascii_case(variable))?)?;
        Some(Field::known(value.replace('\\', "/")))
    }

    /// A path with slashes after its root, and with the real folder for Git Bash's `/tmp`.
    pub(super) fn windows_spelling(self, path: &Field) -> Field {
        let head = TextPath::new(path.head());
        if let Some(rest) = head.as_str().strip_prefix(USUAL).filter(|_| head.is_inside(USUAL))
            && let Some(folder) = self.windows_folder("TEMP")
        {
            return path.with_head(&format!("{}{rest}", folder.text));
        }
        let (root, length) = match head.as_str().starts_with('\\') {
            _ if head.is_from_windows() => (head.plain_root(), head.root().len()),
            // This is the root of the current drive, while `/` is that of Git Bash.
            true => ("\\".into(), 1),
            false => ("".into(), 0),
        };
        let mut spelt = Field::known(root);
        spelt.push(&path.after(length).map_known(|text| text.replace('\\', "/")));
        spelt
    }
}
