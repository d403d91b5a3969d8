//! `check` on generated rule files and sessions. The steps stay clear of what differs on purpose.

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::{Value, json};

use super::pick;
use crate::Programs;
use crate::scratch::Scratch;

const FILES: usize = 150;
const STEPS: usize = 24;

/// Each target, with steps that fit it and steps that nearly do.
const TARGETS: [(&str, &[&str]); 16] = [
    ("git_push", &["git push origin topic", "git -C . push", "git pull"]),
    ("{tool: git_push, with: {force: true}}", &["git push -f", "git push --force-with-lease"]),
    (
        "{tool: git_commit, where: {message: 'fix: *'}}",
        &["git commit -m 'fix: a'", "git commit -am wip"],
    ),
    ("pytest", &["pytest -q", "python -m pytest tests", "timeout 5 pytest"]),
    (
        "[terraform_plan, terraform_validate]",
        &["terraform plan -out=a", "terraform -chdir=x validate", "terraform init"],
    ),
    (
        "{tool: 'kubectl_*', with: {namespace: prod}}",
        &[
            "kubectl -n prod get pods",
            "kubectl delete pod a --namespace=prod",
            "kubectl get pods -n dev",
        ],
    ),
    (
        "{tool: rm, where: {paths: 'build/*'}}",
        &["rm build/a", "rm -f notes.txt", "sudo rm ./build/b"],
    ),
    ("{tool: rm, with: {recursive: true}}", &["rm -rf out", "rm -R a", "rm a"]),
    ("{tool: npm, with: {argv: publish}}", &["npm publish --access public", "npm pack"]),
    (
        "{tool: docker_run, with: {privileged: true}}",
        &["docker run --privileged a", "docker run --rm a --privileged"],
    ),
    (
        "{tool: curl, where: {urls: '*internal*'}}",
        &["curl -s https://internal.example.com", "curl -H 'X: internal' https://example.com"],
    ),
    (
        "{tool: [Edit, Write], where: {file_path: '*.lock'}}",
        &[r#"Edit {"file_path": "a/b.lock"}"#, r#"Write {"file_path": "b.txt"}"#],
    ),
    (
        "{tool: 'mcp__db__*', with: {limit: 3}}",
        &[r#"mcp__db__query {"limit": 3}"#, r#"mcp__db__query {"limit": 4}"#],
    ),
    (
        "{tool: helm_upgrade, with: {atomic: false}}",
        &["helm upgrade a b", "helm upgrade --atomic a b"],
    ),
    (
        "{tool: pip_install, where: {packages: 'django*'}}",
        &["pip3 install django==5", "python -m pip install flask"],
    ),
    ("{tool: gh_pr_merge, with: {squash: true}}", &["gh pr merge 1 -s", "gh pr merge 1 --rebase"]),
];

const FORMULAS: [&str; 4] = [
    r#"before("pytest", "git_push")"#,
    r#"called_n("rm", <= 2)"#,
    r#"G(now("git_push") -> X G !now("git_commit"))"#,
    r#"G(now("git_commit") -> Y O now("pytest"))"#,
];

pub fn compare(programs: &Programs) -> Result<usize> {
    let (scratch, mut random, mut differences) = (Scratch::new("")?, Rng::with_seed(7), 0);
    for _ in 0..FILES {
        let (rules, steps) = session(&mut random);
        scratch.write("AGENTLTL.yaml", &rules)?;
        let verdicts = |program: &str| -> Result<Vec<Value>> {
            let output =
                scratch.command(program).args(["check", "--json"]).args(&steps).output()?;
            let rows: Vec<Value> = serde_json::from_slice(&output.stdout)
                .with_context(|| format!("{rules}{output:?}"))?;
            Ok(rows.iter().map(|row| json!([row["call"], row["result"]])).collect())
        };
        let (ours, theirs) = (
            verdicts(programs.ours.as_str())?,
            verdicts(programs.peers.join("python/bin/agentltl").as_str())?,
        );
        if let Some(step) = (0..STEPS).find(|step| ours.get(*step) != theirs.get(*step)) {
            differences += 1;
            println!(
                "{rules}  after {:?}\n  ours {:?}\n  theirs {:?}",
                &steps[..step],
                ours.get(step),
                theirs.get(step)
            );
        }
    }
    println!("rule files: {} passed, {differences} failed", FILES - differences);
    Ok(differences)
}

fn session(random: &mut Rng) -> (String, Vec<String>) {
    let (mut rules, mut pool) = ("rules:\n".to_owned(), Vec::<&str>::new());
    // In the package a warning outlasts the refusals of other modes.
    let (warns, mut chosen) = (random.u8(..5) == 0, Vec::new());
    for id in 0..random.usize(1..4) {
        let [a, b, c] = [(); 3].map(|()| pick(random, &TARGETS));
        pool.extend([a.1, b.1, c.1].concat());
        let kind = match random.u8(..6) {
            0 => format!("before: [{}, {}]", a.0, b.0),
            1 => format!("before: {{first: {}, then: {}, since: {}}}", a.0, b.0, c.0),
            2 => format!("at_most: {{call: {}, times: {}}}", a.0, random.u8(..3)),
            3 if a.0.starts_with('{') => format!("require: {}", a.0),
            4 if !warns => format!("ltl: '{}'", pick(random, &FORMULAS)),
            _ => format!("never: {}", a.0),
        };
        let modes: &[&str] = if warns {
            &["warn", "warn", "log"]
        } else if kind.starts_with("ltl") {
            &["block", "ask"]
        } else {
            &["block", "ask", "log", "stop", "retry"]
        };
        let mode = pick(random, modes);
        rules += &format!("  - id: r{id}\n    mode: {mode}\n    {kind}\n");
        chosen.push(mode);
    }
    // The package escalates by the line's first offending command, and we by the whole line.
    let chains = !warns && chosen.iter().all(|mode| *mode == chosen[0]);
    let mut step = || match [(); 2].map(|()| pick(random, &pool)) {
        [a, b] if chains && random.bool() && !a.ends_with('}') && !b.ends_with('}') => {
            format!("{a}; {b}")
        }
        [a, _] => a.to_owned(),
    };
    (rules, (0..STEPS).map(|_| step()).collect())
}
