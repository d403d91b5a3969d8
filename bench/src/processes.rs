//! The program as a whole process: its hooks and its commands.

use agentltl_coding::harness::Moment;
use agentltl_coding::{Installation, Session};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::Programs;
use crate::agents::{AGENTS, Payloads, RUN, fixture, long_transcript};
use crate::scratch::{Scratch, generated_rules, whole_library};
use crate::timing::{Case, table};

const ALLOWED: &str = "git status --short && grep -rn TODO src | head -20";
const COMMIT: &str =
    "git add -A && git commit -m \"$(cat <<'EOF'\nRound the total once\nEOF\n)\" 2>&1";
const LOOP: &str =
    "cd src; for f in *.py; do echo \"== $f\"; sed -n 1,20p \"$f\"; done; npm run lint >/dev/null";
const REFUSED: &str = "git push --force origin topic";

/// The hook of one agent in one scratch project.
struct Hooks<'a> {
    programs: &'a Programs,
    scratch: &'a Scratch,
    payloads: Payloads,
}

impl<'a> Hooks<'a> {
    fn new(programs: &'a Programs, scratch: &'a Scratch, agent: usize) -> Result<Self> {
        Ok(Self { programs, scratch, payloads: Payloads::new(AGENTS[agent], scratch)? })
    }

    fn raw(&self, name: &str, input: String) -> Case<'a> {
        Case {
            input,
            ..Case::new(
                name,
                self.scratch,
                &[self.programs.ours.as_str(), "hook", self.payloads.agent.name()],
            )
        }
    }

    fn event(&self, name: &str, moment: Moment) -> Result<Case<'a>> {
        Ok(self.raw(name, self.payloads.at(moment, "")?))
    }

    fn allowed(&self, name: &str, line: &str) -> Result<Case<'a>> {
        let around = [None, Some(self.payloads.at(Moment::After, line)?)];
        Ok(Case {
            around,
            refuses: Some(false),
            ..self.raw(name, self.payloads.at(Moment::Before, line)?)
        })
    }

    fn refused(&self, name: &str, line: &str) -> Result<Case<'a>> {
        Ok(Case { refuses: Some(true), ..self.raw(name, self.payloads.at(Moment::Before, line)?) })
    }

    fn after(&self, name: &str, line: &str) -> Result<Case<'a>> {
        let around = [Some(self.payloads.at(Moment::Before, line)?), None];
        Ok(Case { around, ..self.raw(name, self.payloads.at(Moment::After, line)?) })
    }

    /// Claude Code's payload for a tool other than the shell.
    fn tool(&self, moment: Moment, tool: &str, input: Value) -> Result<String> {
        let mut payload: Value = serde_json::from_str(&self.payloads.at(moment, "")?)?;
        (payload["tool_name"], payload["tool_input"]) = (tool.into(), input);
        Ok(payload.to_string())
    }

    fn file_tool(&self, name: &str, tool: &str, input: &Value) -> Result<Case<'a>> {
        let around = [None, Some(self.tool(Moment::After, tool, input.clone())?)];
        Ok(Case {
            around,
            refuses: Some(false),
            ..self.raw(name, self.tool(Moment::Before, tool, input.clone())?)
        })
    }
}

