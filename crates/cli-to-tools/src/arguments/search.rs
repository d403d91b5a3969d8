//! The files that a search such as `fd` or `grep -l` can list.

use super::Arguments;
use crate::field::Field;
use crate::path::TextPath;

const MAX_PATTERNS: usize = 64;

impl Arguments<'_> {
    /// Any path below `roots` whose name fits the arguments `include` and `extension`.
    pub fn any_found_in(&self, roots: &[Field]) -> Field {
        let (names, here) = (self.name_patterns(), [Field::known(".")]);
        let mut shapes = Vec::new();
        for root in if roots.is_empty() { &here } else { roots } {
            match root.as_known() {
                // git's pathspecs: one with magic may be anything, and a glob stands for itself.
                Some(pathspec) if pathspec.starts_with(':') => shapes.push("*".into()),
                Some(pathspec) if pathspec.contains('*') => {
                    shapes.push(TextPath::new(".").join(pathspec))
                }
                _ => shapes.extend(names.iter().flat_map(|name| root.shapes_below(name))),
            }
        }
        Field::shaped("{}", shapes)
    }

    /// The globs for the names that a search takes.
    pub fn name_patterns(&self) -> Vec<String> {
        let name = |glob: &Field| {
            let plain = glob.as_known().filter(|glob| !glob.contains('{'));
            plain.map_or("*", |glob| TextPath::new(glob).file_name()).to_owned()
        };
        let included = self.values("include").iter().filter(|glob| !glob.text.starts_with('!'));
        let extensions = self.values("extension").iter().take(MAX_PATTERNS);
        let mut names: Vec<String> = included.take(MAX_PATTERNS).map(name).collect();
        names.extend(extensions.map(|extension| format!("*{}", name(extension))));
        if names.is_empty() {
            names.push("*".into());
        }
        names
    }
}
