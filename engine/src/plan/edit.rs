//! Plans `edit`, alone or in a batch: each edit is located and placed in the result of those before.

use super::readings::{LocatedEdit, Pick};
use super::{files, move_item, view};
use crate::change::ChangeSet;
use crate::packs::Packs;
use crate::read::Roots;
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::{Edit, OnAmbiguous, Operation};
use crate::{text, validate};

/// The edits of one call.
pub(crate) struct Edits<'a> {
    pub edits: &'a [Edit],
    /// The index in the change set of each edit's file, and of its `to` or else its file again.
    pub files: &'a [[usize; 2]],
    pub on_ambiguous: OnAmbiguous,
    /// Where a pack may look for the files that a text refers to.
    pub roots: &'a Roots,
    pub packs: &'a Packs,
}

impl Edits<'_> {
    /// Gives the files of `change` their new texts, and the change its summary.
    ///
    /// A batch first puts every edit at exactly its match, since one edit may be valid only with
    /// the next. It tries the other readings only if the final texts are invalid.
    pub fn plan(&self, change: &mut ChangeSet) -> Result<(), Refusal> {
        if self.edits.len() == 1 {
            return self.place_all(change, Pick::Valid);
        }
        let untouched = change.clone();
        self.place_all(change, Pick::First)?;
        if let Err(refusal) = self.judge_all(change) {
            *change = untouched;
            let placed = self.place_all(change, Pick::ValidOrFirst);
            placed.and_then(|()| self.judge_all(change)).map_err(|_| refusal)?;
        }
        change.summary = format!("batch of {} edits, first {}", self.edits.len(), change.summary);
        Ok(())
    }

    fn judge_all(&self, change: &mut ChangeSet) -> Result<(), Refusal> {
        (0..change.files().len())
            .try_for_each(|file| validate::judge_file(self.roots, change, file))
    }

    fn place_all(&self, change: &mut ChangeSet, pick: Pick) -> Result<(), Refusal> {
        (0..self.edits.len()).try_for_each(|index| {
            self.place(change, index, pick).map_err(|cause| blame(self.edits, index, cause))
        })
    }

    fn place(&self, change: &mut ChangeSet, index: usize, pick: Pick) -> Result<(), Refusal> {
        let (edit, indexes) = (&self.edits[index], self.files[index]);
        let summary = match edit.operation {
            Operation::DeleteFile => files::delete(change, indexes[0], edit.target.all)?,
            Operation::MoveFile => files::rename(change, indexes, self.packs)?,
            Operation::MoveItem => move_item::plan(change, edit, indexes, self.roots)?,
            _ => self.place_content(change, index, pick)?,
        };
        if index == 0 {
            change.summary = summary;
        }
        Ok(())
    }

    /// Places an edit within one file, and gives its summary.
    fn place_content(
        &self,
        change: &mut ChangeSet,
        index: usize,
        pick: Pick,
    ) -> Result<String, Refusal> {
        let (edit, [file_index, _]) = (&self.edits[index], self.files[index]);
        if edit.operation.is_whole_file() {
            change.files_mut()[file_index].renew();
        }
        let file = &change.files()[file_index];
        let source = match file.text_to_edit() {
            Ok(source) if edit.operation == Operation::Create && !text::is_blank(source.text()) => {
                return Err(Refusal::Exists(file.path().to_string()));
            }
            Err(_) if edit.operation.is_whole_file() && !file.exists() => &file.old,
            source => source?,
        };
        let in_view = validate::with_judge(self.roots, change, file_index, |judge| {
            view::place(source, edit, self.on_ambiguous, (judge, pick))
        })?;
        if let Some((reading, summary)) = in_view {
            let file = &mut change.files_mut()[file_index];
            file.set_spliced(&reading.splices, reading.result);
            file.notes.extend(reading.notes);
            return Ok(summary);
        }
        let located = LocatedEdit::new(source, edit, self.on_ambiguous)?;
        let mut reading = validate::with_judge(self.roots, change, file_index, |judge| {
            located.pick(judge, pick)
        })?;
        let (summary, extent) = (located.summary(), located.extent());
        drop(located);
        let later = self.edits.iter().zip(self.files).skip(index + 1);
        if later
            .into_iter()
            .any(|(edit, &[file, _])| file == file_index && edit.target.item.is_some())
        {
            reading.result = source.lending_items_to(reading.result, &reading.splices);
        }
        if index + 1 < self.edits.len() {
            // The grammar cannot be expected to read a text that a later edit is to complete.
            reading.notes.retain(|note| *note != Note::Unconfirmed);
        }

        if index == 0 {
            change.files_mut()[file_index].landed = extent;
        }
        let file = &mut change.files_mut()[file_index];
        file.set_spliced(&reading.splices, reading.result);
        file.notes.extend(reading.notes);
        file.is_validated = pick == Pick::Valid;
        Ok(summary)
    }
}

/// Names the edit that a refusal is about, where there are several.
pub(crate) fn blame(edits: &[Edit], index: usize, cause: Refusal) -> Refusal {
    if edits.len() == 1 {
        return cause;
    }
    Refusal::InBatch { number: index + 1, path: edits[index].path.clone(), cause: Box::new(cause) }
}
