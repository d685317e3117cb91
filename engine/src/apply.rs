//! Carries out a change set: `validate → guards → format → commit`. It is the only way to the disk.
//!
//! | Origin | Validated | Guarded | Formatted |
//! |---|---|---|---|
//! | An edit or a retarget | Yes | Yes | Yes |
//! | A family with its own rule | By that rule | Yes | No |
//! | An undo or a revert | Unless it is an earlier state | The same | No |

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::change::{ChangeSet, FileChange, Origin};
use crate::commit::{ChangeKind, Commit, FileWrite, Locked, Role};
use crate::format::{self, Formatters};
use crate::journal::{Journal, StoredCall};
use crate::outcome::{Effect, Outcome};
use crate::read::{Form, Roots};
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::Run;
use crate::validate;

/// What it takes to apply a change, with the locks on its files.
pub(crate) struct Writer<'a> {
    pub roots: &'a Roots,
    pub journal: &'a Journal,
    pub formatters: Arc<Formatters>,
    pub locked: Locked<'a>,
}

/// A change that has passed its checks. Nothing else can be committed.
pub(crate) struct Approved(ChangeSet);

impl Approved {
    pub fn change(&self) -> &ChangeSet {
        &self.0
    }

    /// Adds a file that describes the others, and so can be made only once they are formatted.
    pub fn add_sidecar(&mut self, mut file: FileChange) {
        file.role = Role::Sidecar;
        self.0.insert(file);
    }

    pub fn describe(&mut self, summary: String, call: Option<StoredCall>) {
        (self.0.summary, self.0.call) = (summary, call);
    }
}

impl Writer<'_> {
    /// Checks a change and writes it, entirely or not at all.
    pub fn apply(&self, change: ChangeSet, run: &Run) -> Result<Outcome, Refusal> {
        self.commit(self.approve(change, run)?, run)
    }

    /// The first half of [`apply`](Self::apply), which writes nothing.
    pub fn approve(&self, mut change: ChangeSet, run: &Run) -> Result<Approved, Refusal> {
        check_size(&change)?;
        validate::judge_ahead(self.roots, &change);
        let files = 0..change.files().len();
        for index in files.clone() {
            if let Err(refusal) = self.validate_and_guard(&mut change, index) {
                self.excuse_earlier_state(&mut change, index, refusal)?;
            }
        }
        let origin = change.origin;
        for index in files {
            if matches!(origin, Origin::Edit | Origin::Retarget { .. }) {
                self.format(&mut change, index, run)?;
            }
            add_notes(&mut change.files_mut()[index], origin);
        }
        Ok(Approved(change))
    }

    fn validate_and_guard(&self, change: &mut ChangeSet, index: usize) -> Result<(), Refusal> {
        if change.origin != Origin::OwnRule {
            validate::judge_file(self.roots, change, index)?;
        }
        let file = &change.files()[index];
        let checks_are_off = file.is_language_named && file.old.language().is_none();
        match file.rewritten() {
            Some(result) if !checks_are_off => validate::versions(&file.old, result)
                .into_iter()
                .try_for_each(|[old, new]| validate::refuse_placeholder(old, new)),
            _ => Ok(()),
        }
    }

    /// Gives `refusal` back, unless an undo or revert returns the file to exactly an earlier state.
    fn excuse_earlier_state(
        &self,
        change: &mut ChangeSet,
        index: usize,
        refusal: Refusal,
    ) -> Result<(), Refusal> {
        let restores = change.origin.restores();
        let file = &mut change.files_mut()[index];
        let was_state = |path| self.journal.was_state(path, file.new_text());
        if !restores
            || !(was_state(file.path())?
                || file.moved_from().map_or(Ok(false), |origin| was_state(origin.path()))?)
        {
            return Err(refusal);
        }
        if let Refusal::Invalid { problems, .. } = refusal {
            file.notes.push(Note::RestoredInvalid(problems));
        }
        Ok(())
    }

    /// Formats one file, if it changed and is valid.
    fn format(&self, change: &mut ChangeSet, index: usize, run: &Run) -> Result<(), Refusal> {
        let file = &change.files()[index];
        let Some(result) = file.rewritten() else { return Ok(()) };
        // A file that moves to another language is all new to the checks, but is no edit.
        let changes_language = file.moved_from().is_some() && file.old.text().is_empty();
        let has_errors =
            file.notes.iter().any(|note| matches!(note, Note::StillInvalid(_) | Note::Dialect(_)));
        if self.formatters.by_language.is_empty() || has_errors || changes_language {
            return Ok(());
        }
        let formatting = validate::with_judge(self.roots, change, index, |judge| {
            format::format(&self.formatters, &file.old, result, judge, &run.cancelled)
        })?;
        let file = &mut change.files_mut()[index];
        if !formatting.splices.is_empty() {
            file.splice(&formatting.splices);
        }
        file.notes.extend(formatting.notes);
        file.edited_lines = formatting.edited_lines;
        Ok(())
    }

    /// The second half of [`apply`](Self::apply), which writes the files that changed.
    pub fn commit(&self, approved: Approved, run: &Run) -> Result<Outcome, Refusal> {
        let Approved(mut change) = approved;
        let call = change.call.take();
        // An undo is recorded even where someone has already put the text back.
        let always = matches!(change.origin, Origin::Undo { .. } | Origin::Retarget { .. });
        let is_written = |file: &&FileChange| file.is_changed() || always && !file.is_only_read();
        let mut writes: Vec<_> =
            change.files().iter().filter(is_written).map(FileChange::to_write).collect();
        if writes.is_empty() {
            return Ok(Outcome::of(change, Effect::Unchanged));
        }
        // A file that came and went may still have left its folders.
        let gone = change.files().iter().filter(|file| !is_written(file) && file.spare_folders > 0);
        writes.extend(gone.map(|file| FileWrite { role: Role::Sidecar, ..file.to_write() }));
        let (kind, summary) = (journal_kind(&change), &change.summary);
        if run.dry_run {
            self.locked.check(&Commit { kind, summary, call: None, writes })?;
            return Ok(Outcome::of(change, Effect::DryRun));
        }
        if run.cancelled.load(Ordering::Relaxed) {
            return Err(Refusal::Cancelled);
        }
        let first = change.files().first();
        let landed = first.map(|file| file.landed.clone()).unwrap_or_default();
        let call =
            call.and_then(|call| StoredCall { landed, client: run.client, ..call }.to_json());
        let commit = Commit { kind, summary, call: call.as_deref(), writes };
        let id = self.locked.commit(commit)?;
        Ok(Outcome::of(change, Effect::Written(id)))
    }
}

