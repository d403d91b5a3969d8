//! Finds top-level modules that use each other in a circle.
//!
//! The crate's root is no module here, since it declares them all. A name that it re-exports or
//! defines stands for the modules behind that name, so that a circle cannot hide there.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use camino::Utf8Path;

use crate::source::{self, Module, Path};

/// For each top-level module, those that it uses, each with the first place that does.
type Uses<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

/// The shortest circle through each module that is on one, as text.
pub fn find(root: &Utf8Path) -> Vec<String> {
    let modules = Modules(source::read(root));
    let uses = modules.uses();
    let mut circles = BTreeSet::new();
    for mut circle in uses.keys().filter_map(|start| shortest_circle(&uses, start)) {
        // The same circle is found from each of its members.
        let first = (0..circle.len()).min_by_key(|index| circle[*index]).unwrap();
        circle.rotate_left(first);
        circle.push(circle[0]);
        circles.insert(circle);
    }
    let describe = |circle: Vec<&str>| {
        let places = circle.windows(2).map(|step| format!("  {}\n", uses[step[0]][step[1]]));
        format!("{}\n{}", circle.join(" -> "), places.collect::<String>())
    };
    circles.into_iter().map(describe).collect()
}

fn shortest_circle<'a>(uses: &Uses<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for next in uses.get(way.last()?).into_iter().flat_map(BTreeMap::keys) {
            if *next == start {
                return Some(way);
            }
            if seen.insert(*next) {
                ways.push_back([&way[..], &[*next]].concat());
            }
        }
    }
    None
}

/// All of one crate, its root first.
struct Modules(Vec<Module>);

impl Modules {
    fn uses(&self) -> Uses<'_> {
        let mut uses = Uses::new();
        for module in &self.0 {
            let Some(top) = module.path.first() else { continue };
            for path in module.names.iter().flat_map(|(_, paths)| paths) {
                let behind = self.behind(module, path, &mut BTreeSet::new());
                for used in behind.into_iter().filter(|used| used != top) {
                    let place = || format!("{} uses {}", module.file, path.join("::"));
                    uses.entry(top).or_default().entry(used).or_insert_with(place);
                }
            }
        }
        uses
    }

    /// The top-level modules that a path in `module` leads to. `followed` holds the root's names
    /// that are already being looked behind.
    fn behind(&self, module: &Module, path: &Path, followed: &mut BTreeSet<String>) -> Vec<&str> {
        let Some(absolute) = from_root(module, path) else { return Vec::new() };
        let Some(name) = absolute.first().filter(|name| *name != "*") else { return Vec::new() };
        let mut found = Vec::new();
        // A name that stands alone may be a variable's, but not a module's.
        if let Some(named) = self.get(&absolute[..1]).filter(|_| path.len() > 1) {
            found.push(named.path[0].as_str());
        }
        // A function may share its name with a module, but then nothing follows the name.
        if (found.is_empty() || absolute.len() == 1) && followed.insert(name.clone()) {
            for path in self.mentioned_by_root(name) {
                found.extend(self.behind(&self.0[0], path, followed));
            }
        }
        found
    }

    /// The paths that the root mentions where it defines or imports `name`.
    fn mentioned_by_root(&self, name: &str) -> Vec<&Path> {
        let root = &self.0[0];
        let glob_has_it = |glob: &Path| {
            let source = from_root(root, glob).and_then(|path| self.get(path.split_last()?.1));
            source.is_some_and(|source| source.names.iter().any(|(own, _)| own == name))
        };
        // A name that is spelt out hides the same one in a glob import.
        let is_spelt_out = root.names.iter().any(|(own, _)| own == name);
        let named = root.names.iter().filter(|(own, paths)| {
            if is_spelt_out { own == name } else { own == "*" && glob_has_it(&paths[0]) }
        });
        named.flat_map(|(_, paths)| paths).collect()
    }

    fn get(&self, path: &[String]) -> Option<&Module> {
        self.0.iter().find(|module| module.path == path)
    }
}

