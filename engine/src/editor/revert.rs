//! Takes back one change, one item's last change, or everything since a change.

use std::ops::ControlFlow;

use super::attempt::Attempt;
use super::draft::Draft;
use super::history::ItemChange;
use super::{Editor, Outcome, Run};
use crate::change::Origin;
use crate::journal::{ChangeId, Versions};
use crate::plan::take_back::with_item_restored;
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::{Listing, Place};
use crate::structure::ItemName;

/// What a revert takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Revert {
    /// The last change to this item, and only within it.
    Item(ItemName),
    /// This change alone, in each of its files.
    Change(ChangeId),
    /// All that came after this change, in the one file.
    To(ChangeId),
}

impl Editor {
    /// Takes something back as a new change, which can itself be undone.
    pub fn revert(&self, path: &str, what: &Revert, run: &Run) -> Result<Outcome, Refusal> {
        let path = self.roots.resolve(path)?;
        let (draft, summary) = match what {
            Revert::Change(id) => {
                let change = self
                    .store
                    .journal()
                    .change(*id)?
                    .filter(|change| change.paths.iter().any(|own| own == path.absolute()));
                let Some(change) = change else {
                    drop(Attempt::new(self.journal(), vec![path.clone()]));
                    return Err(Refusal::no_such_change(&path, *id));
                };
                let mut draft = self.draft_of(&change)?;
                draft
                    .change
                    .files_mut()
                    .iter_mut()
                    .try_for_each(|file| self.take_back(file, *id))?;
                (draft, format!("revert change {id} ({})", change.summary))
            }
            Revert::To(id) => {
                let mut draft = Draft::of_file(self, &path)?;
                draft.change.files_mut()[0].set_text(self.versions(*id, &path)?.after);
                (draft, format!("revert to change {id}"))
            }
            Revert::Item(name) => {
                let mut draft = Draft::of_file(self, &path)?;
                let (id, versions) = self.last_change_to(&path, name)?;
                self.reverse(&mut draft.change.files_mut()[0], id, versions)?;
                (draft, format!("revert {name} to before change {id}"))
            }
        };
        draft.apply(Origin::Revert, summary, run)
    }

    /// The item's last change that stands, narrowed to the item.
    fn last_change_to(
        &self,
        path: &RootedPath,
        name: &ItemName,
    ) -> Result<(ChangeId, Versions), Refusal> {
        let mut found = None;
        self.walk_item(path, name, |change| {
            if change.record.undone || change.record.is_undo {
                return ControlFlow::Continue(());
            }
            found = Some(narrowed(&change, name).map(|versions| (change.record.id, versions)));
            ControlFlow::Break(())
        })?;
        found.unwrap_or_else(|| {
            Err(Refusal::NotInHistory(format!(
                "no change to `{name}` stands in the history of {path}"
            )))
        })
    }
}

/// The versions that the change would have had, if it had altered nothing but the item.
fn narrowed(change: &ItemChange<'_>, name: &ItemName) -> Result<Versions, Refusal> {
    let ItemChange { record, before, after, altered } = *change;
    let [item] = altered else {
        let places = altered.iter().filter_map(|item| {
            let (source, index) =
                item.after.map(|at| (after, at)).or(item.before.map(|at| (before, at)))?;
            Some((source, source.items().ok()?.get(index)?))
        });
        let places: Vec<_> = places.collect();
        let places = Listing::of(places.into_iter(), |(source, item)| {
            Place::new(source, item.whole.clone())
        });
        return Err(Refusal::NotInHistory(format!(
            "change {} altered several items called `{name}`:{places}\nQualify the name, or revert by `change`",
            record.id
        )));
    };
    let Some(restored) = with_item_restored(before, after, *item) else {
        return Err(Refusal::NotInHistory(format!(
            "change {} left no place for `{name}`. Revert by `change`",
            record.id
        )));
    };
    Ok(Versions { before: Some(restored), after: Some(after.text().to_owned()) })
}
