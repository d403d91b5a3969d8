//! Large lines and large output.

use anyhow::Result;
use serde_json::Value;

use crate::Programs;
use crate::hooks::Hooks;
use crate::scratch::{Scratch, whole_library};
use crate::timing::{Case, slow_table, table};

pub fn sizes(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new(&whole_library())?;
    let hooks = Hooks::new(&programs.ours, &scratch)?;
    let mut cases = vec![Case::empty(&scratch)];
    for (share, heredoc, commands) in [(10, "100 KB", "100"), (1, "1 MB", "1,000")] {
        let body =
            "total = sum(line.price for line in cart) # (it's \"fine\")\n".repeat(17_800 / share);
        cases.push(hooks.allowed(
            &format!("a heredoc of {heredoc}"),
            &format!("cat > src/new.py <<'EOF'\n{body}EOF"),
        )?);
        let line: Vec<String> = (0..1000 / share)
            .map(|n| format!("{} src/file{n}.py", ["cat", "wc -l", "git add"][n % 3]))
            .collect();
        cases.push(hooks.allowed(&format!("a line of {commands} commands"), &line.join(" && "))?);
        cases.push(hooks.after(&format!("the report of those {commands}"), &line.join(" && "))?);
    }
    table(&cases, 20).map(drop)
}

pub fn operands(programs: &Programs) -> Result<()> {
    for command in ["cat", "git add", "rm -f"] {
        let line = |count| {
            let files: String = (0..count).map(|n| format!(" src/file{n}.py")).collect();
            format!("{command}{files}")
        };
        tenfold(programs, &format!("operands of `{command}`"), 1000, &line)?;
    }
    Ok(())
}

pub fn passwords(programs: &Programs) -> Result<()> {
    let passwords = |count| {
        let mut random = fastrand::Rng::with_seed(7);
        (0..count).map(move |_| letters(&mut random, 16))
    };
    let in_one_command = |count| {
        let options =
            passwords(count).enumerate().map(|(n, word)| format!(" -e DB{n}_PASSWORD={word}"));
        format!("docker run{} app", options.collect::<String>())
    };
    let in_many =
        |count| passwords(count).map(|word| format!("deploy --password={word}; ")).collect();
    tenfold(programs, "passwords in one command", 100, &in_one_command)?;
    tenfold(programs, "passwords in one command", 1000, &in_one_command)?;
    tenfold(programs, "commands with a password each", 100, &in_many)
}

/// A line with `count` of something, beside one with ten times as many.
fn tenfold(
    programs: &Programs,
    what: &str,
    count: usize,
    line: &dyn Fn(usize) -> String,
) -> Result<()> {
    let (few, many) = (Scratch::new(&whole_library())?, Scratch::new(&whole_library())?);
    let case = |scratch, count| {
        Hooks::new(&programs.ours, scratch)?.allowed(&format!("{count} {what}"), &line(count))
    };
    slow_table(&[case(&few, count)?, case(&many, count * 10)?], 15)
}

pub fn output(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new(&whole_library())?;
    let hooks = Hooks::new(&programs.ours, &scratch)?;
    let reporting = |name, output: &str| {
        let case = hooks.after(name, "pytest -v | tail -n 999999")?;
        let mut payload: Value = serde_json::from_str(&case.input)?;
        payload["tool_response"]["stdout"] = output.into();
        anyhow::Ok(Case { input: payload.to_string(), ..case })
    };
    let output = test_output(10_000_000);
    let clean = reporting("after 10 MB of test output", &output)?;
    let token = format!("ghp_{}", letters(&mut fastrand::Rng::with_seed(7), 36));
    let leaking = reporting("the same with a token at its end", &format!("{output}{token}\n"))?;
    let cases = [
        Case {
            input: clean.input.clone(),
            ..Case::new("`md5sum` of the payload", &scratch, &["md5sum"])
        },
        clean,
        Case { says: "credential", ..leaking },
    ];
    table(&cases, 20).map(drop)
}

/// A verbose run of pytest, with logs and tracebacks. Some of its words also name secrets.
fn test_output(bytes: usize) -> String {
    const WORDS: [&str; 12] = [
        "cart", "total", "login", "token", "order", "refund", "session", "task", "invoice", "key",
        "upload", "password",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut text = String::from("============ test session starts ============\n");
    let mut passed = 0;
    while text.len() < bytes {
        let [area, first, second] = [(); 3].map(|()| WORDS[random.usize(..WORDS.len())]);
        let (number, percent) = (random.u32(..1000), text.len() * 100 / bytes);
        text += &format!(
            "tests/{area}/test_{first}.py::test_{first}_{second}[case-{number}] PASSED [{percent:3}%]\n"
        );
        passed += 1;
        text += &match random.u8(..20) {
            0..3 => format!(
                "INFO     httpx: GET http://localhost:8000/{area}/{number} \"HTTP/1.1 200 OK\"\n"
            ),
            3 => format!(
                "DEBUG    app.{area}: {{\"id\": \"{:032x}\", \"took\": \"{number} µs\"}}\n",
                random.u128(..)
            ),
            4 => format!(
                "  File \"/srv/app/{area}.py\", line {number}, in {first}\n    return self.{second}(request)\n\u{1b}[33mDeprecationWarning\u{1b}[0m: `{second}` is going away\n"
            ),
            _ => String::new(),
        };
    }
    text + &format!("============ {passed} passed in 512.07s ============\n")
}

fn letters(random: &mut fastrand::Rng, length: usize) -> String {
    (0..length).map(|_| random.alphanumeric()).collect()
}
