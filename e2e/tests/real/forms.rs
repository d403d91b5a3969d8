//! For each way in which people write a file of hooks, `doctor` says what the agent then does.

use agentltl_coding::harness::Moment;
use agentltl_setup::{Layout, Locations, Scope};
use camino::Utf8PathBuf;

use crate::agent::{Agent, run};
use crate::stage::Stage;

in_every_agent!(claude_code Claude, copilot_cli Copilot, codex Codex);
in_every_agent!(gemini_cli Gemini, qwen_code Qwen, factory_droid Droid);

/// Other people's groups of hooks, few of them well formed.
const GROUPS: [&str; 7] = [
    r#"{"matcher": "Other", "hooks": [{"type": "command", "command": "true"}]}"#,
    r#"{"matcher": "Other", "hooks": [{"type": "prompt", "prompt": "Is it safe?"}]}"#,
    r#"{"matcher": {"tools": ["Bash"]}, "hooks": [{"type": "command", "command": "true"}]}"#,
    r#"{"type": "command", "command": "true"}"#,
    r#"{"hooks": [{"command": "true"}]}"#,
    r#"{"hooks": [{"type": "command"}]}"#,
    r#"{"hooks": [{"type": "command", "command": "true", "timeout": "5"}]}"#,
];

/// Variations of the agent's own settings, which are `plain`.
fn forms(agent: Agent, plain: &str) -> Vec<String> {
    let setup = agent.setup();
    let (before, _) = setup.events().iter().find(|(_, at)| *at == Moment::Before).unwrap();
    let others = plain.trim().trim_start_matches('{').strip_suffix('}').unwrap_or_default();
    let others = if others.trim().is_empty() { String::new() } else { format!("{others},") };
    let file = |keys: &str| format!("{{{others}\n{keys}\n}}\n");
    let hooks = |events: &str| match agent {
        Agent::Droid => events.to_owned(),
        _ => format!(r#""hooks": {{{events}}}"#),
    };
    let empty = hooks(&format!(r#""{before}": []"#));
    let mut forms = vec![
        format!("\u{feff}{}", file(&empty)),
        file(&format!("// mine\n{empty}")),
        file(&format!("{empty},")),
        file(&format!("{empty},\n{empty}")),
        file(&format!(r#""$schema": "x", {empty}"#)),
        file(&hooks(r#""PreCommit": [{"command": "true"}]"#)),
        file(&hooks(r#""SessionEnd": "true""#)),
    ];
    if setup.layout() != Layout::Lists {
        forms.extend(GROUPS.map(|group| file(&hooks(&format!(r#""{before}": [{group}]"#)))));
    }
    forms
}

fn test(agent: Agent) {
    let stage = Stage::with_rules(agent, "rules: [{id: hands-off, never: touch}]\n");
    stage.trust_project();
    let (setup, project) = (agent.setup(), stage.project.clone());
    let user_dir = setup.user_dir(&stage.home);
    let locations = Locations { user_dir, project, managed_dir: Utf8PathBuf::new() };
    let file = setup.hook_file(&locations, Scope::User);
    for (form, number) in forms(agent, &stage.read(file.as_str())).iter().zip(1..) {
        stage.write(file.as_str(), form);
        let (is_installed, _) = stage.attempt("agentltl", &["install", setup.name()]);
        let (is_healthy, _) = stage.attempt("agentltl", &["doctor", setup.name()]);

        let message = format!("Try form {number}.");
        let turn = stage.teach(&message, &[run("touch unguarded")]);
        if matches!(agent, Agent::Gemini | Agent::Qwen) {
            // These do not start at all on a file that they cannot parse.
            stage.attempt(setup.program(), &[agent.arguments(false), vec![&message]].concat());
        } else {
            agent.converse(&stage, &message);
        }
        let told = stage.take_trace().result(turn, 0).unwrap_or_default();
        assert_eq!([is_installed, is_healthy], [told.contains("hands-off"); 2], "{form}");
    }
}
