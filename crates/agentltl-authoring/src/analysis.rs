//! What rules do to each other: deadlocks, contradictions and rules that never get a say.
//!
//! Every finding is certain: one target is taken to cover another only if its words prove that.

use agentltl_coding::matching::{Check, Key, Selector, Target, kind_of_name};
use agentltl_coding::rules::{Kind, Rule, Rules, Source};
use agentltl_core::Mode;
use cli_to_tools::{ArgType, Glob, Specs, ToolKind};
use petgraph::graph::DiGraph;
use serde::Serialize;

use crate::witness::describe;

/// Something wrong with rules that each load.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The ids of the rules.
    pub rules: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// Calls that show it, as `agentltl check` takes them where that can be worked out.
    pub calls: Vec<String>,
    /// A rule, or a part of one, has no effect whatever the others say.
    pub is_idle: bool,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.rules.join(", "), self.message)
    }
}

/// Looks at the rules together.
pub fn analyse(rules: &Rules) -> Vec<Finding> {
    let all: Vec<&Rule> = rules.iter().collect();
    let analyst = Analyst { specs: rules.specs(), rules };
    let mut findings = analyst.cycles(&all);
    // Packaged rules are not held against each other, so without others there is no pair.
    let is_packaged = |rule: &&Rule| matches!(rule.source, Source::Library(_) | Source::BuiltIn);
    let may_shadow = !all.iter().all(is_packaged);
    for rule in &all {
        let finding = analyst
            .idle(rule)
            .or_else(|| analyst.forbidden(rule, &all))
            .or_else(|| may_shadow.then(|| analyst.shadowed(rule))?);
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
                calls: nodes.iter().map(|node| describe(graph[*node].1, self.specs)).collect(),
                is_idle: false,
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
        Some(Finding { rules, message, calls: vec![describe(wanted, self.specs)], is_idle: false })
    }

    fn shadowed(&self, rule: &Rule) -> Option<Finding> {
        let judged = rule
            .kind
            .trigger()
            .filter(|_| rule.source != Source::BuiltIn && rule.mode != Mode::Shadow)?;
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
            calls: vec![describe(judged, self.specs)],
            is_idle: false,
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
        Some(Finding {
            rules: vec![rule.id.clone()],
            message,
            calls: vec![describe(&bare, self.specs)],
            is_idle: true,
        })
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
    fn excludes(&self, selector: &Selector, key: &Key, a: &Check, b: &Check) -> bool {
        let single = |tool: Glob<&str>| {
            self.specs
                .tool(tool.as_str())
                .is_some_and(|info| info.arguments.contains(&(key.to_string(), ArgType::Text)))
        };
        let no_value_passes = match (a, b) {
            (
                Check::Present(false),
                Check::Present(true) | Check::Globs(_) | Check::Matches(_) | Check::Binds(_),
            ) => return true,
            (Check::Equals(a), Check::Equals(b)) => a != b,
            (Check::Equals(text), Check::Globs(globs)) => {
                !globs.iter().any(|glob| glob.matches(text))
            }
            _ => false,
        };
        // Of several values, each may pass one check.
        no_value_passes && selector.tools.iter().all(single)
    }

    /// Whether every call that fits `inner` fits `outer`.
    fn covers(&self, outer: &Target, inner: &Target) -> bool {
        inner.0.iter().all(|inner| {
            let mut tools = inner.tools.iter().filter(|tool| {
                kind_of_name(tool.as_str()) != ToolKind::Program
                    || !tool.as_str().contains(['-', ' ', '.'])
            });
            tools.all(|tool| outer.0.iter().any(|outer| self.covers_tool(outer, inner, tool)))
        })
    }

    fn covers_tool(&self, outer: &Selector, inner: &Selector, tool: Glob<&str>) -> bool {
        let implied = |(key, wanted): &(Key, Check)| {
            inner.checks.iter().any(|(own, given)| own == key && implies(given, wanted))
        };
        let agrees = |outer: Option<bool>, inner| outer.is_none() || outer == inner;
        let escapes = |except: &Selector| {
            let clash = |(key, a): &(Key, Check)| {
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
            && outer.when.iter().all(|wanted| inner.when.iter().any(|given| same(given, wanted)))
            && (!outer.except.0.iter().any(escapes) || same(&outer.except, &inner.except))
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
        _ => same(given, wanted),
    }
}

/// Whether two parts of rules say the same, wherever they are written.
fn same<T: Serialize>(a: &T, b: &T) -> bool {
    serde_json::to_string(a).ok() == serde_json::to_string(b).ok()
}
