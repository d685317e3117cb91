//! What stands for a file's last call where that call wrote nothing, until the next commit to it.

use super::statements::{Cached, path_key};
use super::{Journal, JournalError};
use crate::read::RootedPath;

const MAX_HELD_CALLS: i64 = 256;
const MAX_HELD_BYTES: u64 = 64 << 20;

/// What is held for a file.
#[derive(Clone, Copy)]
pub(crate) enum Held<'a> {
    /// A refused edit, so that a retarget need not send its content again.
    Call(&'a str),
    /// Only the fact that there was a call. It is stored as an empty one.
    Stop,
}

impl Journal {
    /// Holds something for each of `files`, in place of anything else.
    ///
    /// Past 256 calls or 64 MiB the oldest become stop marks, since dropping one would lay the edit
    /// before it open to a retarget. A mark is kept only for a file that has a history.
    pub(crate) fn hold(&self, files: &[RootedPath], held: Held<'_>) -> Result<(), JournalError> {
        let max_bytes = MAX_HELD_BYTES.min(self.options.max_bytes / 4).cast_signed();
        let call = match held {
            Held::Call(call) => call,
            Held::Stop => "",
        };
        self.write(|db| {
            for file in files {
                let path = path_key(file.absolute());
                db.run("REPLACE INTO held (path, call) VALUES (?, ?)", (path, call))?;
            }
            db.run(
                "UPDATE held SET call = '' WHERE id IN (
                     SELECT id FROM (
                         SELECT id, count(*) OVER newer AS calls, sum(size) OVER newer AS bytes
                         FROM (SELECT id, octet_length(call) AS size FROM held) WHERE size > 0
                         WINDOW newer AS (ORDER BY id DESC))
                     WHERE calls > ? OR (calls > 1 AND bytes > ?))",
                (MAX_HELD_CALLS, max_bytes),
            )?;
            db.run(
                "DELETE FROM held WHERE octet_length(call) = 0
                 AND NOT EXISTS (SELECT 1 FROM files WHERE files.path = held.path)",
                [],
            )
        })
    }

    /// Drops whatever is held for `files`.
    pub(crate) fn release(&self, files: &[RootedPath]) -> Result<(), JournalError> {
        let sql = "DELETE FROM held WHERE path = ?";
        self.write(|db| files.iter().try_for_each(|file| db.run(sql, [path_key(file.absolute())])))
    }

    /// The call that is held for `file`, which is empty for a stop mark.
    pub(crate) fn held(&self, file: &RootedPath) -> Result<Option<String>, JournalError> {
        let path = path_key(file.absolute());
        self.read(|db| db.first("SELECT call FROM held WHERE path = ?", [path], |row| row.get(0)))
    }
}
