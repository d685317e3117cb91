//! The changes to a file, a folder or one item.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::Editor;
use crate::journal::{ChangeId, ChangeRecord, Passage, Standing};
use crate::outcome::{Fate, FileOutcome};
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

/// Which of a file's versions are parsed to follow an item through them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parse {
    /// For a write, which must not rest on a guess.
    EveryVersion,
    /// Not those that differ only inside other items.
    LikelyVersions,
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
        match (path.map(|path| self.link_and_target(path)).transpose()?, item) {
            (None, Some(_)) => return Err(Refusal::Arguments("`item` needs a `file_path`".into())),
            (Some(paths), Some(item)) => {
                self.walk_item(&paths[0], item, Parse::LikelyVersions, |change| {
                    records.push(change.record.clone());
                    if records.len() < limit {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                })?
            }
            (Some(paths), None) => {
                for path in &paths {
                    records.extend(journal.changes_under(path, limit)?);
                    records.extend(journal.changes_through_moves(path, limit)?);
                }
            }
            (None, None) => {
                for root in self.roots.all() {
                    records.extend(journal.changes_under(&root, limit)?);
                }
            }
        }
        records.sort_by_key(|record| std::cmp::Reverse(record.id.0));
        records.dedup_by_key(|record| record.id);
        Ok(records.into_iter().take(limit).map(|record| self.past_change(record)).collect())
    }

    /// One change, with what it did to each of its files at or under `path`, or in all the roots.
    pub fn show_change(
        &self,
        id: ChangeId,
        path: Option<&str>,
    ) -> Result<(PastChange, Vec<FileOutcome>), Refusal> {
        let named = path.map(|path| self.link_and_target(path)).transpose()?.unwrap_or_default();
        let record = self.find_change(&named, id)?;
        let mut wanted: Vec<PathBuf> =
            named.iter().map(|path| path.absolute().to_owned()).collect();
        for path in &named {
            wanted.extend(self.path_at(path, id)?);
        }
        let mut files = Vec::new();
        for Passage { before, after, .. } in self.journal().passages(id)? {
            let sides = || [&before, &after].into_iter().flatten();
            let is_wanted = named.is_empty()
                || sides().any(|side| wanted.iter().any(|it| side.path.starts_with(it)));
            let paths: Result<Vec<_>, _> =
                sides().map(|side| self.roots.resolve_entry(&side.path)).collect();
            let Some([first, .., last] | [first @ last]) =
                paths.as_deref().ok().filter(|_| is_wanted)
            else {
                continue;
            };
            let fate = match (&before, &after) {
                (None, _) => Fate::Created,
                (_, None) => Fate::Deleted,
                _ if first == last => Fate::Edited,
                (Some(Standing { contents, .. }), _) => Fate::MovedHere {
                    from: first.to_string(),
                    text: contents.is_text().then(|| Arc::clone(contents.text())),
                },
            };
            files.push(FileOutcome::past(
                last.clone(),
                fate,
                [&before, &after].map(|side| side.as_ref().map(|it| &it.contents)),
            ));
        }
        Ok((self.past_change(record), files))
    }

    /// The change `id`, which must be to one of `named`, under any name, or else inside the roots.
    pub(super) fn find_change(
        &self,
        named: &[RootedPath],
        id: ChangeId,
    ) -> Result<ChangeRecord, Refusal> {
        if let Some(change) = self.journal().change(id)? {
            let is_inside = |path: &PathBuf| self.roots.resolve_entry(path).is_ok();
            let mut is_meant = named.is_empty() && change.paths.iter().any(is_inside);
            for path in named {
                is_meant |= change.paths.iter().any(|own| own.starts_with(path.absolute()))
                    || self.path_at(path, id)?.is_some_and(|then| change.paths.contains(&then));
            }
            if is_meant {
                return Ok(change);
            }
        }
        Err(match named.first() {
            Some(path) => Refusal::no_such_change(path, id),
            None => Refusal::NotInHistory(format!(
                "there is no change {id}. `history` lists the changes"
            )),
        })
    }

    /// The path that the file now at `path` had after change `id`.
    pub(super) fn path_at(
        &self,
        path: &RootedPath,
        id: ChangeId,
    ) -> Result<Option<PathBuf>, Refusal> {
        let mut stays = self.journal().stays(path.absolute())?.into_iter();
        Ok(stays.find(|stay| stay.ids.contains(&id.0)).map(|stay| stay.path))
    }

    fn past_change(&self, record: ChangeRecord) -> PastChange {
        let inside = record.paths.iter().filter_map(|path| self.roots.resolve_entry(path).ok());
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
        parse: Parse,
        mut visit: impl FnMut(ItemChange<'_>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        let text = Snapshot::read(path)?.text().cloned().unwrap_or_default();
        let present = self.cache.source(path, &text, self.language_for(path, &text, None)?);
        let mut trail = Trail::new(Arc::clone(&present), name);
        self.store.journal().walk_through_moves(path, |record, versions| {
            let [earlier, later] =
                [&versions.before, &versions.after].map(|it| it.as_deref().unwrap_or_default());
            if parse == Parse::LikelyVersions && trail.passes_over(later, earlier) {
                return ControlFlow::Continue(());
            }
            trail.step_back(later, Step::Outside);
            let after = Arc::clone(trail.source());
            let altered = trail.step_back(earlier, Step::Own);
            if altered.is_empty() {
                return ControlFlow::Continue(());
            }
            visit(ItemChange { record, before: trail.source(), after: &after, altered: &altered })
        })?;
        // The refusal for a name that never meant anything lists the nearest ones.
        if trail.is_known() { Ok(()) } else { crate::locate::named_items(&present, name).map(drop) }
    }
}
