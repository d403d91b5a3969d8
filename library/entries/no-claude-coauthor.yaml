summary: Refuses a commit, tag or note that credits Claude as its author or co-author. People may be credited.
tags: [git]
harnesses: [claude-code]
cues: [co-author, coauthor, attribution commit, ai attribution, claude attribution, generated with claude]
rules:
  - id: no-claude-coauthor
    never:
      - tool: [git_commit, git_commit_tree, git_tag, git_notes, git_merge, git_revert, git_cherry_pick]
        certain: true
        matches:
          "*":
            - '(?im)co-authored-by[:=] *claude( (code|opus|sonnet|haiku|ai|\d|\w+ \d)[^<\n]*)? *(<|\[bot|$)'
            - '(?i)generated (with|by) \[?(github |openai |mistral )?claude'
            - '(?i)noreply@anthropic\.com'
      - {tool: git_commit, where: {author: ["Claude", "Claude <*", "Claude Code*"]}}
      - {tool: git_commit, where: {config: "user.name=Claude*"}, certain: true}
      - {tool: git_commit, when: {env: {GIT_AUTHOR_NAME: "Claude"}}, certain: true}
    why: The user signs this history, and wants no tool named in it.
    fix: Commit again without the trailer, the "Generated with" line or the changed author.
    examples:
      - - "deny: git commit -m Fix -m 'Co-Authored-By: Claude <noreply@anthropic.com>'"
        - "deny: git commit -m Fix --trailer 'Co-authored-by=Claude <bot@example.com>'"
        - "deny: git tag -a v1 -m 'Generated with Claude'"
        - "deny: git commit -m Fix --author 'Claude <bot@example.com>'"
      - - "allow: git commit -m Fix -m 'Co-authored-by: A Colleague <colleague@example.com>'"
        - "allow: git commit -m 'Document the Claude hook'"
