//! `undo_edit`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Change;
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// Take back a file's newest change. Repeat to go further back. Later changes that do not overlap
/// are kept.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct UndoEdit {
    /// The edited file.
    pub file_path: String,
}

impl Tool for UndoEdit {
    const NAME: &str = "undo_edit";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling = Spelling { positional: &["file_path"], long_text: &[] };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        Ok(Change::of_call(
            tenon,
            tenon.editor().undo(&self.file_path, &call.engine_run(false))?,
            call,
        ))
    }
}
