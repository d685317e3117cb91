//! Judges the files of a change set, each among its siblings as the change would leave them.

use tenon_sdk::Siblings;

use super::Judge;
use crate::change::{ChangeSet, Origin};
use crate::parallel::in_parallel;
use crate::read::{RootedPath, Roots, Snapshot};
use crate::refusal::Refusal;
use crate::report::Note;
use crate::structure::Source;

/// Runs `judging` with the judge of one file.
pub(crate) fn with_judge<T>(
    roots: &Roots,
    change: &ChangeSet,
    index: usize,
    judging: impl FnOnce(&Judge<'_>) -> T,
) -> T {
    let file = &change.files()[index];
    let on_disk = Nearby { roots, of: file.path(), change: None };
    let changed = Nearby { change: Some(change), ..on_disk };
    judging(&Judge::new(file.path().to_string(), &file.old, &on_disk, &changed))
}

/// Judges the results of a change to many files on every core. Each remembers if it is valid, which
/// spares [`judge_file`] the work.
pub(crate) fn judge_ahead(roots: &Roots, change: &ChangeSet) {
    const WORTH_THREADS: usize = 4;
    let files = change.files().iter().enumerate().filter(|(_, file)| !file.is_validated);
    let results: Vec<_> =
        files.filter_map(|(index, file)| Some((index, file.rewritten()?))).collect();
    if results.len() >= WORTH_THREADS && change.origin != Origin::OwnRule {
        in_parallel(&results, |&(index, result)| {
            with_judge(roots, change, index, |it| it.judge(result).is_ok())
        });
    }
}

/// Checks a text that is likely to be edited, so that the edit has only its own part to check.
pub(crate) fn learn_validity(roots: &Roots, path: &RootedPath, source: &Source) {
    let siblings = Nearby { roots, of: path, change: None };
    // A pack remembers a text's parts only when it is given an earlier version.
    _ = super::examine_unless_known_valid(source, Some(source), &siblings);
}

/// Accepts one file's result, with a note of the errors that it may keep, or refuses it.
pub(crate) fn judge_file(
    roots: &Roots,
    change: &mut ChangeSet,
    index: usize,
) -> Result<(), Refusal> {
    let file = &change.files()[index];
    let Some(result) = file.rewritten().filter(|_| !file.is_validated) else { return Ok(()) };
    let accepted = with_judge(roots, change, index, |judge| judge.judge(result))?;
    let note = if change.origin.restores() { Note::RestoredInvalid } else { Note::StillInvalid };
    let file = &mut change.files_mut()[index];
    file.notes.extend(accepted.into_notes(note));
    file.is_validated = true;
    Ok(())
}

/// The files near one file, inside the roots, as `change` would leave them.
#[derive(Clone, Copy)]
pub(crate) struct Nearby<'a> {
    pub roots: &'a Roots,
    pub of: &'a RootedPath,
    pub change: Option<&'a ChangeSet>,
}

impl Siblings for Nearby<'_> {
    fn read(&self, path: &str) -> Option<String> {
        let path = match path.strip_prefix(tenon_sdk::host::FROM_ROOT) {
            Some(path) => self.roots.resolve_path(&self.of.place().root.join(path)).ok()?,
            None => self.roots.resolve_beside(self.of, path)?,
        };
        if let Some(file) = self.change.and_then(|change| change.file(&path)) {
            return file.form().map(|_| file.new_text().unwrap_or_default().to_owned());
        }
        match Snapshot::read(&path) {
            Ok(snapshot) => snapshot.text().map(|text| text.to_string()),
            Err(error) => (error.is_binary() || path.is_dir()).then(String::new),
        }
    }
}
