//! Plans `apply_patch`: reads a patch in any of three formats, and applies it file by file.
//!
//! The reader is Tenon's own. `diffy` and `patch` end a hunk by its counts, which agents get wrong,
//! and know neither git's renames and modes nor the `*** Begin Patch` format.

mod envelope;
mod find;
mod hunk;
mod names;
mod splice;
#[cfg(test)]
mod tests;
mod unified;

use std::sync::Arc;

use self::hunk::Hunk;
use crate::change::{ChangeSet, FileChange};
use crate::packs::Packs;
use crate::read::{Contents, Form, Roots};
use crate::refusal::Refusal;
use crate::structure::Source;
use crate::text;

const BOM: char = '\u{feff}';

/// What a patch does to one file.
#[derive(Debug, Default)]
pub(crate) struct FilePatch {
    /// `None` for a new file.
    pub old: Option<String>,
    /// `None` for a deleted one. Another name than `old` is a move, or a copy.
    pub new: Option<String>,
    pub is_copy: bool,
    /// Whether the names are as a plain diff prints them, and still to be chosen among.
    has_loose_names: bool,
    pub is_symlink: bool,
    /// What the patch makes of the file's executable bit, if it says.
    is_executable: Option<bool>,
    /// Whether the patch says that bytes differ, and does not give them.
    is_binary: bool,
    hunks: Vec<Hunk>,
}

/// Reads a patch. `exists` tells which of a plain diff's names is the file's.
pub(crate) fn parse(patch: &str, exists: impl Fn(&str) -> bool) -> Result<Vec<FilePatch>, Refusal> {
    let patch = patch.strip_prefix(BOM).unwrap_or(patch);
    let mut lines: Vec<&str> = patch.strip_suffix('\n').unwrap_or(patch).split('\n').collect();
    let is_header = |line: &&&str| ["*** ", "diff ", "--- "].iter().any(|it| line.starts_with(it));
    // A return after a header is the patch's own line ending, and not its file's.
    if lines.iter().find(is_header).is_some_and(|header| header.ends_with('\r')) {
        lines.iter_mut().for_each(|line| *line = line.strip_suffix('\r').unwrap_or(line));
    }
    let mut files = if envelope::is_used_in(&lines) {
        envelope::parse(&lines)?
    } else {
        unified::parse(&lines)?
    };
    if files.is_empty() {
        let cause = "it names no file. Start with `--- a/PATH` and `+++ b/PATH`, `diff --git` or `*** Begin Patch`";
        return Err(malformed(0, cause));
    }
    files.iter_mut().try_for_each(|file| names::choose(file, &exists))?;
    Ok(files)
}

/// Whatever may be a file's name in a patch that cannot be read.
pub(crate) fn names_in(patch: &str) -> Vec<String> {
    let leads = ["--- ", "--- a/", "+++ ", "+++ b/", "*** Update File: ", "*** Delete File: "];
    let names = patch.lines().flat_map(|line| leads.map(|lead| line.strip_prefix(lead)));
    names.flatten().filter_map(names::of_file_header).collect()
}

fn malformed(index: usize, cause: &str) -> Refusal {
    Refusal::BadPatch { line: index + 1, cause: cause.to_owned() }
}

impl FilePatch {
    pub fn name(&self) -> &str {
        self.new.as_deref().or(self.old.as_deref()).unwrap_or_default()
    }

    /// What a new file starts with, which may tell its language.
    pub fn first_line(&self) -> String {
        self.hunks.iter().flat_map(Hunk::new_lines).take(usize::from(self.old.is_none())).collect()
    }

    /// Whether the old path is free afterwards.
    pub fn vacates(&self) -> bool {
        self.old.is_some() && self.old != self.new && !self.is_copy
    }

    fn refusal(&self, cause: impl Into<String>) -> Refusal {
        Refusal::InPatch { path: self.name().to_owned(), hunk: None, cause: cause.into() }
    }

    /// Applies this to the files at the indexes of its old and new paths.
    pub fn plan(
        &self,
        change: &mut ChangeSet,
        [old, new]: [Option<usize>; 2],
        (roots, packs): (&Roots, &Packs),
    ) -> Result<(), Refusal> {
        let is_missing = old.is_some_and(|old| !change.files()[old].exists() && !self.is_copy);
        let only_adds =
            old == new && !self.hunks.is_empty() && self.hunks.iter().all(Hunk::starts_a_file);
        if is_missing && !only_adds {
            return Err(self
                .refusal(format!("{} does not exist.", self.old.as_deref().unwrap_or_default())));
        }
        let old = old.filter(|_| !is_missing);
        if old.is_some_and(|old| change.files()[old].form() == Some(Form::Folder)) {
            return Err(self.refusal("it is a folder. Use `edit` with move_file or delete_file."));
        }
        if self.is_binary && new.is_some() {
            return Err(self.refusal(
                "it is binary, and only text can be patched. Leave it out of the patch.",
            ));
        }
        let Some(new) = new else {
            return old.map_or(Ok(()), |old| self.delete(&mut change.files_mut()[old]));
        };
        if old != Some(new) {
            self.bring(change, old, new, packs)?;
        }
        let file = &mut change.files_mut()[new];
        if !self.hunks.is_empty() {
            self.edit(file, old.is_none(), roots)?;
        }
        if let Some((basis, is_executable)) = file.basis().zip(self.is_executable) {
            let mode = match (basis.mode, is_executable) {
                (Some(mode), true) => Some(mode | (mode & 0o444) >> 2),
                (None, true) => Some(0o755),
                (mode, false) => mode.map(|mode| mode & !0o111),
            };
            file.set_model(basis.clone().with_mode(mode));
        }
        Ok(())
    }

