use cli_to_tools::TextPath;

#[test]
fn a_path_is_normalised_by_its_text() {
    for (text, expected) in [
        ("/a//b/./c/", "/a/b/c"),
        ("/a/../../b", "/b"),
        ("/..", "/"),
        ("a/b/..", "a"),
        ("a/..", "."),
        ("", "."),
        ("../a/../../b", "../../b"),
    ] {
        assert_eq!(TextPath::new(text).normalise(), expected, "{text}");
    }
}

#[test]
fn a_path_has_a_parent_and_a_name() {
    for (text, parent, name) in [
        ("/a/b.rs", Some("/a"), "b.rs"),
        ("a//b/", Some("a"), "b"),
        ("/a", Some("/"), "a"),
        ("/", None, ""),
        ("a", None, "a"),
    ] {
        let path = TextPath::new(text);
        assert_eq!((path.parent().map(TextPath::as_str), path.file_name()), (parent, name));
    }
    let ancestors: Vec<_> = TextPath::new("/a/b").ancestors().map(TextPath::as_str).collect();
    assert_eq!(ancestors, ["/a/b", "/a", "/"]);
}

#[test]
fn a_path_lies_in_a_folder_by_whole_names() {
    for (text, folder, expected) in [
        ("/a/b/c", "/a", Some("b/c")),
        ("/a/./b", "/a/", Some("b")),
        ("/a", "/", Some("a")),
        ("/a/", "/a", Some("")),
        ("/ab", "/a", None),
        ("/A/b", "/a", None),
        ("a/b", "/a", None),
        ("/a", "/a/b", None),
    ] {
        assert_eq!(TextPath::new(text).relative_to(folder), expected, "{text} in {folder}");
    }
    assert_eq!(TextPath::new("/a//b/."), TextPath::new("/a/b"));
    assert_ne!(TextPath::new("/a/b"), TextPath::new("/a"));
}

#[test]
fn a_path_is_joined_to_a_folder_or_the_home() {
    assert_eq!(["b", "/b"].map(|name| TextPath::new("/a").join(name)), ["/a/b", "/b"]);
    assert_eq!(TextPath::new("/").join("b"), "/b");
    let expanded = ["~", "~/a", "~a"].map(|text| TextPath::new(text).expand_home("/h"));
    assert_eq!(expanded, [Some("/h".into()), Some("/h/a".into()), None]);
}

#[test]
fn a_drive_or_a_share_makes_a_path_one_of_windows() {
    for (text, normalised, name) in [
        (r"c:\a\\b\..\c. ", "C:/a/c", "c. "),
        (r"\\?\C:\..", "C:/", ".."),
        (r"C:\", "C:/", ""),
        (r"\\nas\share\a\..\..", r"\\nas\share/", ".."),
        (r"\\?\UNC\nas\share\a", r"\\nas\share/a", "a"),
        (r"a\b", r"a\b", r"a\b"),
        (r"\\d+\\w", r"\\d+\\w", r"\\d+\\w"),
    ] {
        let path = TextPath::new(text);
        assert_eq!((&*path.normalise(), path.file_name()), (normalised, name), "{text}");
    }
    assert_eq!(TextPath::new(r"c:\Work\a").relative_to("C:/work"), Some("a"));
    assert_eq!(TextPath::new(r"D:\work\a").relative_to("C:/work"), None);
}

#[test]
fn a_program_is_named_without_the_endings_of_windows() {
    let programs = [r"C:\bin\git.EXE", "npm.cmd", "./gradlew.Bat", "deploy.sh", ".bat"];
    let names = programs.map(|path| TextPath::new(path).program_name());
    assert_eq!(names, ["git", "npm", "gradlew", "deploy.sh", ".bat"]);
}
