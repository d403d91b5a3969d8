//! `validate`

use agentltl_authoring::analysis::Finding;
use agentltl_authoring::review::{Review, lapsed, review};
use agentltl_authoring::trial::{Session, try_rule};
use agentltl_coding::Rules;
use agentltl_coding::rules::{Citation, FILE_NAME, Owner, Rule, RuleText, Scope, Source};

use super::Outcome;
use crate::cli::RuleFiles;
use crate::here::Here;
use crate::style::{DOUBT, GOOD, STRONG, counted, indented, inert, say};

pub(super) fn run(here: &Here, files: &RuleFiles, strict: bool) -> Outcome {
    let (texts, is_of_project) = (here.texts(files)?, files.rules.is_empty());
    if let Some(file) = here.project.misnamed_file().filter(|_| is_of_project) {
        anyhow::bail!("{file} is ignored: name it {FILE_NAME}");
    }
    // Unlike those from the cache, these have their examples and their places in the files.
    let rules = here.load(&texts)?;
    let tags = here.enforced(&[], files)?;
    let unread = if is_of_project { here.instructions().unread } else { Vec::new() };
    for trouble in &unread {
        say!("{DOUBT}WARNING{DOUBT:#} {}", inert(trouble));
    }
    if texts.is_empty() && tags.iter().next().is_none() {
        say!("No {FILE_NAME} applies here, so nothing is enforced. `agentltl init` writes one.");
        return Ok(!strict || unread.is_empty());
    }
    let review = review(&rules, &here.project.root);
    say!("{}", listing(&texts, &rules, &tags, &review));
    let passed_over = if is_of_project { here.whole_project().1 } else { Vec::new() };
    for file in passed_over.iter().filter(|file| texts.iter().all(|text| text.name != **file)) {
        say!(
            "{} is taken for test data or a dependency's, and does not apply",
            inert(file.as_str())
        );
    }
    let settings = rules.settings();
    say!(
        "settings: {} retries; a command that cannot be known: {} (interactive), {} (unattended)",
        settings.retries.limit,
        settings.unparseable,
        settings.unparseable_unattended
    );
    let now = jiff::Timestamp::now().as_millisecond().unsigned_abs();
    let findings = [review.dead, review.conflicts, lapsed(&rules, now)].concat();
    let mut warnings = unread.len() + warn(&rules)? + findings.len();
    findings.iter().try_for_each(warn_of)?;
    warnings += super::memory::warn_of_stale(here, &rules)?;
    Ok(!strict || warnings == 0)
}

fn listing(texts: &[RuleText], rules: &Rules, tags: &Rules, review: &Review) -> String {
    let mut names = Vec::from_iter(texts.iter().map(|text| text.name.as_str()));
    names.extend(tags.iter().next().map(|_| "guard tags"));
    let count = counted(rules.iter().chain(tags.iter()).count(), "rule");
    let is_layered = match texts {
        [only] => only.owner == Owner::Administrator || !only.packs.all.is_empty(),
        all => !all.is_empty(),
    };
    let mut lines = vec![format!("{GOOD}OK:{GOOD:#} {count} from {}", names.join(", "))];
    for (rule, session) in rules.iter().zip(&review.sessions) {
        lines.push(described(rule, is_layered.then(|| authority(rule)), session.as_ref()));
    }
    for tag in tags.iter() {
        lines.push(described(tag, None, try_rule(tag, rules.specs()).session.as_ref()));
    }
    lines.join("\n")
}

fn described(rule: &Rule, authority: Option<String>, session: Option<&Session>) -> String {
    let scope = if rule.scope == Scope::Project { ", project memory" } else { "" };
    let cited: String = rule.from.iter().map(citation).collect();
    let place = rule.folder().map(|own| format!(", in {}", own.path)).unwrap_or_default();
    let about = format!("[{}{scope}{place}] ({}{cited}): {rule}", rule.mode, origin(rule));
    let why = (!rule.why.is_empty()).then(|| format!("why: {}", rule.why));
    let details = [why, authority, session.map(|session| format!("fires on: {session}"))];
    let details = details.iter().flatten().map(|text| format!("\n{}", indented(text, "      ")));
    format!(
        "  {STRONG}{}{STRONG:#} {}{}",
        inert(&rule.id),
        inert(&about),
        String::from_iter(details)
    )
}

fn warn_of(finding: &Finding) -> std::io::Result<()> {
    say!("{DOUBT}WARNING{DOUBT:#} {}", inert(&finding.to_string()));
    if !finding.calls.is_empty() {
        say!("{}", indented(&format!("for example: {}", finding.calls.join(", then ")), "    "));
    }
    Ok(())
}

/// Prints what the files say in vain, and counts it.
pub(super) fn warn(rules: &Rules) -> std::io::Result<usize> {
    let warnings = rules.warnings();
    for warning in warnings {
        say!("{DOUBT}WARNING{DOUBT:#} {}", inert(&format!("{warning:#}")));
    }
    Ok(warnings.len())
}

fn origin(rule: &Rule) -> String {
    match (&rule.source, &rule.pack) {
        (Source::File(_), Some(pack)) => format!("pack {pack}"),
        (source, Some(pack)) => format!("{source}, by pack {pack}"),
        (source, None) => source.to_string(),
    }
}

/// Which file has put a rule in force, and who may loosen it.
fn authority(rule: &Rule) -> String {
    let may_loosen = match rule.owner {
        _ if rule.is_firm() => "only the administrator",
        _ if Owner::UntrustedProject.may_loosen(rule) => "any rule file",
        Some(Owner::TrustedProject | Owner::UntrustedProject) => {
            "that file, or a trusted one below it"
        }
        _ => "your own file, or a trusted project's",
    };
    let (file, at) = rule.brought_by.as_ref().map_or((&rule.file, rule.at), |by| (&by.file, by.at));
    let place = |owner: Owner| format!("set by: the {}, in {file}:{}\n", owner.layer(), at.line);
    format!("{}may be loosened by: {may_loosen}", rule.owner.map(place).unwrap_or_default())
}

fn citation(from: &Citation) -> String {
    let line = from.line.map(|line| format!(":{line}")).unwrap_or_default();
    from.file
        .as_ref()
        .or(from.id.as_ref())
        .map(|name| format!(", from {name}{line}"))
        .unwrap_or_default()
}
