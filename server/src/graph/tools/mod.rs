//! The tools that answer from the code graph. They are listed only when there is one.

use std::fmt;

use serde::Serialize;
use tenon_pack_geml::codemap::MapDocument;

use crate::Error;
use crate::tool::{Entry, constructors};

/// What the five tools have in common.
macro_rules! graph_tool {
    ($name:literal, $positional:expr) => {
        const NAME: &str = $name;
        const EFFECT: crate::tool::Effect = crate::tool::Effect::Reads;
        const MAY_BE_LONG: bool = true;
        const FAMILY: crate::tool::Family = crate::tool::Family::Every;
        const SPELLING: crate::tool::Spelling =
            crate::tool::Spelling { positional: &$positional, long_text: &[] };

        fn is_listed(tenon: &crate::Tenon) -> bool {
            tenon.has_graph()
        }

        fn reply(
            result: Result<Self::Output, crate::Error>,
            format: crate::tool::Format,
        ) -> crate::tool::Reply {
            crate::tool::bare_reply(result, format, |_| true)
        }
    };
}

mod blocks;
mod names;
mod trace;

pub use super::hop::Direction;
pub use blocks::{GetBacklinks, OpenSymbol};
pub use names::{FoundSymbol, FoundSymbols, ResolveName, ResolvedName, SearchSymbols};
pub use trace::{Trace, TraceCalls, TraceLine, TraceMark};

constructors! {
    SearchSymbols(query);
    ResolveName(name);
    OpenSymbol(doc, id);
    GetBacklinks(doc);
    TraceCalls(doc, id);
}

pub(crate) fn all() -> [Entry; 5] {
    [
        Entry::of::<SearchSymbols>(),
        Entry::of::<ResolveName>(),
        Entry::of::<OpenSymbol>(),
        Entry::of::<GetBacklinks>(),
        Entry::of::<TraceCalls>(),
    ]
}

/// A part of a graph's document, or a sentence that says why there is none.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GraphText {
    /// Whether `text` comes from the document.
    pub found: bool,
    /// The part, or the sentence.
    pub text: String,
    /// What the answer leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl fmt::Display for GraphText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        write_notes(f, &self.notes)
    }
}

fn write_notes(f: &mut fmt::Formatter<'_>, notes: &[String]) -> fmt::Result {
    notes.iter().try_for_each(|note| write!(f, "\n{note}"))
}

/// The whole part of a number that the caller may have left out, from 1 to `most`.
fn clamped(number: Option<f64>, default: usize, most: usize) -> usize {
    number.map_or(default, |number| (number as usize).clamp(1, most))
}

/// The source of a block that must exist.
fn source<'a>(document: &'a MapDocument, doc: &str, id: &str) -> Result<&'a str, Error> {
    document.source(id).ok_or_else(|| Error::Failed(no_block(doc, id)))
}

fn no_block(doc: &str, id: &str) -> String {
    format!("`{doc}` has no block `#{id}`. search_symbols gives the ids.")
}
