//! What a push leaves unsaid, and where it lands.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Files;
use crate::model::{Arg, Call, Value, ValueKind, Word, WordPart};
use crate::shell::Shell;
use crate::spec::node::{Role, Takes};

/// Fills in `refspecs`, the flags that they imply, and one item of `branches` for each.
pub fn complete(shell: &Shell, args: &mut Arguments) {
    let mut refspecs = args.values("refspecs").to_vec();
    if refspecs.is_empty() {
        refspecs = implied_refspecs(shell, args);
    }
    let texts = || refspecs.iter().map(|refspec| &refspec.text);
    if texts().any(|text| text.starts_with('+')) {
        args.set("force");
    }
    // `:` alone pushes the matching branches.
    if texts().any(|text| text.len() > 1 && text.trim_start_matches('+').starts_with(':')) {
        args.set("delete");
    }
    let landings = refspecs.iter().map(|refspec| landing(shell.files(), refspec)).collect();
    args.slot("refspecs", Takes::List, Role::Word).values = refspecs;
    args.slot("branches", Takes::List, Role::Word).values = landings;
}

fn implied_refspecs(shell: &Shell, args: &Arguments) -> Vec<Field> {
    let files = shell.files();
    if args.has_any(&["all", "mirror"]) {
        return every_branch(files);
    } else if args.has_any(&["tags", "delete"]) {
        return Vec::new();
    }
    let (config, branch) = (super::config(shell, args), files.current_branch());
    let setting = |name: &str| config.get(&format!("branch.{}.{name}", branch.text));
    let given = args.last("remote").map(|remote| &*remote.text);
    let remote = given.or(setting("pushRemote")).or(config.get("remote.pushDefault"));
    let remote = remote.or(setting("remote")).unwrap_or("origin");
    let configured: Vec<Field> =
        config.all(&format!("remote.{remote}.push")).map(Field::known).collect();
    match (config.get("push.default"), setting("merge")) {
        _ if !configured.is_empty() => configured,
        (Some("nothing"), _) => Vec::new(),
        (Some("matching"), _) => every_branch(files),
        (Some("upstream" | "tracking"), Some(upstream)) => {
            vec![Field::known(format!("{}:{upstream}", branch.text))]
        }
        _ => vec![branch],
    }
}

fn every_branch(files: Files) -> Vec<Field> {
    let on_disk = files.repository().map(|repository| repository.branches(files.host()));
    let mut branches: Vec<Field> = on_disk.into_iter().flatten().map(Field::known).collect();
    let current = files.current_branch();
    if !branches.contains(&current) {
        branches.push(current);
    }
    branches
}

/// The branch on which a refspec lands; empty for a tag or another kind of ref.
fn landing(files: Files, refspec: &Field) -> Field {
    let refspec = refspec.after(usize::from(refspec.head().starts_with('+')));
    let target = refspec.split_once(":").map_or(refspec.clone(), |(_, target)| target);
    let prefix = ["refs/heads/", "heads/"].into_iter().find(|it| target.head().starts_with(it));
    let branch = target.after(prefix.map_or(0, str::len));
    match branch.as_known() {
        Some("HEAD" | "@") => files.current_branch(),
        Some("") => Field::any(":"),
        Some(glob) if glob.contains('*') => Field::shaped(glob, vec![glob.to_owned()]),
        _ if branch.head().starts_with("refs/") => Field::default(),
        _ => branch,
    }
}

/// Makes each refspec answer to the name of its landing branch, and drops the empty landings.
pub fn name_landings(call: &mut Call) {
    let mut landings = call.values("branches").to_vec();
    let refspecs = call.args.iter_mut().filter(|(name, _)| name == "refspecs");
    let pairs = refspecs.flat_map(|(_, arg)| arg.values_mut()).zip(&landings);
    for (refspec, landing) in pairs.filter(|(_, landing)| !landing.text.is_empty()) {
        refspec.alias(&landing.text);
        // Once the landing is known, the source no longer matters.
        if landing.is_known() {
            refspec.shapes.clear();
        } else {
            refspec.shapes.extend(landing.shapes.iter().cloned());
            refspec.shapes.dedup();
        }
    }
    landings.retain(|branch| !branch.text.is_empty());
    call.put("branches", Arg::Many(landings));
    call.args.retain(|(_, arg)| !matches!(arg, Arg::Many(values) if values.is_empty()));
    spell_out(call);
}

/// Gives the push the words that it would have if nothing were left unsaid.
fn spell_out(call: &mut Call) {
    let word = |value: &Value, part| Word { value: value.clone(), part, is_path: false };
    let usual = Value::known("origin", ValueKind::Word);
    let remote = word(call.values("remote").first().unwrap_or(&usual), WordPart::Detail);
    let refspecs = call.values("refspecs").iter().map(|refspec| word(refspec, WordPart::Item));
    let operands: Vec<Word> = [remote].into_iter().chain(refspecs).collect();
    if let Some(invocation) = &mut call.invocation {
        invocation.words.retain(|word| word.part == WordPart::Subcommand);
        invocation.words.extend(operands);
    }
}
