//! Follows a file through its moves. The journal is kept by path, and a move links two paths.
//!
//! A file that comes to a path and leaves again is a guest there. Its changes are not those of the
//! file that was there before it, and that an undo may bring back:
//!
//! ```text
//! 1 edit a    2 delete a    3 move b → a    4 undo 3    5 undo 2      `a` has 1, 2 and 5
//! ```

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use super::statements::{Cached, path_from_key, path_key};
use super::{ChangeId, ChangeRecord, Journal, JournalError, Versions};
use crate::read::RootedPath;

/// The end of every range of ids that is still open.
const NOW: u64 = i64::MAX.cast_unsigned();

/// The changes during which a file had one path.
pub(crate) struct Stay {
    pub path: PathBuf,
    pub ids: Range<u64>,
    /// Where the first of them brought it from.
    came_from: Option<PathBuf>,
}

/// A file's coming to a path, or leaving it.
struct Move {
    change: u64,
    is_arrival: bool,
    other: PathBuf,
}

impl Journal {
    /// The moves to and from `path`, oldest first. In one change, a file leaves before one comes.
    fn moves_at(&self, path: &Path) -> Result<Vec<Move>, JournalError> {
        let sql = "SELECT change, 0, path FROM steps CROSS JOIN files ON files.id = file
                   WHERE moved_from = ?1 AND +change IS NOT NULL
                   UNION ALL
                   SELECT change, 1, moved_from FROM steps INDEXED BY arrivals_by_file
                   WHERE file = (SELECT id FROM files WHERE path = ?1)
                   AND moved_from IS NOT NULL AND change IS NOT NULL
                   ORDER BY 1, 2";
        self.read(|db| {
            db.all(sql, [path_key(path)], |row| {
                let change = row.get::<_, i64>(0)?.cast_unsigned();
                Ok(Move { change, is_arrival: row.get(1)?, other: path_from_key(row.get(2)?) })
            })
        })
    }

    /// Where the file is now that change `id` left at `path`. `None` if another has taken its place.
    pub(crate) fn whereabouts(
        &self,
        path: &Path,
        id: ChangeId,
    ) -> Result<Option<PathBuf>, JournalError> {
        let (mut path, mut since) = (path.to_owned(), id.0);
        'moved: loop {
            let mut guests = 0_usize;
            for later in self.moves_at(&path)?.into_iter().filter(|it| it.change > since) {
                match (later.is_arrival, guests) {
                    (true, _) => guests += 1,
                    (false, 0) => {
                        (path, since) = (later.other, later.change);
                        continue 'moved;
                    }
                    (false, _) => guests -= 1,
                }
            }
            return Ok((guests == 0).then_some(path));
        }
    }

    /// The paths of the file that is now at `path`, newest first.
    pub(crate) fn stays(&self, path: &Path) -> Result<Vec<Stay>, JournalError> {
        let (mut stays, mut path, mut until) = (Vec::new(), path.to_owned(), NOW);
        'moved: loop {
            let mut guests = 0_usize;
            let mut moves = self.moves_at(&path)?;
            moves.retain(|earlier| earlier.change < until);
            for Move { change, is_arrival, other } in moves.into_iter().rev() {
                match (is_arrival, guests) {
                    (true, 0) => {
                        stays.push(Stay {
                            path,
                            ids: change..until,
                            came_from: Some(other.clone()),
                        });
                        (path, until) = (other, change);
                        continue 'moved;
                    }
                    (true, _) => (guests, until) = (guests - 1, change),
                    (false, 0) => {
                        stays.push(Stay {
                            path: path.clone(),
                            ids: change + 1..until,
                            came_from: None,
                        });
                        guests = 1;
                    }
                    (false, _) => guests += 1,
                }
            }
            stays.extend((guests == 0).then_some(Stay { path, ids: 0..until, came_from: None }));
            return Ok(stays);
        }
    }

    /// [`walk`](Self::walk), through every name that the file has had. A move shows as an edit.
    pub(crate) fn walk_through_moves(
        &self,
        file: &RootedPath,
        mut visit: impl FnMut(&ChangeRecord, &Versions) -> ControlFlow<()>,
    ) -> Result<(), JournalError> {
        for Stay { path, ids, came_from } in self.stays(file.absolute())? {
            let flow = self.walk_sides(&path, ids.clone(), |record, mut sides| {
                if let Some(origin) = came_from.as_ref().filter(|_| record.id.0 == ids.start) {
                    sides.before = self.sides_at(record.id, origin)?.and_then(|it| it.before);
                }
                Ok(visit(record, &sides.into_versions()))
            })?;
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }
}
