summary: Asks before a .NET assembly is decompiled, or a NuGet package is fetched or unpacked by hand.
tags: [watch, dotnet]
cues: [decompil assembl]
rules:
  - id: watch-dotnet-ask
    mode: ask
    never:
      - [ilspycmd, ilspy, ildasm, dotnet_ildasm, monodis, ikdasm, dnspy, dotpeek]
      - {tool: dotnet, where: {words: [ildasm, dotnet-ildasm, ilspycmd]}, certain: true}
      - {tool: nuget, with: {subcommand: install}, certain: true}
      - tool: [curl, wget, unzip, tar, 7z_x, invoke_webrequest, expand_archive]
        where: {"*": ["*.nupkg", "*nuget.org/api/v2/package/*"]}
        certain: hinted
    why: A library's published source and docs say more than its binaries, and its licence may forbid this.
    fix: Read the package's repository or its XML documentation.
    examples:
      - ["ask: ilspycmd Lib.dll", "ask: unzip lib.1.0.nupkg", "ask: nuget install Serilog", "ask: curl -O https://example.com/a.nupkg"]
      - ["allow: dotnet restore", "allow: dotnet pack", "allow: ls a.nupkg"]
