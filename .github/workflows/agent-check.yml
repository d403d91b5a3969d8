# Runs a test command against upgraded agents, and comments on the pull request if it fails.
# A plugin's repository can call this too, with its own command.
name: Agent check

on:
  workflow_call:
    inputs:
      command:
        description: What installs the pinned agents and tests against them
        type: string
        default: e2e/run

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Let the tests make a network namespace
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test
        shell: bash
        env:
          COMMAND: ${{ inputs.command }}
        run: bash -ec "$COMMAND" 2>&1 | tee "$RUNNER_TEMP/agents.log"
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: agents-log
          path: ${{ runner.temp }}/agents.log

  # A job of its own, so that the new agents never run beside a token that can write.
  comment:
    needs: test
    if: failure() && github.event.pull_request.number
    runs-on: ubuntu-24.04
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: agents-log
      - name: Comment
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
          RUN: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
        run: |
          {
            echo "This agent upgrade breaks the end-to-end tests ([whole log]($RUN))."
            echo
            { grep -A2 'panicked at' agents.log | head -n 40; tail -n 20 agents.log; } | cut -c1-300 | sed 's/^/    /'
          } > comment.md
          gh pr comment "$PULL_REQUEST" --body-file comment.md
