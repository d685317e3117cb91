//! `revert`.

use schemars::JsonSchema;
use serde::Deserialize;
use tenon_engine::{self as engine, ChangeId};

use super::{Change, Item};
use crate::tool::{ArgumentError, Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// Take back changes, keeping later ones that do not overlap. Send one of item, change, to and
/// since. A revert can itself be undone.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Revert {
    /// Needed with item.
    #[serde(default)]
    #[schemars(with = "Option<String>", skip_serializing_if = "String::is_empty")]
    pub file_path: String,
    /// Take back this item's last change, even its deletion.
    pub item: Option<Item>,
    /// Take back this change alone, by its id.
    pub change: Option<u64>,
    /// Return the file to how this change left it.
    pub to: Option<u64>,
    /// Take back this change and every later one, in all files: a whole task.
    pub since: Option<u64>,
    /// Show the diff and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

impl Tool for Revert {
    const NAME: &str = "revert";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling = Spelling { positional: &["file_path"], long_text: &[] };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        let what = match (self.item, self.change, self.to, self.since) {
            (Some(item), None, None, None) => engine::Revert::Item(item.into()),
            (None, Some(id), None, None) => engine::Revert::Change(ChangeId(id)),
            (None, None, Some(id), None) => engine::Revert::To(ChangeId(id)),
            (None, None, None, Some(id)) => engine::Revert::Since(ChangeId(id)),
            _ => {
                return Err(ArgumentError::Invalid(
                    "send exactly one of `item`, `change`, `to` and `since`.".into(),
                )
                .into());
            }
        };
        Ok(Change::of_call(
            tenon,
            tenon.editor().revert(&self.file_path, &what, &call.engine_run(self.dry_run))?,
            call,
        ))
    }
}
