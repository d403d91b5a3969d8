use cli_to_tools::split_words;

#[test]
fn a_simple_command_is_split_without_expansion() {
    let cases: [(&str, &[&str]); 7] = [
        (r#"g\it "a b" 'c;d' '' # note"#, &["git", "a b", "c;d", ""]),
        (r#"A="x y" rm "$B/c" ~/*.o $(a | b)"#, &["A=x y", "rm", "$B/c", "~/*.o", "$(a | b)"]),
        ("a>b 2>&1 c <<EOF", &["a", ">", "b", "2>&", "1", "c", "<<", "EOF"]),
        ("a \\\n b &\n", &["a", "b"]),
        ("a=(1 2)", &["a=(1 2)"]),
        ("time a;", &["time", "a"]),
        ("", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(split_words(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn anything_else_has_no_words() {
    for text in ["a | b", "a; b", "a && b", "a & b", "a\nb", "(a)", "{ a", "if a", "a 'b", "a >"] {
        assert_eq!(split_words(text), None, "{text}");
    }
}
