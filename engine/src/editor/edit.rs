//! `edit`, alone or in a batch, and `retarget`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Editor;
use super::attempt::Attempt;
use super::draft::Draft;
use super::edit_files::{self, EditPaths, check_arguments, named_by, read_files};
use super::reversal::{Reversal, Since};
use crate::change::{ChangeSet, Origin};
use crate::journal::{ChangeRecord, Movable, StoredCall};
use crate::outcome::{Effect, Outcome};
use crate::plan::edit::Edits;
use crate::plan::new_file;
use crate::plan::readings::LocatedEdit;
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::{Edit, Operation, Run, Target};

type Amend<'a> = &'a dyn Fn(&mut Draft<'_>) -> Result<(), Refusal>;

impl Editor {
    /// Applies `edits` in order, each to the result of those before, and writes all or none.
    ///
    /// A single edit that is refused has its content held, for [`retarget`](Self::retarget).
    pub fn edit(&self, edits: &[Edit], run: &Run) -> Result<Outcome, Refusal> {
        self.edit_and(edits, run, &|_| Ok(()))
    }

    /// [`edit`](Self::edit), where `amend` may add to the change once the edits are planned.
    pub(super) fn edit_and(
        &self,
        edits: &[Edit],
        run: &Run,
        amend: Amend<'_>,
    ) -> Result<Outcome, Refusal> {
        let paths = edit_files::resolve(&self.roots, edits);
        let attempt = Attempt::new(self.journal(), named_by(paths.iter().flatten()));
        let result = self.try_edits(edits, paths, run, amend);
        if run.dry_run {
            return result;
        }
        let refusal = match result {
            Ok(outcome) => {
                attempt.end_in(&outcome);
                return Ok(outcome);
            }
            Err(refusal) => refusal,
        };
        let is_held =
            to_hold(edits, &refusal).is_some_and(|movable| attempt.hold(movable, run.client));
        if is_held && refusal.missed_its_target() {
            return Err(Refusal::Held(Box::new(refusal)));
        }
        Err(refusal)
    }

    /// Records a call on `paths` that was refused before it reached the editor, so that a retarget
    /// does not reach past it. An edit's `content` is held for `client`.
    #[doc(hidden)]
    pub fn record_refusal(&self, paths: &[String], content: Option<String>, client: Option<u64>) {
        let paths = paths.iter().flat_map(|path| self.roots.resolve(path)).collect();
        let attempt = Attempt::new(self.journal(), paths);
        if content.is_some() {
            attempt.hold(Movable { content, language: None }, client);
        }
    }

    fn try_edits(
        &self,
        edits: &[Edit],
        paths: Vec<Result<EditPaths, Refusal>>,
        run: &Run,
        amend: Amend<'_>,
    ) -> Result<Outcome, Refusal> {
        let paths = check_arguments(edits, paths)?;
        let lists_folders = edits.iter().any(|edit| edit.operation.is_on_entry());
        let lock = if lists_folders { Draft::lock_all } else { Draft::lock };
        let mut draft = lock(self, &named_by(paths.iter()))?;
        draft.attempt.withdraw();
        let files = read_files(&mut draft, edits, &paths)?;
        let call = stored_call(edits);
        if let Some(last) = self.repeated_change(&draft.change, &edits[0], &call)? {
            return Ok(repeat_of(last, draft));
        }
        draft.change.call = Some(call);
        self.plan_and_apply(draft, (edits, &files), (Origin::Edit, amend), run)
    }

    fn plan_and_apply(
        &self,
        mut draft: Draft<'_>,
        (edits, files): (&[Edit], &[[usize; 2]]),
        (origin, amend): (Origin, Amend<'_>),
        run: &Run,
    ) -> Result<Outcome, Refusal> {
        Edits {
            edits,
            files,
            on_ambiguous: self.on_ambiguous,
            roots: &self.roots,
            packs: &self.packs,
        }
        .plan(&mut draft.change)?;
        for (edit, [file, _]) in edits.iter().zip(files) {
            if matches!(edit.operation, Operation::Create | Operation::Overwrite) {
                new_file::follow_editorconfig(&mut draft.change.files_mut()[*file]);
            }
        }
        amend(&mut draft)?;
        let summary = std::mem::take(&mut draft.change.summary);
        draft.apply(origin, summary, run)
    }

    /// Acts on the last call that tried to change this file, refused retargets aside. It places the
    /// content of an edit that was refused, moves one that landed, and is refused after any other.
    pub fn retarget(
        &self,
        path: &str,
        operation: Operation,
        target: &Target,
        run: &Run,
    ) -> Result<Outcome, Refusal> {
        if !operation.is_movable() {
            return Err(Refusal::Arguments(
                "a retarget takes replace, insert_before or insert_after".into(),
            ));
        }
        let rooted = self.roots.resolve(path)?;
        let mut draft = Draft::lock(self, std::slice::from_ref(&rooted))?;
        draft.attempt.withdraw();
        let (Movable { content, language }, landed) = self.last_edit(&rooted, run)?;
        let edits = [Edit {
            path: path.to_owned(),
            operation,
            target: target.clone(),
            content,
            language,
            ..Edit::default()
        }];
        edits[0].check()?;
        draft.read(&rooted, edits[0].language.as_deref(), "")?;
        let call = stored_call(&edits);
        let mut origin = Origin::Edit;
        if let Some(landed) = landed {
            if self.same_call(&landed, &call, &draft.change)?.is_some() {
                return Ok(repeat_of(landed, draft));
            }
            let file = &mut draft.change.files_mut()[0];
            let sides = self.journal().sides(landed.id, &rooted)?;
            let sides = sides.ok_or_else(|| Refusal::no_such_change(&rooted, landed.id))?;
            Reversal { editor: self, id: landed.id, since: Since::LaterChanges }
                .in_text(file, sides.into_versions())?;
            // The moved edit is judged against the file without it.
            file.old = Arc::clone(file.result().unwrap_or(&file.old));
            origin = Origin::Retarget { of: landed.id };
            draft.change.notes.push(Note::TookBack { id: landed.id.0, summary: landed.summary });
        }
        draft.change.call = Some(call);
        self.plan_and_apply(draft, (&edits, &[[0, 0]]), (origin, &|_| Ok(())), run)
    }

    /// The file's last call, if that was an edit, with its change if it landed.
    fn last_edit(
        &self,
        path: &RootedPath,
        run: &Run,
    ) -> Result<(Movable, Option<ChangeRecord>), Refusal> {
        let (call, landed) = match self.journal().held(path)? {
            Some(held) => (StoredCall::from_json(Some(&held)), None),
            None => {
                let newest = self.journal().changes(path, 1)?.pop();
                let call = newest.as_ref().and_then(|newest| newest.call.as_deref());
                (StoredCall::from_json(call), newest)
            }
        };
        match call.and_then(|call| Some((call.movable?, call.client))) {
            Some((movable, client)) if client == run.client => Ok((movable, landed)),
            Some(_) => Err(Refusal::OtherClientsEdit(path.to_string())),
            None => Err(Refusal::NothingToRetarget(path.to_string())),
        }
    }

    /// The earlier change that this call only repeats, as when a client resends after a timeout.
    ///
    /// The arguments must be the same, the files untouched since, and the first edit must not find a
    /// new place. So a second "replace the first `1` with `0`" in `[1, 1]` is no repeat.
    fn repeated_change(
        &self,
        change: &ChangeSet,
        first: &Edit,
        call: &StoredCall,
    ) -> Result<Option<ChangeRecord>, Refusal> {
        let Some((last, earlier)) = self.last_if_same(change, call)? else { return Ok(None) };
        let has_place = !first.operation.is_on_entry() && first.operation != Operation::MoveItem;
        let located = LocatedEdit::new(&change.files()[0].old, first, self.on_ambiguous).ok();
        let Some(located) = located.filter(|_| has_place) else { return Ok(Some(last)) };
        let (now, then) = (located.extent(), earlier.landed);
        let is_same_place = !then.is_empty() && then.start < now.end && now.start < then.end;
        Ok(is_same_place.then_some(last))
    }

    /// The last change to the files, with its call, if that was the same and they are as it left them.
    pub(super) fn last_if_same(
        &self,
        change: &ChangeSet,
        call: &StoredCall,
    ) -> Result<Option<(ChangeRecord, StoredCall)>, Refusal> {
        // A batch is in the history only of those files that it altered.
        let mut seen = HashSet::new();
        for file in change.files() {
            let newest = self.journal().newest_id(file.path())?.filter(|id| seen.insert(*id));
            let Some(last) = newest.map(|id| self.journal().change(id)).transpose()?.flatten()
            else {
                continue;
            };
            if let Some(earlier) = self.same_call(&last, call, change)? {
                return Ok(Some((last, earlier)));
            }
        }
        Ok(None)
    }

    /// The call behind `record`, if it has the arguments of `call` and its files are as it left them.
    fn same_call(
        &self,
        record: &ChangeRecord,
        call: &StoredCall,
        change: &ChangeSet,
    ) -> Result<Option<StoredCall>, Refusal> {
        let Some(earlier) = StoredCall::from_json(record.call.as_deref()) else { return Ok(None) };
        if earlier.fingerprint != call.fingerprint {
            return Ok(None);
        }
        let written: HashSet<_> = record.paths.iter().map(PathBuf::as_path).collect();
        for file in change.files().iter().filter(|file| written.contains(file.path().absolute())) {
            if !self.journal().left_as(record.id, &file.snapshot)? {
                return Ok(None);
            }
        }
        Ok(Some(earlier))
    }
}

pub(super) fn repeat_of(earlier: ChangeRecord, mut draft: Draft<'_>) -> Outcome {
    draft.change.summary = earlier.summary;
    Outcome::of(draft.change, Effect::Repeat(earlier.id))
}

fn stored_call(edits: &[Edit]) -> StoredCall {
    let movable = match edits {
        [edit] if edit.operation.is_movable() => {
            Some(Movable { content: edit.content.clone(), language: edit.language.clone() })
        }
        _ => None,
    };
    let fingerprint = xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(edits).unwrap_or_default());
    StoredCall { fingerprint, movable, ..StoredCall::default() }
}

/// What a retarget may take over from a call that met `refusal`.
fn to_hold(edits: &[Edit], refusal: &Refusal) -> Option<Movable> {
    let [edit] = edits else { return None };
    if matches!(edit.operation, Operation::Wrap) {
        return None;
    }
    // Holding no content means a delete, which only a `replace` asked for.
    if edit.content().is_empty() && edit.operation != Operation::Replace {
        return None;
    }
    // The caller has given up on a cancelled edit, and an unsettled one may yet be finished.
    if matches!(refusal, Refusal::Cancelled) || refusal.is_unsettled() {
        return None;
    }
    let language = match refusal {
        Refusal::UnknownLanguage { .. } => None,
        _ => edit.language.clone(),
    };
    Some(Movable { content: edit.content.clone(), language })
}
