//! What `sed -i` and `perl -pi` are foreseen to write.

use crate::project::Project;

const OLD: &str = "import a\ndef f(x):\n    return x + 1 # a|b\nend$\n";

/// Each line of a script, with the file afterwards as GNU sed and Perl leave it.
#[rustfmt::skip]
const CASES: [(&str, &str); 14] = [
    (r"sed -i 's/^def \(.\)(/@skip\n&\1,/'", "import a\n@skip\ndef f(f,x):\n    return x + 1 # a|b\nend$\n"),
    (r"sed -i '' -E 's#(x) \+ ([0-9]+)#\2 - \1#'", "import a\ndef f(x):\n    return 1 - x # a|b\nend$\n"),
    (r"sed -i 's/x + 1/$y/;s/a|b/\&/'", "import a\ndef f(x):\n    return $y # &\nend$\n"),
    (r"sed -i -e 's/[[:space:]]*#.*//' -e 's/\$$//'", "import a\ndef f(x):\n    return x + 1\nend\n"),
    (r"sed -i 's/\<A\>/z/gI'", "import z\ndef f(x):\n    return x + 1 # z|b\nend$\n"),
    ("sed -i '2,3d'", "import a\nend$\n"),
    ("sed -i '/^def/,/return/s/^/#/'", "import a\n#def f(x):\n#    return x + 1 # a|b\nend$\n"),
    ("sed -i '/^def/i @skip'", "import a\n@skip\ndef f(x):\n    return x + 1 # a|b\nend$\n"),
    (r"sed -i '$a\  more'", "import a\ndef f(x):\n    return x + 1 # a|b\nend$\n  more\n"),
    ("sed -i '2,$c gone'", "import a\ngone\n"),
    (r"perl -pi -e 's/(\w+)\(x\):$/$1_2():/'", "import a\ndef f_2():\n    return x + 1 # a|b\nend$\n"),
    (r"perl -i.bak -pe 's{^import.*\n}{}'", "def f(x):\n    return x + 1 # a|b\nend$\n"),
    (r"perl -0pi -e 's/:\n.*?\n/: pass\n/s'", "import a\ndef f(x): pass\nend$\n"),
    (r"perl -pi -e 's/^def/\@skip\n$&/'", "import a\n@skip\ndef f(x):\n    return x + 1 # a|b\nend$\n"),
];

#[test]
fn the_resulting_file_is_known() {
    for (script, expected) in CASES {
        let expected = serde_json::to_string(expected).unwrap();
        let project = Project::new(&format!(
            "rules: [{{id: r, never: {{tool: Edit, with: {{resulting: {expected}}}}}}}]"
        ));
        project.write("a.py", OLD);
        assert_eq!(project.run(&format!("{script} a.py")).decision, "deny", "{script}");
    }
}

#[test]
fn a_replacement_that_finds_nothing_adds_nothing() {
    let project = Project::new("rules: [{id: r, never: {tool: Edit, matches: {added: skip}}}]");
    project.write("a.py", OLD);
    project.run("sed -i s/class/skip/ a.py").is("allow");
    project.run("sed -i s/def/skip/ a.py").is("deny");
    project.run("sed -i s/def/skip/ not-there-yet.py").is("deny");
}
