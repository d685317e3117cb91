//! The changes to a file, a folder or one item.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::SystemTime;

use super::Editor;
use crate::journal::{ChangeId, ChangeRecord};
use crate::plan::take_back::{Altered, Step, Trail};
use crate::read::{RootedPath, Snapshot};
use crate::refusal::Refusal;
use crate::structure::{ItemName, Source};

/// One change in the history.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PastChange {
    /// What `revert` calls it by.
    pub id: ChangeId,
    /// When it was made.
    pub time: SystemTime,
    /// What it did.
    pub summary: String,
    /// Its files inside the roots.
    pub paths: Vec<String>,
    /// Whether an undo has taken it back.
    pub undone: bool,
}

/// A change that altered one item, with the file's text on each side. A missing file is empty.
pub(super) struct ItemChange<'a> {
    pub record: &'a ChangeRecord,
    pub before: &'a Source,
    pub after: &'a Source,
    /// Of the items that the name means, such as a type and its methods' block, the altered ones.
    pub altered: &'a [Altered],
}

impl Editor {
    /// The newest `limit` changes at or under `path`, or in all the roots. With an `item`, only
    /// those that altered it.
    pub fn history(
        &self,
        path: Option<&str>,
        item: Option<&ItemName>,
        limit: usize,
    ) -> Result<Vec<PastChange>, Refusal> {
        let journal = self.store.journal();
        let mut records = Vec::new();
        match (path.map(|path| self.roots.resolve(path)).transpose()?, item) {
            (None, Some(_)) => return Err(Refusal::Arguments("`item` needs a `file_path`".into())),
            (Some(path), Some(item)) => self.walk_item(&path, item, |change| {
                records.push(change.record.clone());
                if records.len() < limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?,
            (Some(path), None) => records = journal.changes_under(&path, limit)?,
            (None, None) => {
                for root in self.roots.all() {
                    records.extend(journal.changes_under(&root, limit)?);
                }
                records.sort_by_key(|record| std::cmp::Reverse(record.id.0));
                records.dedup_by_key(|record| record.id);
            }
        }
        Ok(records.into_iter().take(limit).map(|record| self.past_change(record)).collect())
    }

    fn past_change(&self, record: ChangeRecord) -> PastChange {
        let inside = record.paths.iter().filter_map(|path| self.roots.resolve_path(path).ok());
        let paths = inside.map(|path| path.to_string()).collect();
        PastChange {
            id: record.id,
            time: record.time,
            summary: record.summary,
            paths,
            undone: record.undone,
        }
    }

    /// Visits the changes that altered the item called `name`, newest first. It need not exist now.
    pub(super) fn walk_item(
        &self,
        path: &RootedPath,
        name: &ItemName,
        mut visit: impl FnMut(ItemChange<'_>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        let text = Snapshot::read(path)?.text().cloned().unwrap_or_default();
        let present = self.cache.source(path, &text, self.language_for(path, &text, None)?);
        let mut trail = Trail::new(Arc::clone(&present), name);
        self.store.journal().walk(path, |record, versions| {
            trail.step_back(versions.after.as_deref().unwrap_or_default(), Step::Outside);
            let after = Arc::clone(trail.source());
            let altered =
                trail.step_back(versions.before.as_deref().unwrap_or_default(), Step::Own);
            if altered.is_empty() {
                return ControlFlow::Continue(());
            }
            visit(ItemChange { record, before: trail.source(), after: &after, altered: &altered })
        })?;
        // The refusal for a name that never meant anything lists the nearest ones.
        if trail.is_known() { Ok(()) } else { crate::locate::named_items(&present, name).map(drop) }
    }
}
