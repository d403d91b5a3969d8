use cli_to_tools::{Origin, TreeChange, ValueKind};

use crate::support::Project;

#[test]
fn wrappers_give_their_own_call_and_then_the_inner_one() {
    Project::with(&[]).assert_calls(&[
        (
            "sudo -u x env A=1 timeout -k 1 5 nohup rm -r y",
            "sudo; env; timeout; nohup +argv=rm,-r,y; rm +recursive",
        ),
        ("/bin/zsh -lc 'git push -f'", "zsh; git_push +force"),
        ("bash -euo pipefail -c 'rm \"$1\"' _ x", "bash; rm +paths=x"),
        ("sh -c \"rm '$X/y'\"", "sh; rm +paths=<*/y>"),
        ("bash <<E\nrm x\nE", "bash; rm"),
        ("echo 'rm x' | sh", "echo; sh; rm"),
        ("c='rm -r'; eval $c x", "eval; rm +recursive +paths=x"),
        (
            "python3.11 -m pip install -U x",
            "python +module=pip +script=install; pip_install +upgrade +packages=x",
        ),
        ("npx -y prisma@latest migrate reset", "npx; prisma +argv=migrate,reset"),
        ("npx @playwright/test test", "npx; playwright"),
        ("uv run --with x --python 3.12 pytest -x", "uv +subcommand=run; pytest +exitfirst"),
        ("poetry run alembic downgrade base", "poetry; alembic +argv=downgrade,base"),
        ("bundle exec rspec", "bundle; rspec"),
        ("mise x node@22 -- npm ci", "mise; npm +words=ci"),
        ("pnpm vitest run; yarn install; pnpm build", "pnpm; vitest; yarn; pnpm"),
        ("rtk git push -f", "rtk; git_push +force"),
        ("command -v rm", "command"),
        ("fd -e pyc -x rm -f {}", "fd; rm +force +paths=<*pyc>"),
        ("parallel -j2 'rm -r {}' ::: a b", "parallel; sh; rm +paths=a; sh; rm +paths=b"),
        ("env $(cat .env | xargs) rm x", "cat; xargs; env; rm"),
        ("echo a b | xargs -n1 rm", "echo; xargs; rm +paths=a; rm +paths=b"),
        (
            "grep -rl --include='*.md' x docs | xargs -I{} cp {} {}.bak",
            "grep; xargs; cp +sources=<docs/*.md> +destination=<docs/*.md.bak>",
        ),
        (
            "find . -path ./v -prune -o \\( -name '*.a' -o -name '*.b' \\) -exec sh -c 'rm {}' \\;",
            "find +paths=.; sh; rm +paths=<*.a|*.b>",
        ),
        ("find d ! -name '*.a' -exec rm {} +", "find; rm +paths=<d|d/*>"),
        ("docker container rm -f x", "docker_container; docker_rm +force"),
        ("docker run --rm -e A=1 img", "docker_run +rm +image=img"),
    ]);
}

#[test]
fn commands_elsewhere_touch_no_file_here() {
    let project = Project::with(&[("job.sh", "rm -r x")]);
    for text in [
        "docker exec -it c rm -r x",
        "docker compose -f a.yml exec -T web sh -c 'rm -r x > y'",
        "kubectl -n a exec p -c c -- rm -r x",
        "ssh -p 22 host 'cd /srv && rm -r x'",
        "ssh host <<E\nrm -r x\nE",
        "ssh host bash -s < job.sh",
    ] {
        let call = project.last(text);
        assert!(call.tool == "rm" && call.remote && call.effects.is_empty(), "{text}: {call:?}");
        assert_eq!(call.arg("paths").unwrap().values()[0].text, "x");
    }
}

