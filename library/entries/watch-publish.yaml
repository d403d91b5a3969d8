summary: Refuses to withdraw a published package, and asks before publishing.
tags: [watch, release]
cues: [unpublish, yank]
include: [ask-before-publishing]
rules:
  - id: watch-publish-block
    never:
      - {tool: [npm, pnpm, yarn, gem, cargo], where: {subcommand: [unpublish, yank]}, certain: true, except: {tool: cargo, with: {argv: --undo}}}
      - {tool: [dotnet, nuget], where: {phrase: ["nuget delete *", "delete *"]}}
    why: Builds that depend on this version would break.
    fix: Publish a fixed version, and leave withdrawing to the user.
    examples:
      - ["deny: npm unpublish web@1.0.0", "deny: gem yank web -v 1.0.0", "allow: npm unpublish web --dry-run"]
