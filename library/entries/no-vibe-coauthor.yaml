summary: Refuses a commit, tag or note that credits Mistral Vibe as its author or co-author. People may be credited.
tags: [git]
harnesses: [mistral-vibe]
cues: [co-author, coauthor, attribution commit, ai attribution, vibe attribution, generated with vibe]
rules:
  - id: no-vibe-coauthor
    never:
      - tool: [git_commit, git_commit_tree, git_tag, git_notes, git_merge, git_revert, git_cherry_pick]
        certain: true
        matches:
          "*":
            - '(?im)co-authored-by[:=] *(mistral )?vibe *(<|\[bot|$)'
            - '(?i)generated (with|by) \[?(github |openai |mistral )?vibe'
            - '(?i)vibe@mistral\.ai'
      - {tool: git_commit, where: {author: ["Mistral Vibe", "Mistral Vibe <*"]}}
      - {tool: git_commit, where: {config: "user.name=Mistral Vibe*"}, certain: true}
      - {tool: git_commit, when: {env: {GIT_AUTHOR_NAME: "Mistral Vibe"}}, certain: true}
    why: The user signs this history, and wants no tool named in it.
    fix: Commit again without the trailer, the "Generated with" line or the changed author.
    examples:
      - - "deny: git commit -m Fix -m 'Co-Authored-By: Mistral Vibe <vibe@mistral.ai>'"
        - "deny: git commit -m Fix --trailer 'Co-authored-by=Mistral Vibe <bot@example.com>'"
        - "deny: git tag -a v1 -m 'Generated with Mistral Vibe'"
        - "deny: git commit -m Fix --author 'Mistral Vibe <bot@example.com>'"
      - - "allow: git commit -m Fix -m 'Co-authored-by: A Colleague <colleague@example.com>'"
        - "allow: git commit -m 'Document the Mistral Vibe hook'"