    /// Creates, copies or moves the file, ahead of its hunks.
    fn bring(
        &self,
        change: &mut ChangeSet,
        old: Option<usize>,
        new: usize,
        packs: &Packs,
    ) -> Result<(), Refusal> {
        let file = &change.files()[new];
        let is_empty =
            old.is_none() && !self.is_symlink && file.new_text().is_some_and(str::is_empty);
        if let Some(form) = file.form().filter(|_| !is_empty) {
            return Err(self
                .refusal(format!("the patch makes it, but a {} is there already.", form.name())));
        }
        let version = match old {
            Some(old) if self.is_copy => {
                let original = change.files()[old].snapshot.contents().cloned();
                original.ok_or_else(|| self.refusal("the file to copy does not exist."))?
            }
            Some(old) => {
                let moving = change.files_mut()[old].lift();
                change.files_mut()[old].spare_folders = u32::MAX;
                change.files_mut()[new].put_down(moving, packs);
                return Ok(());
            }
            None if is_empty => return Ok(()),
            None if self.is_symlink => Contents::opaque(Form::Symlink, Vec::new()),
            None => Contents::default(),
        };
        let file = &mut change.files_mut()[new];
        file.renew();
        // A copy's old errors are excused, as its original's are.
        file.old = Arc::new(file.old.with_text(Arc::clone(version.text())));
        file.restore(version);
        Ok(())
    }

    fn delete(&self, file: &mut FileChange) -> Result<(), Refusal> {
        if !self.hunks.is_empty()
            && !text::is_blank(self.patched(file, false)?.trim_start_matches(BOM))
        {
            return Err(self
                .refusal("the patch deletes it, but it has lines that the patch does not show."));
        }
        file.delete();
        file.spare_folders = u32::MAX;
        Ok(())
    }

    fn edit(&self, file: &mut FileChange, is_new: bool, roots: &Roots) -> Result<(), Refusal> {
        let patched = self.patched(file, is_new)?;
        let basis = file.basis().cloned().unwrap_or_default();
        if basis.form() == Form::Symlink {
            let target = roots
                .resolve_beside(file.path(), &patched)
                .filter(|it| it.check_unprotected().is_ok());
            if target.is_none() || patched.is_empty() {
                return Err(
                    self.refusal("the symlink would lead out of the root, or to a protected file.")
                );
            }
            file.restore(Contents::opaque(Form::Symlink, patched.into_bytes()));
            return Ok(());
        }
        let text = patched.strip_prefix(BOM);
        let has_bom = text.is_some() || basis.encoding().bom && !self.shows_bom();
        file.set_text(Some(text.map_or(patched.clone(), str::to_owned)));
        if let Some(model) = basis.with_bom(has_bom) {
            file.set_model(model);
        }
        Ok(())
    }

    /// Whether its first line has a byte order mark, as git prints one.
    fn shows_bom(&self) -> bool {
        self.hunks
            .first()
            .and_then(|hunk| hunk.old().next())
            .is_some_and(|line| line.starts_with(BOM))
    }

    /// The file's text, or a symlink's target, after the hunks.
    fn patched(&self, file: &mut FileChange, is_new: bool) -> Result<String, Refusal> {
        if is_new {
            return Ok(hunk::joined(self.hunks.iter().flat_map(Hunk::new_lines)));
        }
        let source = match file.basis().filter(|it| it.form() == Form::Symlink && self.is_symlink) {
            Some(link) => {
                Arc::new(Source::new("", String::from_utf8_lossy(link.bytes()).into_owned(), None))
            }
            None => Arc::clone(file.text_to_edit()?),
        };
        let source = match self.shows_bom() && !source.text().starts_with(BOM) {
            true => Arc::new(source.with_text(format!("{BOM}{}", source.text()))),
            false => source,
        };
        let in_hunk = |(index, cause): (usize, String)| Refusal::InPatch {
            path: self.name().to_owned(),
            hunk: Some(index + 1),
            cause,
        };
        let lines = find::Lines::of(&source);
        let (matches, notes) = find::all(&lines, &self.hunks).map_err(in_hunk)?;
        file.notes.extend(notes);
        splice::apply(&lines, &self.hunks, &matches).map_err(in_hunk)
    }
}