/// A path that is written in `module`, as it reads from the crate's root. It has none if it starts
/// with one of the module's own names or with another crate.
fn from_root(module: &Module, path: &Path) -> Option<Path> {
    let first = path.first()?.as_str();
    if !matches!(first, "crate" | "self" | "super") {
        let is_own = || module.names.iter().any(|(own, _)| own == first);
        let sees_root = module.path.is_empty() || imports_all_of_root(module) && !is_own();
        return sees_root.then(|| path.clone());
    }
    Some(walk(module, path))
}

fn imports_all_of_root(module: &Module) -> bool {
    let mut globs = module.names.iter().filter(|(name, _)| name == "*");
    globs.any(|(_, paths)| walk(module, &paths[0]) == ["*"])
}

fn walk(module: &Module, path: &Path) -> Path {
    let mut reached = module.path.clone();
    for segment in path {
        match segment.as_str() {
            "crate" => reached.clear(),
            "super" => drop(reached.pop()),
            "self" => {}
            _ => reached.push(segment.clone()),
        }
    }
    reached
}

mod tests {
    use super::*;

    fn circles(files: &[(&str, &str)]) -> String {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(scratch.path()).unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.join(name), text).unwrap();
        }
        find(&folder.join("lib.rs")).concat().replace(&format!("{folder}/"), "")
    }

    /// Whether the code `a` closes a circle with a module `b` that uses it.
    fn closes_circle(root: &str, a: &str) -> bool {
        let root = format!("mod a; mod b; {root}");
        let b = "use crate::a::A; pub struct B;";
        !circles(&[("lib.rs", &root), ("a.rs", a), ("b.rs", b)]).is_empty()
    }

    #[test]
    fn a_circle_is_shown_once_with_the_files_that_close_it() {
        let found = circles(&[
            ("lib.rs", "mod a; mod b; #[path = \"third.rs\"] mod c; mod outside;"),
            ("a.rs", "mod inner;"),
            ("a/inner.rs", "use super::super::b::B;"),
            ("b/mod.rs", "fn f() { crate::c::g() }"),
            ("third.rs", "use crate::a;"),
            ("outside.rs", "use crate::{a, b, c};"),
        ]);
        let expected = "a -> b -> c -> a\n  a/inner.rs uses super::super::b::B\n  \
                        b/mod.rs uses crate::c::g\n  third.rs uses crate::a\n";
        assert_eq!(found, expected);
    }

    #[test]
    fn every_way_to_name_a_module_counts() {
        for code in [
            "use crate::b::B;",
            "use super::b;",
            "use crate::{a::A, b::{self as other}};",
            "use crate::b::*;",
            "use super::*; fn f() -> b::B {}",
            "fn f() { use crate::b::B; }",
            "struct S(Vec<crate::b::B>);",
            "mod inner { type T = super::super::b::B; }",
            "fn f() { println!(\"{}\", [crate::b::B]) }",
            "macro_rules! m { () => { $crate::b::B } }",
            "struct S(#[serde(with = \"crate::b\")] u8);",
            "#[cfg(not(test))] use crate::b;",
        ] {
            assert!(closes_circle("", code), "{code}");
        }
    }

    #[test]
    fn a_name_in_the_root_stands_for_the_module_behind_it() {
        for (root, code) in [
            ("pub use b::B;", "use crate::B;"),
            ("pub use self::b::{B as Other};", "use super::Other;"),
            ("pub use b::*;", "use crate::B;"),
            ("use crate::b::B; type Alias = B;", "use crate::Alias;"),
            ("struct S; impl S { fn f() { b::f() } }", "use crate::S;"),
        ] {
            assert!(closes_circle(root, code), "{root}");
        }
    }

    #[test]
    fn tests_comments_and_lookalikes_do_not_count() {
        let root = "pub use b::*; pub use a::A; struct Plain; fn run(b: A) { b }";
        for code in [
            "#[cfg(test)] mod tests { use crate::b::B; }",
            "#[cfg(all(test, unix))] mod file_of_tests;",
            "#[cfg(test)] use crate::b;",
            "impl A { #[cfg(test)] fn f() { crate::b::f() } }",
            "/// See [`crate::b::B`].\nstruct A;",
            "const TEXT: &str = \"crate::b::B\";",
            "mod b {} mod inner { use super::b; }",
            "use other_crate::b::B;",
            "use crate::{A, Plain, run};",
        ] {
            assert!(!closes_circle(root, code), "{code}");
        }
    }
}
