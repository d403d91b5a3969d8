//! The .NET calls that touch files, the network or programs, as the cmdlets that do the same.

use super::values::output;
use super::variables::{add_items, shell_name};
use super::{Lowering, call, list_of};
use crate::syntax::powershell::tree::{Expression, ExpressionKind};
use crate::syntax::{Command, Part, Word};

/// The methods, by class, with the cmdlet and its parameter for each argument. `*` is any object,
/// which is the first argument then. A parameter with a colon is a switch, and `_` is ignored.
#[rustfmt::skip]
const METHODS: [(&str, &str, &str); 17] = [
    ("file", "delete", "Remove-Item -Path"),
    ("directory", "delete", "Remove-Item -Path -Recurse:"),
    ("filesystem", "deletefile deletedirectory", "Remove-Item -Path"),
    ("file", "writealltext writealllines", "Set-Content -Path -Value"),
    ("file", "writeallbytes create createtext openwrite", "Out-File -Path"),
    ("file", "appendalltext appendalllines appendtext", "Add-Content -Path -Value"),
    ("file", "readalltext readalllines readallbytes readlines opentext openread", "Get-Content -Path"),
    ("file", "copy", "Copy-Item -Path -Destination"),
    ("file directory", "move", "Move-Item -Path -Destination"),
    ("directory", "getfiles enumeratefiles getdirectories", "Get-ChildItem -Path -Filter"),
    ("path", "combine join", "Join-Path -Path -ChildPath -ChildPath -ChildPath -ChildPath"),
    ("path", "getfullpath", "Resolve-Path -Path"),
    ("process", "start", "Start-Process -FilePath -ArgumentList"),
    ("*", "delete", "Remove-Item -Path -Recurse:"),
    ("*", "moveto", "Move-Item -Path -Destination"),
    ("*", "downloadstring downloaddata", "Invoke-WebRequest _ -Uri"),
    ("*", "downloadfile", "Invoke-WebRequest _ -Uri -OutFile"),
];

/// The parts of a method call, with the names in lower case and the class without its namespace.
struct MethodCall<'e> {
    owner: &'e Expression<'e>,
    class: String,
    method: String,
    arguments: &'e [Expression<'e>],
}

impl<'e> MethodCall<'e> {
    fn of(value: &'e Expression<'e>) -> Option<Self> {
        let ExpressionKind::Member { owner, name, arguments: Some(arguments) } = &value.kind else {
            return None;
        };
        let class = match owner.kind {
            ExpressionKind::Type(name) => name.rsplit('.').next()?.to_lowercase(),
            _ => "*".into(),
        };
        Some(Self { owner, class, method: name.to_lowercase(), arguments })
    }
}

/// The items that a known method gives.
pub fn values(lowering: &mut Lowering, value: &Expression) -> Option<Vec<Word>> {
    let MethodCall { class, method, arguments, .. } = MethodCall::of(value)?;
    let first = arguments.first().and_then(Expression::as_text);
    let (variable, below) = match (&*class, &*method, first) {
        ("path", "gettemppath", _) => ("TEMP".into(), "/".into()),
        ("environment", "getenvironmentvariable", Some(name)) => {
            (shell_name(&format!("env:{name}")), String::new())
        }
        ("environment", "getfolderpath", Some("UserProfile")) => ("HOME".into(), String::new()),
        (
            "environment",
            "getfolderpath",
            Some(name @ ("Desktop" | "MyDocuments" | "MyPictures")),
        ) => ("HOME".to_owned(), format!("/{}", name.trim_start_matches("My"))),
        _ => return Some(vec![output(list_of(command(lowering, value)?), true, value.source)]),
    };
    let mut word = Word::variable(&variable, value.source);
    word.parts.push(Part::Quoted(below));
    Some(vec![word])
}

/// The command that does what a known method does.
pub fn command(lowering: &mut Lowering, value: &Expression) -> Option<Command> {
    let MethodCall { owner, class, method, arguments } = MethodCall::of(value)?;
    match (&*method, &owner.kind) {
        ("invoke", _) => {
            return Some(lowering.invocation(
                lowering.as_runnable(owner)?,
                arguments,
                false,
                value.source,
            ));
        }
        ("add" | "addrange" | "enqueue" | "push", ExpressionKind::Variable(name)) => {
            let items = arguments.iter().flat_map(|argument| lowering.values(argument));
            return Some(add_items(&shell_name(name), items.collect(), value.source));
        }
        _ => {}
    }
    let lists = |names: &str, name: &str| names.split(' ').any(|own| own == name);
    let (.., form) = METHODS
        .iter()
        .find(|(classes, methods, _)| lists(classes, &class) && lists(methods, &method))?;
    let (cmdlet, parameters) = form.split_once(' ')?;
    let mut parameters = parameters.split(' ');
    let mut words = Vec::from_iter((method == "deletedirectory").then(|| Word::quoted("-Recurse")));
    for argument in (class == "*").then_some(owner).into_iter().chain(arguments) {
        let parameter = parameters.next().filter(|own| *own != "_").unwrap_or("-OutBuffer");
        if parameter.ends_with(':') {
            let mut switch = lowering.text(argument);
            switch.parts.insert(0, Part::Quoted(parameter.into()));
            words.push(switch);
        } else {
            words.extend([Word::quoted(parameter), Word::list(lowering.values(argument))]);
        }
    }
    Some(call(cmdlet, words, value.source))
}
