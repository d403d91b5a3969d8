//! Matches a glob against the disk and against the files that the line has written.

use camino::Utf8Path;

use super::Field;
use crate::Glob;
use crate::place::normalise;
use crate::shell::Shell;

const MAX_MATCHES: usize = 1000;

impl Shell<'_> {
    /// What `pattern`, written as `field`, expands to.
    pub fn pathnames(&mut self, field: Field, pattern: &str) -> Vec<Field> {
        // In zsh, and in bash with `globstar`, this reaches any depth.
        if pattern.contains("**") {
            return vec![Field::shaped(&field.text, vec![pattern.replace("**/", "*")])];
        }
        match self.matches(pattern) {
            Some(paths) if paths.is_empty() => vec![field],
            Some(paths) => {
                let matched = |path| {
                    let mut found = Field::known(path);
                    found.trail_mut().pattern = Some(field.text.clone());
                    found
                };
                paths.into_iter().map(matched).collect()
            }
            None => vec![Field::shaped(&field.text, vec![pattern.to_owned()])],
        }
    }

    fn matches(&mut self, pattern: &str) -> Option<Vec<String>> {
        let cwd = if pattern.starts_with('/') { "/" } else { self.state.cwd.as_known()? };
        let cwd = Utf8Path::new(Some(cwd).filter(|_| !self.state.remote)?);
        let host = self.place.host;
        let mut paths = vec![String::new()];
        let mut parts = pattern.split('/').peekable();
        while let Some(part) = parts.next() {
            let (glob, last) = (Glob::new(part), parts.peek().is_none());
            let slash = if last { "" } else { "/" };
            let literal = glob.known_part();
            if Glob::literal(&literal) == glob {
                paths.iter_mut().for_each(|path| path.extend([&literal, slash]));
                if last {
                    paths.retain(|path| {
                        let whole = cwd.join(path);
                        host.exists(&whole) || self.files.contains_key(&normalise(whole.as_str()))
                    });
                }
                continue;
            }
            let mut found = Vec::new();
            for path in &paths {
                let folder = normalise(cwd.join(path).as_str());
                let mut names = host.list(&cwd.join(path), self.budget.entries + 1);
                let written = self
                    .files
                    .keys()
                    .filter_map(|file| file.strip_prefix(&folder)?.strip_prefix('/'));
                names.extend(written.filter(|name| !name.contains('/')).map(str::to_owned));
                let left = self.budget.entries.checked_sub(names.len() + 1);
                self.budget.entries = left.unwrap_or(0);
                left?;
                names.retain(|name| {
                    (part.starts_with('.') || !name.starts_with('.')) && glob.matches(name)
                });
                names.sort();
                names.dedup();
                found.extend(names.iter().map(|name| format!("{path}{name}{slash}")));
            }
            paths = Some(found).filter(|found| found.len() <= MAX_MATCHES)?;
        }
        Some(paths)
    }
}
