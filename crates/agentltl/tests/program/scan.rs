//! What `memory scan` suggests, and what it must not.

use serde_json::Value;

use crate::project::Project;

fn suggested(project: &Project, text: &str, key: &str) -> Vec<String> {
    project.write("AGENTS.md", text);
    let scan = project.cli(&["memory", "scan", "--json"]).is("0").json();
    let statements = scan["statements"].as_array().unwrap().iter();
    let all = statements.flat_map(|statement| statement[key].as_array().unwrap());
    all.filter_map(Value::as_str).map(str::to_owned).collect()
}

#[test]
fn a_ready_rule_loads_fires_and_covers_its_statement() {
    let cases: [(&str, &[&str]); 16] = [
        (
            "Never run `cargo publish`: CI does that.",
            &["deny: cargo +stable publish", "allow: cargo build"],
        ),
        ("Use `uv run pytest`, not `pytest`.", &["deny: pytest -q", "allow: uv run pytest -q"]),
        (
            "Don't call `mypy` directly.\n\n```sh\npoetry run mypy src\n```",
            &["deny: mypy", "allow: poetry run mypy ."],
        ),
        ("- Never run `tsc`. Run `pnpm types` instead.", &["deny: tsc", "allow: pnpm types"]),
        (
            "We use pnpm (never npm or yarn).",
            &["deny: npm install", "deny: yarn", "allow: pnpm install"],
        ),
        (
            "## Do Not\n\n- Run `make deploy`\n\n## Do\n\n- Run `make lint`",
            &["deny: make deploy", "allow: make lint"],
        ),
        (
            "**Never:**\n\n* edit `api/{v1,v2}/*.pb.go`",
            &["deny: rm -f a; echo > api/v2/a.pb.go", "allow: echo > api/a.go"],
        ),
        (
            "- Hands off:\n- Do not modify:\n  - `db/schema.sql`",
            &["deny: sed -i s/a/b/ db/schema.sql"],
        ),
        ("### Ask first\n- Running `terraform import`", &["ask: terraform import a b"]),
        (
            "`src/gen/` is generated. DO NOT EDIT.",
            &["deny: echo > src/gen/deep/a.ts", "allow: cat src/gen/a.ts"],
        ),
        (
            "Do not edit `package.json` by hand.",
            &["deny: echo > package.json", "allow: echo > web/package.json"],
        ),
        ("Don't commit or push unless I ask you to.", &["ask: git commit -m a", "ask: git push"]),
        (
            "Always run `make lint` before pushing.",
            &[
                "deny: git push",
                "make lint # fails",
                "deny: git push",
                "make lint",
                "allow: git push",
            ],
        ),
        (
            "## Before committing\n\n```sh\ncargo fmt  # tidy\ncargo clippy\n```",
            &["cargo fmt", "deny: git commit", "cargo clippy", "allow: git commit"],
        ),
        (
            "After making changes, run `just check`.",
            &["echo > a.rs", "deny: Stop {}", "just check", "allow: Stop {}"],
        ),
        (
            "\u{feff}# Rules\r\n\r\n- NEVER RUN: `npm run dev`, `npm start`\r\n",
            &["deny: npm run dev", "deny: npm start"],
        ),
    ];
    for (text, steps) in cases {
        let project = Project::bare();
        project.write("package.json", r#"{"scripts": {"types": "tsc --noEmit"}}"#);
        let rules = suggested(&project, text, "ready");
        assert!(!rules.is_empty(), "{text}");
        project.write("AGENTLTL.yaml", format!("rules:\n  - {}\n", rules.join("\n  - ")));
        project.cli(&["validate", "--strict"]).is("0");
        project.check(steps);
        assert_eq!(suggested(&project, text, "ready"), Vec::<String>::new(), "{text}");
    }
}

#[test]
fn an_entry_is_suggested_for_what_it_enforces() {
    let project = Project::bare();
    for (text, entry) in [
        ("Never force-push.", "no-force-push"),
        ("## Forbidden\n- Pushing directly to `main`", "no-push-to-main"),
        ("Do not use `--no-verify`.", "no-skipping-secret-scans"),
        ("Ask before adding new dependencies.", "ask-before-installing"),
        ("Never add a `Co-Authored-By` trailer.", "no-claude-coauthor"),
        ("Always run the tests before pushing.", "tests-before-push"),
        ("Never push without running tests.", "tests-before-push"),
    ] {
        assert_eq!(suggested(&project, text, "library"), [entry], "{text}");
    }
    project.write("AGENTS.md", "Never force-push without my approval.");
    project.cli(&["memory", "scan"]).says("use no-force-push --mode ask");
}

#[test]
fn nothing_is_suggested_for_the_opposite_a_condition_or_code() {
    let project = Project::bare();
    let statements = [
        "Always add a `Co-authored-by` trailer to commits.",
        "Never remove the `Co-authored-by` trailer.",
        "You must force-push after a rebase.",
        "Never forget to run `cargo fmt`.",
        "Don't hesitate to run `make clean`.",
        "Do not run the tests before pushing; CI does.",
        "No need to run `make docs` before committing.",
        "Never commit without running `make lint`.",
        "## Do Not\n- Add dependencies without running `pnpm dedupe`",
        "## Do's and don'ts\n- Run `make lint`",
        "## Don't repeat yourself\n- Run `make gen`",
        "## Never\n- Guess versions\n\nThe usual way:\n\n- Run `make lint`",
        "## Avoid\n- Use `uv sync` instead",
        "Never run `make seed` in production.",
        "On Windows, never run `make install`.",
        "When releasing:\n- Never run `cargo update`",
        "For docs: never run `npm run build`.",
        "If you touch the schema, run `make gen` before committing.",
        "Run `make proto` before committing schema changes.",
        "Run `make lint` or `just lint` before pushing.",
        "Never edit existing files in `migrations/`.",
        "Never use `eval`, `print` or `any`.",
        "Never use `JSON.parse`.",
        "Do not modify `self.state`.",
        "Never run `node <file>` directly.",
        "Never log secrets in production code.",
        "Do not publish benchmark results.",
        "Never touch `.env.example` when you only rename a variable.",
    ];
    for text in statements {
        let both = ["library", "ready"].map(|key| suggested(&project, text, key)).concat();
        assert_eq!(both, Vec::<String>::new(), "{text}");
    }
}

#[test]
fn every_item_under_a_ban_is_listed_and_its_words_stay_text() {
    let project = Project::bare();
    project.write(
        "AGENTS.md",
        "## Do Not\n\n- Change public APIs\n- Guess\n\n## Layout\n\n- The code is in src\n",
    );
    project.cli(&["memory", "scan"]).says("Change public APIs").says("Guess").lacks("is in src");
    let rules = suggested(&project, "Never run `make ship`. \"}, mode: log, x: {\\ #", "ready");
    project.write("AGENTLTL.yaml", format!("rules: [{}]", rules[0]));
    project.check(&["deny: make ship"]);
}
