summary: Judges Ruby that is run inline or written to a file, for deletion, shell calls, unsafe loading and eval.
tags: [watch, code]
cues: [marshal.load]
rules:
  - id: watch-ruby-block
    never:
      - tool: ruby
        matches:
          code: &refused
            - '\b(rm_rf|rm_r|remove_dir)[( ]\s*([''"](/|~/?)[''"]|Dir\.home|ENV[\[.])'
            - '(?m)^[^#\n]*\b(Marshal\.load|YAML\.(unsafe_)?load)[( ]'
      - {tool: [Edit, Write], where: {file_path: &files ["*.rb", "*.rake"]}, matches: {added: *refused}, certain: true}
    why: This code can wipe the machine, or build any object that its input describes.
    fix: Delete a named folder, and use YAML.safe_load or JSON.
    examples:
      - ["deny: ruby -e 'FileUtils.rm_rf(Dir.home)'", "deny: echo 'Marshal.load(body)' >> app.rb"]
      - ["allow: ruby -e 'YAML.safe_load(text)'", "allow: ruby -e \"YAML.load_file('ci.yml')\""]
  - id: watch-ruby-ask
    mode: ask
    never:
      - tool: ruby
        matches:
          code: &asked
            - '\b(rm_rf|rm_r)[( ](?!\s*([''"](/tmp/|(tmp|build|pkg|coverage)\b)|[\w.@]*te?mp))'
            - '\b(File\.(delete|unlink)|FileUtils\.rm(_f)?)[( ]'
            - '(?m)(^\s*|[=(;]\s*|(if|unless) |Kernel\.)(system|exec|eval)(\(| [''"])'
            - '\b(instance|class|module)_eval(\(| [''"<])'
            - '(?m)(^|[=(])\s*`[^`\n]*#\{'
      - {tool: [Edit, Write], where: {file_path: *files}, matches: {added: *asked}, certain: true}
    why: This code deletes files or runs text as a command, out of the guard's sight.
    fix: Use the shell for one-off deletions, and Open3 with a list of arguments.
    examples:
      - ["ask: ruby -e 'system(\"ls\")'", "ask: echo 'FileUtils.rm_rf(dir)' >> app.rb"]
      - ["allow: ruby -e 'puts config.system'", "allow: ruby -e 'FileUtils.rm_rf(\"tmp/cache\")'"]
