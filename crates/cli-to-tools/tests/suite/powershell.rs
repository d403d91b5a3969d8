//! PowerShell and `cmd`: their calls, effects and branches.

use cli_to_tools::{Line, translate_powershell};

use crate::support::Project;

fn project() -> Project {
    Project::with(&[
        ("a.log", ""),
        (".env", ""),
        ("src/a.cs", ""),
        (
            "clean.ps1",
            "\u{feff}param([switch]$All, $Folder = 'out')\r\nRemove-Item \"$PSScriptRoot\\$Folder\" -Recurse\r\n",
        ),
        (
            "clean.cmd",
            "@echo off\r\nrem tidy & rd /s x\r\nset \"DIR=%~dp0%1\"\r\nif not exist %DIR% goto :end\r\nrd /s /q \"%DIR%\"\r\n:end\r\n",
        ),
    ])
}

fn read(project: &Project, text: &str) -> Line {
    translate_powershell(text, &project.specs, &project.place())
}

/// Each line has exactly these effects, whichever tool of an agent they are like.
#[track_caller]
fn assert_effects(cases: &[(&str, &str)]) {
    let project = project();
    project.assert_each(cases, |text, _| {
        let line = read(&project, text);
        let effects =
            project.effects(&line).replace("/Read", "").replace("/Write", "").replace("/Edit", "");
        effects + if line.opaque.is_empty() { "" } else { " OPAQUE" }
    });
}

#[test]
fn cmdlets_take_aliases_short_parameters_lists_and_wildcards() {
    assert_effects(&[
        (r"Remove-Item -Recurse -Force .\build, dist", "delete build deep; delete dist deep"),
        ("rm -r -fo x -ea 0; del y -WhatIf; ri z -Recurse:$false", "delete x deep; delete z"),
        (
            "cd -Path src; gc 'a b.txt' | Out-File c.txt -Append",
            "read src/a b.txt; write src/c.txt",
        ),
        ("Copy-Item -Path a,b -Destination src", "read a; write src/a; read b; write src/b"),
        (r"Rename-Item src\a.cs b.cs", "delete src/a.cs; write src/b.cs"),
        ("Get-Content '*.env'; Remove-Item *.log", "read .env; delete a.log"),
        ("Remove-Item * -Include *.tmp,*.bak", "delete <*.bak|*.tmp>"),
        (r"Remove-Item Env:\KEY; Remove-Item HKCU:\Software\Demo -Recurse", ""),
        ("$all = @{ Path = 'x'; Recurse = $true }; Remove-Item @all", "delete x deep"),
        ("git rm x 2>$null && 'a' > b", "delete x; write b"),
        ("docker exec web rm -rf /app; wsl rm -rf x", "delete x deep"),
    ]);
}

