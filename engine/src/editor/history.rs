//! The changes to a file, a folder or one item.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::SystemTime;

use tenon_sdk::Item;

use super::Editor;
use crate::journal::{ChangeId, ChangeRecord};
use crate::read::{RootedPath, Snapshot};
use crate::refusal::Refusal;
use crate::structure::{ItemName, Source, select};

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
    pub before: &'a Arc<Source>,
    pub after: &'a Arc<Source>,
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
        let mut known = !named(&present, name).is_empty();
        let mut later = Arc::clone(&present);
        self.store.journal().walk(path, |record, versions| {
            let after = version(&later, versions.after.as_deref());
            let before = version(&after, versions.before.as_deref());
            later = Arc::clone(&before);
            let (old, new) = (texts(&before, name), texts(&after, name));
            if old == new {
                return ControlFlow::Continue(());
            }
            known = true;
            visit(ItemChange { record, before: &before, after: &after })
        })?;
        // The refusal for a name that never meant anything lists the nearest ones.
        if known { Ok(()) } else { crate::locate::named_items(&present, name).map(drop) }
    }
}

fn version(neighbour: &Arc<Source>, text: Option<&str>) -> Arc<Source> {
    match text.unwrap_or_default() {
        same if same == neighbour.text() => Arc::clone(neighbour),
        other => Arc::new(neighbour.with_text(other.to_owned())),
    }
}

pub(super) fn named<'a>(source: &'a Source, name: &ItemName) -> Vec<&'a Item> {
    select(source.text(), source.items().unwrap_or_default(), name)
}

fn texts<'a>(source: &'a Source, name: &ItemName) -> Vec<&'a str> {
    named(source, name).into_iter().map(|item| &source.text()[item.whole.clone()]).collect()
}
