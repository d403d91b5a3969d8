// Every launcher, by the verb that names it in a spec. The build script reads the verbs too.
launchers! {
    "alias" => git_alias::GitAlias,
    "builtin" => builtin::Builtin,
    "env" => wrappers::Env,
    "find" => find::Find,
    "interpret" => shells::Interpret,
    "just" => just::Just,
    "make" => make::Make,
    "powershell" => powershell::PowerShell,
    "run" => wrappers::Run,
    "script" => packages::PackageScript,
    "shell" => shells::ShellCode,
    "try" => wrappers::Try,
    "xargs" => xargs::Xargs,
}
