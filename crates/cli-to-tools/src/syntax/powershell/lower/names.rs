//! Which names are PowerShell's own commands.

/// Each cmdlet with the aliases that every installation has for it.
const ALIASES: [(&str, &str); 41] = [
    ("Add-Content", "ac"),
    ("Clear-Content", "clc"),
    ("Clear-Host", "clear cls"),
    ("Compare-Object", "compare diff"),
    ("Convert-Path", "cvpa"),
    ("Copy-Item", "copy cp cpi"),
    ("Export-Csv", "epcsv"),
    ("ForEach-Object", "% foreach"),
    ("Format-List", "fl"),
    ("Format-Table", "ft"),
    ("Get-ChildItem", "dir gci ls"),
    ("Get-Command", "gcm"),
    ("Get-Content", "cat gc type"),
    ("Get-Item", "gi"),
    ("Get-Location", "gl pwd"),
    ("Get-Member", "gm"),
    ("Get-Process", "gps ps"),
    ("Group-Object", "group"),
    ("Import-Csv", "ipcsv"),
    ("Invoke-Command", "icm"),
    ("Invoke-Expression", "iex"),
    ("Invoke-RestMethod", "irm"),
    ("Invoke-WebRequest", "iwr"),
    ("Measure-Object", "measure"),
    ("Move-Item", "mi move mv"),
    ("New-Item", "ni"),
    ("Pop-Location", "popd"),
    ("Push-Location", "pushd"),
    ("Remove-Item", "del erase rd ri rm rmdir"),
    ("Rename-Item", "ren rni"),
    ("Resolve-Path", "rvpa"),
    ("Select-Object", "select"),
    ("Select-String", "sls"),
    ("Set-Location", "cd chdir sl"),
    ("Sort-Object", "sort"),
    ("Start-Process", "saps start"),
    ("Start-Sleep", "sleep"),
    ("Stop-Process", "kill spps"),
    ("Tee-Object", "tee"),
    ("Where-Object", "? where"),
    ("Write-Output", "write"),
];

/// The verbs with which the names of cmdlets start, unlike those of programs such as `ssh-add`.
const VERBS: &str = "add clear compare compress convert convertfrom convertto copy disable enable \
    expand export find foreach format get group import install invoke join measure move new out \
    pop publish push read register remove rename resolve restart select set sort split start stop \
    tee test uninstall unregister update wait where write";

/// The cmdlet for an alias or for one of those names in another case, or else the name itself.
pub fn resolve(name: &str) -> &str {
    let is_it = |own: &str| own.eq_ignore_ascii_case(name);
    let found =
        ALIASES.iter().find(|(cmdlet, aliases)| is_it(cmdlet) || aliases.split(' ').any(is_it));
    found.map_or(name, |(cmdlet, _)| cmdlet)
}

/// Whether a resolved name is a cmdlet's, or `echo`, which keeps its name for the rules' sake.
pub fn is_cmdlet(name: &str) -> bool {
    let is_verb = |verb: &str| VERBS.split(' ').any(|own| own.eq_ignore_ascii_case(verb));
    name.eq_ignore_ascii_case("echo")
        || !name.contains('.') && name.split_once('-').is_some_and(|(verb, _)| is_verb(verb))
}
