//! From the arguments of `edit`, alone or in a batch, to the files that it needs in its draft.

use std::collections::HashMap;

use super::draft::Draft;
use super::entries;
use super::paths::CallPaths;
use crate::commit::CommitError;
use crate::plan::edit::blame;
use crate::read::{RootedPath, Roots};
use crate::refusal::Refusal;
use crate::request::Edit;

const MOST_EDITS: usize = 1000;

/// An edit's file, and its `to`.
pub(super) struct EditPaths {
    own: RootedPath,
    to: Option<RootedPath>,
}

/// The paths of each edit, as the edits before it leave them.
pub(super) fn resolve(roots: &Roots, edits: &[Edit]) -> Vec<Result<EditPaths, Refusal>> {
    let mut paths = CallPaths::new(roots);
    let paths_of = |edit: &Edit| {
        let is_entry = edit.operation.is_on_entry();
        let own = paths.resolve(&edit.path, is_entry)?;
        let to = edit.to.as_ref().map(|to| paths.resolve(to, is_entry)).transpose()?;
        if is_entry {
            paths.vacate(own.clone());
        }
        Ok(EditPaths { own, to })
    };
    edits.iter().map(paths_of).collect()
}

pub(super) fn named_by<'p>(paths: impl Iterator<Item = &'p EditPaths>) -> Vec<RootedPath> {
    paths.flat_map(|paths| [&paths.own].into_iter().chain(&paths.to)).cloned().collect()
}

/// Each edit's paths, once its arguments are known to make sense.
pub(super) fn check_arguments(
    edits: &[Edit],
    paths: Vec<Result<EditPaths, Refusal>>,
) -> Result<Vec<EditPaths>, Refusal> {
    if !(1..=MOST_EDITS).contains(&edits.len()) {
        return Err(Refusal::Arguments(format!(
            "a batch takes from 1 edit to the limit of {MOST_EDITS}, not {}",
            edits.len()
        )));
    }
    let check = |(index, path): (usize, Result<EditPaths, Refusal>)| {
        edits[index].check().and(path).map_err(|cause| blame(edits, index, cause))
    };
    paths.into_iter().enumerate().map(check).collect()
}

/// Reads each edit's file and its `to`, and gives their indexes in the change set.
pub(super) fn read_files(
    draft: &mut Draft<'_>,
    edits: &[Edit],
    paths: &[EditPaths],
) -> Result<Vec<[usize; 2]>, Refusal> {
    // A file has one language in a batch: the first that any of its edits names.
    let mut languages = HashMap::new();
    for (edit, EditPaths { own, to }) in edits.iter().zip(paths) {
        if let Some(language) = &edit.language {
            for path in [own].into_iter().chain(to) {
                languages.entry(path).or_insert(language.as_str());
            }
        }
    }
    let mut read = |edit: &Edit, paths: &EditPaths| {
        let language = |path: &RootedPath| languages.get(path).copied();
        if edit.operation.is_on_entry() {
            return read_entries(draft, edit, paths, &language);
        }
        let own = draft.read(&paths.own, language(&paths.own), edit.content())?;
        let to = paths.to.as_ref().map(|to| draft.read(to, language(to), "")).transpose()?;
        Ok([own, to.unwrap_or(own)])
    };
    let indexes = edits.iter().zip(paths).enumerate();
    indexes
        .map(|(index, (edit, paths))| read(edit, paths).map_err(|cause| blame(edits, index, cause)))
        .collect()
}

/// Reads all that a delete or a move can touch.
fn read_entries<'l>(
    draft: &mut Draft<'_>,
    edit: &Edit,
    EditPaths { own, to }: &EditPaths,
    language: &dyn Fn(&RootedPath) -> Option<&'l str>,
) -> Result<[usize; 2], Refusal> {
    let refuse = |cause: String| Err(Refusal::Arguments(cause));
    if draft.writer.roots.all().any(|root| root.is_within(own)) {
        return refuse(format!("{own} is a root, which stays where it is"));
    }
    if to.as_ref().is_some_and(|to| to.is_within(own)) {
        return refuse(format!("{own} cannot move onto itself, or into itself"));
    }
    own.check_unprotected()?;
    let mut read = |path: &RootedPath| draft.read_entry(path, language(path), "");
    let index = read(own)?;
    let is_folder = own.is_dir();
    if is_folder && (to.is_some() || edit.target.all) {
        entries::under(own)?.iter().try_for_each(|path| read(path).map(drop))?;
    }
    let Some(to) = to else { return Ok([index, index]) };
    if !is_folder && edit.to.as_ref().is_some_and(|to| to.ends_with(std::path::is_separator)) {
        return refuse(format!(
            "`to` is the whole new path, so end it in the file's name, and not at {to}"
        ));
    }
    let destination = read(to)?;
    if is_folder && draft.change.files()[destination].snapshot.contents().is_some() && !to.is_dir()
    {
        return Err(CommitError::FileAndFolder { path: to.to_string() }.into());
    }
    let inner: Vec<_> =
        draft.change.files().iter().filter_map(|file| file.path().rebased(own, to)).collect();
    inner.iter().try_for_each(|path| draft.read_entry(path, language(path), "").map(drop))?;
    Ok([index, destination])
}
