//! What a change does at one path. A move is two of these: a file leaves one, and comes to the other.

use std::ops::Range;
use std::sync::Arc;

use crate::commit::{FileWrite, Role};
use crate::packs::{Language, Packs};
use crate::read::{Contents, Form, RootedPath, Snapshot};
use crate::refusal::Refusal;
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, Splice};

#[derive(Clone)]
enum Action {
    /// Nothing: it was only read.
    Keep,
    /// It is created with this text, or spliced into it. The result is kept in place of the splices,
    /// since planning has built it already, and it remembers its tree and its validity.
    Write(Arc<Source>),
    /// It becomes a copy of its model, which is no text.
    Copy,
    Delete,
}

/// Which file the result is a version of.
#[derive(Clone)]
enum Lineage {
    /// The one that was at this path.
    Own,
    /// None that is on disk.
    New,
    Moved(Snapshot),
}

/// One file of a change.
#[derive(Clone)]
pub(crate) struct FileChange {
    /// The file as it is on disk.
    pub snapshot: Snapshot,
    /// The text that the result is judged against. It is empty for a missing file.
    pub old: Arc<Source>,
    action: Action,
    lineage: Lineage,
    /// The version that gives the result its form, encoding and mode, where the snapshot does not.
    model: Option<Contents>,
    pub role: Role,
    /// How many folders above it go, if the change leaves them empty.
    pub spare_folders: u32,
    /// Whether the call named the file's language, or asked for plain text.
    pub is_language_named: bool,
    /// Whether `validate` has accepted the present result, and left its notes. A new result
    /// clears it.
    pub is_validated: bool,
    pub notes: Vec<Note>,
    /// Where the call's first edit lies in the result.
    pub landed: Range<usize>,
    /// The edit's own lines in the result, from 0, where the whole file was formatted.
    pub edited_lines: Option<Vec<Range<usize>>>,
}

/// A file that has left one path, and is on its way to another.
pub(crate) struct Moving(FileChange);

impl Moving {
    pub fn is_folder(&self) -> bool {
        self.0.form() == Some(Form::Folder)
    }
}

impl FileChange {
    /// A file that stays as it is so far. `old` has the snapshot's text.
    pub fn new(snapshot: Snapshot, old: Arc<Source>) -> Self {
        Self {
            snapshot,
            old,
            action: Action::Keep,
            lineage: Lineage::Own,
            model: None,
            role: Role::File,
            spare_folders: 0,
            is_language_named: false,
            is_validated: false,
            notes: Vec::new(),
            landed: 0..0,
            edited_lines: None,
        }
    }

    pub fn path(&self) -> &RootedPath {
        self.snapshot.path()
    }

    /// The file that the change moves here, as it is on disk.
    pub fn moved_from(&self) -> Option<&Snapshot> {
        match &self.lineage {
            Lineage::Moved(origin) => Some(origin),
            Lineage::Own | Lineage::New => None,
        }
    }

    /// The file as the change leaves it. `None` where it is not to exist, or is no text.
    pub fn result(&self) -> Option<&Arc<Source>> {
        match &self.action {
            Action::Keep if self.snapshot.text().is_some() => Some(&self.old),
            Action::Write(result) => Some(result),
            Action::Keep | Action::Copy | Action::Delete => None,
        }
    }

    pub fn new_text(&self) -> Option<&str> {
        self.result().map(|result| result.text())
    }

    /// The result so far, or why it cannot be edited.
    pub fn text_to_edit(&self) -> Result<&Arc<Source>, Refusal> {
        self.result().ok_or_else(|| match self.form() {
            Some(form) => Refusal::NoText { path: self.path().to_string(), form },
            None => Refusal::Missing(self.path().to_string()),
        })
    }

    /// The result, if it has text that was not in the file before, and so needs the checks.
    pub fn rewritten(&self) -> Option<&Arc<Source>> {
        let existed = self.moved_from().is_some() || self.snapshot.text().is_some();
        self.result()
            .filter(|result| !self.is_only_read() && (!existed || result.text() != self.old.text()))
    }

    /// What the change leaves at the path, if anything.
    pub fn form(&self) -> Option<Form> {
        match self.action {
            Action::Write(_) => Some(Form::Text),
            Action::Keep | Action::Copy => self.basis().map(Contents::form),
            Action::Delete => None,
        }
    }

    pub fn exists(&self) -> bool {
        self.form().is_some()
    }

    /// The version whose form, encoding and mode the result has.
    pub fn basis(&self) -> Option<&Contents> {
        self.model.as_ref().or(self.snapshot.contents())
    }

    /// Whether the result is `version`, whatever the encodings and modes. `None` is no file.
    pub fn reads_as(&self, version: Option<&Contents>) -> bool {
        match (version, self.new_text()) {
            (None, _) => !self.exists(),
            (Some(version), Some(text)) => version.is_text() && **version.text() == text,
            (Some(version), None) => {
                self.exists() && self.basis().is_some_and(|own| own.is_like(version))
            }
        }
    }

