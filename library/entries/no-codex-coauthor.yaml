summary: Refuses a commit, tag or note that credits Codex as its author or co-author. People may be credited.
tags: [git]
harnesses: [codex]
cues: [co-author, coauthor, attribution commit, ai attribution, codex attribution, generated with codex]
rules:
  - id: no-codex-coauthor
    never:
      - tool: [git_commit, git_commit_tree, git_tag, git_notes, git_merge, git_revert, git_cherry_pick]
        certain: true
        matches:
          "*":
            - '(?im)co-authored-by[:=] *(openai )?codex( cli)? *(<|\[bot|$)'
            - '(?i)generated (with|by) \[?(github |openai |mistral )?codex'
            - '(?i)noreply@openai\.com'
      - {tool: git_commit, where: {author: ["Codex", "Codex <*"]}}
      - {tool: git_commit, where: {config: "user.name=Codex*"}, certain: true}
      - {tool: git_commit, when: {env: {GIT_AUTHOR_NAME: "Codex"}}, certain: true}
    why: The user signs this history, and wants no tool named in it.
    fix: Commit again without the trailer, the "Generated with" line or the changed author.
    examples:
      - - "deny: git commit -m Fix -m 'Co-Authored-By: Codex <noreply@openai.com>'"
        - "deny: git commit -m Fix --trailer 'Co-authored-by=Codex <bot@example.com>'"
        - "deny: git tag -a v1 -m 'Generated with Codex'"
        - "deny: git commit -m Fix --author 'Codex <bot@example.com>'"
      - - "allow: git commit -m Fix -m 'Co-authored-by: A Colleague <colleague@example.com>'"
        - "allow: git commit -m 'Document the Codex hook'"
