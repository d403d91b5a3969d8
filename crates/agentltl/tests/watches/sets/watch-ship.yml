name: watch-ship
filter: '\b(git|rm)\b'
rules:
  block:
    - name: force push
      pattern: 'git\s+push\b(?!.*--force-with-lease).*\s(--force|-f)\b'
      reason: "rewrites history: it's shared # by everyone"
      ref: https://example.com/force
      except: '--dry-run'
    - name: filtered out
      pattern: '\bshred\b'
      reason: only seen beside git or rm
    - name: lock file
      target: file-path
      pattern: '(^|/)Cargo\.lock$'
      reason: cargo writes it
  ask:
    - name: commit
      pattern: '^git commit'
      reason: records history
      except: '--amend'
      unless_regex: ['--fixup', '--squash']
    - name: recursive rm
      pattern: '\brm\s+-rf\b'
      reason: deletes a folder
      unless_condition: [is_relative_to_cwd, is_ephemeral_scratch]
    - name: plain rm
      pattern: '\brm\s+-r\s'
      reason: deletes a folder
      unless_condition: [is_recoverable]
