# Cmdlets. On a PowerShell line, `powershell-NAME` goes before the program NAME.

Remove-Item|powershell-rm|powershell-del|powershell-erase|powershell-rd|powershell-ri|powershell-rmdir:
  style: powershell
  usage: paths:-Path|-LiteralPath=*/delete recursive:-Recurse|-rf force:-Force dry_run:-WhatIf/inert
    _:-ErrorAction|-ea|-Include|-Exclude|-Filter= paths*/delete; untouched; deep if recursive
Get-Content|powershell-cat|powershell-gc|powershell-type:
  style: powershell
  usage: paths:-Path|-LiteralPath=*/read _:-TotalCount|-Head|-First|-Tail|-Last|-Encoding|-ErrorAction|-ea= paths*/read; readonly
Set-Content Out-File Clear-Content Tee-Object:
  style: powershell
  usage: path:-Path|-LiteralPath|-FilePath=/path value:-Value|-InputObject=/text append:-Append dry_run:-WhatIf/inert
    _:-Encoding|-ErrorAction|-ea|-Width= path/path!path value/text; untouched; write $path if !append; edit $path if append
Add-Content|powershell-ac:
  style: powershell
  usage: path:-Path|-LiteralPath=/edit value:-Value=/text dry_run:-WhatIf/inert _:-Encoding|-ErrorAction|-ea= path/edit!path value/text; untouched
New-Item|powershell-ni:
  style: powershell
  usage: path:-Path=/path kind:-ItemType|-Type= value:-Value=/text dry_run:-WhatIf/inert _:-Name|-ErrorAction|-ea= path/path!path;
    untouched; write $path if kind!=[Dd]ir*
Copy-Item|powershell-cp|powershell-copy|powershell-cpi:
  style: powershell
  usage: sources:-Path|-LiteralPath=*/path destination:-Destination=/path recursive:-Recurse force:-Force dry_run:-WhatIf/inert
    _:-ErrorAction|-ea|-Include|-Exclude|-Filter= sources*/path!sources destination/path!destination; untouched; copy $sources $destination
Move-Item|powershell-mv|powershell-move|powershell-mi Rename-Item|powershell-ren:
  style: powershell
  usage: sources:-Path|-LiteralPath=*/path destination:-Destination|-NewName=/path force:-Force dry_run:-WhatIf/inert
    _:-ErrorAction|-ea= sources*/path!sources destination/path!destination; untouched; move $sources $destination
Select-String|powershell-sls:
  style: powershell
  usage: pattern:-Pattern=/text paths:-Path|-LiteralPath=*/read _:-Context|-Encoding|-ErrorAction|-ea= pattern/text!pattern paths*/read; readonly
Set-Location|powershell-cd|powershell-sl|powershell-chdir Push-Location|powershell-pushd Pop-Location|powershell-popd:
  style: powershell
  usage: ; readonly
Write-Output|powershell-write Write-Host: {style: powershell, usage: "_:-ForegroundColor= words*/text; readonly; print echo"}
Invoke-WebRequest|powershell-iwr Invoke-RestMethod|powershell-irm:
  style: powershell
  usage: uri:-Uri= output:-OutFile=/output input:-InFile=/load method:-Method= _text:-Body|-Headers=/text uri!uri; untouched
Invoke-Expression|powershell-iex: {style: powershell, usage: "_code:-Command=/command _code/command; powershell $_code"}
Stop-Process: {style: powershell, usage: "force:-Force dry_run:-WhatIf/inert _:-Name|-Id=; untouched"}
? Get-ChildItem|powershell-ls|powershell-dir|powershell-gci Get-Item Get-Location Get-Process Get-Command Get-Date Test-Path Resolve-Path
  Select-Object|powershell-select Sort-Object|powershell-sort Measure-Object Format-Table Format-List Out-String Out-Null
  ConvertFrom-Json ConvertTo-Json Start-Sleep
:
  style: powershell
  usage: ; readonly
