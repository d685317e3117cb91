//! What the journal keeps of a call, so that any process can retarget it or see it repeated.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Stored as JSON. A field that is missing or unknown only turns its feature off for that change.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredCall {
    /// A hash of all the arguments.
    pub fingerprint: u64,
    /// Where the first edit's match and content lie in the result.
    pub landed: Range<usize>,
    /// Set for a single anchor or item edit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movable: Option<Movable>,
    /// Who made it, where several clients shared a server.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<u64>,
    /// Set by a tool that rewrites files itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<serde_json::Value>,
}

/// What a retarget takes over from the edit that it moves.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Movable {
    pub content: Option<String>,
    pub language: Option<String>,
}

impl StoredCall {
    pub fn from_json(stored: Option<&str>) -> Option<Self> {
        serde_json::from_str(stored?).ok()
    }

    pub fn to_json(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }
}
