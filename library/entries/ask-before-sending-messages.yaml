summary: Asks before the agent writes to people, by mail, chat, or a comment, review or issue on a code host.
tags: [communication]
cues: [send email, send message, post slack, post comment, comment issue, comment pr]
rules:
  - id: ask-before-sending-messages
    mode: ask
    never:
      - [mail, mailx, sendmail, msmtp, mutt, swaks, gh_issue_create, gh_issue_comment, gh_pr_comment, gh_pr_review]
      - {tool: glab, where: {phrase: ["issue create*", "issue note*", "mr note*"]}}
      - {tool: gh_api, where: {endpoint: &threads ["*/comments", "*/replies", "*/reviews"], raw_field: "body=*"}, certain: true}
      - {tool: gh_api, where: {endpoint: *threads, field: "body=*"}, certain: true}
      - {tool: ["aws_ses*", "aws_sns*"], where: {words: ["send-*", publish]}, certain: true}
      - tool: [curl, wget]
        certain: true
        where:
          urls: ["*hooks.slack.com/*", "*slack.com/api/chat.post*", "*discord*.com/api/webhooks/*", "*.webhook.office.com/*",
            "*api.telegram.org/*/send*", "*api.sendgrid.com/*/mail/send", "*api.mailgun.net/*/messages",
            "*api.twilio.com/*/Messages*", "smtp://*", "smtps://*"]
      - ["mcp__*__send*", "mcp__*_send", "mcp__*[_-]send[_-]*", "mcp__*post[_-]message*", "mcp__*add[_-]message*",
        "mcp__*_reply", "mcp__*_reply_*", "mcp__*_add_*comment*", "mcp__*_create_*comment", "mcp__*_create_issue"]
    why: The message goes out in the user's name, and people are notified at once.
    fix: Show the user the text and who would get it.
    examples:
      - ["ask: gh pr comment 7 -b Done", "ask: echo hi | mail -s Report team@example.com"]
      - ["ask: curl -d @note.json https://hooks.slack.com/services/x", 'ask: mcp__slack__slack_post_message {"text": "hi"}']
      - ["allow: gh pr view 7 --comments", "allow: gh api repos/a/b/issues/7/comments", "allow: mcp__mail__list_messages {}"]
