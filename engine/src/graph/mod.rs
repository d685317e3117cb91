//! Who calls what, for any language whose pack has a calls query.
//!
//! [`extract`] reads one file alone, so its result can be cached. A [`CallGraph`] joins the files.

mod aliases;
mod breaks;
mod calls;
mod captures;
mod conventions;
mod evaluate;
mod facts;
mod head;
mod highlight;
mod index;
mod lower;
mod modules;
mod paths;
mod resolve;
mod scopes;
#[cfg(test)]
mod tests;
mod value;
mod view;

use std::sync::Arc;

use tenon_sdk::{Document, Severity};

use crate::outcome::{Fate, FileOutcome};
use crate::packs::{Language, PackFault};
use crate::parallel::in_parallel;
use crate::structure::Source;
use crate::{text, validate};

pub use aliases::{Alias, manifest_reader, read_aliases};
pub use breaks::{Break, Cause, ChangedFile, LeftBehind};
pub use calls::{CallGraph, Link, OpenCall};
pub use facts::{FACTS_VERSION, FileFacts, IndexedCall, MODULE_SYMBOL, Symbol};
pub use highlight::highlight;
pub use resolve::LinkKind;
pub use value::SymbolId;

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

/// Whether files in `language` hold code in others, which the graph does not read.
pub fn holds_code(language: &Language) -> bool {
    let description = language.description();
    description.view.is_some() || !description.syntax.injections_query.is_empty()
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

/// The facts of a change's files. One is left out if a text of it gives none.
/// The trees stay in the editor's cache, so a later edit parses only what it changes.
pub fn extract_change(files: &[FileOutcome]) -> Vec<ChangedFile> {
    let facts = |path: &str, source: &Source| extract(path, source).ok().flatten().map(Arc::new);
    let changed = |file: &FileOutcome| {
        let old = match &file.fate {
            Fate::Kept | Fate::MovedAway => return None,
            Fate::MovedHere { from, .. } => files.iter().find(|it| it.path == *from),
            _ => Some(file),
        };
        let before = match old.filter(|old| old.before.is_some()) {
            Some(old) => Some(facts(&old.path, &old.parsed.before)?),
            None => None,
        };
        let after = match &file.parsed.after {
            Some(new) if new.language().is_some_and(|it| has_calls(it)) => {
                new.reseed(&file.parsed.before);
                Some(facts(&file.path, new)?)
            }
            _ => None,
        };
        Some(ChangedFile { before, after })
    };
    in_parallel(files, changed).into_iter().flatten().collect()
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
