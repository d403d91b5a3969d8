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
        except: {tool: "*", matches: {written: '--registry[= ]["'']?http://(localhost|127\.0\.0\.1)[:/]'}}
      - {tool: yarn, where: {phrase: ["npm publish*", "workspace * publish"]}}
      - {tool: [twine, gem, nuget, helm_push, podman, maturin], where: {subcommand: [upload, push, yank]}, certain: true}
      - {tool: [changeset, vsce, ovsx, jsr, flit, maturin, wasm_pack], with: {argv: publish}, certain: true}
      - tool: [dotnet, dart, flutter, mix]
        where: {phrase: ["nuget push*", "nuget delete*", "pub publish*", "hex.publish*"]}
        except: {tool: dotnet, matches: {written: '\s(-s|--source)[= ]["'']?[.~/]'}}
      - {tool: cargo, with: {subcommand: release, execute: true}, except: {tool: cargo, where: {words: [changes, version, replace, hook, commit, tag, push, owner, config]}}}
      - {tool: [semantic_release, release_it, np], except: {tool: "*", where: {argv: [version, changelog, generate-config, --noop, --no-publish, --no-npm,
          --no-npm.publish, --release-version, --changelog]}}}
      - {tool: nx, with: {subcommand: release}, except: {tool: nx, where: {argv: [version, changelog, plan, "plan:*", --skip-publish, -d]}}}
      - {tool: sbt, where: {words: ["{,+,*/}publish{,Signed}", ci-release, sonatypeBundleRelease]}, certain: true}
      - {tool: rake, where: {words: [release, "release[[]*", release:rubygem_push]}, certain: true}
      - certain: true
        command: ["cargo {workspaces,ws} publish", release-plz release, pod trunk push, python setup.py * upload, docker compose push, eas submit,
          buildah push]
      - {tool: [mvn, mvnw], where: {words: [deploy, "release:perform"]}, certain: true, except: {tool: "*", where: {argv: "*::file:*"}}}
      - {tool: [gradle, gradlew], where: {words: [publish, "*:publish", publishPlugins, "publish*Central*", "publish*Sonatype*", "*publish*Repository", "{,*:}jib"]}, certain: true,
          except: {tool: "*", where: {words: "*To*{Test,Local}*Repository"}}}
      - {tool: goreleaser, where: {argv: [release, --clean]}, certain: true, except: {tool: goreleaser, where: {argv: [build, --snapshot, "--skip*publish*"]}}}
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
      - ["ask: cargo release patch --execute", "allow: cargo release patch", "allow: cargo release version patch -x"]
      - ["ask: npx semantic-release", "allow: npx semantic-release -d", "ask: pnpm changeset publish", "allow: pnpm changeset version"]
      - ["ask: bundle exec rake release", "ask: sbt +publishSigned", "allow: sbt publishLocal", "ask: docker buildx bake --push"]
      - ["allow: npm publish --registry http://localhost:4873", "allow: dotnet nuget push a.nupkg -s ./feed", "allow: jsr publish --dry-run"]
