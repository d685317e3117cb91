//! Formats with `ruff`, which finds the project's settings from the file's path.

use tenon_sdk::{Document, Formatted};

pub(crate) fn format(document: &Document<'_>) -> Formatted {
    Formatted::command(&["ruff", "format", "--no-cache", "--stdin-filename", document.path, "-"])
}
