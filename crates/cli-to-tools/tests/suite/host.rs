//! What the translator asks of the machine.

use std::cell::RefCell;

use camino::Utf8Path;
use cli_to_tools::{FileKind, Host, Link, Place, System, translate};

use crate::support::Project;

/// The real disk, with a note of each question.
#[derive(Default)]
struct Watched(RefCell<Vec<String>>);

impl Watched {
    fn note<'p>(&self, question: &str, path: &'p Utf8Path) -> &'p Utf8Path {
        self.0.borrow_mut().push(format!("{question} {path}"));
        path
    }
}

impl Host for Watched {
    fn read(&self, path: &Utf8Path) -> Option<String> {
        System.read(self.note("read", path))
    }

    fn exists(&self, path: &Utf8Path) -> bool {
        System.exists(self.note("exists", path))
    }

    fn kind(&self, path: &Utf8Path) -> Option<FileKind> {
        System.kind(self.note("kind", path))
    }

    fn link(&self, path: &Utf8Path) -> Link {
        System.link(self.note("link", path))
    }
}

fn questions(text: &str) -> Vec<String> {
    let project =
        Project::with(&[("src/a", ""), ("src/b", ""), (".git/HEAD", "ref: refs/heads/x")]);
    let host = Watched::default();
    translate(text, &project.specs, &Place { host: &host, ..project.place() });
    host.0.into_inner()
}

#[test]
fn a_line_that_names_no_file_asks_nothing() {
    assert_eq!(questions("cargo build 2>&1 | tail -20; git status; echo ok"), [""; 0]);
}

#[test]
fn nothing_is_asked_twice() {
    let mut asked =
        questions("cat src/a src/b; cp src/a src; touch src/b; git push; git push; make; make");
    assert!(asked.iter().any(|question| question.ends_with(".git/HEAD")));
    asked.sort();
    let repeated: Vec<_> = asked.windows(2).filter(|pair| pair[0] == pair[1]).collect();
    assert!(repeated.is_empty(), "{repeated:?}");
}