/// Each event of each agent. Those at the edges of a turn happen in `turns`.
pub fn everyday_cases<'a>(
    programs: &'a Programs,
    calls: &'a Scratch,
    turns: &'a Scratch,
) -> Result<Vec<Case<'a>>> {
    let mut cases = Vec::new();
    for (index, agent) in AGENTS.iter().enumerate() {
        let (name, hooks) = (agent.name(), Hooks::new(programs, calls, index)?);
        cases.push(hooks.allowed(&format!("{name}: before, allowed"), ALLOWED)?);
        cases.push(hooks.refused(&format!("{name}: before, refused"), REFUSED)?);
        cases.push(hooks.after(&format!("{name}: after"), ALLOWED)?);
        if index == 0 {
            let file = calls.project.join("src/app.py");
            let edit = json!({"file_path": file, "old_string": "1", "new_string": "total(cart)"});
            cases.push(hooks.file_tool(&format!("{name}: before an edit"), "Edit", &edit)?);
            cases.push(hooks.file_tool(
                &format!("{name}: before a read"),
                "Read",
                &json!({"file_path": file}),
            )?);
            cases.push(hooks.refused(&format!("{name}: before a commit, asked"), COMMIT)?);
            cases.push(hooks.allowed(&format!("{name}: before a loop"), LOOP)?);
        }
        for (event, moment) in
            [("start", Moment::Start), ("prompt", Moment::Prompt), ("finish", Moment::Finish)]
        {
            cases.push(
                Hooks::new(programs, turns, index)?.event(&format!("{name}: {event}"), moment)?,
            );
        }
    }
    Ok(cases)
}

pub fn hooks(programs: &Programs) -> Result<()> {
    let library = whole_library();
    let (all, plain) = (
        Scratch::new(&library)?,
        Scratch::new(&format!("{library}disable: [tests-before-finishing]\n"))?,
    );
    table(&[vec![Case::empty(&all)], everyday_cases(programs, &all, &plain)?].concat(), 1000)?;
    let hooks = Hooks::new(programs, &all, 0)?;
    let fingerprinting = [
        Case::new("`git status`", &all, &["git", "status"]),
        Case::empty(&all),
        hooks.event("prompt, with a fingerprint", Moment::Prompt)?,
        hooks.event("finish, with a fingerprint", Moment::Finish)?,
        hooks.allowed("before a test run", "cargo test 2>&1 | tail")?,
    ];
    table(&fingerprinting, 200).map(drop)
}

pub fn peers(programs: &Programs) -> Result<()> {
    let (ours, theirs) = (Scratch::new(&whole_library())?, Scratch::new("rules: []")?);
    let (python, node) = (
        programs.peers.join("python/bin/agentltl"),
        programs.peers.join("node_modules/.bin/cc-safety-net"),
    );
    let listed: Value = serde_json::from_slice(
        &theirs.command(python.as_str()).args(["library", "--json"]).output()?.stdout,
    )?;
    let names: Vec<&Value> = listed
        .as_array()
        .context("the Python package lists no library")?
        .iter()
        .map(|entry| &entry["name"])
        .collect();
    theirs.write("AGENTLTL.yaml", &json!({"use": names}).to_string())?;
    let (hooks, their_hooks) = (Hooks::new(programs, &ours, 0)?, Hooks::new(programs, &theirs, 0)?);
    for (what, line, refuses) in [("allowed", ALLOWED, false), ("refused", REFUSED, true)] {
        let name = format!("AgentLTL hook, {what}");
        let peer = |name: &str, command: &[&str]| Case {
            refuses: Some(refuses),
            ..Case::new(name, &theirs, command)
        };
        let cases = [
            if refuses { hooks.refused(&name, line)? } else { hooks.allowed(&name, line)? },
            peer("agentltl-coding 0.2.6, `check`", &[python.as_str(), "check", line]),
            Case {
                input: their_hooks.payloads.at(Moment::Before, line)?,
                ..peer("cc-safety-net 2.4.5, hook", &[node.as_str(), "hook", "--claude-code"])
            },
        ];
        table(&cases, 40)?;
    }
    Ok(())
}

