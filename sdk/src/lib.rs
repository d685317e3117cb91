//! Write a language pack for Tenon.
//!
//! A pack implements [`LanguagePack`] and names its type in [`export_pack!`]. Built as a `cdylib`
//! it is found at run time; linked as an `rlib` it registers itself. The ABI between the two
//! sides stays out of the author's sight.
//!
//! ```
//! use tenon_sdk::{Diagnostic, Document, Language, LanguagePack, export_pack};
//!
//! #[derive(Default)]
//! struct Env;
//!
//! impl LanguagePack for Env {
//!     fn languages(&self) -> Vec<Language> {
//!         vec![Language::new("dotenv").file_names(&[".env"])]
//!     }
//!
//!     fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
//!         let mut diagnostics = Vec::new();
//!         let mut start = 0;
//!         for line in document.text.split_inclusive('\n') {
//!             if !line.trim().is_empty() && !line.contains('=') {
//!                 diagnostics.push(Diagnostic::syntax("expected `=`", start..start + line.len()));
//!             }
//!             start += line.len();
//!         }
//!         Some(diagnostics)
//!     }
//! }
//!
//! export_pack!(Env);
//! ```

mod abi;
mod alias;
mod conditionals;
mod definitions;
mod diagnostic;
pub mod formatters;
mod grammar;
mod header;
pub mod host;
mod item;
mod language;
mod lexicon;
pub mod limits;
#[cfg(test)]
mod manifest_schema;
pub mod markup;
mod mask;
mod pack;
mod parts;
mod patterns;
pub mod preprocessor;
mod project_formatters;
mod punctuation;
mod servers;
mod span;
mod style;
pub mod text;
pub mod tokens;
pub mod unclaimed;

pub use alias::ImportAlias;
pub use conditionals::Conditionals;
pub use definitions::Definitions;
pub use diagnostic::{Diagnostic, Severity};
pub use grammar::{Grammar, Syntax};
pub use header::Header;
pub use item::Item;
pub use language::{Indentation, Language, View};
pub use lexicon::{Escape, Lexeme, LexemeKind, Lexicon, Quoted};
pub use mask::Mask;
pub use pack::{Document, Formatted, LanguagePack, Siblings};
pub use parts::{EditedPart, Part, Parts};
pub use patterns::Patterns;
pub use project_formatters::{FormatterSettings, ProjectFormatter};
pub use punctuation::Punctuation;
pub use servers::{DiskCheck, ErrorQuery, LanguageServer, Readiness};
pub use span::{Span, SpanKind};
pub use style::Indent;
pub use tree_sitter_language::LanguageFn;

/// What [`export_pack!`] expands to. Not for direct use.
#[doc(hidden)]
pub mod __private {
    pub use crate::abi::adapter::{Exported, LinkedPack, header};
    pub use abi_stable::library::LibHeader;
    pub use inventory;
}
