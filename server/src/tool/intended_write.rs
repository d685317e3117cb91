//! What a call meant to write, as far as its raw arguments tell.
//!
//! A call that is refused for its arguments never reaches the engine. It is still the last call on
//! its file, so the engine is told of it, or `retarget_edit` would move the edit before it.

use serde_json::{Map, Value};

/// The files that a call names, and the content that a retarget may take over from it.
#[derive(Default)]
pub struct IntendedWrite {
    pub(crate) paths: Vec<String>,
    pub(crate) content: Option<String>,
}

impl IntendedWrite {
    /// A call on these files, which leaves nothing to retarget.
    pub(crate) fn on(paths: impl IntoIterator<Item = String>) -> Self {
        Self { paths: paths.into_iter().collect(), content: None }
    }

    /// A call on the file that `arguments` name, under any of the usual names.
    pub(crate) fn on_named_file(arguments: &Map<String, Value>) -> Self {
        let names = ["file_path", "file", "path", "to"];
        Self::on(names.iter().filter_map(|name| Some(arguments.get(*name)?.as_str()?.to_owned())))
    }
}