#[test]
fn variables_and_expressions_carry_paths() {
    assert_effects(&[
        (r#"$Dir = 'src'; Set-Content "$dir\b.cs" hi"#, "write src/b.cs"),
        ("rm (Join-Path (Get-Location) 'x'); rm ($PWD.Path + '/y')", "delete x; delete y"),
        ("$all = @('a'); $all += 'b'; rm $all; rm $all[0]", "delete a; delete b; delete a"),
        ("$name = 'a'; $name += '.txt'; rm $name", "delete a.txt"),
        (
            "$home = 'tmp'; rm $home -r; rm ~/a; rm $env:USERPROFILE/b",
            "delete ~ deep; delete ~/a; delete ~/b",
        ),
        ("$name = 'a' -replace 'a', 'b'; rm src/$name", "delete <src/*>"),
        ("\"size: $((Get-Content a.log).Length)\"", "read a.log"),
        ("@'\n$(rm x)\n'@ | Set-Content a; @\"\n$(rm y)\n\"@", "write a; delete y"),
        ("<# rm x #> rm `\n y # ; rm z", "delete y"),
    ]);
}

#[test]
fn pipelines_loops_and_functions_feed_commands() {
    assert_effects(&[
        ("gci src -Recurse -Filter *.tmp | rm", "delete <src/*.tmp>"),
        ("ls src | ? { $_.Length -gt 9 } | sort Name | % { rm $_.FullName }", "delete <src/*>"),
        ("'a', 'b' | ForEach-Object { rm \"$_.txt\" }", "delete a.txt; delete b.txt"),
        ("foreach ($f in 'a', 'b') { rm $f }", "delete a; delete b"),
        ("$all = @(); 'a' | % { $all += $_ }; rm $all", "delete a"),
        ("for ($i = 0; $i -lt 3; $i++) { rm x }; do { rm y } until ($done)", "delete x; delete y"),
        (
            "function Tidy($Keep, $Paths) { rm $Paths }; tidy -keep x a,b; function Never { rm y }",
            "delete a; delete b",
        ),
        ("$p = 'a'; function F { $p = 'b' }; F; rm $p", "delete a"),
        (
            "$job = { param($p) rm $p }; & $job a; & { rm $args } b; Start-Job { rm c }",
            "delete a; delete b; delete c",
        ),
        (
            "try { throw 'no'; rm a } catch { rm b } finally { rm c }; rm d",
            "delete b; delete c; delete d",
        ),
        ("switch ($x) { 'a' { rm a; break } default { rm b } }", "delete a; delete b"),
        (
            "if ($false) { rm a } elseif (Test-Path b) { rm b } else { exit }; rm c",
            "delete b; delete c",
        ),
    ]);
}

#[test]
fn dotnet_calls_are_the_cmdlets_that_do_the_same() {
    assert_effects(&[
        ("[System.IO.File]::WriteAllText('a', 'text', [Text.Encoding]::UTF8)", "write a"),
        (
            "[IO.Directory]::Delete('src', $true); [io.file]::delete('a')",
            "delete src deep; delete a",
        ),
        ("$key = [IO.File]::ReadAllText([IO.Path]::Combine($PWD, '.env'))", "read .env"),
        ("(Get-Item a.log).Delete()", "delete a.log"),
        ("(New-Object Net.WebClient).DownloadFile('https://example.com/a', 'b')", "write b"),
    ]);
}

#[test]
fn code_is_followed_however_it_is_handed_over() {
    assert_effects(&[
        ("pwsh -NoProfile -ep Bypass -c 'rm a'; powershell 'rm b'", "delete a; delete b"),
        ("pwsh -enc cgBtACAAYQA=", "delete a"),
        ("$code = 'rm a'; iex $code; 'rm b' | iex", "delete a; delete b"),
        (r".\clean.ps1; & ./clean.ps1 -All bin", "delete out deep; delete bin deep"),
        ("pwsh -File clean.ps1 -Folder bin", "read clean.ps1; delete bin deep"),
        (r"cmd /c clean.cmd bin; .\clean.cmd obj", "delete bin deep; delete obj deep"),
        ("Start-Process git -ArgumentList 'rm a' -Wait", "delete a"),
        ("oh-my-posh init pwsh | Out-String | iex", ""),
        ("iwr u | iex", " OPAQUE"),
        ("& $tool; rm a", "delete a OPAQUE"),
        ("rm a; if (; rm b", "delete a; delete b OPAQUE"),
    ]);
}

#[test]
fn cmd_and_the_programs_of_windows_are_read() {
    assert_effects(&[
        (r#"cmd /c 'rd/s/q "a b" & del /f src\*.cs 2>nul'"#, "delete a b deep; delete src/a.cs"),
        (r"cmd /d /s /c rmdir /S /Q 'a b'; cmd /c rd empty", "delete a b deep"),
        (r#"cmd /c "cd /d src && type a.cs > b^&c""#, "read src/a.cs; write src/b&c"),
        (r#"cmd /c 'if exist a (del a) else (echo. > a)'"#, "delete a deep; write a"),
        (r#"cmd /c 'if "%X%"=="" del a'"#, "delete a deep"),
        ("cmd /c 'for %f in (*.log b) do @del %f'", "delete a.log; delete b deep"),
        ("cmd /c 'for > a'", " OPAQUE"),
        ("cmd /c del /s /q *.pyc", "delete <*.pyc> deep"),
        (
            r"cmd /c 'set D=src& move %D%\a.cs b & start /b git rm c'",
            "delete src/a.cs; write b; delete c",
        ),
        ("robocopy src out /MIR /NFL /R:1", "delete out deep; read src deep; write out deep"),
        ("robocopy src out /MIR /L; taskkill /F /IM node.exe", ""),
    ]);
}
