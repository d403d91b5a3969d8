//! From text to a tree.
//!
//! Python and TypeScript are parsed by tree-sitter, which keeps its stack on the heap and reads on
//! after an error. Its trees are walked to a fixed depth, so no code can overflow our stack.

mod javascript;
mod plain;
mod python;
mod source;

use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Parser};

use super::Language;
use super::tree::Expr;
use crate::budget::Budget;
use crate::field::Field;
use source::Source;

const MAX_CODE: usize = 2 << 20;

/// What a hundred steps of the parser cost, in the bytes of a budget.
const PARSER_ROUND: usize = 4096;

const PIECE: usize = 512;

pub const TOO_DEEP: &str = "its code is nested too deeply";
pub const TOO_LONG: &str = "its code is too long to read";

pub fn parse(language: Language, code: &Field, budget: &Budget) -> Result<Expr, &'static str> {
    if code.text.len() > MAX_CODE {
        return Err(TOO_LONG);
    }
    budget.spend(code.text.len());
    let source = Source::new(code);
    let tree = match language {
        Language::Python => {
            let parsed = syntax_tree(&tree_sitter_python::LANGUAGE.into(), &source, budget)?;
            python::lower(&source, parsed.root_node())
        }
        Language::JavaScript => {
            let grammar = tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into();
            javascript::lower(&source, syntax_tree(&grammar, &source, budget)?.root_node())
        }
        Language::Other => plain::read(&source),
    };
    if source.is_too_deep() { Err(TOO_DEEP) } else { Ok(tree) }
}

fn syntax_tree(
    grammar: &tree_sitter::Language,
    source: &Source,
    budget: &Budget,
) -> Result<tree_sitter::Tree, &'static str> {
    let mut parser = Parser::new();
    parser.set_language(grammar).map_err(|_| "the parser for its code does not load")?;
    let mut pay = |_: &ParseState| {
        budget.spend(PARSER_ROUND);
        if budget.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // After an error the same text may be read many times, so it is paid for piece by piece.
    let mut text_from = |at: usize, _| {
        budget.spend(PIECE);
        let rest = source.text.as_bytes().get(at..).filter(|_| !budget.is_spent());
        rest.map_or(&[][..], |rest| &rest[..rest.len().min(PIECE)])
    };
    let options = ParseOptions::new().progress_callback(&mut pay);
    let tree = parser.parse_with_options(&mut text_from, None, Some(options));
    tree.filter(|_| !budget.is_spent()).ok_or(TOO_LONG)
}
