//! Rebuilding a file's earlier versions from keyframes and patches.

use std::ops::{ControlFlow, Range};
use std::path::Path;

use rusqlite::{Connection, Row};
use xxhash_rust::xxh3::xxh3_64;

use super::statements::{Cached, path_key};
use super::{ChangeId, ChangeRecord, Journal, JournalError, Patch, Versions};
use crate::read::{Contents, RootedPath};

/// The hash, label and mode of one side of a step, unless the file was missing.
type StoredSide = Option<(i64, String, Option<u32>)>;

struct StoredStep {
    listed_change: Option<i64>,
    before: StoredSide,
    after: StoredSide,
    patch: Patch,
}

/// A segment's steps up to some point, and the file's bytes after the last of them.
struct Chain {
    steps: Vec<StoredStep>,
    bytes: Vec<u8>,
}

/// A file before and after a change.
pub(crate) struct Sides {
    pub before: Option<Contents>,
    pub after: Option<Contents>,
}

impl Journal {
    /// A file's text before and after a change, or `None` if no kept change of that id touched it.
    pub fn versions(
        &self,
        id: ChangeId,
        file: &RootedPath,
    ) -> Result<Option<Versions>, JournalError> {
        Ok(self.sides(id, file)?.map(Sides::into_versions))
    }

    /// Visits each change to a file, newest first, until `visit` breaks. It may use the journal.
    pub fn walk(
        &self,
        file: &RootedPath,
        mut visit: impl FnMut(&ChangeRecord, &Versions) -> ControlFlow<()>,
    ) -> Result<(), JournalError> {
        let texts = |record: &ChangeRecord, sides: Sides| Ok(visit(record, &sides.into_versions()));
        self.walk_sides(file.absolute(), 0..u64::MAX, texts).map(drop)
    }

    /// Visits the changes to one path whose ids are among `ids`, newest first.
    pub(super) fn walk_sides(
        &self,
        path: &Path,
        ids: Range<u64>,
        mut visit: impl FnMut(&ChangeRecord, Sides) -> Result<ControlFlow<()>, JournalError>,
    ) -> Result<ControlFlow<()>, JournalError> {
        let sql = "SELECT id FROM segments WHERE file = (SELECT id FROM files WHERE path = ?)
                   ORDER BY id DESC";
        for segment in self.read(|db| db.all(sql, [path_key(path)], |row| row.get(0)))? {
            let mut chain = self.read(|db| Chain::load(db, segment, i64::MAX))?;
            while let Some(step) = chain.steps.pop() {
                let id = step.listed_change.map(i64::cast_unsigned);
                if id.is_some_and(|id| id < ids.start) {
                    return Ok(ControlFlow::Continue(()));
                }
                let record = id.filter(|id| ids.contains(id)).map(|id| self.change(ChangeId(id)));
                let Some(record) = record.transpose()?.flatten() else {
                    step.patch.unapply(&mut chain.bytes).ok_or(JournalError::Damaged)?;
                    continue;
                };
                if visit(&record, step.take_back(&mut chain.bytes)?)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(crate) fn sides(
        &self,
        id: ChangeId,
        file: &RootedPath,
    ) -> Result<Option<Sides>, JournalError> {
        self.sides_at(id, file.absolute())
    }

    pub(crate) fn sides_at(
        &self,
        id: ChangeId,
        path: &Path,
    ) -> Result<Option<Sides>, JournalError> {
        let sql = "SELECT segment, id FROM steps
                   WHERE change = ? AND +file = (SELECT id FROM files WHERE path = ?)";
        let chain = self.read(|db| {
            let found = db.first(sql, (id.sql(), path_key(path)), |row| row.try_into())?;
            found.map(|(segment, step)| Chain::load(db, segment, step)).transpose()
        })?;
        let Some(mut chain) = chain else { return Ok(None) };
        chain.steps.pop().map(|step| step.take_back(&mut chain.bytes)).transpose()
    }

    /// The newest kept version of a file that has this text.
    pub(crate) fn version_with_text(
        &self,
        file: &RootedPath,
        text: &str,
    ) -> Result<Option<Contents>, JournalError> {
        let Some(id) = self.newest_with_text(file.absolute(), Some(text))? else { return Ok(None) };
        let mut versions =
            self.sides(id, file)?.into_iter().flat_map(|s| [s.after, s.before]).flatten();
        Ok(versions.find(|version| version.is_text() && **version.text() == text))
    }
}

impl Sides {
    pub fn into_versions(self) -> Versions {
        let is_text = self.before.iter().chain(&self.after).all(Contents::is_text);
        Versions {
            is_text,
            before: self.before.map(Contents::into_text),
            after: self.after.map(Contents::into_text),
        }
    }
}

impl Chain {
    /// A segment that another process has just pruned gives an empty chain.
    fn load(db: &Connection, segment: i64, last_step: i64) -> Result<Self, JournalError> {
        let sql = "SELECT keyframe FROM segments WHERE id = ?";
        let mut bytes = db.first(sql, [segment], |row| row.get(0))?.unwrap_or_default();
        let sql = "SELECT iif(listed, change, NULL), patch,
                          before_hash, before_encoding, before_mode, after_hash, after_encoding, after_mode
                   FROM steps WHERE segment = ? AND id <= ? ORDER BY id";
        let side = |row: &Row<'_>, at: usize| -> rusqlite::Result<StoredSide> {
            let (side, mode) =
                (row.get::<_, Option<i64>>(at)?.zip(row.get(at + 1)?), row.get(at + 2)?);
            Ok(side.map(|(hash, label)| (hash, label, mode)))
        };
        let steps = db.all(sql, [segment, last_step], |row| {
            let (listed_change, patch) = (row.get(0)?, Patch(row.get(1)?));
            Ok(StoredStep { listed_change, patch, before: side(row, 2)?, after: side(row, 5)? })
        })?;
        for step in &steps {
            step.patch.apply(&mut bytes).ok_or(JournalError::Damaged)?;
        }
        Ok(Self { steps, bytes })
    }
}

impl StoredStep {
    /// Moves `bytes` from after this step to before it, and gives both versions.
    fn take_back(&self, bytes: &mut Vec<u8>) -> Result<Sides, JournalError> {
        let after = verified(bytes, &self.after)?;
        self.patch.unapply(bytes).ok_or(JournalError::Damaged)?;
        Ok(Sides { before: verified(bytes, &self.before)?, after })
    }
}

fn verified(bytes: &[u8], side: &StoredSide) -> Result<Option<Contents>, JournalError> {
    let Some((hash, label, mode)) = side else { return Ok(None) };
    let contents = Contents::from_stored(bytes.to_vec(), label);
    let contents = contents.filter(|_| xxh3_64(bytes) == hash.cast_unsigned());
    Ok(Some(contents.ok_or(JournalError::Damaged)?.with_mode(*mode)))
}
