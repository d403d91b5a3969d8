settings: {mode: warn, unparseable: {auto: note}, tests: pytest, reminders: {interval: 9}}
disable: [memory-first]
tools:
  ship: {options: [{flags: [-e, --env]}], positionals: [{name: service}]}
rules:
  - id: a
    never: {tool: ship, with: {env: prod}, matches: {service: "^a+"}, except: [ls], certain: true}
    when: {branch: main, env: {A: "*"}}
    examples: [["deny: ship -e prod a"]]
  - {id: b, before: {first: "@tests", then: git_push, since: {changes: "*.py"}, within: 1h}}
  - {id: c, at_most: {call: {tool: rm, with: {paths: $p}}, times: 2, per: turn}}
  - {id: d, finally: {call: make, since: [Edit, Write]}, from: {id: "0123456789"}}
  - {id: e, ltl: 'G(now("a") -> X !now("b"))'}
  - {id: f, require: {tool: rm, where: {paths: "tmp/*"}}}
