# Cmdlets. On a PowerShell line, `powershell-NAME` goes before the program NAME.
# docs/shell.md explains the format.

? Remove-Item|powershell-rm|powershell-del|powershell-erase|powershell-rd|powershell-ri|powershell-rmdir
:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: paths, type: list, role: delete}
    - {flags: [-Recurse, -rf], dest: recursive, type: bool}
    - {flags: [-Force], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-ErrorAction, -ea, -Include, -Exclude, -Filter]
  positionals: [{name: paths, nargs: "*", role: delete}]
  does:
    - untouched
    - deep if recursive

Get-Content|powershell-cat|powershell-gc|powershell-type:
  style: powershell
  argv: true
  options: [{flags: [-Path, -LiteralPath], dest: paths, type: list, role: read}]
  other_options: [-TotalCount, -Head, -First, -Tail, -Last, -Encoding, -ErrorAction, -ea]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [readonly]

Set-Content Out-File Clear-Content Tee-Object:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath, -FilePath], role: path}
    - {flags: [-Value, -InputObject], role: text}
    - {flags: [-Append], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Encoding, -ErrorAction, -ea, -Width]
  positionals:
    - {name: path, role: path, unless: path}
    - {name: value, role: text}
  does:
    - untouched
    - write $path unless append
    - edit $path if append

Add-Content|powershell-ac:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], role: edit}
    - {flags: [-Value], role: text}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Encoding, -ErrorAction, -ea]
  positionals:
    - {name: path, role: edit, unless: path}
    - {name: value, role: text}
  does: [untouched]

New-Item|powershell-ni:
  style: powershell
  argv: true
  options:
    - {flags: [-Path], role: path}
    - {flags: [-ItemType, -Type], dest: kind}
    - {flags: [-Value], role: text}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Name, -ErrorAction, -ea]
  positionals: [{name: path, role: path, unless: path}]
  does:
    - untouched
    - write $path unless kind=[Dd]ir*

Copy-Item|powershell-cp|powershell-copy|powershell-cpi:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: sources, type: list, role: path}
    - {flags: [-Destination], role: path}
    - {flags: [-Recurse], dest: recursive, type: bool}
    - {flags: [-Force], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-ErrorAction, -ea, -Include, -Exclude, -Filter]
  positionals:
    - {name: sources, nargs: "*", role: path, unless: sources}
    - {name: destination, role: path, unless: destination}
  does: [untouched, copy $sources $destination]

Move-Item|powershell-mv|powershell-move|powershell-mi Rename-Item|powershell-ren:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: sources, type: list, role: path}
    - {flags: [-Destination, -NewName], role: path}
    - {flags: [-Force], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-ErrorAction, -ea]
  positionals:
    - {name: sources, nargs: "*", role: path, unless: sources}
    - {name: destination, role: path, unless: destination}
  does: [untouched, move $sources $destination]

Select-String|powershell-sls:
  style: powershell
  argv: true
  options:
    - {flags: [-Pattern], role: text}
    - {flags: [-Path, -LiteralPath], dest: paths, type: list, role: read}
  other_options: [-Context, -Encoding, -ErrorAction, -ea]
  positionals:
    - {name: pattern, role: text, unless: pattern}
    - {name: paths, nargs: "*", role: read}
  does: [readonly]

Set-Location|powershell-cd|powershell-sl|powershell-chdir:
  style: powershell
  argv: true
  does: [readonly, same_shell, builtin cd $argv]

Push-Location|powershell-pushd:
  style: powershell
  argv: true
  does: [readonly, same_shell, builtin pushd $argv]

Pop-Location|powershell-popd:
  style: powershell
  argv: true
  does: [readonly, same_shell, builtin popd $argv]

Write-Output|powershell-write Write-Host:
  style: powershell
  argv: true
  other_options: [-ForegroundColor]
  positionals: [{name: words, nargs: "*", role: text}]
  does: [readonly, print echo, verbatim]

Invoke-WebRequest|powershell-iwr Invoke-RestMethod|powershell-irm:
  style: powershell
  argv: true
  options:
    - {flags: [-Uri]}
    - {flags: [-OutFile], dest: output, role: output}
    - {flags: [-InFile], dest: input, role: load}
    - {flags: [-Method]}
    - {flags: [-Body, -Headers], dest: _text, role: text}
  positionals: [{name: uri, unless: uri}]
  does: [untouched]

Invoke-Expression|powershell-iex:
  style: powershell
  argv: true
  options: [{flags: [-Command], dest: _code, role: command}]
  positionals: [{name: _code, role: command}]
  does: [powershell $_code]

Stop-Process:
  style: powershell
  argv: true
  options:
    - {flags: [-Force], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Name, -Id]
  does: [untouched]

? Get-ChildItem|powershell-ls|powershell-dir|powershell-gci Get-Item Get-Location Get-Process
  Get-Command Get-Date Test-Path Resolve-Path Select-Object|powershell-select
  Sort-Object|powershell-sort Measure-Object Format-Table Format-List Out-String Out-Null
  ConvertFrom-Json ConvertTo-Json Start-Sleep
:
  style: powershell
  argv: true
  does: [readonly]
