//! How a reply tells what a change did to its files. For many, the names come before any diff.

use std::fmt::{self, Write};

use serde::Serialize;
use tenon_engine::read::Form;
use tenon_engine::{Fate, FileOutcome};

use super::listing::{counted, write_line};
use crate::Diff;

/// With more files than this, a reply counts and lists them first.
const FEW: usize = 5;
/// The bytes of a reply for the files, and of those, for their names and for their notes.
const ROOM: usize = 14_000;
const NAMES_ROOM: usize = 6000;
const NOTES_ROOM: usize = 4000;

/// What a call did to one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileChange {
    /// The file, relative to the first root where it lies there. A folder's path ends in `/`.
    pub path: String,
    /// The language that it was checked as, or none for text.
    pub language: Option<String>,
    /// What the caller should know about it.
    pub notes: Vec<String>,
    /// How its text changed.
    pub diff: Diff,
    /// What became of it.
    pub fate: FileFate,
    /// The path that it had before, if it was moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<String>,
}

/// What became of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FileFate {
    /// It is as it was.
    Unchanged,
    /// Its text or mode changed.
    Edited,
    /// It is new.
    Created,
    /// It is gone.
    Deleted,
    /// It has a new path, and may have been edited too.
    Moved,
}

impl FileFate {
    fn word(self) -> &'static str {
        match self {
            Self::Unchanged => "unchanged",
            Self::Edited => "edited",
            Self::Created => "created",
            Self::Deleted => "deleted",
            Self::Moved => "moved",
        }
    }
}

impl From<FileOutcome> for FileChange {
    fn from(file: FileOutcome) -> Self {
        let slash = if file.form == Form::Folder { "/" } else { "" };
        let in_view = file.views().map(|[before, after]| Diff::focused(before, after, None));
        let (fate, moved_from, before) = match file.fate {
            Fate::Edited => (FileFate::Edited, None, file.before),
            Fate::Created => (FileFate::Created, None, None),
            Fate::Deleted | Fate::MovedAway => (FileFate::Deleted, None, file.before),
            Fate::MovedHere { from, text, .. } => (FileFate::Moved, Some(from + slash), text),
            _ => (FileFate::Unchanged, None, file.before),
        };
        let [before, after] =
            [&before, &file.after].map(|text| text.as_ref().map_or("", |text| text));
        Self {
            diff: in_view
                .unwrap_or_else(|| Diff::focused(before, after, file.edited_lines.as_deref())),
            notes: file.notes.iter().map(ToString::to_string).collect(),
            path: file.path + slash,
            language: file.language,
            fate,
            moved_from,
        }
    }
}

impl FileChange {
    /// A moved file is listed once, at its new path.
    pub(super) fn all(files: Vec<FileOutcome>) -> Vec<Self> {
        files.into_iter().filter(|file| file.fate != Fate::MovedAway).map(Self::from).collect()
    }

    /// Its line in a list.
    fn entry(&self) -> String {
        match (&self.moved_from, self.fate) {
            (Some(old), _) => format!("{old} → {}", self.path),
            (None, FileFate::Edited) => self.path.clone(),
            (None, fate) => format!("{} ({})", self.path, fate.word()),
        }
    }
}

/// The files of one change. `Display` starts each of its lines with a break.
pub(super) struct FileChanges<'a> {
    files: Vec<&'a FileChange>,
    /// The change's id, by which `history` shows what there was no room for.
    id: Option<u64>,
    room: usize,
}

impl<'a> FileChanges<'a> {
    /// A folder is listed only where nothing in it is.
    pub fn new(all: &'a [FileChange], id: Option<u64>) -> Self {
        let mut paths: Vec<&str> = all.iter().map(|file| file.path.as_str()).collect();
        paths.sort_unstable();
        let holds_another = |folder: &str| {
            let next = paths.partition_point(|path| *path <= folder);
            folder.ends_with('/') && paths.get(next).is_some_and(|path| path.starts_with(folder))
        };
        Self {
            files: all.iter().filter(|file| !holds_another(&file.path)).collect(),
            id,
            room: ROOM,
        }
    }

    /// The same, in a reply of which notes have taken this many bytes.
    pub fn after(self, bytes: usize) -> Self {
        Self { room: ROOM.saturating_sub(bytes), ..self }
    }

    pub fn subject(&self) -> String {
        match self.files[..] {
            [file] => file.path.clone(),
            _ => counted(self.files.len(), "file"),
        }
    }

