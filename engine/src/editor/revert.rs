//! Takes back one change, one item's last change, or everything since a change.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::attempt::Attempt;
use super::draft::Draft;
use super::history::ItemChange;
use super::history::Parse;
use super::reversal::{Reversal, Since};
use super::{Editor, Outcome, Run};
use crate::change::Origin;
use crate::journal::{ChangeId, ChangeRecord, Versions};
use crate::plan::take_back::with_item_restored;
use crate::read::{Form, RootedPath};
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
    /// This change, and every later one under the roots.
    Since(ChangeId),
}

impl Editor {
    /// Takes something back as a new change, which can itself be undone. `path` may be empty where
    /// the id of a change says enough.
    pub fn revert(&self, path: &str, what: &Revert, run: &Run) -> Result<Outcome, Refusal> {
        let named = if path.is_empty() { Vec::new() } else { self.link_and_target(path)? };
        let (draft, summary) = match what {
            Revert::Change(id) => {
                let change = self.change_to(&named, *id)?;
                let mut draft = self.lock_for(&change)?;
                Reversal { editor: self, id: *id, since: Since::LaterChanges }.plan(&mut draft)?;
                (draft, format!("revert change {id} ({})", change.summary))
            }
            Revert::Since(id) => self.unwind(&named, *id)?,
            Revert::To(id) => (self.return_to(&named, *id)?, format!("revert to change {id}")),
            Revert::Item(name) => {
                let path = named
                    .first()
                    .ok_or_else(|| Refusal::Arguments("`item` needs a `file_path`".into()))?;
                let mut draft = Draft::of_file(self, path)?;
                let (id, versions) = self.last_change_to(path, name)?;
                Reversal { editor: self, id, since: Since::LaterChanges }
                    .in_text(&mut draft.change.files_mut()[0], versions)?;
                (draft, format!("revert {name} to before change {id}"))
            }
        };
        draft.apply(Origin::Revert, summary, run)
    }

    /// A call that is refused because its change is not found still counts as the file's last call.
    fn change_to(&self, named: &[RootedPath], id: ChangeId) -> Result<ChangeRecord, Refusal> {
        self.find_change(named, id)
            .inspect_err(|_| drop(Attempt::new(self.journal(), named.to_vec())))
    }

    /// Gives one file the contents that change `id` left it with. It keeps its present name.
    fn return_to(&self, named: &[RootedPath], id: ChangeId) -> Result<Draft<'_>, Refusal> {
        let change = self.change_to(named, id)?;
        let path = match (named.first(), &change.paths[..]) {
            (Some(path), _) => path.clone(),
            (None, [only]) => self
                .roots
                .resolve_entry(self.journal().whereabouts(only, id)?.as_ref().unwrap_or(only))?,
            (None, _) => {
                return Err(Refusal::Arguments(format!(
                    "change {id} has several files, so `to` needs a `file_path`"
                )));
            }
        };
        let mut draft = Draft::lock(self, std::slice::from_ref(&path))?;
        draft.read_entry(&path, None, "")?;
        let then = self.path_at(&path, id)?.unwrap_or_else(|| path.absolute().to_owned());
        let sides = self
            .journal()
            .sides_at(id, &then)?
            .ok_or_else(|| Refusal::no_such_change(&path, id))?;
        let file = &mut draft.change.files_mut()[0];
        if file.form() == Some(Form::Folder) {
            return Err(Refusal::Arguments(format!(
                "`to` takes a file, and {path} is a folder. Use `since`"
            )));
        }
        match sides.after {
            None => file.delete(),
            Some(version) => {
                let now = file
                    .basis()
                    .filter(|now| now.form() == version.form())
                    .and_then(|now| now.mode);
                let mode = version.mode.or(now);
                file.restore(version.with_mode(mode));
            }
        }
        Ok(draft)
    }

    /// Reverses the changes from `first` on, newest first.
    fn unwind(
        &self,
        named: &[RootedPath],
        first: ChangeId,
    ) -> Result<(Draft<'_>, String), Refusal> {
        let mut draft = Draft::lock_all(self, named)?;
        self.change_to(&[], first)?;
        let mut ids = BTreeSet::new();
        for root in self.roots.all() {
            let (own, gap) = self.journal().changes_since(&root, first)?;
            if let Some(path) = gap {
                let path = self.roots.resolve_entry(path)?;
                return Err(Refusal::NotInHistory(format!(
                    "{path} has had more changes since {first} than the history keeps. Start from a later one"
                )));
            }
            ids.extend(own);
        }
        for &id in ids.iter().rev() {
            Reversal { editor: self, id, since: Since::Unwound }.plan(&mut draft)?;
        }
        let is_named =
            |path: &RootedPath| named.is_empty() || named.iter().any(|it| path.is_within(it));
        if let Some(other) =
            draft.change.files().iter().find(|file| file.is_changed() && !is_named(file.path()))
        {
            return Err(Refusal::Arguments(format!(
                "`since` takes back the changes to all files, and so to {} too. Leave out `file_path`, or use `to` for one file",
                other.path()
            )));
        }
        let summary = match ids.len().saturating_sub(1) {
            0 => format!("revert change {first}"),
            later => format!("revert change {first} and the {later} after it"),
        };
        Ok((draft, summary))
    }

    /// The item's last change that stands, narrowed to the item.
    fn last_change_to(
        &self,
        path: &RootedPath,
        name: &ItemName,
    ) -> Result<(ChangeId, Versions), Refusal> {
        let mut found = None;
        self.walk_item(path, name, Parse::EveryVersion, |change| {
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
    Ok(Versions::of_texts(Some(restored), Some(after.text().to_owned())))
}
