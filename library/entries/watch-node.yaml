summary: Judges JavaScript and TypeScript that is run inline or written to a file, for deletion, shell calls and eval.
tags: [watch, code]
cues: [child_process]
rules:
  - id: watch-node-block
    never:
      - tool: &runtimes [node, tsx, ts_node, bun, deno]
        matches:
          code: &refused
            - '\b(rm|rmdir|rimraf)(Sync)?\(\s*([''"`](/|~/?)[''"`]|(os\.)?homedir\(\)|process\.env\.HOME)\s*[,)]'
            - '\bexec(Sync)?\(\s*[''"`](sudo )?rm -rf (/\*?|~)[''"` ]'
            - '\bnew Function\('
      - {tool: [Edit, Write], where: {file_path: &files ["*.js", "*.[mc]js", "*.ts", "*.[mc]ts", "*.[jt]sx"]}, matches: {added: *refused}, certain: true}
    why: This code can wipe the machine, or run whatever its input holds.
    fix: Delete a named folder, and write the function out.
    examples:
      - ["deny: node -e \"fs.rmSync('/', {recursive: true})\"", "deny: echo 'new Function(text)()' >> app.ts"]
      - ["allow: node -e \"fs.rmSync('/tmp/a')\"", "allow: echo 'new FunctionCall(a)' >> app.ts"]
  - id: watch-node-ask
    mode: ask
    never:
      - tool: *runtimes
        matches:
          code: &asked
            - '\b(rm|rmdir)(Sync)?\((?!\s*([''"`](\./)?(/tmp/|(build|dist|node_modules|coverage)\b)|[\w.]*(?i:te?mp)))[^\n]*recursive:\s*true'
            - '\b(unlinkSync|(fs|promises)\.unlink|execSync|(child_process[''")]*|cp)\.exec)\('
            - '\bvm\.(runIn\w*Context|Script)\('
            - '(?m)(^\s*|[=(,;:]\s*|(return|await) )(eval|exec)\('
      - {tool: [Edit, Write], where: {file_path: *files}, matches: {added: *asked}, certain: true}
    why: This code deletes files or runs text as a command, out of the guard's sight.
    fix: Use the shell for one-off deletions, execFile with a list, and JSON.parse.
    examples:
      - ["ask: node -e \"require('child_process').execSync('ls')\"", "ask: echo 'fs.rmSync(dir, {recursive: true})' >> a.js"]
      - ["allow: echo 'const m = pattern.exec(line)' >> a.js", "allow: node -e \"fs.rmSync('dist', {recursive: true})\""]
