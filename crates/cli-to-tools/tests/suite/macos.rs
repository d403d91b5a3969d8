//! BSD's options, and zsh.

use crate::support::Project;

fn project() -> Project {
    let script = "#!/usr/bin/env zsh\nlist=(f g)\nrm $list[2] ${0:A:h}/out\n";
    Project::with(&[
        ("f", ""),
        ("g", ""),
        ("d/a.js", ""),
        ("d/b.ts", ""),
        ("d/.env", ""),
        ("d/sub/c.js", ""),
        ("bin/tidy", script),
        ("bin/lib.zsh", "tidy() { rm $1 }\n"),
    ])
}

#[test]
fn the_suffix_of_bsd_sed_is_no_script_and_no_file() {
    project().assert_effects(&[
        ("sed -i .bak s/a/b/ f", "write/Edit f"),
        ("sed -i '.old1' -e s/a/b/ f", "write/Edit f"),
        ("sed -e s/a/b/ -i .bak f", "write/Edit f"),
        ("sed -EI '' s/a/b/ f", "write/Edit f"),
        ("sed -e s/a/b/ -i .env", "write/Edit .env"),
        ("sed -i .env -e s/a/b/ -e s/c/d/", "write/Edit .env"),
        ("sed -e s/a/b/ -i .env f g", "write/Edit .env; write/Edit f; write/Edit g"),
    ]);
}

#[test]
fn bsd_options_leave_the_operands_in_place() {
    let project = project();
    project.assert_calls(&[
        ("find -dx d -delete", "find +paths=d"),
        ("find -f d -depth 1 -flags uchg -perm +111", "find +paths=d"),
        ("stat -f %Sm -t %Y f", "stat +paths=f"),
        ("stat -f f", "stat +paths=f"),
        ("echo f g | xargs -J % cp % d", "echo; xargs; cp +sources=f,g +destination=d"),
        ("echo f | gxargs rm", "echo; xargs; rm +paths=f"),
        ("script -q -t 0 /dev/null rm f", "script; rm +paths=f"),
        ("script -t -c 'rm f' /dev/null", "script; rm +paths=f"),
        ("sandbox-exec -p '(version 1)' rm f", "sandbox_exec; rm +paths=f"),
    ]);
    project.assert_effects(&[
        ("tail -r -b 2 f", "read/Read f"),
        ("ditto --arch arm64 d e", "read d deep; write/Write e deep"),
    ]);
}

#[test]
fn glob_qualifiers_choose_among_the_files() {
    project().assert_calls(&[
        ("rm d/*(N)", "rm +paths=d/a.js,d/b.ts,d/sub"),
        ("rm d/*(.)", "rm +paths=d/a.js,d/b.ts"),
        ("rm -r d/*(/N)", "rm +paths=d/sub"),
        ("rm d/*(D.)", "rm +paths=d/.env,d/a.js,d/b.ts"),
        ("rm d/*.js(N:t)", "rm +paths=a.js"),
        ("rm d/*.log(N)", "rm +paths=<d/*.log>"),
        ("rm d/**/*.js(.)", "rm +paths=<d/**.js>"),
        ("rm d/*(.om[1])", "rm +paths=<d/a.js|d/b.ts>"),
        ("rm d/*.(js|ts)", "rm +paths=d/a.js,d/b.ts"),
        ("noglob find d -name *.js", "noglob; find +name=*.js"),
        ("ls *.js(e:'rm f':)", "OPAQUE"),
        ("print(x)", "OPAQUE"),
    ]);
}

#[test]
fn flags_and_modifiers_are_worked_out() {
    project().assert_calls(&[
        ("x=f,g; rm ${(s:,:)x}", "rm +paths=f,g"),
        ("x='a b,c'; rm \"${(@s/,/)x}\"", "rm +paths=a b,c"),
        ("rm ${(f)\"$(print -l f 'a b')\"}", "echo; rm +paths=f,a b"),
        ("x='f g'; rm ${=x}", "rm +paths=f,g"),
        ("x='d/*.js'; rm ${~x}", "rm +paths=d/a.js"),
        ("x=(a b); rm ${(j:-:)x}", "rm +paths=a-b"),
        ("x=d/a.js; rm ${x:h} ${x:t:r} \"${x:e}\" ${${x:t}:u}", "rm +paths=d,a,js,A.JS"),
        ("x=d/a.js; rm $x:r.ts", "rm +paths=<d/a.js:r.ts|d/a.ts>"),
        ("echo ${(U)TOKEN}", "echo +variables=TOKEN"),
        ("print -r -- $TOKEN", "echo +variables=TOKEN"),
        ("echo ${(e)x}", "echo; OPAQUE"),
        ("diff =(ls) f", "ls; diff"),
    ]);
}

