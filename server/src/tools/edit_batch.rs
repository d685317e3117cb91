//! `edit_batch`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Change, Edit};
use crate::tool::{Call, Effect, IntendedWrite, Spelling, Tool};
use crate::{Error, Tenon};

/// Make several edits, in one file or many, as one change: all or nothing. Each applies to the
/// result of those before, and only the final text must be valid.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EditBatch {
    /// Each has edit's arguments.
    pub edits: Vec<Edit>,
    /// Show the diff and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

impl Tool for EditBatch {
    const NAME: &str = "edit_batch";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling = Spelling { positional: &["edits"], long_text: &["edits"] };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        // A batch is all or nothing, so one edit that must not be written holds back the rest.
        let run = call.engine_run(self.dry_run || self.edits.iter().any(|edit| edit.dry_run));
        let edits: Vec<_> = self.edits.into_iter().map(Edit::into).collect();
        let outcome = tenon.editor().edit_with_imports(&edits, &run, &call.waiting())?;
        Ok(Change::of_call(tenon, outcome, call))
    }

    fn intended_write(arguments: &Map<String, Value>) -> IntendedWrite {
        IntendedWrite::on(arguments.get("edits").map(paths_in).unwrap_or_default())
    }
}

/// The files that edits name. The list, and each edit, may have been sent as a string.
fn paths_in(edits: &Value) -> Vec<String> {
    match edits {
        Value::Array(edits) => edits.iter().flat_map(paths_in).collect(),
        Value::Object(edit) => IntendedWrite::on_named_file(edit).paths,
        Value::String(json) => {
            serde_json::from_str(json).as_ref().map(paths_in).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}