    /// ` 3 edited, 2 created.`, unless the files are few or all went one way that the reply tells.
    pub fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use FileFate::*;
        let count = |fate: FileFate| self.files.iter().filter(|file| file.fate == fate).count();
        if self.files.len() <= FEW || count(Edited) == self.files.len() {
            return Ok(());
        }
        let fates = [Edited, Created, Deleted, Moved, Unchanged]
            .into_iter()
            .filter(|&fate| count(fate) > 0);
        let counts: Vec<String> =
            fates.map(|fate| format!("{} {}", count(fate), fate.word())).collect();
        write!(f, " {}.", counts.join(", "))
    }

    fn write_each(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for file in &self.files {
            if self.files.len() > 1 {
                write_line(
                    f,
                    format_args!(
                        "{}:",
                        file.moved_from.as_ref().map_or(file.path.clone(), |_| file.entry())
                    ),
                )?;
            } else if let Some(old) = &file.moved_from {
                write_line(f, format_args!("It was {old}."))?;
            }
            file.notes.iter().try_for_each(|note| write!(f, "\n{note}"))?;
            if file.fate == FileFate::Deleted {
                f.write_str("\nThe file is removed.")?;
            }
            write_diff(f, &file.diff)?;
        }
        Ok(())
    }

    /// Each distinct note once, with the files that have it. Those of one file alone come first.
    fn notes(&self) -> String {
        let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
        let mut places = std::collections::HashMap::new();
        for (file, note) in
            self.files.iter().flat_map(|file| file.notes.iter().map(move |note| (file, note)))
        {
            let place = *places.entry(note).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), || (note, Vec::new()));
            groups[place].1.push(&file.path);
        }
        // Warnings and errors matter most, and each ends its first line with a colon or starts so.
        groups.sort_by_key(|(note, _)| !note.starts_with("Warning") && !note.contains(":\n"));
        let mut text = String::new();
        for (index, (note, paths)) in groups.iter().enumerate() {
            if text.len() + note.len() > NOTES_ROOM && index > 0 {
                _ = write!(
                    text,
                    "\n[{} left out. `check` lists the errors of a folder.]",
                    counted(groups.len() - index, "more note")
                );
                break;
            }
            let more = paths
                .len()
                .checked_sub(3)
                .filter(|&more| more > 0)
                .map(|more| format!(" and {more} more"));
            _ = write!(
                text,
                "\n{}{}: {note}",
                paths[..paths.len().min(3)].join(", "),
                more.unwrap_or_default()
            );
        }
        text
    }

    fn write_many(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut used, mut named) = (0, 0);
        for entry in self.files.iter().map(|file| file.entry()) {
            if used + entry.len() > NAMES_ROOM.min(self.room) {
                write!(f, "\n  and {} more", self.files.len() - named)?;
                break;
            }
            (used, named) = (used + entry.len() + "\n  ".len(), named + 1);
            write_line(f, format_args!("  {entry}"))?;
        }
        let notes = self.notes();
        used += notes.len();
        f.write_str(&notes)?;
        // A deleted file's lines are the least worth the room.
        let mut diffs: Vec<_> = self.files.iter().filter(|file| !file.diff.is_empty()).collect();
        diffs.sort_by_key(|file| file.fate == FileFate::Deleted);
        let mut left_out = 0;
        for file in diffs {
            let bytes = file.path.len() + file.diff.to_string().len() + "\n:\n".len();
            if used + bytes > self.room {
                left_out += 1;
                continue;
            }
            used += bytes;
            write_line(f, format_args!("{}:", file.path))?;
            write_diff(f, &file.diff)?;
        }
        let rest =
            if left_out > 0 { counted(left_out, "more diff") } else { "the rest".to_owned() };
        match self.id {
            _ if left_out == 0 && named == self.files.len() => Ok(()),
            Some(id) => write!(
                f,
                "\n[For {rest}, call `history` with change: {id}, and a file or folder as file_path.]"
            ),
            None => write!(f, "\n[For {rest}, narrow the call.]"),
        }
    }
}

fn write_diff(f: &mut fmt::Formatter<'_>, diff: &Diff) -> fmt::Result {
    if diff.is_empty() {
        return Ok(());
    }
    f.write_char('\n')?;
    fmt::Display::fmt(diff, f)
}

impl fmt::Display for FileChanges<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = |file: &&FileChange| file.diff.to_string().len() + file.notes.concat().len();
        let is_short =
            self.files.len() <= FEW && self.files.iter().map(bytes).sum::<usize>() <= self.room;
        if is_short || self.files.len() == 1 { self.write_each(f) } else { self.write_many(f) }
    }
}
