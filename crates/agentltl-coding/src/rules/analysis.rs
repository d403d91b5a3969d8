//! What rules do to each other: deadlocks, contradictions and rules that never get a say.
//!
//! Every finding is certain: one target is taken to cover another only if its words prove that.

use std::sync::Arc;

use agentltl_core::Mode;
use cli_to_tools::{ArgType, Glob, Specs};
use petgraph::graph::DiGraph;
use serde::Serialize;

use super::rule::Kind;
use super::{Rule, Rules, Source};
use crate::digest::digest_of;
use crate::steps::Step;
use crate::target::{Check, Selector, Target, is_agent_tool};
use crate::{Conversation, Workspace};

/// Something wrong with rules that each load.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The ids of the rules.
    pub rules: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// Calls that show it, as `agentltl check` takes them where that can be worked out.
    pub calls: Vec<String>,
}

/// Looks at the rules together.
pub fn analyse(rules: &Rules) -> Vec<Finding> {
    let all: Vec<&Rule> = rules.iter().collect();
    let analyst = Analyst { specs: rules.specs(), rules };
    let mut findings = analyst.cycles(&all);
    for rule in &all {
        let finding = analyst
            .idle(rule)
            .or_else(|| analyst.forbidden(rule, &all))
            .or_else(|| analyst.shadowed(rule));
        findings.extend(finding);
    }
    findings
}

struct Analyst<'a> {
    rules: &'a Rules,
    specs: &'a Specs,
}

/// No call that breaks it gets through, whoever insists.
fn is_firm(rule: &Rule) -> bool {
    rule.mode >= Mode::Block
}

/// The calls that a rule refuses whatever came before.
fn always_refused(rule: &Rule) -> Option<&Target> {
    match &rule.kind {
        Kind::Never(target)
        | Kind::Require(target)
        | Kind::AtMost { call: target, times: 0, .. } => Some(target),
        _ => None,
    }
}