pub fn scale(programs: &Programs) -> Result<()> {
    let rules = whole_library()
        + "rules:\n  - {id: remembered, scope: project, before: [{tool: Read, with: {file_path: $f}}, {tool: shred, with: {paths: $f}}]}\n";
    let (fresh, old, long) = (Scratch::new(&rules)?, Scratch::new(&rules)?, Scratch::new(&rules)?);
    let many = Scratch::new(&(whole_library() + &generated_rules(1000)))?;
    let read = |scratch: &Scratch| json!({"file_path": scratch.project.join(format!("src/file-{RUN}.py"))});
    let aged = Hooks::new(programs, &old, 0)?;
    age(&aged, &read(&old))?;
    let deep = Hooks::new(programs, &long, 0)?;
    let transcript = fixture(AGENTS[0], "transcript")?;
    let turn = json!({"type": "assistant", "message": {"usage": {"input_tokens": 180_000}}});
    let path = deep.payloads.transcript.as_ref().context("the payloads name no transcript")?;
    long.write(path, &format!("{}{turn}\n", transcript.repeat(50_000_000 / transcript.len() + 1)))?;
    let new = Hooks::new(programs, &fresh, 0)?;
    let cases = [
        new.allowed("before a shell line", ALLOWED)?,
        aged.allowed("the same after 100,000 calls", ALLOWED)?,
        Hooks::new(programs, &many, 0)?.allowed("the same with 1,000 more rules", ALLOWED)?,
        new.file_tool("before reading a new file", "Read", &read(&fresh))?,
        aged.file_tool("the same after 100,000 calls", "Read", &read(&old))?,
        new.after("after a shell line", "cat src/new-%RUN%.py")?,
        aged.after("the same after 100,000 calls", "cat src/new-%RUN%.py")?,
        deep.after("the same with a 50 MB transcript", "cat src/new-%RUN%.py")?,
        Case::empty(&fresh),
    ];
    table(&cases, 1000).map(drop)
}

/// Records 100,000 calls in the session and the project; half of them read different files.
fn age(hooks: &Hooks, read: &Value) -> Result<()> {
    let home = &hooks.scratch.home;
    let (state, config) = (home.join(".local/state/agentltl"), home.join(".config/agentltl"));
    let installation = Installation {
        home: home.clone(),
        state,
        config,
        log: None,
        ..Installation::from_environment(&AGENTS)
    };
    let pair = |moment| {
        anyhow::Ok([hooks.payloads.at(moment, ALLOWED)?, hooks.tool(moment, "Read", read.clone())?])
    };
    let (before, after) = (pair(Moment::Before)?, pair(Moment::After)?);
    for call in 0..100_000 {
        for payload in [&before[call % 2], &after[call % 2]] {
            let hook = AGENTS[0].decode(payload.replace(RUN, &format!("old-{call}")).as_bytes())?;
            Session::new(&installation, AGENTS[0], &hook).answer();
        }
    }
    let first = hooks.allowed("", ALLOWED)?.once(usize::MAX - 1)?;
    println!(
        "Rebuilding the snapshots from both journals, as after a change of rules, took {first:.0} ms once.\n"
    );
    Ok(())
}

pub fn sizes(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new(&whole_library())?;
    let hooks = Hooks::new(programs, &scratch, 0)?;
    let mut cases = vec![Case::empty(&scratch)];
    for (share, heredoc, output, commands) in
        [(10, "100 KB", "1 MB", "100"), (1, "1 MB", "10 MB", "1,000")]
    {
        let body =
            "total = sum(line.price for line in cart) # (it's \"fine\")\n".repeat(17_800 / share);
        cases.push(hooks.allowed(
            &format!("a heredoc of {heredoc}"),
            &format!("cat > src/new.py <<'EOF'\n{body}EOF"),
        )?);
        let mut case =
            hooks.after(&format!("an output of {output}"), "pytest -v | tail -n 999999")?;
        let mut payload: Value = serde_json::from_str(&case.input)?;
        payload["tool_response"]["stdout"] =
            "tests/test_cart.py::test_total[case] PASSED [ 50%]\n".repeat(196_000 / share).into();
        case.input = payload.to_string();
        cases.push(case);
        let line: Vec<String> = (0..1000 / share)
            .map(|n| format!("{} src/file{n}.py", ["cat", "wc -l", "git add"][n % 3]))
            .collect();
        cases.push(hooks.allowed(&format!("a line of {commands} commands"), &line.join(" && "))?);
        cases.push(hooks.after(&format!("the report of those {commands}"), &line.join(" && "))?);
    }
    table(&cases, 20).map(drop)
}

