//! Rules whose statements have changed or gone.

use agentltl_coding::rules::{Citation, Rule};
use camino::Utf8Path;
use cli_to_tools::Child;

use super::{Scanner, Stale, Statement, cites};

impl Scanner<'_> {
    /// `scanned` are the statements at hand; a citation that names its file is checked against that.
    pub fn stale(&self, scanned: &[Statement], complete: bool) -> Vec<Stale> {
        let check = |rule: &Rule, from: &Citation| {
            let nested = rule.folder().map(|folder| self.workspace.root.child(&folder.path));
            let holds_it = |folder: &&Utf8Path| {
                from.file.as_ref().is_some_and(|file| folder.child(file).exists())
            };
            let place = cli_to_tools::Place {
                cwd: nested.as_deref().filter(holds_it).unwrap_or(&self.workspace.root),
                home: self.workspace.home.as_deref(),
                host: &cli_to_tools::NoHost,
            };
            let own = from.file.as_ref().map(|file| {
                self.statements_of(Utf8Path::new(&place.path(file).text)).unwrap_or_default()
            });
            let mut all = own.iter().flatten().chain(scanned);
            let unnamed = from.id.is_none() && from.text.is_none() && from.line.is_none();
            if own.is_none() && !complete || all.any(|statement| unnamed || cites(from, statement))
            {
                return None;
            }
            let likeness = |statement: &Statement| match &from.text {
                Some(text) => {
                    strsim::sorensen_dice(&text.to_lowercase(), &statement.text.to_lowercase())
                }
                None => f64::from(
                    from.line.is_some_and(|line| line as usize == statement.line) && own.is_some(),
                ),
            };
            let closest = own
                .as_deref()
                .unwrap_or(scanned)
                .iter()
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let changed_to = closest
                .filter(|statement| likeness(statement) > 0.5)
                .map(|statement| statement.id.clone());
            Some(Stale { rule: rule.id.clone(), from: from.clone(), changed_to })
        };
        self.rules
            .iter()
            .flat_map(|rule| rule.from.iter().filter_map(|from| check(rule, from)))
            .collect()
    }
}
