summary: Refuses AWS operations that delete or revoke, and asks before any other that does more than read.
tags: [watch, cloud]
cues: [modif aws resourc, delet aws resourc]
rules:
  - id: watch-aws-block
    never:
      - [aws_s3_rm, aws_s3_rb]
      - {tool: "aws_*", matches: {phrase: '^\S+ ((batch-)?(delete|remove|deregister|terminate|purge|reset|revoke)-|release-address)'}}
    why: A deleted cloud resource does not come back, nor does its data.
    fix: Give the user the command, with what it would remove.
    examples:
      - ["deny: aws --profile dev ec2 terminate-instances --instance-ids i-1", "deny: aws s3 rb s3://assets"]
      - ["allow: aws ec2 describe-instances", "allow: aws ec2 terminate-instances --dry-run", "allow: aws logs tail delete-user"]
  - id: watch-aws-ask
    mode: ask
    never:
      tool: "aws_*"
      except:
        tool: "aws_*"
        matches: {phrase: '^\S+ ((batch-)?(get|list|describe|head|search|filter|lookup)-|(ls|list|tail|wait|scan|query)( |$))'}
    why: This may change the account, or cost money.
    fix: Say what it changes, in which account and region.
    examples:
      - ["ask: aws ec2 run-instances", "ask: aws s3 cp a s3://assets/", "ask: aws lambda invoke --function-name get-user out"]
      - ["allow: aws s3 ls", "allow: aws --region eu-west-1 sts get-caller-identity", "allow: aws ec2 help"]
