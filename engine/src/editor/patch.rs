//! `apply_patch`.

use super::Editor;
use super::draft::Draft;
use super::edit::repeat_of;
use super::paths::CallPaths;
use crate::change::Origin;
use crate::journal::StoredCall;
use crate::outcome::Outcome;
use crate::plan::patch::{self, FilePatch};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::request::Run;

impl Editor {
    /// Applies a unified diff, plain or git's, or one in the `*** Begin Patch` format, as one change.
    pub fn apply_patch(&self, patch: &str, run: &Run) -> Result<Outcome, Refusal> {
        let exists = |name: &str| {
            self.roots.resolve_entry(name).is_ok_and(|it| it.absolute().symlink_metadata().is_ok())
        };
        let read =
            patch::parse(patch, exists).and_then(|files| Ok((self.paths_of(&files)?, files)));
        let (paths, files) =
            read.inspect_err(|_| self.record_refusal(&patch::names_in(patch), None, None))?;
        let mut draft =
            Draft::lock(self, &paths.iter().flatten().flatten().cloned().collect::<Vec<_>>())?;
        let mut indexes = Vec::new();
        for (file, [old, new]) in files.iter().zip(&paths) {
            let mut read = |path: &Option<RootedPath>| {
                path.as_ref()
                    .map(|path| draft.read_entry(path, None, &file.first_line()))
                    .transpose()
            };
            indexes.push([read(old)?, read(new)?]);
        }
        let call = StoredCall {
            fingerprint: xxhash_rust::xxh3::xxh3_64(patch.as_bytes()),
            ..StoredCall::default()
        };
        if let Some((last, _)) = self.last_if_same(&draft.change, &call)? {
            return Ok(repeat_of(last, draft));
        }
        for (file, indexes) in files.iter().zip(indexes) {
            file.plan(&mut draft.change, indexes, (&self.roots, &self.packs))?;
        }
        draft.change.call = Some(call);
        draft.apply(Origin::Edit, "apply a patch".to_owned(), run)
    }

    /// The old and new path of each file. Only an edit of text goes through a symlink.
    fn paths_of(&self, files: &[FilePatch]) -> Result<Vec<[Option<RootedPath>; 2]>, Refusal> {
        let mut paths = CallPaths::new(&self.roots);
        for old in files.iter().filter(|file| file.vacates()).flat_map(|file| &file.old) {
            paths.vacate(self.roots.resolve_entry(old)?);
        }
        let resolve = |file: &FilePatch| {
            let is_entry = file.is_symlink || file.old != file.new;
            let path = |name: &Option<String>| {
                name.as_ref().map(|name| paths.resolve(name, is_entry)).transpose()
            };
            Ok([path(&file.old)?, path(&file.new)?])
        };
        files.iter().map(resolve).collect()
    }
}