#[test]
fn what_is_valid_in_both_shells_is_bashs_unless_zsh_is_named() {
    project().assert_calls(&[
        ("x=app; docker pull $x:latest", "docker_pull +words=pull,app:latest"),
        ("x=a/b t=1; rm ${x:t}", "rm +paths=<*>"),
        ("x=(f g); rm ${x[1]}", "rm +paths=g"),
        ("x='f g'; rm $x", "rm +paths=f,g"),
        ("{ echo }; }", "echo +words=}"),
        ("repeat() { echo $2; }; repeat 3 rm", "echo +words=rm"),
        ("zsh -lc 'x=(f g); rm ${x[1]} $x[-1] $x'", "zsh; rm +paths=f,g,f,g"),
        (
            "zsh -c 'x=\"f g\"; rm $x; bash -c \"x=\\\"f g\\\"; rm \\$x\"'",
            "zsh; rm +paths=f g; bash; rm +paths=f,g",
        ),
        ("zsh -c 'setopt sh_word_split; x=\"f g\"; rm $x'", "zsh; setopt; rm +paths=f,g"),
        ("bin/tidy", "tidy; rm +paths=g,bin/out"),
        ("source bin/lib.zsh; tidy f", "source; rm +paths=f"),
    ]);
}

#[test]
fn zshs_statements_give_their_calls() {
    project().assert_calls(&[
        ("for x (f g) rm $x; ls", "rm +paths=f; rm +paths=g; ls"),
        ("for x (f g) { rm $x }", "rm +paths=f; rm +paths=g"),
        ("for x (f); do rm $x; done", "rm +paths=f"),
        ("for x in f g; ls $x && rm $x", "ls; rm +paths=f; ls; rm +paths=g"),
        ("for x (a b) for y (c) rm $x$y", "rm +paths=ac; rm +paths=bc"),
        ("foreach x (f g)\n rm $x\nend\nls", "rm +paths=f; rm +paths=g; ls"),
        ("for k v in a f; do rm $v; done", "rm +paths=a; rm +paths=f"),
        ("[[ a == (a|b) ]] && rm f", "test; rm"),
        ("[[ a.js == *.(js|ts) ]] && rm f", "test; rm"),
        ("[[ // == *(/) ]] && rm f", "test; rm"),
        ("case a.js in *.(js|ts)) rm f;; esac", "rm"),
        ("repeat 2 ls; pwd", "ls; ls; pwd"),
        ("repeat 2; do ls; done", "ls; ls"),
        ("repeat $N { ls }", "ls"),
        ("{ ls } always { rm f }", "ls; rm +paths=f"),
        ("ls || { echo no; exit 1 }; pwd", "ls; echo +words=no; exit; pwd"),
        ("() { rm $2 } f g; ls", "rm +paths=g; ls"),
        ("function { rm f }", "rm +paths=f"),
        ("sleep 1 &! ls", "sleep; ls"),
        ("sleep 1 &|\nls &!", "sleep; ls"),
        ("setopt ERR_EXIT; false; rm f", "setopt; false"),
        ("setopt errexit; setopt no_err_exit; false; rm f", "setopt; setopt; false; rm"),
        ("for x in f; rm $x; done", "rm; OPAQUE"),
    ]);
}

#[test]
fn zshs_ways_of_writing_have_effects() {
    project().assert_effects(&[
        ("echo a >! f; echo b >>! g", "write/Write f; write/Edit g"),
        ("print -r -- a > f", "write/Write f"),
        ("zmv 'd/(*).js' 'd/$1.mjs'", "delete d/a.js; write/Write <d/*.mjs>"),
        ("zmv -n 'd/(*).js' 'd/$1.mjs'", ""),
    ]);
}