impl Analyst<'_> {
    /// Rules that each wait for a call that another of them holds back.
    fn cycles(&self, all: &[&Rule]) -> Vec<Finding> {
        let mut graph = DiGraph::<(&Rule, &Target, &Target), ()>::new();
        for rule in all.iter().filter(|rule| is_firm(rule)) {
            if let Kind::Before { first, then, .. } = &rule.kind {
                graph.add_node((rule, first, then));
            }
        }
        for waiting in graph.node_indices() {
            for holding in graph.node_indices() {
                if self.covers(graph[holding].2, graph[waiting].1) {
                    graph.add_edge(waiting, holding, ());
                }
            }
        }
        let mut cycles = petgraph::algo::tarjan_scc(&graph);
        cycles.retain(|nodes| nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]));
        let finding = |mut nodes: Vec<petgraph::graph::NodeIndex>| {
            nodes.sort();
            Finding {
                rules: nodes.iter().map(|node| graph[*node].0.id.clone()).collect(),
                message:
                    "each `first` in this cycle waits for another, so none can ever be started"
                        .into(),
                calls: nodes.iter().map(|node| self.witness(graph[*node].1)).collect(),
            }
        };
        cycles.into_iter().map(finding).collect()
    }

    fn forbidden(&self, rule: &Rule, all: &[&Rule]) -> Option<Finding> {
        let wanted = rule.kind.first()?;
        let mut rules = vec![rule.id.clone()];
        for selector in &wanted.0 {
            let wanted = Target(vec![selector.clone()]);
            let forbids = |other: &&&Rule| {
                is_firm(other) && always_refused(other).is_some_and(|t| self.covers(t, &wanted))
            };
            let other = all.iter().find(forbids)?;
            rules.extend((!rules.contains(&other.id)).then(|| other.id.clone()));
        }
        let message =
            format!("{} asks for {wanted}, which {} forbids", rule.id, rules[1..].join(" or "));
        Some(Finding { rules, message, calls: vec![self.witness(wanted)] })
    }

    fn shadowed(&self, rule: &Rule) -> Option<Finding> {
        let judged = rule.kind.trigger().filter(|_| rule.source != Source::BuiltIn)?;
        let shadows = |other: &&Rule| {
            let same_but_sooner = match (&other.kind, &rule.kind) {
                (
                    Kind::AtMost { call, times, per },
                    Kind::AtMost { times: own, per: own_per, .. },
                ) => {
                    times < own
                        && per == own_per
                        && other.scope == rule.scope
                        && is_firm(other)
                        && self.covers(call, judged)
                }
                _ => other.signature == rule.signature && other.scope == rule.scope,
            };
            let mutual = || {
                always_refused(rule)
                    .zip(other.kind.trigger())
                    .is_some_and(|(own, theirs)| self.covers(own, theirs))
            };
            let is_stronger = other.mode > rule.mode
                || other.mode == rule.mode
                    && (other.id < rule.id || other.signature != rule.signature && !mutual());
            // Packaged entries overlap on purpose: each must protect when it is used alone.
            let both_packaged =
                matches!((&rule.source, &other.source), (Source::Library(_), Source::Library(_)));
            other.id != rule.id
                && is_stronger
                && !both_packaged
                && (same_but_sooner
                    || always_refused(other).is_some_and(|target| self.covers(target, judged)))
        };
        let other = self.rules.about(judged.topics()).into_iter().find(shadows)?;
        Some(Finding {
            rules: vec![rule.id.clone(), other.id.clone()],
            message: format!(
                "{} ({}) never decides: {} ({}) catches every call that it does",
                rule.id, rule.mode, other.id, other.mode
            ),
            calls: vec![self.witness(judged)],
        })
    }

    fn idle(&self, rule: &Rule) -> Option<Finding> {
        let judged = rule.kind.trigger()?;
        let reasons: Option<Vec<String>> =
            judged.0.iter().map(|selector| self.why_empty(selector)).collect();
        let message = format!("{} can never fire: {}", rule.id, reasons?.into_iter().next()?);
        let bare = Target(
            judged.0.iter().map(|s| Selector { except: Target::default(), ..s.clone() }).collect(),
        );
        Some(Finding { rules: vec![rule.id.clone()], message, calls: vec![self.witness(&bare)] })
    }

    fn why_empty(&self, selector: &Selector) -> Option<String> {
        let own = Target(vec![Selector { except: Target::default(), ..selector.clone() }]);
        if !selector.except.0.is_empty() && self.covers(&selector.except, &own) {
            return Some("its `except` covers all that it names".into());
        }
        let mut pairs =
            selector.checks.iter().flat_map(|a| selector.checks.iter().map(move |b| (a, b)));
        let ((key, _), _) = pairs
            .find(|((key, a), (other, b))| key == other && self.excludes(selector, key, a, b))?;
        Some(format!("its conditions on `{key}` contradict each other"))
    }

    /// Whether no value of the argument passes both checks.
    fn excludes(&self, selector: &Selector, key: &str, a: &Check, b: &Check) -> bool {
        let single = |tool: Glob<&str>| {
            self.specs
                .tool(tool.as_str())
                .is_some_and(|info| info.arguments.contains(&(key.to_owned(), ArgType::Text)))
        };
        match (a, b) {
            (
                Check::Present(false),
                Check::Present(true) | Check::Globs(_) | Check::Matches(_) | Check::Binds(_),
            ) => true,
            _ if !selector.tools.iter().all(single) => false,
            (Check::Equals(a), Check::Equals(b)) => a != b,
            (Check::Equals(text), Check::Globs(globs)) => {
                !globs.iter().any(|glob| glob.matches(text))
            }
            _ => false,
        }
    }

    /// Whether every call that fits `inner` fits `outer`.
    fn covers(&self, outer: &Target, inner: &Target) -> bool {
        inner.0.iter().all(|inner| {
            let mut tools = inner.tools.iter().filter(|tool| {
                is_agent_tool(tool.as_str()) || !tool.as_str().contains(['-', ' ', '.'])
            });
            tools.all(|tool| outer.0.iter().any(|outer| self.covers_tool(outer, inner, tool)))
        })
    }

    fn covers_tool(&self, outer: &Selector, inner: &Selector, tool: Glob<&str>) -> bool {
        let implied = |(key, wanted): &(String, Check)| {
            inner.checks.iter().any(|(own, given)| own == key && implies(given, wanted))
        };
        let agrees = |outer: Option<bool>, inner| outer.is_none() || outer == inner;
        let escapes = |except: &Selector| {
            let clash = |(key, a): &(String, Check)| {
                inner.checks.iter().any(|(own, b)| {
                    own == key
                        && (self.excludes(inner, key, a, b) || self.excludes(inner, key, b, a))
                })
            };
            except.tools.iter().any(|glob| glob.overlaps(&tool)) && !except.checks.iter().any(clash)
        };
        outer.tools.iter().any(|glob| glob.covers(&tool))
            && outer.checks.iter().all(implied)
            && agrees(outer.exists, inner.exists)
            && agrees(outer.restorable, inner.restorable)
            && agrees(outer.succeeded, inner.succeeded)
            && (outer.certainty <= inner.certainty || outer.checks.is_empty())
            && outer
                .when
                .iter()
                .all(|wanted| inner.when.iter().any(|given| digest_of(given) == digest_of(wanted)))
            && (!outer.except.0.iter().any(escapes)
                || digest_of(&outer.except) == digest_of(&inner.except))
    }

    /// A call that fits the target, checked against the real matcher; else the target in words.
    fn witness(&self, target: &Target) -> String {
        let Some(selector) = target.0.first() else { return String::new() };
        let lone = Target(vec![Selector {
            succeeded: None,
            exists: None,
            when: Vec::new(),
            ..selector.clone()
        }]);
        let probe = Rule::new("probe".into(), Kind::Never(lone), Source::BuiltIn);
        let dialects = vec![self.specs.clone()];
        let rules = Arc::new(Rules::new(super::merge::Merged {
            rules: vec![probe],
            dialects,
            ..Default::default()
        }));
        let fits = |text: &String| {
            let mut conversation =
                Conversation::new(Arc::clone(&rules), Workspace::detached("/project"));
            text.parse::<Step>().is_ok_and(|step| !step.play(&mut conversation).broken.is_empty())
        };
        spellings(selector).into_iter().find(fits).unwrap_or_else(|| selector.to_string())
    }
}