#[test]
fn project_scripts_are_read() {
    let script = "#!/usr/bin/env bash\nset -eu\ncd \"$(dirname \"$0\")/..\"\nsource lib.sh\nwhile [ $# -gt 0 ]; do\n case $1 in --push) push;; *) \"$TOOL\";; esac; shift\ndone";
    let project = Project::with(&[
        ("bin/ship", script),
        ("lib.sh", "push() { git push -f; }\nKEY=hidden"),
        ("loop.sh", "sh loop.sh; rm x"),
        ("scripts/install", "#!/bin/sh\nls"),
        ("tool.py", "#!/usr/bin/env python\nrm x"),
    ]);
    project.assert_calls(&[
        ("bin/ship --other", "ship; set; dirname; cd; source; test; shift; test"),
        ("bin/ship --push", "ship; set; dirname; cd; source; test; git_push +force; shift; test"),
        ("sh loop.sh", "sh; sh; rm"),
        ("chmod +x loop.sh && ./loop.sh", "chmod; loop_sh; sh; rm"),
        ("scripts/install a b", "install +argv=a,b; ls"),
        ("./tool.py; sh missing.sh", "tool_py; sh"),
        (
            "cat > n.sh <<'E'\nrm -r y\nE\necho ls >> n.sh; chmod +x n.sh; ./n.sh",
            "cat; echo; chmod; n_sh; rm +recursive; ls",
        ),
        (". ./lib.sh; push; echo $KEY", "source; git_push; echo +words=$KEY"),
    ]);
    assert_eq!(project.last("sh loop.sh").origin, Origin::Script(project.root.join("loop.sh")));
}

#[test]
fn package_scripts_and_makefiles_are_read() {
    let package = r#"{"scripts": {"a": "npm run b && npm run a", "preb": "ls", "b": "docker push", "test": "jest", "fmt": "echo x > y"}}"#;
    let makefile = "TF ?= terraform\n.PHONY: plan\nplan:\n\t$(TF) plan \\\n\t  -out=$@\ndeploy: plan # ship\n\t@$(TF) apply $(ARGS)\n\t-$(UNSET) x\nall:\n\t$(MAKE) deploy\n\tfor f in a; do rm $$f; done\n";
    let project =
        Project::with(&[("package.json", package), ("Makefile", makefile), ("src/x", "")]);
    project.assert_calls(&[
        ("npm run a", "npm; npm; ls; docker_push; npm"),
        ("cd src && yarn b img", "cd; yarn; ls; docker_push +image=img"),
        ("npm test -- -i", "npm; jest +argv=-i"),
        ("npm -w web run b", "npm"),
        ("make", "make; terraform_plan +out=plan"),
        ("make -j 4 deploy TF=tofu ARGS=p", "make; tofu; tofu +argv=apply,p"),
        ("make all", "make; make; terraform_plan; terraform_apply; rm +paths=a"),
        ("make -n deploy; make -C src deploy", "make; make"),
    ]);
    project.assert_effects(&[("npm run fmt", "write y")]);
}

