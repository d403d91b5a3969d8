# PowerShell and its cmdlets. Aliases and the common parameters need no entry.
# docs/shell.md explains the format.

pwsh powershell:
  style: powershell
  posix: true
  argv: true
  options:
    - {flags: [-Command, -c, -CommandWithArgs, -cwa], dest: _inline, type: bool}
    - {flags: [-EncodedCommand, -e, -ec], dest: encoded, role: text}
    - {flags: [-File, -f], type: last, role: word}
    - {flags: [-WorkingDirectory, -wd], dest: _folder, role: cwd}
  other_options: [-ExecutionPolicy, -ep, -WindowStyle, -w, -InputFormat, -OutputFormat, -of, -ConfigurationName]
  positionals: [{name: _code, nargs: "*", role: text}]
  does: [code $_code unless file, pwsh $_code]

Remove-Item:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: paths, type: list, role: delete}
    - {flags: [-Recurse, -rf, -fr], dest: recursive, type: bool}
    - {flags: [-Include, -Filter], dest: include, type: list, role: text}
    - {flags: [-Force], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Exclude]
  positionals: [{name: paths, nargs: "*", role: delete}]
  does:
    - items paths
    - untouched
    - deep if recursive

Get-Content:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: paths, type: list, role: read}
    - {flags: [-TotalCount, -Head, -First, -Tail, -Last], dest: lines}
    - {flags: [-Raw], type: bool}
  other_options: [-Delimiter, -ReadCount]
  positionals: [{name: paths, nargs: "*", role: read}]
  does:
    - items paths
    - readonly
    - print cat $paths
    - print head $paths if lines
    - print tail $paths if argv=-[Tt]a*|-[Ll]a*

Import-Csv Import-Clixml Format-Hex:
  style: powershell
  argv: true
  options: [{flags: [-Path, -LiteralPath], dest: paths, type: list, role: read}]
  other_options: [-Delimiter, -Header]
  positionals: [{name: paths, nargs: "*", role: read}]
  does: [items paths, readonly]

Set-Content Out-File Clear-Content Export-Csv Export-Clixml: &writer
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath, -FilePath], role: path}
    - {flags: [-Value, -InputObject], type: list, role: text}
    - {flags: [-Append], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Width]
  positionals:
    - {name: path, role: path, unless: path}
    - {name: value, nargs: "*", role: text}
  does: [untouched, print tee $path, print nothing]

Tee-Object:
  <<: *writer
  other_options: [-Variable]
  does: [untouched, forwards, print tee $path]

Add-Content:
  <<: *writer
  does: [set append, untouched, print tee $path, print nothing]

New-Item:
  style: powershell
  argv: true
  options:
    - {flags: [-Path], role: path}
    - {flags: [-ItemType, -Type], dest: kind}
    - {flags: [-Name], dest: _name}
    - {flags: [-Value], role: text}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Target]
  positionals: [{name: path, role: path, unless: path}]
  does:
    - untouched
    - write $path unless kind=[Dd]ir* or _name
    - mkdir $path if kind=[Dd]ir*
    - write $_name if _name unless path or kind=[Dd]ir*
    - fill $path if _name and path unless kind=[Dd]ir*
    - print paths $path unless _name

Copy-Item:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: sources, type: list, role: path}
    - {flags: [-Destination], role: path}
    - {flags: [-Recurse], dest: recursive, type: bool}
    - {flags: [-Force], type: bool}
    - {flags: [-Include, -Filter], dest: include, type: list, role: text}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Exclude]
  positionals:
    - {name: sources, nargs: "*", role: path, unless: sources}
    - {name: destination, role: path, unless: destination}
  does: [items sources, untouched, copy $sources $destination]

Move-Item: &mover
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: sources, type: list, role: path}
    - {flags: [-Destination, -NewName], role: path}
    - {flags: [-Force], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  positionals:
    - {name: sources, nargs: "*", role: path, unless: sources}
    - {name: destination, role: path, unless: destination}
  does: [items sources, untouched, move $sources $destination]

Rename-Item:
  <<: *mover
  does: [items sources, set _beside, untouched, move $sources $destination]

Expand-Archive:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], role: load}
    - {flags: [-DestinationPath], dest: destination}
  positionals: [{name: path, role: load, unless: path}, {name: destination, unless: destination}]
  does: [fill . $destination]

Compress-Archive:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: sources, type: list}
    - {flags: [-DestinationPath], dest: destination, role: output}
  other_options: [-CompressionLevel]
  positionals:
    - {name: sources, nargs: "*", unless: sources}
    - {name: destination, role: output, unless: destination}
  does: [untouched]

Select-String:
  style: powershell
  argv: true
  options:
    - {flags: [-Pattern], role: text}
    - {flags: [-NotMatch], dest: invert_match, type: bool}
    - {flags: [-CaseSensitive], dest: _exact, type: bool}
    - {flags: [-Quiet], type: bool}
    - {flags: [-Path, -LiteralPath], dest: paths, type: list, role: read}
  other_options: [-Context]
  positionals:
    - {name: pattern, role: text, unless: pattern}
    - {name: paths, nargs: "*", role: read}
  does:
    - items paths if paths
    - set _extended
    - set ignore_case unless _exact
    - readonly
    - selects
    - print grep $paths

Set-Location:
  style: powershell
  argv: true
  options: &location [{flags: [-Path, -LiteralPath], dest: _folder}]
  positionals: [{name: _folder}]
  does: [readonly, same_shell, builtin cd $_folder]