pub fn tree(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new("use: [tests-before-push]")?;
    for n in 0..50_000 {
        scratch.write(
            format!("src/area{}/part{}/file{n}.py", n % 50, n / 50 % 40),
            &format!("value = {n}\n").repeat(60),
        )?;
    }
    scratch.commit()?;
    // Files that have only just changed are read again on purpose.
    std::thread::sleep(std::time::Duration::from_secs(3));
    let hooks = Hooks::new(programs, &scratch, 0)?;
    println!(
        "The first fingerprint, which reads every file, took {:.0} ms.\n",
        hooks.allowed("", "pytest")?.once(usize::MAX - 1)?
    );
    let status = Case::new("`git status` in 50,000 files", &scratch, &["git", "status"]);
    table(
        &[
            status.clone(),
            hooks.allowed("a push, nothing changed", "git push")?,
            hooks.allowed("a call that needs no fingerprint", "ls")?,
        ],
        30,
    )?;
    let mut changing = hooks.refused("a push, one file changed just before", "git push")?;
    let script = format!("echo $$ >> src/app.py; exec {} hook claude-code", programs.ours);
    changing.command = vec!["/bin/sh".into(), "-c".into(), script];
    table(&[status, changing], 30).map(drop)
}

pub fn commands(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new(&whole_library())?;
    let hooks = Hooks::new(programs, &scratch, 0)?;
    (0..100).try_for_each(|run| hooks.allowed("", ALLOWED)?.once(run).map(drop))?;
    hooks.refused("", REFUSED)?.once(100)?;
    scratch.write("trace.json", r#"["a", "b"]"#)?;
    let commands: [&[&str]; 19] = [
        &["--version"],
        &["status"],
        &["check", REFUSED],
        &["translate", ALLOWED],
        &["validate"],
        &["test"],
        &["tools"],
        &["library"],
        &["use", "no-force-push"],
        &["trace"],
        &["explain"],
        &["stats"],
        &["report", "-o", "-"],
        &["replay"],
        &["memory", "scan"],
        &["verify", "trace.json", "-f", "called(\"a\")"],
        &["schema"],
        &["install", "claude-code"],
        &["doctor", "claude-code"],
    ];
    let case = |words: &&[&str]| {
        Case::new(
            format!("`{}`", words[0]),
            &scratch,
            &[&[programs.ours.as_str()], *words].concat(),
        )
    };
    let cases: Vec<Case> =
        std::iter::once(Case::empty(&scratch)).chain(commands.iter().map(case)).collect();
    table(&cases, 30).map(drop)
}

pub fn replay(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new("use: [recommended, tests-before-push]")?;
    scratch.write("all.yaml", &whole_library())?;
    let mut cases = Vec::new();
    for agent in AGENTS {
        let path = long_transcript(agent, &scratch, 100_000_000)?;
        for (what, file) in
            [("as `init` writes them", "AGENTLTL.yaml"), ("the whole library", "all.yaml")]
        {
            let command =
                [programs.ours.as_str(), "replay", "--agent", agent.name(), "--rules", file, &path];
            let summary: Value = serde_json::from_slice(
                &scratch.command(command[0]).args(&command[1..]).arg("--json").output()?.stdout,
            )?;
            ensure!(summary["calls"].as_u64() > Some(10_000), "{}: {summary}", agent.name());
            cases.push(Case::new(
                format!("100 MB of {}, {} calls; {what}", agent.name(), summary["calls"]),
                &scratch,
                &command,
            ));
        }
    }
    let speeds: Vec<String> =
        table(&cases, 3)?.iter().map(|millis| format!("{:.0}", 100_000.0 / millis)).collect();
    println!("That is {} MB a second.", speeds.join(", "));
    Ok(())
}
