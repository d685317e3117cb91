//! `history`.

use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_engine::{self as engine, ChangeId, ItemName};

use super::Item;
use super::file_changes::{FileChange, FileChanges};
use super::target::non_empty;
use crate::tool::{ArgumentError, Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

const SHOWN: usize = 50;

/// List changes, newest first, with the ids that revert takes, or show one.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct History {
    /// A file or folder. Default: all.
    pub file_path: Option<String>,
    /// Only the changes to this item.
    pub item: Option<Item>,
    /// How many. Default: 50.
    pub limit: Option<usize>,
    /// Show this change's diff.
    pub change: Option<u64>,
}

/// Changes, newest first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// The newest ones.
    pub changes: Vec<PastChange>,
    /// Whether there are older ones.
    pub more: bool,
    /// What it did to each file, where one change was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diffs: Option<Vec<FileChange>>,
}

/// One change in the history.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PastChange {
    /// What `revert` calls it by.
    pub id: u64,
    /// When it was made, in RFC 3339 and UTC.
    pub time: String,
    /// What it did.
    pub summary: String,
    /// Its files.
    pub files: Vec<String>,
    /// Whether an undo has taken it back.
    pub undone: bool,
}

impl Tool for History {
    const NAME: &str = "history";
    const EFFECT: Effect = Effect::Reads;
    const MAY_BE_LONG: bool = true;
    const SPELLING: Spelling = Spelling { positional: &["file_path"], long_text: &[] };
    type Output = Changes;

    fn run(self, tenon: &Tenon, _call: &Call) -> Result<Changes, Error> {
        let limit = self.limit.unwrap_or(SHOWN);
        let (path, item) = (non_empty(self.file_path), self.item.map(ItemName::from));
        if let Some(id) = self.change {
            if item.is_some() {
                return Err(
                    ArgumentError::Invalid("send `item` or `change`, not both.".into()).into()
                );
            }
            let (change, files) = tenon.editor().show_change(ChangeId(id), path.as_deref())?;
            return Ok(Changes {
                changes: vec![change.into()],
                more: false,
                diffs: Some(FileChange::all(files)),
            });
        }
        let changes =
            tenon.editor().history(path.as_deref(), item.as_ref(), limit.saturating_add(1))?;
        let more = changes.len() > limit;
        Ok(Changes {
            changes: changes.into_iter().take(limit).map(PastChange::from).collect(),
            more,
            diffs: None,
        })
    }
}

impl From<engine::PastChange> for PastChange {
    fn from(change: engine::PastChange) -> Self {
        let time = Timestamp::try_from(change.time).unwrap_or_default();
        Self {
            id: change.id.0,
            time: format!("{time:.0}"),
            summary: change.summary,
            files: change.paths,
            undone: change.undone,
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED_FILES: usize = 3;
        if let (Some(diffs), [PastChange { id, time, summary, undone, .. }]) =
            (&self.diffs, &self.changes[..])
        {
            let (files, undone) =
                (FileChanges::new(diffs, Some(*id)), if *undone { " (undone)" } else { "" });
            write!(f, "Change {id}, at {time}, in {}: {summary}{undone}.", files.subject())?;
            files.write_counts(f)?;
            return files.fmt(f);
        }
        f.write_str(if self.changes.is_empty() && !self.more {
            "No changes."
        } else {
            "Changes, newest first:"
        })?;
        for PastChange { id, time, summary, files, undone } in &self.changes {
            write!(f, "\n{id} {time} {}", files[..files.len().min(NAMED_FILES)].join(", "))?;
            if files.len() > NAMED_FILES {
                write!(f, " and {} more", files.len() - NAMED_FILES)?;
            }
            write!(f, ": {summary}{}", if *undone { " (undone)" } else { "" })?;
        }
        if self.more { f.write_str("\nThere are older ones: raise `limit`.") } else { Ok(()) }
    }
}