    /// Whether the change has no plan for this file, not even one that leaves it the same.
    pub fn is_only_read(&self) -> bool {
        matches!(self.action, Action::Keep)
    }

    pub fn is_changed(&self) -> bool {
        let on_disk = self.snapshot.contents();
        let differs = |(model, old): (&Contents, &Contents)| {
            model.label() != old.label() || model.mode.is_some_and(|mode| Some(mode) != old.mode)
        };
        !self.is_only_read()
            && (self.moved_from().is_some()
                || !self.reads_as(on_disk)
                || self.model.as_ref().zip(on_disk).is_some_and(differs))
    }

    /// What the commit is to do here.
    pub fn to_write(&self) -> FileWrite<'_> {
        FileWrite {
            model: self.model.as_ref(),
            moved_from: self.moved_from(),
            spare_folders: self.spare_folders,
            role: self.role,
            ..FileWrite::new(&self.snapshot, self.new_text().or(self.form().map(|_| "")))
        }
    }

    /// Gives the file a whole new text, and creates it if need be. `None` deletes it.
    pub fn set_text(&mut self, text: Option<String>) {
        match text {
            Some(text) => {
                self.set_spliced(&[], Arc::new(self.result().unwrap_or(&self.old).with_text(text)))
            }
            None => self.delete(),
        }
    }

    /// Applies splices, which are in order, to the result so far.
    pub fn splice(&mut self, splices: &[Splice]) {
        let so_far = self.result().unwrap_or(&self.old);
        let result = Arc::new(so_far.with_text(text::apply_all(splices, so_far.text())));
        self.set_spliced(splices, result);
    }

    /// [`splice`](Self::splice), for a caller that has the result already.
    pub fn set_spliced(&mut self, splices: &[Splice], result: Arc<Source>) {
        self.landed = text::carry_range(splices, self.landed.clone());
        self.action = Action::Write(result);
        self.is_validated = false;
    }

    pub fn delete(&mut self) {
        (self.action, self.lineage, self.model) = (Action::Delete, Lineage::New, None);
        self.notes.clear();
    }

    /// Forgets the file that the change has deleted or moved away, so that a new one inherits
    /// neither its mode, its encoding nor its errors.
    pub fn renew(&mut self) {
        if matches!(self.action, Action::Delete) {
            (self.old, self.model) =
                (Arc::new(self.old.with_text(String::new())), Some(Contents::default()));
        }
    }

    /// Makes the file exactly `version`.
    pub fn restore(&mut self, version: Contents) {
        let so_far = self.result().unwrap_or(&self.old);
        self.action = match version.is_text() {
            true => Action::Write(Arc::new(so_far.with_text(Arc::clone(version.text())))),
            false => Action::Copy,
        };
        (self.model, self.is_validated) = (Some(version), false);
    }

    /// Gives the result the encoding and mode of `model`, and leaves its text.
    pub fn set_model(&mut self, model: Contents) {
        self.action = self.result().cloned().map_or(Action::Copy, Action::Write);
        self.model = Some(model);
    }

    pub(super) fn forget_origin(&mut self) {
        self.lineage = Lineage::New;
    }

    /// Takes the file away from its path.
    pub fn lift(&mut self) -> Moving {
        let mut moving = self.clone();
        if matches!(moving.lineage, Lineage::Own) {
            moving.lineage = match self.snapshot.contents() {
                Some(_) => Lineage::Moved(self.snapshot.clone()),
                None => Lineage::New,
            };
        }
        self.delete();
        Moving(moving)
    }

    /// Puts a lifted file at this path, which must be free.
    pub fn put_down(&mut self, Moving(file): Moving, packs: &Packs) {
        let text = file.new_text().unwrap_or_default();
        let language = match self.is_language_named {
            true => self.old.language().cloned(),
            false => packs.for_file(self.path().absolute(), text).cloned(),
        };
        let path = self.snapshot.path().absolute().to_string_lossy().into_owned();
        let here =
            |text: &Arc<String>| Arc::new(Source::new(&path, Arc::clone(text), language.clone()));
        // In another language it is a new file, whose errors nothing excuses.
        let name = |language: Option<&Arc<Language>>| language.map(|it| it.name().to_owned());
        let is_checked_anew =
            language.is_some() && name(file.old.language()) != name(language.as_ref());
        self.old = here(&if is_checked_anew {
            Arc::default()
        } else {
            Arc::clone(file.old.shared_text())
        });
        self.action =
            file.result().map_or(Action::Copy, |result| Action::Write(here(result.shared_text())));
        self.model = Some(file.basis().cloned().unwrap_or_default());
        self.lineage = match file.lineage {
            Lineage::Moved(origin) if origin.path() == self.path() => Lineage::Own,
            lineage => lineage,
        };
        (self.notes, self.is_validated) = (file.notes, false);
    }
}
