//! Questions that the journal answers without rebuilding any text.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, Params, params_from_iter};
use xxhash_rust::xxh3::xxh3_64;

use super::statements::{Cached, path_from_key, path_key};
use super::{ChangeId, ChangeRecord, Journal, JournalError};
use crate::read::{Encoding, RootedPath, Snapshot};

impl Journal {
    /// The newest `limit` changes to a file, newest first. Undos are among them.
    pub fn changes(
        &self,
        file: &RootedPath,
        limit: usize,
    ) -> Result<Vec<ChangeRecord>, JournalError> {
        let sql = "SELECT change FROM steps
                   WHERE file = (SELECT id FROM files WHERE path = ?) AND listed ORDER BY id DESC";
        self.records(sql, [path_key(file.absolute())], limit)
    }

    /// The id of the newest change to a path.
    pub(crate) fn newest_id(&self, file: &RootedPath) -> Result<Option<ChangeId>, JournalError> {
        let sql = "SELECT change FROM steps
                   WHERE file = (SELECT id FROM files WHERE path = ?) AND listed ORDER BY id DESC";
        let id = self.read(|db| db.number(sql, [path_key(file.absolute())]))?;
        Ok(id.map(|id| ChangeId(id.cast_unsigned())))
    }

    /// The newest `limit` changes to any file at or under a path, newest first.
    pub fn changes_under(
        &self,
        folder: &RootedPath,
        limit: usize,
    ) -> Result<Vec<ChangeRecord>, JournalError> {
        let sql = "SELECT DISTINCT change FROM steps WHERE listed AND file IN (
                       SELECT id FROM files WHERE path = ? OR (path >= ? AND path < ?))
                   ORDER BY change DESC";
        // That sorts every change, where the newest is at the end of some file's steps.
        let newest = "SELECT change FROM (
                          SELECT (SELECT change FROM steps WHERE file = files.id AND listed
                                  ORDER BY id DESC LIMIT 1) AS change
                          FROM files WHERE path = ? OR (path >= ? AND path < ?))
                      WHERE change IS NOT NULL ORDER BY change DESC";
        let sql = if limit == 1 { newest } else { sql };
        self.records(sql, params_from_iter(&key_and_range(folder)), limit)
    }

    /// The ids of the changes under a folder from `first` on, and one of its files that has lost
    /// such a change to the journal's limits.
    pub(crate) fn changes_since(
        &self,
        folder: &RootedPath,
        first: ChangeId,
    ) -> Result<(Vec<ChangeId>, Option<PathBuf>), JournalError> {
        let [path, from, until] = key_and_range(folder);
        let params = (&path, &from, &until, first.sql());
        let ids = "SELECT DISTINCT change FROM steps WHERE change >= ?4 AND +file IN (
                       SELECT id FROM files WHERE path = ?1 OR (path >= ?2 AND path < ?3))";
        let gap = "SELECT path FROM files WHERE (path = ?1 OR (path >= ?2 AND path < ?3))
                   AND dropped >= ?4";
        self.read(|db| {
            let ids =
                db.all(ids, params, |row| Ok(ChangeId(row.get::<_, i64>(0)?.cast_unsigned())))?;
            Ok((ids, db.first(gap, params, |row| row.get(0).map(path_from_key))?))
        })
    }

    /// One change, if it is still kept.
    pub fn change(&self, id: ChangeId) -> Result<Option<ChangeRecord>, JournalError> {
        self.read(|db| self.load_record(db, id.sql()))
    }

    /// The newest change that is neither undone nor an undo, to this path or to the file that has
    /// moved here.
    pub(crate) fn newest_undoable(
        &self,
        file: &RootedPath,
    ) -> Result<Option<ChangeRecord>, JournalError> {
        let sql = "SELECT change FROM steps CROSS JOIN changes ON changes.id = change
                   WHERE file = (SELECT id FROM files WHERE path = ?) AND listed
                   AND +change >= ? AND +change < ? AND NOT undone AND NOT is_undo
                   ORDER BY steps.id DESC";
        Ok(self.records_through_moves(sql, file, 1)?.pop())
    }

    /// The newest `limit` changes to this path, or to the file that has moved here.
    pub(crate) fn changes_through_moves(
        &self,
        file: &RootedPath,
        limit: usize,
    ) -> Result<Vec<ChangeRecord>, JournalError> {
        let sql = "SELECT change FROM steps
                   WHERE file = (SELECT id FROM files WHERE path = ?) AND listed
                   AND +change >= ? AND +change < ? ORDER BY id DESC";
        self.records_through_moves(sql, file, limit)
    }

    /// `sql` takes a path, and the first id and the end of a range.
    fn records_through_moves(
        &self,
        sql: &str,
        file: &RootedPath,
        limit: usize,
    ) -> Result<Vec<ChangeRecord>, JournalError> {
        let mut records = self.records(sql, (path_key(file.absolute()), 0, i64::MAX), limit)?;
        for stay in self.stays(file.absolute())?.iter().filter(|stay| stay.path != file.absolute())
        {
            let (first, end) = (stay.ids.start.cast_signed(), stay.ids.end.cast_signed());
            records.extend(self.records(sql, (path_key(&stay.path), first, end), limit)?);
        }
        records.sort_by_key(|record| std::cmp::Reverse(record.id));
        records.dedup_by_key(|record| record.id);
        records.truncate(limit);
        Ok(records)
    }

    /// Whether a file is, byte for byte, as a change left it.
    pub(crate) fn left_as(&self, id: ChangeId, snapshot: &Snapshot) -> Result<bool, JournalError> {
        let sql = "SELECT id FROM steps WHERE change = ? AND after_hash IS ?
                   AND +file = (SELECT id FROM files WHERE path = ?)";
        let hash = snapshot.hash().map(u64::cast_signed);
        let path = path_key(snapshot.path().absolute());
        Ok(self.read(|db| db.number(sql, (id.sql(), hash, path)))?.is_some())
    }

    /// Whether a file is plain UTF-8 now and was so before a change, so its text gives its bytes.
    pub(crate) fn stayed_plain_utf8(
        &self,
        id: ChangeId,
        now: &Snapshot,
    ) -> Result<bool, JournalError> {
        let sql = "SELECT id FROM steps WHERE change = ? AND before_encoding = ?
                   AND +file = (SELECT id FROM files WHERE path = ?)";
        let (label, path) = (Encoding::UTF8.label(), path_key(now.path().absolute()));
        Ok(now.contents().is_some_and(|contents| contents.encoding() == Encoding::UTF8)
            && self.read(|db| db.number(sql, (id.sql(), &label, path)))?.is_some())
    }

    /// Whether a file had this text, under any of its names, before or after a kept change. `None` is a missing file.
    pub(crate) fn was_state(
        &self,
        file: &RootedPath,
        text: Option<&str>,
    ) -> Result<bool, JournalError> {
        let earlier = self.stays(file.absolute())?;
        for path in [file.absolute()].into_iter().chain(earlier.iter().map(|stay| &*stay.path)) {
            if self.newest_with_text(path, text)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn newest_with_text(
        &self,
        path: &Path,
        text: Option<&str>,
    ) -> Result<Option<ChangeId>, JournalError> {
        let sql = "SELECT change FROM steps
                   WHERE file = (SELECT id FROM files WHERE path = ?1) AND listed
                   AND (before_text IS ?2 OR after_text IS ?2) ORDER BY id DESC";
        let hash = text.map(|text| xxh3_64(text.as_bytes()).cast_signed());
        let id = self.read(|db| db.number(sql, (path_key(path), hash)))?;
        Ok(id.map(|id| ChangeId(id.cast_unsigned())))
    }

    /// How many folders were made for a file when it was last created.
    pub(crate) fn folders_made_for(&self, file: &RootedPath) -> Result<u32, JournalError> {
        let sql = "SELECT made_folders FROM steps
                   WHERE file = (SELECT id FROM files WHERE path = ?) AND listed
                   AND before_hash IS NULL ORDER BY id DESC";
        let path = path_key(file.absolute());
        Ok(self.read(|db| db.first(sql, [path], |row| row.get(0)))?.unwrap_or(0))
    }

    /// The records of the first `limit` ids that `sql` selects.
    pub(super) fn records(
        &self,
        sql: &str,
        params: impl Params + Clone,
        limit: usize,
    ) -> Result<Vec<ChangeRecord>, JournalError> {
        self.read(|db| {
            let mut statement = db.prepare_cached(sql)?;
            let mut records = Vec::new();
            for id in statement.query_map(params.clone(), |row| row.get(0))?.take(limit) {
                records.extend(self.load_record(db, id?)?);
            }
            Ok(records)
        })
    }

    pub(super) fn load_record(
        &self,
        db: &Connection,
        id: i64,
    ) -> Result<Option<ChangeRecord>, JournalError> {
        let sql = "SELECT path FROM steps CROSS JOIN files ON files.id = file
                   WHERE change = ? ORDER BY steps.id";
        let paths = db.all(sql, [id], |row| row.get(0).map(path_from_key))?;
        let sql = "SELECT time, writer, is_undo, undone, summary, call FROM changes WHERE id = ?";
        db.first(sql, [id], |row| {
            let since_epoch = Duration::from_micros(row.get::<_, i64>(0)?.unsigned_abs());
            Ok(ChangeRecord {
                id: ChangeId(id.cast_unsigned()),
                time: SystemTime::UNIX_EPOCH
                    .checked_add(since_epoch)
                    .unwrap_or(SystemTime::UNIX_EPOCH),
                by_other_process: row.get::<_, i64>(1)? != self.writer,
                is_undo: row.get(2)?,
                undone: row.get(3)?,
                summary: row.get(4)?,
                call: row.get(5)?,
                paths,
            })
        })
    }
}

/// A path's own key, and the range of the keys of all that lies under it.
fn key_and_range(folder: &RootedPath) -> [Vec<u8>; 3] {
    let from = path_key(&folder.absolute().join("")).to_vec();
    let mut until = from.clone();
    if let Some(separator) = until.last_mut() {
        *separator += 1;
    }
    [path_key(folder.absolute()).to_vec(), from, until]
}
