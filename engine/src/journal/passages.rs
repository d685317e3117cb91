//! What one change did to each file, with the two halves of a move put together.

use std::collections::HashMap;
use std::path::PathBuf;

use super::statements::{Cached, path_from_key};
use super::{ChangeId, Journal, JournalError};
use crate::read::Contents;

/// A file at one moment.
pub(crate) struct Standing {
    pub path: PathBuf,
    pub contents: Contents,
}

/// One file's way through a change. It has no `before` if it was created, and no `after` if deleted.
pub(crate) struct Passage {
    pub before: Option<Standing>,
    pub after: Option<Standing>,
    /// How many folders above `after` the change made.
    pub made_folders: u32,
}

impl Journal {
    pub(crate) fn passages(&self, id: ChangeId) -> Result<Vec<Passage>, JournalError> {
        let sql = "SELECT path, moved_from, made_folders FROM steps
                   CROSS JOIN files ON files.id = file WHERE change = ? ORDER BY steps.id";
        let steps: Vec<(PathBuf, Option<PathBuf>, u32)> = self.read(|db| {
            db.all(sql, [id.sql()], |row| {
                let origin: Option<Vec<u8>> = row.get(1)?;
                Ok((path_from_key(row.get(0)?), origin.map(path_from_key), row.get(2)?))
            })
        })?;
        let (mut befores, mut afters) = (HashMap::new(), HashMap::new());
        for (path, ..) in &steps {
            let sides = self.sides_at(id, path)?.ok_or(JournalError::Damaged)?;
            let standing = |contents| (path.clone(), Standing { path: path.clone(), contents });
            befores.extend(sides.before.map(standing));
            afters.extend(sides.after.map(standing));
        }
        // A move claims its file first, since another file may have taken the old path.
        let mut moved: HashMap<_, _> = (steps.iter())
            .filter_map(|(path, origin, _)| Some((path, befores.remove(origin.as_ref()?)?)))
            .collect();
        let mut passages = Vec::new();
        for (path, _, made_folders) in &steps {
            let (mut before, after) = (befores.remove(path), afters.remove(path));
            if let Some(newcomer) = moved.remove(path) {
                let deleted = before.replace(newcomer);
                passages.push(Passage { before: deleted, after: None, made_folders: 0 });
            }
            passages.push(Passage { before, after, made_folders: *made_folders });
        }
        passages.retain(|passage| passage.before.is_some() || passage.after.is_some());
        Ok(passages)
    }
}
