summary: Refuses Azure commands that delete or purge, and asks before any other that does more than read.
tags: [watch, cloud]
cues: [modif azure resourc, delet azure resourc]
rules:
  - id: watch-az-block
    never: {tool: "az_*", where: {words: [delete, delete-*, purge]}, certain: true}
    why: A deleted cloud resource does not come back, nor does its data.
    fix: Give the user the command, with what it would remove.
    examples:
      - ["deny: az group delete -n web -y", "deny: az keyvault purge -n web", "allow: az webapp show -n delete-me"]
  - id: watch-az-ask
    mode: ask
    never:
      tool: "az_*"
      except: {tool: "az_*", where: {words: [list, list-*, show, show-*, exists, tail, wait, what-if, validate, version, find]}, certain: true}
    why: This may change the subscription, or cost money.
    fix: Say what it changes, and in which resource group.
    examples:
      - ["ask: az vm create -n web", "allow: az vm list -o table", "allow: az account show"]
