//! The `geml` tools, which read and edit GEML documents by block id.

mod change;
mod inspect;
mod modify;
mod nearby;
mod sidecar;

use std::sync::Arc;

use serde::Serialize;
use tenon_engine::Refusal;
use tenon_engine::internal::text;
use tenon_engine::read::RootedPath;
use tenon_engine::structure::Unparsable;

pub use change::WriteResult;
pub use inspect::{
    BlockId, BlockIds, BlockSource, CheckResult, GemlCheck, GemlHistoryLog, GemlListIds,
    GemlReadBlock, HistoryLog, LoggedRevision,
};
pub use modify::{
    GemlAddBlock, GemlDeleteBlock, GemlRenameId, GemlRevertBlock, GemlWriteBlock, Position,
};

use super::existing_text;
use crate::Tenon;
use crate::tool::{Entry, displayed_as_json};

/// The parts of [`Tool`](crate::tool::Tool) that this family has in common.
macro_rules! a_geml_tool {
    ($name:literal, $effect:ident, $output:ty, $positional:expr, $long_text:expr, $is_ok:expr) => {
        const NAME: &'static str = $name;
        const EFFECT: $crate::tool::Effect = $crate::tool::Effect::$effect;
        const FAMILY: $crate::tool::Family = $crate::tool::Family::Named("geml");
        const SPELLING: $crate::tool::Spelling =
            $crate::tool::Spelling::new(&$positional, &$long_text);
        type Output = $output;

        fn reply(
            result: Result<$output, Error>,
            format: $crate::tool::Format,
        ) -> $crate::tool::Reply {
            $crate::tool::bare_reply(result, format, $is_ok)
        }
    };
}
use a_geml_tool;

pub(super) fn all() -> [Entry; 9] {
    [
        Entry::of::<GemlListIds>(),
        Entry::of::<GemlReadBlock>(),
        Entry::of::<GemlCheck>(),
        Entry::of::<GemlHistoryLog>(),
        Entry::of::<GemlWriteBlock>(),
        Entry::of::<GemlAddBlock>(),
        Entry::of::<GemlDeleteBlock>(),
        Entry::of::<GemlRenameId>(),
        Entry::of::<GemlRevertBlock>(),
    ]
}

/// One finding about a document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// `error` or `warning`.
    pub severity: &'static str,
    /// A stable name for its kind.
    pub code: String,
    /// What is wrong.
    pub message: String,
    /// Its line, from 1.
    pub line: usize,
}

impl Diagnostic {
    /// Places findings by line, in one pass over the text.
    fn all(text: &str, mut found: Vec<tenon_sdk::Diagnostic>) -> Vec<Self> {
        found.sort_by_key(|finding| finding.range.start);
        let (mut line, mut counted) = (1, 0);
        let place = |finding: tenon_sdk::Diagnostic| {
            let offset = text.floor_char_boundary(finding.range.start);
            line += text::line_number(&text[counted..], offset - counted) - 1;
            counted = offset;
            let severity = if finding.is_error() { "error" } else { "warning" };
            Self { severity, code: finding.code, message: finding.message, line }
        };
        found.into_iter().map(place).collect()
    }

    fn is_error(&self) -> bool {
        self.severity == "error"
    }
}

/// Reads a document that must exist.
fn open(tenon: &Tenon, file: &str) -> Result<(RootedPath, Arc<String>), Refusal> {
    let path = tenon.editor().roots().resolve(file)?;
    let text = existing_text(&path)?;
    require_room(&text)?;
    Ok((path, text))
}

/// Running out of memory would end the process. A write parses a document several times over.
fn require_room(text: &str) -> Result<(), Refusal> {
    const BYTES_PER_MARK: usize = 300;
    tenon_sdk::limits::require_room(text, BYTES_PER_MARK)
        .map_err(|excess| Unparsable::PastLimit { cause: excess.message, line: None }.into())
}
