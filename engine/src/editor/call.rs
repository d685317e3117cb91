//! What the journal keeps of a call, so that any process can retarget it or see it repeated.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Edit;

/// Stored as JSON. A field that is missing or unknown only turns its feature off for that change.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Call {
    /// A hash of all the arguments.
    pub fingerprint: u64,
    /// Where the first edit's match and content lie in the result.
    pub landed: Range<usize>,
    /// Set for a single anchor or item edit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movable: Option<Movable>,
    /// Set by a tool that rewrites files itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<serde_json::Value>,
}

/// What a retarget takes over from the edit that it moves.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Movable {
    pub content: Option<String>,
    pub language: Option<String>,
}

impl Call {
    pub fn of(edits: &[Edit]) -> Self {
        let movable = match edits {
            [edit] if !edit.operation.is_whole_file() => {
                Some(Movable { content: edit.content.clone(), language: edit.language.clone() })
            }
            _ => None,
        };
        let fingerprint =
            xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(edits).unwrap_or_default());
        Self { fingerprint, landed: 0..0, movable, detail: None }
    }

    pub fn read(stored: Option<&str>) -> Option<Self> {
        serde_json::from_str(stored?).ok()
    }

    pub fn stored(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }
}
