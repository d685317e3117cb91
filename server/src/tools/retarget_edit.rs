//! `retarget_edit`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use tenon_engine::Operation;

use super::{Change, Target};
use crate::tool::{Call, Effect, IntendedWrite, Spelling, Tool};
use crate::{Error, Tenon};

/// Move a file's last edit to another target, without resending its content. If that edit was
/// refused, this applies its held content and undoes nothing. Not after a batch or a dry run.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RetargetEdit {
    /// The edited file.
    pub file_path: String,
    /// What to do at the new target.
    pub operation: Placement,
    /// The new target.
    #[serde(flatten)]
    pub target: Target,
}

/// The operations that have a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Placement {
    /// In the target's place.
    #[default]
    Replace,
    /// Before the target.
    InsertBefore,
    /// After the target.
    InsertAfter,
}

impl Tool for RetargetEdit {
    const NAME: &str = "retarget_edit";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling =
        Spelling { positional: &["file_path", "operation", "anchor"], long_text: &["anchor"] };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        let operation = match self.operation {
            Placement::Replace => Operation::Replace,
            Placement::InsertBefore => Operation::InsertBefore,
            Placement::InsertAfter => Operation::InsertAfter,
        };
        let (target, run) = (self.target.into(), call.engine_run(false));
        Ok(Change::of_call(
            tenon,
            tenon.editor().retarget(&self.file_path, operation, &target, &run)?,
            call,
        ))
    }

    /// A refused retarget does not count as the file's last call.
    fn intended_write(_: &Map<String, Value>) -> IntendedWrite {
        IntendedWrite::default()
    }
}