fn implies(given: &Check, wanted: &Check) -> bool {
    match (given, wanted) {
        (
            Check::Equals(_) | Check::Globs(_) | Check::Binds(_),
            Check::Present(true) | Check::Binds(_),
        ) => true,
        (Check::Equals(text), Check::Globs(globs)) => globs.iter().any(|glob| glob.matches(text)),
        (Check::Globs(given), Check::Globs(wanted)) => {
            given.iter().all(|glob| wanted.iter().any(|own| own.covers(&glob)))
        }
        (Check::Globs(given), Check::Equals(text)) => {
            given.iter().all(|glob| glob.as_str() == Glob::literal(text).as_str())
        }
        _ => digest_of(given) == digest_of(wanted),
    }
}

/// Guesses at how a call that fits is written: each value as an option, or on its own.
fn spellings(selector: &Selector) -> Vec<String> {
    let tool = selector.tools.texts().next().unwrap_or_default();
    let value = |(key, check): &(String, Check)| {
        let text = match check {
            Check::Present(true) => None,
            Check::Equals(text) => Some(text.clone()),
            Check::List(texts) => Some(texts.join(" ")),
            Check::Globs(globs) => Some(globs.texts().next()?.replace(['*', '?'], "x")),
            Check::Binds(_) => Some("x".into()),
            _ => return None,
        };
        Some((key.clone(), text))
    };
    let values: Vec<(String, Option<String>)> =
        selector.checks.iter().filter_map(value).take(6).collect();
    if is_agent_tool(tool) {
        let input = values
            .into_iter()
            .map(|(key, text)| (key, text.map_or(true.into(), serde_json::Value::from)));
        return vec![format!("{} {}", tool.replace('*', "x"), serde_json::Value::from_iter(input))];
    }
    let tool = tool.replace(crate::target::topic::TESTS, "pytest").replace('*', "x");
    let names = [tool.replace('_', " "), tool.replacen('_', " ", 1).replace('_', "-"), tool];
    let spell = |name: &String, bare: usize| {
        let words = values.iter().enumerate().map(|(at, (key, text))| match text {
            Some(text) if bare >> at & 1 == 1 => text.clone(),
            _ => format!("--{} {}", key.replace('_', "-"), text.as_deref().unwrap_or_default())
                .trim_end()
                .to_owned(),
        });
        std::iter::once(name.clone()).chain(words).collect::<Vec<_>>().join(" ")
    };
    names
        .iter()
        .flat_map(|name| (0..1 << values.len()).rev().map(move |bare| (name, bare)))
        .map(|(name, bare)| spell(name, bare))
        .collect()
}