Push-Location:
  style: powershell
  argv: true
  options: *location
  positionals: [{name: _folder}]
  does: [readonly, same_shell, builtin pushd $_folder]

Pop-Location:
  style: powershell
  argv: true
  does: [readonly, same_shell, builtin popd $argv]

Write-Output Write-Host Write-Error Write-Warning Write-Verbose Write-Information:
  style: powershell
  argv: true
  other_options: [-ForegroundColor, -BackgroundColor, -Separator]
  positionals: [{name: words, nargs: "*", role: text}]
  does: [readonly, print echo, verbatim]

Invoke-WebRequest Invoke-RestMethod:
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

Invoke-Expression:
  style: powershell
  argv: true
  options: [{flags: [-Command], dest: _code, role: command}]
  positionals: [{name: _code, role: command}]
  does: [same_shell, powershell $_code]

Stop-Process:
  style: powershell
  argv: true
  options:
    - {flags: [-Force], type: bool}
    - {flags: [-WhatIf], dest: dry_run, type: bool, role: inert}
  other_options: [-Name, -ProcessName, -Id]
  does: [untouched]

Start-Process:
  style: powershell
  argv: true
  options:
    - {flags: [-FilePath], dest: _program_file}
    - {flags: [-ArgumentList, -Args], dest: _arguments, type: list, role: command}
    - {flags: [-WorkingDirectory], dest: _folder, role: cwd}
    - {flags: [-RedirectStandardOutput, -RedirectStandardError], dest: _logs, type: list, role: output}
  other_options: [-WindowStyle, -Verb, -Credential]
  positionals:
    - {name: _program_file, unless: _program_file}
    - {name: _arguments, nargs: "*", role: command}
  does: [background, start_process $_program_file $_arguments]

Get-ChildItem:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: paths, type: list}
    - {flags: [-Include, -Filter], dest: include, type: list, role: text}
    - {flags: [-Recurse, -s], dest: recursive, type: bool}
    - {flags: [-File, -Force, -Directory], dest: _kinds, type: bool}
  other_options: [-Exclude, -Depth, -Attributes]
  positionals: [{name: paths}, {name: include, role: text}]
  does: [readonly, print children $paths]

Get-Item Resolve-Path Convert-Path:
  style: powershell
  argv: true
  options: [{flags: [-Path, -LiteralPath], dest: paths, type: list}]
  positionals: [{name: paths, nargs: "*"}]
  does: [items paths, readonly, print paths $paths]

Join-Path:
  style: powershell
  argv: true
  options:
    - {flags: [-Path], dest: _start}
    - {flags: [-ChildPath, -AdditionalChildPath], dest: _rest, type: list}
  positionals: [{name: _start, unless: _start}, {name: _rest, nargs: "*"}]
  does: [readonly, print joined $_start $_rest]

Split-Path:
  style: powershell
  argv: true
  options:
    - {flags: [-Path, -LiteralPath], dest: _whole}
    - {flags: [-Leaf], type: bool}
    - {flags: [-LeafBase, -Extension, -Qualifier, -NoQualifier, -IsAbsolute], dest: _other, type: bool}
  positionals: [{name: _whole}]
  does: [readonly, print dirname $_whole unless _other, print basename $_whole if leaf]

Get-Command:
  style: powershell
  argv: true
  options: [{flags: [-Name], dest: _names, type: list}]
  other_options: [-CommandType, -Module]
  positionals: [{name: _names, nargs: "*"}]
  does: [readonly, print which $_names]

Get-Location:
  style: powershell
  argv: true
  does: [readonly, print pwd]

Select-Object:
  style: powershell
  argv: true
  options: [{flags: [-First, -Last], dest: lines}]
  other_options: [-Skip, -SkipLast, -Index, -Property, -ExpandProperty, -ExcludeProperty]
  does:
    - readonly
    - print lines
    - print head if argv=-[Ff]*
    - print tail if argv=-[LlSsIi]*

Sort-Object Where-Object ForEach-Object Get-Unique:
  style: powershell
  argv: true
  does: [readonly, selects, print tail]

Out-String Out-Host Out-Default:
  style: powershell
  argv: true
  options: [{flags: [-Stream], dest: _lines, type: bool}, {flags: [-Width], dest: _width}]
  does: [readonly, print cat]

Out-Null Measure-Object:
  style: powershell
  argv: true
  does: [readonly, hides]

# What a script block among their arguments runs is read with that block.
? Get-Process Get-Date Get-Member Get-Help Get-Module Get-Service Get-Job Get-Volume
  Get-PSDrive Get-ItemProperty Get-FileHash Get-Acl Get-CimInstance Get-WmiObject Get-Variable
  Get-NetTCPConnection Get-ExecutionPolicy Get-Random Test-Path Test-Connection Test-NetConnection
  Test-Json Format-Table Format-List Format-Wide Group-Object Compare-Object Join-String
  ConvertFrom-Json ConvertTo-Json ConvertFrom-Csv ConvertTo-Csv Add-Member New-Object Start-Sleep
  Clear-Host Set-StrictMode Write-Progress Write-Debug Measure-Command Invoke-Command Start-Job
  Start-ThreadJob Wait-Job Receive-Job
:
  style: powershell
  argv: true
  does: [readonly]

Invoke-Pester:
  style: powershell
  argv: true
  does: [untouched, tests]
