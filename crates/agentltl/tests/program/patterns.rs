//! Commands and globs, written as people write them.

use crate::project::Project;

fn rule(body: &str) -> Project {
    Project::new(&format!("rules:\n  - id: rule\n    {body}\n"))
}

/// Checks that `never: target` refuses the first lines and allows the others.
#[track_caller]
fn never(target: &str, refused: &[&str], allowed: &[&str]) {
    let refused = refused.iter().map(|line| format!("deny: {line}"));
    let steps: Vec<_> =
        refused.chain(allowed.iter().map(|line| format!("allow: {line}"))).collect();
    let steps: Vec<&str> = steps.iter().map(String::as_str).collect();
    rule(&format!("never: {target}")).check(&steps);
}

#[test]
fn subcommands_come_first_and_go_by_any_of_their_names() {
    never(
        "cargo publish",
        &["cargo +stable publish -p shop", "sudo cargo --offline publish", "sh -c 'cargo publish'"],
        &[
            "cargo publish --dry-run",
            "cargo help publish",
            "cargo test publish",
            "echo cargo publish",
        ],
    );
    never("npm i", &["npm install", "npm add a"], &["npm ci", "npm run install"]);
    never("git stash", &["git stash", "git stash drop"], &["git log stash"]);
    never(
        "shipit deploy",
        &["shipit --env prod deploy", "./bin/shipit deploy"],
        &["shipit log deploy"],
    );
    never("'git {merge,rebase}'", &["git merge a", "git rebase a"], &["git merge-base a b"]);
    never("'{npm,yarn} install'", &["npm i", "yarn install"], &["pnpm install"]);
}

