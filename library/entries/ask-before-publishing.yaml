summary: Asks before a package, an image or a release is published or withdrawn, or a repository is made public.
tags: [release]
cues: [publish, publish package, publish release, creat release, cut release, docker push]
rules:
  - id: ask-before-publishing
    mode: ask
    never:
      - tool: [npm, pnpm, yarn, bun, deno, lerna, cargo, uv, poetry, pdm, hatch, rye]
        where: {subcommand: [publish, unpublish, deprecate, yank]}
        certain: true
      - {tool: yarn, where: {phrase: ["npm publish*", "workspace * publish"]}}
      - {tool: [twine, gem, nuget, helm_push, podman], where: {subcommand: [upload, push, yank]}, certain: true}
      - {tool: [changeset, vsce, ovsx, jsr, flit, maturin], with: {argv: publish}, certain: true}
      - {tool: [dotnet, dart, flutter, mix], where: {phrase: ["nuget push*", "nuget delete*", "pub publish*", "hex.publish*"]}}
      - {tool: [mvn, mvnw], where: {words: [deploy, "release:perform"]}, certain: true}
      - {tool: [gradle, gradlew], where: {words: [publish, "*:publish", publishPlugins, "publish*Central*", "publish*Sonatype*"]}, certain: true}
      - {tool: goreleaser, with: {argv: release}, certain: true, except: {tool: goreleaser, where: {argv: [--snapshot, "--skip*publish*"]}}}
      - {tool: docker_push, except: {tool: docker_push, where: {image: ["localhost[:/]*", "127.0.0.1:*"]}}}
      - {tool: [docker_build, docker_buildx], with: {push: true}}
      - {tool: gh_release_create, with: {draft: false}}
      - {tool: [gh_repo_create, gh_gist_create], with: {public: true}}
      - {tool: gh_repo_edit, with: {visibility: public}}
    why: Others can fetch it at once, and a version cannot be taken back or used again.
    fix: Do a dry run or make a draft, and let the user release it.
    examples:
      - ["ask: npm publish", "ask: pnpm -r publish", "ask: cargo publish -p core", "ask: python -m twine upload dist/a.whl"]
      - ["ask: docker push acme/web", "ask: docker buildx build --push .", "ask: gh release create v1", "ask: gem yank a -v 1"]
      - ["allow: npm publish --dry-run", "allow: npm pack", "allow: dotnet publish", "allow: gh release create v1 --draft"]
      - ["allow: ./gradlew publishToMavenLocal", "allow: goreleaser release --snapshot", "allow: docker push localhost:5000/web"]
