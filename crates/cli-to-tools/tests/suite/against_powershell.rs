//! Compares the reading of generated lines with that of PowerShell's own parser.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Command;

use cli_to_tools::{NoHost, Place, Specs, translate_powershell};

/// Statements, and after `=>` values, with a place for a statement (`#S`) or a value (`#V`).
const FORMS: &str = r#"
probe a 'b c' 'd''e' "f"g -f:g --h=i j`;k 7z 1..2 a#b a>b
& 'probe' x.y @x/y ~z 2>&1 *>$null
probe -m @'↵it's "$(no)"↵'@ last
#S; #S
#S↵#S
probe first |↵ probe second && probe third
probe `↵ continued <# | no #> word # ; no
if (#V) { #S } elseif (#V) { #S }↵else { #S }
while (#V -lt 3) { #S }
for ($i = #V; $i -le 2; $i++) { #S }
:outer foreach ($x in #V, 2) { #S }
do { #S } until (#V)
switch -Regex (#V) { 'a' { #S } { $_ -gt 1 } { #S } default { #S } }
try { #S } catch [IO.IOException], [Exception] { #S } finally { #S }
function script:Do-It { [CmdletBinding()] param([Parameter(Mandatory)][string[]]$A = #V, [switch]$B) process { #S } }; do-it
$x = #V
[int]$y += #V; $i ++; --$j
$z.a[0] = $w = #V
$null = #V | ForEach-Object { #S }
Write-Output #V -NoEnumerate
& { #S }
$t = if (#V) { #S }
=> (probe value)
=> $(#S)
=> @(1; #S)
=> "a `" $(#S) ${b c} $d.e $env:F:"
=> @"↵" $(#S)↵"@
=> @{ a = #V; 'b c' = 1.5e3↵ d = { #S } }
=> (#V + -1 * 0xFF / 10MB -as [int])
=> (-not #V -and !$x -or #V -notmatch 'a|b')
=> ([Collections.Generic.List[string]]::new(#V, 2).Count)
=> ([pscustomobject]@{ a = #V }).a
=> ('{0}' -f #V, $x[-1..2])
=> ($x ? #V : $y ?? 2)
=> $x.Where{ #S }.'a b'
"#;

/// Prints, for each text of the file, its calls of `probe`, or nothing if it has a syntax error.
const PARSE: &str = r#"
foreach ($text in Get-Content -Raw $env:TEXTS | ConvertFrom-Json) {
    $errors = $null
    $tree = [Management.Automation.Language.Parser]::ParseInput($text, [ref]$null, [ref]$errors)
    $calls = $tree.FindAll({ $args[0].GetType().Name -eq 'CommandAst' -and $args[0].GetCommandName() -eq 'probe' }, $true)
    $lines = @($calls | ForEach-Object {
        ($_.CommandElements | ForEach-Object { if ($_.Value -is [string]) { $_.Value } else { $_.Extent.Text } }) -join '|'
    })
    if ($errors) { 'null' } else { ConvertTo-Json -Compress $lines }
}
"#;

/// A seeded generator, whose calls of `probe` are numbered.
struct Lines {
    seed: u64,
    calls: usize,
}

impl Lines {
    fn make(&mut self, is_value: bool, depth: usize) -> String {
        let forms = FORMS.trim().lines().filter(|form| form.starts_with("=> ") == is_value);
        let forms: Vec<_> = forms
            .filter(|form| depth > 0 || !form.contains("#S") && !form.contains("#V"))
            .collect();
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        self.calls += 1;
        let form = forms[(self.seed >> 33) as usize % forms.len()].trim_start_matches("=> ");
        let mut text =
            form.replace('↵', "\n").replace("probe ", &format!("probe n{} ", self.calls));
        for (mark, is_value) in [("#S", false), ("#V", true)] {
            while text.contains(mark) {
                text = text.replacen(mark, &self.make(is_value, depth - 1), 1);
            }
        }
        text
    }
}

#[test]
#[ignore = "needs pwsh"]
fn the_same_commands_are_found_with_the_same_words() {
    let mut lines = Lines { seed: 1, calls: 0 };
    let mut texts: Vec<String> =
        (0..1500).map(|number| lines.make(false, 1 + number % 3)).collect();
    texts.extend(
        texts[..200]
            .iter()
            .filter(|text| !text.contains("@'"))
            .map(|text| text.replace('\n', "\r\n"))
            .collect::<Vec<_>>(),
    );
    let (mut file, home) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
    file.write_all(&serde_json::to_vec(&texts).unwrap()).unwrap();
    let mut pwsh = Command::new("pwsh");
    pwsh.args(["-NoProfile", "-NonInteractive", "-Command", PARSE])
        .env("TEXTS", file.path())
        .env("HOME", home.path());
    let output = pwsh
        .env("POWERSHELL_TELEMETRY_OPTOUT", "1")
        .env("POWERSHELL_UPDATECHECK", "Off")
        .output()
        .unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    let (specs, place) =
        (Specs::default(), Place { cwd: "/project".into(), home: None, host: &NoHost });
    let mut compared = 0;
    for (text, answer) in texts.iter().zip(answers.lines()) {
        let Some(theirs) = serde_json::from_str::<Option<BTreeSet<String>>>(answer).unwrap() else {
            continue;
        };
        let line = translate_powershell(text, &specs, &place);
        let words = |call: &cli_to_tools::Call| {
            call.values("argv")
                .iter()
                .fold("probe".to_owned(), |all, word| format!("{all}|{}", word.text))
        };
        let ours: BTreeSet<String> =
            line.calls.iter().filter(|call| call.tool == "probe").map(words).collect();
        assert_eq!((ours, line.opaque.len()), (theirs, 0), "{text}");
        compared += 1;
    }
    assert!(
        compared > texts.len() * 3 / 4,
        "{compared} {}",
        String::from_utf8_lossy(&output.stderr)
    );
}
