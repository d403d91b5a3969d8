//! What an MCP tool does with a shell line, SQL or a path.
//!
//! A hook is told a tool's name and its arguments, and not its description. So this goes by the
//! words in the name and by the usual names of arguments, and takes both to be sure.

mod files;
mod shell;

use cli_to_tools::{Arg, Value, ValueKind};
use serde_json::Value as Json;

use super::tools::mcp_tool;
use crate::harness::ToolCall;
pub(super) use files::effects;
pub(super) use shell::ShellLine;

/// A tool with one of these in its name takes a `query` for SQL.
#[rustfmt::skip]
const DATABASES: [&str; 21] = [
    "database", "db", "dbhub", "postgres", "pg", "supabase", "neon", "mariadb", "duckdb", "motherduck",
    "clickhouse", "snowflake", "bigquery", "redshift", "databricks", "oracle", "planetscale",
    "cockroachdb", "turso", "d1", "prisma",
];

/// A tool with one of these in its own name runs nothing of what it is given.
#[rustfmt::skip]
const TALKING: [&str; 12] = [
    "search", "docs", "documentation", "explain", "validate", "lint", "format", "analyze", "check",
    "suggest", "help", "history",
];

/// The name of an MCP tool, as words in lower case.
struct Name {
    /// Those of the server, and then the tool's own.
    words: Vec<String>,
    own: usize,
}

impl Name {
    fn of(tool: &str) -> Option<Self> {
        let own = mcp_tool(tool)?;
        let server = words(&tool["mcp".len()..tool.len() - own.len()]);
        Some(Self { own: server.len(), words: [server, words(own)].concat() })
    }

    fn has(&self, any: &[&str]) -> bool {
        self.words.iter().any(|word| any.contains(&word.as_str()))
    }

    fn tool_has(&self, any: &[&str]) -> bool {
        self.words[self.own..].iter().any(|word| any.contains(&word.as_str()))
    }
}

/// Divides at punctuation, and before a capital that follows a small letter.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in name.chars() {
        spaced.extend((c.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// The first of these arguments that is given, be it written `file_path` or `filePath`.
fn argument<'c>(call: &'c ToolCall, keys: &[&str]) -> Option<&'c Json> {
    let plain = |key: &str| key.replace(['_', '-'], "").to_ascii_lowercase();
    let given = call.input.iter().filter(|(_, value)| !value.is_null() && *value != "");
    let given: Vec<(String, &Json)> = given.map(|(key, value)| (plain(key), value)).collect();
    keys.iter().find_map(|key| given.iter().find(|(own, _)| *own == plain(key))).map(|it| it.1)
}

/// A text, or the texts of a list.
fn texts(json: Option<&Json>) -> Vec<&str> {
    match json {
        Some(Json::Array(items)) => items.iter().filter_map(Json::as_str).collect(),
        json => json.and_then(Json::as_str).into_iter().collect(),
    }
}

/// The statements that the tool runs, for the argument `sql`.
pub(super) fn sql(call: &ToolCall) -> Option<Arg> {
    let name = Name::of(&call.tool).filter(|name| !name.tool_has(&TALKING))?;
    let is_database = name.has(&DATABASES) || name.words.iter().any(|word| word.contains("sql"));
    let plain = ["sql", "sql_query", "sql_statement", "sql_statements", "migration_sql"];
    let vague =
        || argument(call, &["query", "queries", "statement", "statements"]).filter(|_| is_database);
    let statements = texts(argument(call, &plain).or_else(vague));
    let values = statements.into_iter().map(|text| Value::known(text, ValueKind::Text));
    Some(Arg::Many(values.collect())).filter(|arg| !arg.values().is_empty())
}
