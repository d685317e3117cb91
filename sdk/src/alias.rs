//! What a project's manifest says about the meaning of its imports.

use serde::{Deserialize, Serialize};

/// A name under which the project imports its own code, such as `@/*` or a Go module's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ImportAlias {
    /// What is imported. One `*` stands for any text.
    pub pattern: String,
    /// The paths to try in turn, relative to the manifest's folder. `*` stands for the same text.
    pub targets: Vec<String>,
    /// Whether it holds in the whole project, and not only below the manifest's folder.
    pub is_global: bool,
}

impl ImportAlias {
    /// An alias for the files below the manifest's folder.
    pub fn new(pattern: impl Into<String>, targets: Vec<String>) -> Self {
        Self { pattern: pattern.into(), targets, is_global: false }
    }

    /// Sets [`is_global`](Self#structfield.is_global).
    pub fn global(self, is_global: bool) -> Self {
        Self { is_global, ..self }
    }
}