#[test]
fn workspace_filters_choose_whose_scripts_run() {
    let members = [
        (
            "apps/web/package.json",
            r#"{"name": "@acme/web", "scripts": {"clean": "rm a", "test": "jest"}}"#,
        ),
        ("apps/api/package.json", r#"{"name": "api", "scripts": {"clean": "rm b"}}"#),
    ];
    let root = r#"{"workspaces": ["apps/*"], "scripts": {"clean": "rm c"}}"#;
    Project::with(&[&members[..], &[("package.json", root)]].concat()).assert_calls(&[
        ("npm -w apps/web run clean", "npm; rm +paths=apps/web/a"),
        ("npm test --workspaces", "npm; jest"),
        ("yarn workspace api run clean", "yarn; rm +paths=apps/api/b"),
        ("yarn workspace @acme/web test", "yarn; jest"),
    ]);
    let pnpm = [("pnpm-workspace.yaml", "packages:\n  - 'apps/*' # all\n"), ("package.json", root)];
    Project::with(&[members, pnpm].concat()).assert_calls(&[
        ("pnpm --filter web clean", "pnpm; rm +paths=apps/web/a"),
        ("pnpm -r run clean", "pnpm; rm +paths=apps/api/b; rm +paths=apps/web/a"),
        ("cd apps/api && pnpm -w clean", "cd; pnpm; rm +paths=c"),
        ("pnpm -F '...[main]' clean; pnpm -F other clean", "pnpm; pnpm"),
    ]);
}

#[test]
fn just_recipes_are_read() {
    let justfile = "image := 'web'\nalias s := ship\n\n# Lists.\ndefault:\n  @ls\n\n\
        ship tag='latest': default && (drop 'x')\n  -docker push {{image}}:{{ tag }}\n\n\
        drop +names:\n  #!/usr/bin/env bash\n  if true; then\n    rm {{names}}\n  fi\n\n\
        [windows]\nodd:\n  rm a\nplot:\n  #!/usr/bin/env python3\n  rm = 1\nagain: again\n  just again\n";
    Project::with(&[("justfile", justfile), ("src/x", "")]).assert_calls(&[
        ("just", "just; ls"),
        ("just image=api s v1", "just; ls; docker_push +image=api:v1; true; rm"),
        ("just ship", "just; ls; docker_push +image=web:latest; true; rm"),
        ("cd src && just drop -r a b", "cd; just; true; rm +recursive +paths=a,b"),
        ("just odd plot; just -n ship; just missing", "just; just; just"),
        ("just again", "just; just"),
    ]);
}

#[test]
fn the_time_keyword_is_a_call() {
    Project::with(&[]).assert_calls(&[
        ("f() { ls; }; time -p f | wc", "time; ls; wc"),
        ("pwd && time (cd a; ls)", "pwd; time; cd; ls"),
        ("time ! ls | time wc; ! time pwd", "time; ls; wc; pwd"),
        ("time; ls", "time; ls"),
    ]);
}

#[test]
fn output_is_followed_to_where_it_ends() {
    let project = Project::with(&[]);
    let cases = [
        ("env | sort", "shown"),
        ("env >&2", "shown"),
        ("x=$(env); echo \"$x\"", "shown"),
        ("env | grep A", "shown filtered"),
        ("env | grep -v A | tee f", "shown"),
        ("x=$(env)", "captured"),
        ("env > f", "captured"),
        ("env | wc -l", "captured"),
        ("env | sudo docker login --password-stdin", "captured"),
    ];
    project.assert_each(&cases, |text, _| {
        let call = &project.line(text).calls[0];
        format!(
            "{}{}",
            if call.captured { "captured" } else { "shown" },
            if call.filtered { " filtered" } else { "" }
        )
    });
}

#[test]
fn sql_and_inline_code_become_arguments() {
    Project::with(&[("m.sql", "DROP a")]).assert_calls(&[
        ("psql -c one -f m.sql", "psql +command=one,DROP a"),
        ("psql db <<E\nDROP b\nE", "psql +command=DROP b\n"),
        ("cat m.sql | docker exec -i db mysql", "cat; docker_exec; mysql +execute=DROP a"),
        ("sqlite3 x.db 'DROP c' < m.sql", "sqlite3 +command=DROP c,DROP a"),
        ("python - <<'E'\nx\nE", "python +code=x\n"),
        ("node -e a; ruby -e b; perl -E c", "node +code=a; ruby +code=b; perl +code=c"),
        ("pwsh -NoProfile -Command 'Remove-Item x'", "pwsh +code=Remove-Item x; remove_item"),
    ]);
}

#[test]
fn test_runs_and_inert_calls_are_told_apart() {
    let project = Project::with(&[]);
    let runs = "pytest|python -m unittest|python manage.py test|tox|nox|npx jest|vitest run|mocha|npx playwright test|node --test|bun test|deno test|npm t|pnpm run test:unit|yarn test|bun run test|pnpm -F a test|cargo +nightly t|cargo nextest run|go test ./...|gotestsum|rspec|rake test|bin/rails test|mvn -q verify|./gradlew :app:test|dotnet test|vendor/bin/phpunit|mix test|swift test|ctest|bazel test //...|make test|just test|task test|mise run test";
    let others = "uv add pytest|npm run test:watch|jest --watch|vitest watch|mvn verify -DskipTests|gradle build -x test|test -d x|ls test|tox -e lint|npm install test|cargo build|make lint";
    let inert = "pytest --co|uv run pytest --help|cargo test --no-run|cargo test -- --list|go test -c|go test -list .|make -n test|git push -n|git apply --check p|kubectl apply --dry-run=client|helm upgrade a b --dry-run|aws s3 rm x --dryrun|aws ec2 terminate-instances help|npm publish --dry-run|terraform destroy -help|sudo apt-get -s install x|rsync -an a b|anything --help|git --version";
    for text in runs.split('|') {
        assert!(
            project.line(text).calls.iter().any(|call| call.runs_tests && call.inert.is_none()),
            "{text}"
        );
    }
    for text in others.split('|').chain([
        "kubectl apply --dry-run=none",
        "rm -- --help",
        "git commit -m --help",
        "helm install a --version 1",
    ]) {
        assert!(
            project.line(text).calls.iter().all(|call| !call.runs_tests && call.inert.is_none()),
            "{text}"
        );
    }
    for text in inert.split('|') {
        assert!(
            project
                .line(text)
                .calls
                .iter()
                .all(|call| !call.runs_tests && call.inert.is_some() && call.effects.is_empty()),
            "{text}"
        );
    }
}

#[test]
fn calls_say_what_they_may_do_to_the_tree() {
    let project = Project::with(&[]);
    for (tree, texts) in [
        (
            TreeChange::ReadOnly,
            "cat x|cd x|git status|git branch -a|git config a.b|rg x|sed -n 1p x|find .|gofmt -l .|agentltl check x|gh pr view",
        ),
        (
            TreeChange::Untouched,
            "git commit|git checkout -b x|git branch x|git config set a.b c|cargo fmt --check|ruff check|prettier -c .|sudo ls|gh label create x",
        ),
        (
            TreeChange::Rewrites,
            "cargo fmt|ruff check --fix|prettier -w .|git pull|git stash|git checkout main|go generate|npm i x|git apply missing",
        ),
        (
            TreeChange::Unknown,
            "frob|agentltl trust|python x.py|awk 'BEGIN{system(\"x\")}'|npm run build",
        ),
    ] {
        for text in texts.split('|') {
            assert_eq!(project.line(text).calls[0].tree, tree, "{text}");
        }
    }
}

#[test]
fn a_secret_is_marked_wherever_it_appears() {
    let project = Project::with(&[]);
    for text in [
        "sudo mysql -phunter2",
        "sqlcmd -S h -P hunter2",
        "htpasswd -bc f u hunter2",
        "htpasswd -nb u hunter2",
        "sshpass -p hunter2 ssh h",
        "mongosh -p hunter2",
        "curl -b session=hunter2 u",
        "redis-cli -h h AUTH u hunter2",
        "ngrok config add-authtoken hunter2",
        "keytool -list -storepass hunter2",
        "openssl cms -passin pass:hunter2",
        "openssl rsa -passout pass:hunter2",
        "bash -c 'docker login -p hunter2'",
        "echo hunter2 | docker login --password-stdin",
        "twine upload --password=hunter2 x",
        "kubectl --token hunter2 patch x",
        "aws rds modify-db-instance --master-user-password hunter2",
        "ssh h redis-cli -a hunter2",
    ] {
        let line = project.line(text);
        let values =
            line.calls.iter().flat_map(|call| &call.args).flat_map(|(_, arg)| arg.values());
        let kinds: Vec<_> =
            values.filter(|value| value.text.contains("hunter2")).map(|value| value.kind).collect();
        assert!(
            !kinds.is_empty() && kinds.iter().all(|kind| *kind == ValueKind::Secret),
            "{text}: {kinds:?}"
        );
    }
}

#[test]
fn options_after_the_image_or_container_are_the_inner_commands() {
    let project = Project::with(&[]);
    project.assert_calls(&[
        ("docker run img --privileged", "docker_run +!privileged +command=--privileged"),
        ("docker run --ip 10.0.0.2 --privileged img", "docker_run +privileged +image=img"),
        ("docker compose run web -d", "docker_compose_run +!detach"),
    ]);
    assert_eq!(project.line("docker exec a -u x").calls[0].arg("user"), None);
    for text in ["docker run node --help", "podman run node --help"] {
        assert_eq!(project.line(text).calls[0].inert, None, "{text}");
    }
}
