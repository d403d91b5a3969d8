//! How each system spells its paths, and how it names those of the other.

use std::borrow::Cow;

/// The rules by which a system spells its paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStyle {
    /// `/` is the separator and the only root, and case matters.
    Posix,
    /// Both slashes are separators, a root is a drive or a share, and case does not matter. A
    /// normalised path reads `C:/work/a` or `\\server\share/work/a`.
    Windows,
}

/// The folders in which Git Bash, WSL and Cygwin show a drive as its letter.
const DRIVE_MOUNTS: [&str; 3] = ["/", WSL_MOUNT, "/cygdrive/"];
const WSL_MOUNT: &str = "/mnt/";

const SLASHES: [char; 2] = ['/', '\\'];

impl PathStyle {
    /// Only a root shows that a path is from Windows.
    pub(super) fn of(text: &str) -> Self {
        if windows_root(text).is_some() { Self::Windows } else { Self::Posix }
    }

    /// The separator that is written between names.
    pub fn separator(self) -> char {
        '/'
    }

    /// Whether the character is read as a separator.
    pub fn is_separator(self, c: char) -> bool {
        c == '/' || c == '\\' && self == Self::Windows
    }

    /// The length of the root with which `text` starts; 0 for a relative path.
    pub(super) fn root_length(self, text: &str) -> usize {
        match self {
            Self::Posix => usize::from(text.starts_with('/')),
            Self::Windows => windows_root(text).map_or(0, |(_, rest)| text.len() - rest.len()),
        }
    }

    /// The one spelling of the root with which `text` starts.
    pub(super) fn plain_root(self, text: &str) -> Cow<'_, str> {
        match (self, windows_root(text)) {
            (Self::Windows, Some((Root::Drive(letter), _))) => format!("{letter}:/").into(),
            (Self::Windows, Some((Root::Share(server, share), _))) => {
                format!(r"\\{server}\{share}/").into()
            }
            _ => text[..self.root_length(text)].into(),
        }
    }

    /// The file that a name opens. Windows drops final dots and spaces, and `a:b` is a part of `a`.
    pub(super) fn plain_name(self, name: &str) -> &str {
        match (self, name) {
            (Self::Posix, _) | (_, "." | "..") => name,
            // SQLite's `:memory:` is no part of its folder.
            _ if name.starts_with(':') => name,
            _ => name.split(':').next().unwrap_or(name).trim_end_matches(['.', ' ']),
        }
    }

    /// This system's name for an absolute path that is written as the other one sees it.
    pub(super) fn translate(self, text: &str) -> Option<String> {
        match (self, windows_root(text)) {
            (Self::Posix, Some((Root::Drive(letter), rest))) => {
                let rest = rest.replace('\\', "/");
                Some(format!("{WSL_MOUNT}{}/{rest}", letter.to_ascii_lowercase()))
            }
            // WSL's own files, as Windows shares them.
            (Self::Posix, Some((Root::Share("wsl$" | "wsl.localhost", _), rest))) => {
                Some(format!("/{}", rest.replace('\\', "/")))
            }
            (Self::Windows, None) => DRIVE_MOUNTS.iter().find_map(|mount| {
                let (name, rest) = first_name(text.strip_prefix(mount)?);
                Some(format!("{}:/{rest}", drive_letter(name)?))
            }),
            _ => None,
        }
        .or_else(|| {
            let share = text.strip_prefix("//").filter(|_| self == Self::Windows)?;
            Some(format!(r"\\{share}")).filter(|text| windows_root(text).is_some())
        })
    }
}

/// Whether two names differ in nothing but case.
pub(crate) fn same_in_any_case(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

enum Root<'a> {
    /// In upper case.
    Drive(char),
    /// The server and the share.
    Share(&'a str, &'a str),
}

/// The root with which a Windows path starts, and what follows its separator.
fn windows_root(text: &str) -> Option<(Root<'_>, &str)> {
    let Some(network) = text.strip_prefix(r"\\") else { return drive(text) };
    let (server, rest) = match first_name(network) {
        ("?" | ".", rest) => match first_name(rest) {
            ("UNC", rest) => first_name(rest),
            _ => return drive(rest),
        },
        parted => parted,
    };
    let (share, rest) = first_name(rest);
    let is_host = |c: char| c.is_alphanumeric() || "._-$@".contains(c);
    (!server.is_empty() && server.chars().all(is_host) && !share.is_empty())
        .then_some((Root::Share(server, share), rest))
}

fn drive(text: &str) -> Option<(Root<'_>, &str)> {
    match text.as_bytes() {
        [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic() => {
            Some((Root::Drive(letter.to_ascii_uppercase().into()), &text[3..]))
        }
        _ => None,
    }
}

fn drive_letter(name: &str) -> Option<char> {
    let letter = name.parse::<char>().ok().filter(char::is_ascii_alphabetic)?;
    Some(letter.to_ascii_uppercase())
}

fn first_name(text: &str) -> (&str, &str) {
    text.split_once(SLASHES).unwrap_or((text, ""))
}