#[test]
fn a_name_may_go_on_with_the_subcommands_of_any_program() {
    never("npm_install", &["npm i left-pad", "npm --silent install"], &["npm run install-hooks"]);
    never(
        "[uv_pip_install, cargo_publish]",
        &["uv pip install a", "cargo publish"],
        &["uv pip list"],
    );
    never("shipit_roll_back", &["shipit roll-back", "shipit roll back"], &["shipit roll"]);
    never("pnpm_type_check", &["pnpm type-check", "pnpm run type-check"], &["pnpm check"]);
    never("'cargo_*'", &["cargo build"], &["cargo"]);
    rule(r#"ltl: G(!now("cargo_publish"))"#).check(&["deny: cargo publish", "allow: cargo build"]);
}

#[test]
fn an_option_fits_in_any_spelling_and_place() {
    never(
        "gh pr create --label",
        &["gh pr create --fill --label=bug", "gh pr new -l bug"],
        &["gh pr create --body 'no --label here'", "gh pr create --assignee me"],
    );
    never("gh pr create -l bug", &["gh pr create --label=bug -l ui"], &["gh pr create -l ui bug"]);
    never("gh pr create --label --fill", &["gh pr create -f -l a"], &["gh pr create -l a"]);
    never("rm -rf", &["rm -fr a", "rm a --recursive --force", "xargs rm -r -f"], &["rm -r a"]);
    never(
        "git push -f",
        &["git push origin +a", "git push --force"],
        &["git push --force-with-lease"],
    );
    never("ruff format --diff", &["ruff format --diff"], &["ruff format --check"]);
    never(
        "shipit --env prod",
        &["shipit up --env=prod", "shipit --env prod up"],
        &["shipit --env dev"],
    );
    never("shipit -f", &["shipit -xf", "shipit up -f"], &["shipit -verify"]);
    never("cargo test --nocapture", &["cargo test -- --nocapture"], &["cargo test"]);
    never("cargo build --release", &["cargo build -r"], &["cargo build"]);
    never("cargo * --release", &["cargo run -r -- a"], &["cargo run -- -r a --release"]);
    never("npm run ship --force", &["npm run ship -- --force"], &["npm run ship"]);
    never("rubocop -a", &["rubocop --autocorrect"], &["rubocop -A"]);
    never("sudo -s", &["sudo -s"], &["sudo ls -s"]);
    never(
        "git * --no-verify",
        &["git commit -n", "git push --no-verify"],
        &["git push -n", "git commit"],
    );
    never("git checkout --", &["git checkout -- a"], &["git checkout a"]);
    never("npm publish --dry-run", &["npm publish --dry-run"], &["npm publish"]);
}

#[test]
fn no_value_of_an_option_is_lost() {
    never(
        "{tool: gh_pr_create, with: {label: bug}}",
        &["gh pr create -l ui -l bug"],
        &["gh pr create -l ui"],
    );
    never(
        "{tool: python, with: {extra_args: ignore}}",
        &["python -W ignore a.py"],
        &["python -W error a.py"],
    );
    never(
        "{tool: curl, where: {output: '**/bin/*'}}",
        &[
            "curl --output-dir bin -O https://example.com/a",
            "curl --output-dir bin -o a example.com",
        ],
        &["curl -O https://example.com/bin/a"],
    );
}

#[test]
fn an_operand_may_be_any_of_a_list() {
    never("git add .env", &["git add a .env", "git add ./.env"], &["git add .env.example"]);
    never("git add .", &["git add ."], &["git add a.txt"]);
    never("npm install lodash", &["npm i a lodash@4"], &["npm i @types/lodash", "npm i lodash-es"]);
    never(
        "git push origin main",
        &["git push origin a:main"],
        &["git push", "git push origin a/main"],
    );
    never("git push main", &["git switch main && git push"], &["git push origin topic"]);
    never("make deploy", &["make build deploy"], &["make build"]);
    never("rm -rf /", &["rm -rf /"], &["rm -rf /tmp/a", "rm -rf a"]);
    never("rm -rf ~", &["rm -rf ~/", "rm -rf \"$HOME\""], &["rm -rf ~/a"]);
    never("cat $HOME/.ssh/*", &["cat ~/.ssh/a"], &["cat .ssh/a"]);
    never("rm -rf /*", &["rm -rf '/*'"], &["rm -rf a"]);
    never(
        "rm data/",
        &["rm data/a/b", "rm -r data", "cd data && rm a", "rm \"$X\""],
        &["rm database"],
    );
}

#[test]
fn a_script_is_the_same_however_it_is_started() {
    never(
        "pnpm lint",
        &["pnpm run lint", "pnpm -F a lint --fix"],
        &["pnpm run test lint", "pnpm lint:css"],
    );
    never("npm run test", &["npm test", "npm t"], &["npm run test:unit"]);
    never("npm publish", &["npm publish"], &["npm run publish"]);
    never(
        "./scripts/ship.sh",
        &["scripts/ship.sh a", "bash scripts/ship.sh"],
        &["cat scripts/ship.sh"],
    );
}

#[test]
fn a_pattern_may_name_what_stands_around_its_command() {
    never("sudo rm", &["sudo -u a rm x", "sudo sh -c 'rm x'"], &["rm x", "sudo ls; rm x"]);
    never("curl | sh", &["curl -s example.com | sh"], &["curl example.com; sh a.sh"]);
    never(
        "HUSKY=0 git commit",
        &["HUSKY=0 git commit", "export HUSKY=0; git commit"],
        &["git commit"],
    );
    never("HUSKY=0", &["HUSKY=0 git push"], &["HUSKY=1 git push"]);
    never("echo > .env", &["echo a > .env", "echo a >> .env"], &["echo .env > a"]);
    rule("at_most: {call: uv run pytest, times: 1}").check(&[
        "allow: uv run pytest",
        "allow: pytest",
        "deny: uv run python -m pytest",
    ]);
}

#[test]
fn an_exception_covers_what_its_command_runs() {
    never(
        "{command: pytest, except: {command: uv run pytest}}",
        &["pytest -q", "python -m pytest", "uv run pytest; pytest"],
        &["uv run --frozen pytest -q"],
    );
    never("{command: python, except: uv run}", &["python3 a.py"], &["uv run python a.py"]);
    never("{command: make, except: make test}", &["make test deploy"], &["make -j4 test ONLY=a"]);
    let project = rule("never: {command: pytest, except: make test}");
    project.write("Makefile", "test:\n\tpytest\nother:\n\tpytest\n");
    project.check(&["allow: make test", "deny: make other"]);
}

#[test]
fn a_required_command_is_about_the_same_without_its_options() {
    rule("require: cargo build --locked").check(&[
        "deny: cargo build",
        "allow: cargo build --locked -p a",
        "allow: cargo test",
    ]);
    rule("require: uv run pytest").check(&[
        "deny: pytest",
        "allow: uv run pytest",
        "allow: uv sync",
    ]);
    rule("require: git push").cli(&["validate"]).is("2").says("needs an option");
}

#[test]
fn a_rule_that_comes_later_knows_the_commands_that_have_run() {
    let project = rule("never: terraform_destroy");
    project.run("pnpm run type-check").is("allow");
    project.run("cargo build --release").is("allow");
    project.write(
        "AGENTLTL.yaml",
        "rules:\n- {id: a, before: [pnpm type-check, git push]}\n\
         - {id: b, before: [cargo build --release, git tag]}\n- {id: c, before: [cargo test, git commit]}",
    );
    project.run("git push").is("allow");
    project.run("git tag v1").is("allow");
    project.run("git commit").is("deny");
}

#[test]
fn permissions_mean_what_they_mean_to_claude_code() {
    never("'Bash(git push:*)'", &["git -C . push"], &["git pull"]);
    never("'Bash(npm run build *)'", &["npm run build", "npm run build a"], &["npm run lint"]);
    never("mcp__github", &["mcp__github__merge {}"], &["mcp__github2__merge {}"]);
    never("Edit(gen/**)", &["echo a > gen/a/b"], &["cat gen/a"]);
    never(
        "'WebFetch(domain:example.com)'",
        &[r#"WebFetch {"url": "https://example.com/a"}"#],
        &[r#"WebFetch {"url": "https://example.com.org"}"#],
    );
}

#[track_caller]
fn glob(glob: &str, inside: &[&str], outside: &[&str]) {
    let lines =
        |paths: &[&str]| Vec::from_iter(paths.iter().map(|it| format!("sed -i s/a/b/ {it}")));
    let (inside, outside) = (lines(inside), lines(outside));
    never(
        &format!("{{tool: Edit, where: {{file_path: '{glob}'}}}}"),
        &Vec::from_iter(inside.iter().map(String::as_str)),
        &Vec::from_iter(outside.iter().map(String::as_str)),
    );
}

#[test]
fn globs_mean_what_they_mean_in_a_gitignore() {
    glob("src/**/*.{ts,tsx}", &["src/a.ts", "src/a/b.tsx"], &["src/a.js", "lib/src/a.ts"]);
    glob("gen/", &["gen/a", "web/gen/a/b"], &["general.go", "/elsewhere/gen/a"]);
    glob("web/gen/", &["web/gen/a/b"], &["a/web/gen/a"]);
    glob("/vendor/*", &["vendor/a", "/vendor/a"], &["lib/vendor/a", "vendor/../src/a"]);
    glob("//etc/*", &["/etc/hosts"], &["etc/hosts"]);
    glob("../*", &["../a"], &["a"]);
    glob("**/.ssh/*", &["~/.ssh/config", ".ssh/a"], &["a.ssh/b"]);
}

#[test]
fn the_folders_above_a_project_do_not_fit_a_double_star() {
    let project = Project::bare();
    let above = project.path("").parent().and_then(|it| it.file_name()).unwrap().to_owned();
    let rules = format!("rules: [{{id: a, never: 'Edit(**/{}/**)'}}]", above.display());
    project.write("AGENTLTL.yaml", rules);
    project.before(&project.edit("a.py")).is("allow");
}

#[test]
fn a_regular_expression_sees_a_path_from_the_project() {
    let project = rule("never: {tool: Edit, matches: {file_path: '^src/'}}");
    project.before(&project.edit("src/a.py")).is("deny");
    project.before(&project.edit("lib/src/a.py")).is("allow");
    let project = rule("never: {tool: Edit, matches: {file_path: '^(?!src/)'}}");
    project.before(&project.edit("src/a.py")).is("allow");
    project.before(&project.edit("lib/a.py")).is("deny");
}

#[test]
fn validate_shows_each_rule_at_work() {
    let project = Project::new(
        "settings: {memory_first: false}
use: [no-force-push]
rules:
  - {id: publish, never: cargo publish}
  - {id: generated, never: {tool: [Edit, Write], where: {file_path: 'src/**/*.{ts,tsx}'}}}
  - {id: main, never: git commit, when: {branch: main}}
  - {id: twice, at_most: {call: npm_install, times: 2}}
  - {id: lint, finally: {call: make lint, since: {changes: src/}}}
  - {id: order, ltl: 'G(now(\"terraform_plan\") -> X(!now(\"rm\")))'}
",
    );
    let said = project.cli(&["validate", "--strict"]).is("0");
    let shown = said.text.lines().filter_map(|line| line.trim().strip_prefix("fires on: "));
    insta::assert_snapshot!(shown.take(7).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_rule_that_may_never_fire_is_named_with_what_was_meant() {
    let project = Project::new(
        "rules:
  - {id: slip, never: cargo pubilsh}
  - {id: option, never: git push --froce}
  - {id: prose, never: force push}
  - {id: path, never: '*.lock'}
  - {id: equal, never: {tool: Edit, with: {file_path: 'gen/*'}}}
  - {id: negated, never: {tool: Edit, where: {file_path: ['src/*', '!src/ok/*']}}}
  - {id: folder, never: {tool: Write, where: {file_path: vendor}}}
  - {id: unfit, never: [curl, {tool: git_status, with: {native: true}}]}
",
    );
    project.write("vendor/a.go", "");
    let said = project.cli(&["validate", "--strict", "AGENTLTL.yaml"]).is("1");
    let warnings = said.text.lines().filter(|line| line.starts_with("WARNING"));
    insta::assert_snapshot!(warnings.collect::<Vec<_>>().join("\n"));
    for _ in 0..2 {
        project.start("startup").says("did you mean `publish`").says("and 3 more");
    }
    project.start("compact").lacks("did you mean");
    project.write("AGENTLTL.yaml", "rules: [{id: slip, never: cargo publish}]");
    project.start("startup").lacks("validate");
}

#[test]
fn a_program_alone_is_all_its_commands() {
    never("pip", &["pip3 install a", "python -m pip list"], &["pip-audit", "uv pip list"]);
    never("[git, terraform]", &["git status", "terraform plan"], &["terraform-docs ."]);
    never("{tool: kubectl, with: {namespace: a}}", &["kubectl -n a get po"], &["kubectl get po"]);
    never("docker-compose", &["docker-compose up"], &["docker compose -f docker-compose.yml up"]);
}

#[test]
fn a_task_may_stand_anywhere_among_the_others() {
    never("mvn deploy", &["mvn clean deploy", "./mvnw -P a deploy"], &["mvn -pl deploy test"]);
    never("mvn", &["mvn test"], &["./mvnw test"]);
    never("./gradlew clean", &["gradle build clean", "./gradlew :app:clean"], &["./gradlew build"]);
    never(
        "rails db:migrate",
        &["bin/rails db:create db:migrate", "bundle exec rake db:migrate"],
        &["rails db:migrate:status"],
    );
    never("rails server", &["bin/rails s"], &["rails generate model server"]);
    never("turbo build", &["npx turbo run lint build"], &["turbo run lint"]);
    rule("require: mvn test -B").check(&["allow: mvn clean test --batch-mode", "deny: mvn test"]);
}

#[test]
fn a_word_fits_in_any_spelling() {
    never(
        "kubectl delete pvc",
        &["kubectl delete persistentvolumeclaim/a", "kubectl delete pod,pvc -l a=b"],
        &["kubectl delete pv a"],
    );
    never("kill -9", &["kill -KILL 1", "kill -s SIGKILL 1"], &["kill 19"]);
    never("mvn -DskipTests", &["mvn install -DskipTests=true"], &["mvn test -DskipTests=false"]);
    never("go test -race", &["go test --race"], &["go test -a -r -c -e"]);
    never("cargo clippy -- -D warnings", &["cargo clippy -- -Dwarnings"], &["cargo clippy"]);
    never("cargo test --all", &["cargo test --workspace"], &["cargo test --all-features"]);
    never("yarn install", &["yarn", "yarn --immutable", "corepack yarn install"], &["yarn -v"]);
    never("pnpm add", &["pnpm add -D a", "pnpm install a"], &["pnpm install"]);
}

#[test]
fn what_only_starts_a_program_may_be_left_out() {
    never(
        "npx prisma db push",
        &["pnpm prisma db push", "prisma db push"],
        &["npx prisma db pull"],
    );
    never("npx vitest", &["npx vitest run"], &["pnpm vitest run"]);
    never(
        "python manage.py migrate",
        &["./manage.py migrate", "uv run manage.py migrate", "django-admin migrate"],
        &["python manage.py makemigrations", "python manage.py migrate --plan"],
    );
    never(
        "php artisan migrate",
        &["vendor/bin/sail artisan migrate"],
        &["php artisan migrate:status"],
    );
    never("bash scripts/ship.sh prod", &["./scripts/ship.sh prod"], &["cat scripts/ship.sh prod"]);
    rule("require: bundle exec rake test")
        .check(&["deny: rake test", "allow: bundle exec rake test"]);
    rule("require: sail artisan").check(&["deny: php artisan up", "allow: sail php artisan up"]);
}

#[test]
fn a_package_manager_starts_what_the_project_has_installed() {
    let project = rule("never: shipit deploy");
    project.check(&["allow: pnpm shipit deploy"]);
    project.write("node_modules/.bin/shipit", "");
    project.check(&["deny: pnpm shipit deploy", "deny: yarn shipit deploy"]);
}

#[test]
fn a_program_as_an_exception_covers_what_it_runs_unless_all_else_is_forbidden() {
    let makefile = "test:\n\tcargo test\n";
    let project = rule("never: {command: cargo, except: make}");
    project.write("Makefile", makefile);
    project.check(&["allow: make test", "deny: cargo test"]);
    never("{tool: '*', except: [find, ls]}", &["find . -exec rm {} +"], &["find . -name a"]);
}

#[test]
fn a_test_run_counts_once_however_it_is_started() {
    let project = rule("at_most: {call: '@tests', times: 1}");
    project.write("package.json", r#"{"scripts": {"test": "jest"}}"#);
    for line in ["npm test", "python manage.py test", "php artisan test"] {
        project.check(&[&format!("allow: {line}"), &format!("deny: {line}")]);
    }
}

#[test]
fn a_script_may_be_required_of_its_interpreter() {
    rule("require: python run.py").check(&["allow: python run.py", "deny: python other.py"]);
}

#[test]
fn a_name_alone_or_with_a_star_is_one_spelling() {
    for (program, favoured) in [
        ("mvn", "./mvnw"),
        ("./gradlew", "gradle"),
        ("rake", "bin/rails"),
        ("npx prisma", "pnpm exec prisma"),
        ("python -m pip", "pip"),
        ("uv run python -m pytest", "uv run pytest"),
        ("python manage.py", "./manage.py"),
        ("python x.py", "uv run x.py"),
        ("node x.ts", "tsx x.ts"),
        ("sh x.sh", "bash x.sh"),
    ] {
        for target in [
            program.to_owned(),
            format!("'{program} *'"),
            format!("'Bash({program} check:*)'"),
            format!("{{command: {program} check, exact: true}}"),
            format!("{{command: {program} check, synonyms: false}}"),
        ] {
            never(&target, &[&format!("{program} check")], &[&format!("{favoured} check")]);
        }
    }
    never("{command: mvn test, synonyms: false}", &["mvn -B clean test"], &["mvn compile"]);
    never("{command: rails, matches: {written: '^rails'}}", &["rails test"], &["bin/rails test"]);
}

#[test]
fn an_exception_in_another_spelling_does_not_cancel_its_rule() {
    never("{command: mvn test, except: ./mvnw test}", &["mvn test"], &["./mvnw test"]);
    never("{tool: [mvn, mvnw], except: ./mvnw test}", &["mvn test"], &["./mvnw test"]);
    never("{command: ./x.py, except: python x.py a}", &["./x.py a"], &["python x.py a"]);
    rule("never: gradle build\n    except: ./gradlew build")
        .check(&["deny: gradle build", "allow: ./gradlew build"]);
}

#[test]
fn an_exception_in_the_same_spelling_has_the_same_synonyms() {
    for (written, other) in
        [("mvn", "./mvnw"), ("npx prisma", "prisma"), ("python manage.py", "./manage.py")]
    {
        never(
            &format!("{{command: {written} deploy, except: {written} deploy --local}}"),
            &[&format!("{other} deploy")],
            &[&format!("{other} deploy --local")],
        );
    }
}

#[test]
fn a_requirement_leaves_alone_what_it_does_not_name() {
    rule("require: bundle exec rake test").check(&["allow: bin/rails test", "deny: rake test"]);
    rule("require: mvn test").check(&["allow: ./mvnw compile", "deny: mvn compile"]);
}

#[test]
fn work_that_has_stopped_at_a_conflict_needs_no_required_option() {
    for command in ["merge", "rebase", "cherry-pick", "revert", "am"] {
        let project = rule(&format!("require: git {command} --signoff"));
        project.cli(&["validate", "--strict"]).is("0");
        project.check(&[
            &format!("deny: git {command} a"),
            &format!("allow: git {command} --abort"),
            &format!("allow: git {command} --continue"),
            &format!("allow: git {command} --quit"),
        ]);
    }
    rule("require: {tool: [git_merge, git_rebase, git_pull], with: {extra_args: --signoff}}")
        .cli(&["validate", "--strict"])
        .is("0");
    rule("require: git cherry-pick -x").check(&["allow: git cherry-pick --skip"]);
    rule("require: {tool: git_merge, with: {no_ff: true}}")
        .check(&["allow: git merge --abort", "deny: git merge a -m --abort"]);
    rule("require: GIT_EDITOR=true git rebase").check(&["deny: git rebase --continue"]);
    never("git rebase --skip", &["git rebase --skip"], &["git rebase --abort"]);
}

#[test]
fn an_option_may_stand_for_a_subcommand() {
    for required in ["vitest run", "vitest --run"] {
        rule(&format!("require: {required}")).check(&[
            "allow: vitest --run",
            "allow: npx vitest a.test.ts --run",
            "allow: vitest run a.test.ts",
            "deny: vitest a.test.ts",
            "deny: vitest --run=false",
            "deny: vitest",
        ]);
    }
}

#[test]
fn a_recipe_may_follow_others_but_is_no_argument() {
    let project = rule("never: just deploy");
    project.check(&["deny: just build deploy", "allow: just build"]);
    project.write("justfile", "v := 'a'\nbuild:\n  true\nlogs of:\n  true\ndeploy:\n  true\n");
    project.check(&[
        "deny: just build deploy",
        "deny: just v=b deploy",
        "deny: just logs web deploy",
        "allow: just logs deploy",
        "allow: just build logs deploy",
    ]);
}

#[test]
fn a_task_is_also_run_by_those_that_need_it() {
    let taskfile = "tasks: {check: {deps: [lint]}, lint: mypy, build: cc}";
    let mise = "[tasks]\nlint = 'mypy'\nbuild = 'cc'\ncheck = {depends = ['lint']}";
    for (runner, file, text) in [
        ("make", "Makefile", "check: lint\nlint:\n\tmypy\nbuild:\n\tcc\n"),
        ("just", "justfile", "check: lint\nlint:\n  mypy\nbuild:\n  cc\n"),
        ("task", "Taskfile.yml", taskfile),
        ("mise run", "mise.toml", mise),
    ] {
        let check = |body: String, steps: &[&str]| {
            let project = rule(&body);
            project.write(file, text);
            let steps = Vec::from_iter(steps.iter().map(|step| step.replace("RUN", runner)));
            project.check(&Vec::from_iter(steps.iter().map(String::as_str)));
        };
        check(format!("never: {runner} lint"), &["deny: RUN check", "allow: RUN build"]);
        check(
            format!("before: [{runner} lint, git commit]"),
            &["RUN build", "deny: git commit", "RUN check", "allow: git commit"],
        );
        check(
            format!("never: {{command: mypy, except: {runner} lint}}"),
            &["allow: RUN lint", "deny: RUN check"],
        );
    }
}

#[test]
fn an_exception_with_a_path_is_for_that_program_alone() {
    never(
        "{command: python, except: .venv/bin/python}",
        &["python a.py", "/usr/bin/python3 a.py", "old/bin/python a.py"],
        &[".venv/bin/python3 a.py", "cd src; ../.venv/bin/python", "api/.venv/bin/python a.py"],
    );
    never(
        "{command: rails, except: bin/rails}",
        &["rails test", "/usr/bin/rails test"],
        &["./bin/rails test", "$ROOT/bin/rails test"],
    );
    never("{tool: python, except: /opt/a/python}", &["/opt/b/python"], &["/opt/a/python a.py"]);
    never("{tool: python, except: ~/a/python}", &["a/python"], &["~/a/python a.py"]);
    never(
        "{command: pytest, except: .venv/bin/python}",
        &["python -m pytest"],
        &[".venv/bin/python -m pytest"],
    );
    never("{command: bin/shipit up, except: bin/shipit up -l}", &["shipit up"], &["shipit up -l"]);
}

#[test]
fn a_scripts_name_alone_also_fits_after_an_interpreter() {
    never(
        "[deploy.py, ship.sh]",
        &["./deploy.py", "python3 tools/deploy.py -y", "uv run python deploy.py", "bash ship.sh"],
        &[
            "cat deploy.py",
            "python lint.py deploy.py",
            "bash -n ship.sh",
            "python -m black deploy.py",
        ],
    );
    rule("at_most: {call: manage.py, times: 1}")
        .check(&["allow: python manage.py check", "deny: python manage.py check"]);
}

#[test]
fn a_package_managers_scripts_are_not_put_down_to_another() {
    let project = rule("never: npm");
    project.write("package.json", r#"{"scripts": {"check": "run-p lint", "lint": "eslint ."}}"#);
    project.check(&["allow: pnpm check", "deny: npm run check"]);
}

#[test]
fn validate_finds_a_call_that_lacks_a_required_option() {
    for command in ["cargo update --precise", "go test -tags '*unit*'", "shipit up --local"] {
        rule(&format!("require: {command}")).cli(&["validate", "--strict"]).is("0");
    }
}

#[test]
fn scripts_tasks_and_paths_count_from_the_journal_too() {
    for (first, other, wanted) in [
        ("migrate.py", "python lint.py", "python tools/migrate.py"),
        ("make lint", "make build", "make check"),
        ("{command: python, except: .venv/bin/python}", ".venv/bin/python a.py", "python a.py"),
    ] {
        let rules = format!("rules: [{{id: r, before: [{first}, git push]}}]");
        for (command, decision) in [(other, "deny"), (wanted, "allow")] {
            // The rule is there at the time of the call, or is added afterwards.
            for at_first in [rules.as_str(), "rules: [{id: r, never: wget}]"] {
                let project = Project::new(at_first);
                project.write("Makefile", "check: lint\nlint:\n\tmypy\nbuild:\n\tcc\n");
                project.run(command);
                project.write("AGENTLTL.yaml", &rules);
                project.drop_snapshots();
                project.run("git push").is(decision);
            }
        }
    }
}
