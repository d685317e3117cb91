//! `rename`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Change;
use super::target::{Item, Target};
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// Rename a symbol wherever it is used, by meaning, as one checked change. The reply lists each
/// mention of the old name that is left.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rename {
    /// A file that defines or uses it.
    pub file_path: String,
    /// Its definition.
    pub item: Option<Item>,
    /// Or its name. With item, sought inside it.
    pub anchor: Option<String>,
    /// Which match, from 1.
    #[schemars(range(min = 1))]
    pub occurrence: Option<usize>,
    /// The name to give it.
    pub new_name: String,
    /// Show the diff and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

impl Tool for Rename {
    const NAME: &str = "rename";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling = Spelling { positional: &["file_path", "new_name"], long_text: &[] };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        let Self { file_path, item, anchor, occurrence, new_name, dry_run } = self;
        let target = Target { item, anchor, occurrence, ..Target::default() }.into();
        let run = call.engine_run(dry_run);
        let outcome =
            tenon.editor().rename(&file_path, (&target, &new_name), &run, &call.waiting())?;
        Ok(Change::of_call(tenon, outcome, call))
    }

    fn is_listed(tenon: &Tenon) -> bool {
        tenon.editor().uses_language_servers()
    }
}
