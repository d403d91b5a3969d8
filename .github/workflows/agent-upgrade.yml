name: Agent upgrade

on:
  pull_request:
    paths: [e2e/package.json, e2e/requirements.txt]

permissions:
  contents: read
  pull-requests: write

jobs:
  agents:
    uses: ./.github/workflows/agent-check.yml