/// A moved file counts once, and a folder not at all.
fn check_size(change: &ChangeSet) -> Result<(), Refusal> {
    let moved = change.moved_away();
    let mut size = Size::default();
    for file in change.files().iter().filter(|file| !file.is_only_read()) {
        let basis = file.basis().filter(|_| file.exists() || !moved.contains(file.path()));
        match (file.new_text(), basis) {
            (Some(text), _) => size.add(text.len())?,
            (None, Some(basis)) if basis.form() != Form::Folder => size.add(basis.bytes().len())?,
            (None, _) => {}
        }
    }
    Ok(())
}

/// Counts the files of one change against its limits.
#[derive(Default)]
pub(crate) struct Size {
    files: usize,
    bytes: usize,
}

impl Size {
    pub fn add(&mut self, bytes: usize) -> Result<(), Refusal> {
        const MOST_FILES: usize = 10_000;
        const MOST_BYTES: usize = 256 << 20;
        (self.files, self.bytes) = (self.files + 1, self.bytes + bytes);
        if self.files > MOST_FILES || self.bytes > MOST_BYTES {
            Err(Refusal::TooManyFiles)
        } else {
            Ok(())
        }
    }
}

fn journal_kind(change: &ChangeSet) -> ChangeKind<'_> {
    match change.origin {
        Origin::Edit | Origin::OwnRule => ChangeKind::Edit,
        Origin::Revert => ChangeKind::Revert,
        Origin::Undo { of } => ChangeKind::Undo { of },
        Origin::Retarget { of } => {
            ChangeKind::Retarget { of, base: change.files().first().map(|file| file.old.text()) }
        }
    }
}

/// The notes that a file gets whichever tool changed it.
fn add_notes(file: &mut FileChange, origin: Origin) {
    let modes = file.moved_from().unwrap_or(&file.snapshot).contents().zip(file.basis());
    if let Some((from, to)) =
        modes.and_then(|(old, new)| old.mode.zip(new.mode)).filter(|(from, to)| from != to)
    {
        file.notes.push(Note::Mode { from, to });
    }
    if file.rewritten().is_none() {
        return;
    }
    let versions = file.basis().zip(file.new_text());
    let encoding = versions.and_then(|(old, new)| old.transcoded_by(new, file.path()));
    file.notes.extend(encoding.map(|encoding| Note::Transcoded(encoding.label())));
    // A family's own rule has checked the file, whether or not a pack claims it.
    if origin != Origin::OwnRule {
        file.notes.splice(..0, validate::unchecked(&file.old, file.is_language_named));
    }
    let duplicate = file.result().and_then(|result| {
        let mut versions = validate::versions(&file.old, result).into_iter();
        versions.find_map(|[old, new]| validate::new_duplicate(old, new))
    });
    file.notes.extend(duplicate);
}
