//! Who calls what, for any language whose pack has a calls query.
//!
//! [`extract`] reads one file alone, so its result can be cached. A [`Resolver`] joins the files.

mod captures;
mod conventions;
mod evaluate;
mod facts;
mod lower;
mod modules;
mod resolver;
mod scopes;

use tenon_sdk::{Document, Severity};

use crate::outcome::FileOutcome;
use crate::packs::{Language, PackFault};
use crate::structure::Source;
use crate::{text, validate};

pub use facts::{FACTS_VERSION, FileFacts, MODULE_SYMBOL, Symbol};
pub use resolver::{Call, Callee, Resolver, SymbolId};

/// Why a file gives no facts, on one line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unparsed(String);

impl Unparsed {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string().lines().next().unwrap_or_default().to_owned())
    }
}

impl From<PackFault> for Unparsed {
    fn from(fault: PackFault) -> Self {
        Self::new(fault)
    }
}

/// Whether files in `language` can be part of the graph.
pub fn has_calls(language: &Language) -> bool {
    language.grammar().is_some() && !language.description().syntax.calls_query.is_empty()
}

/// The symbols, calls and imports of the file at `path`, which is relative to the root and
/// separated by `/`. `None` for a language with no calls query.
pub fn extract(path: &str, source: &Source) -> Result<Option<FileFacts>, Unparsed> {
    let Some(language) = source.language().filter(|it| has_calls(it)) else { return Ok(None) };
    let Some(grammar) = language.grammar() else { return Ok(None) };
    let query = language.calls_query(grammar)?;
    let tree = source.required_tree(language).map_err(Unparsed::new)?;
    // A grammar lags behind its language, so the strict check has the last word.
    if tree.root_node().has_error() {
        refuse_broken(source, &source.document(language))?;
    }
    let captures = captures::Captures::run(query, tree, source.text()).map_err(Unparsed::new)?;
    let conventions = conventions::Conventions::of(query, language.name());
    Ok(Some(lower::facts(path, language.name(), source, captures, conventions)))
}

/// The facts of an edited file before and after, unless it is new or either text gives none.
/// The trees stay in the editor's cache, so a later edit parses only what it changes.
pub fn extract_change(path: &str, file: &FileOutcome) -> Option<(FileFacts, FileFacts)> {
    let old = file.before.as_ref().map(|_| &file.parsed.before)?;
    let before = extract(path, old).ok()??;
    let Some(new) = &file.parsed.after else { return Some((before, FileFacts::default())) };
    new.reseed(old);
    Some((before, extract(path, new).ok()??))
}

fn refuse_broken(source: &Source, document: &Document<'_>) -> Result<(), Unparsed> {
    let findings = validate::examine(source, document.siblings).map_err(Unparsed::new)?;
    match findings.diagnostics.iter().find(|found| found.severity == Severity::Syntax) {
        Some(error) => {
            let start = source.text().floor_char_boundary(error.range.start);
            let line = text::line_number(source.text(), start);
            Err(Unparsed::new(format!("syntax error on line {line}: {}", error.message)))
        }
        None => Ok(()),
    }
}
