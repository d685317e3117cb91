//! Runs an indexer, and only one that the user has trusted.
//!
//! A graph records its indexer's command in the repository, where anyone may have put it. The
//! trust is kept in the state folder, for one exact command in one root.

use std::path::PathBuf;
use std::process::Stdio;

use tenon_engine::internal::files::write_private;

use super::recipe;
use crate::{Error, Tenon};

/// The file that holds the trust, and the text that it holds.
fn grant(tenon: &Tenon, command: &str) -> (PathBuf, String) {
    let text = format!("1\n{}\n{command}", tenon.editor().roots().first().absolute().display());
    (tenon.state_dir.join("trusted").join(recipe::hash(&text)), text)
}

pub(super) fn trust(tenon: &Tenon, command: &str) -> Result<(), Error> {
    let (path, text) = grant(tenon, command);
    write_private(&path, text.as_bytes()).map_err(|cause| {
        Error::failed(format!("cannot record the trust in {}: {cause}", path.display()))
    })
}

pub(super) fn run(tenon: &Tenon, command: &str) -> Result<(), Error> {
    let (path, text) = grant(tenon, command);
    if std::fs::read_to_string(path).ok() != Some(text) {
        return Err(Error::failed(format!(
            "the graph records an indexer that you have not trusted:\n  {command:?}\nTo run it, pass that command to --trust. The graph is unchanged."
        )));
    }
    let mut indexer = crate::shell::command(command);
    indexer.current_dir(tenon.editor().roots().first().absolute());
    match indexer.stdin(Stdio::null()).stdout(std::io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            Err(Error::failed(format!("the indexer failed ({status}). The graph is unchanged.")))
        }
        Err(cause) => Err(Error::failed(format!("the indexer cannot run: {cause}"))),
    }
}
