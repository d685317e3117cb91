//! `apply_patch`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Change;
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// Apply a patch to any number of files, as one checked change: all or nothing. Hunks are found by
/// their context, so line numbers and counts may be off.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ApplyPatch {
    /// A unified diff, git's (with added, deleted and renamed files), or *** Begin Patch.
    pub patch: String,
    /// Show the diff and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

impl Tool for ApplyPatch {
    const NAME: &str = "apply_patch";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling = Spelling { positional: &["patch"], long_text: &["patch"] };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        let run = call.engine_run(self.dry_run);
        Ok(Change::of_call(tenon, tenon.editor().apply_patch(&self.patch, &run)?, call))
    }
}
