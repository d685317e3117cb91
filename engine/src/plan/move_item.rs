//! Plans `move_item`: a delete in one file, and an append in the same or another.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::readings::{LocatedEdit, Pick};
use crate::change::ChangeSet;
use crate::locate::{self, Site, label};
use crate::place;
use crate::read::Roots;
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::{Edit, OnAmbiguous, Operation, Target};
use crate::structure::Source;
use crate::text;
use crate::validate;

/// Moves the item from the file at index `from` to that at `to`, and gives the summary.
pub(super) fn plan(
    change: &mut ChangeSet,
    edit: &Edit,
    [from, to]: [usize; 2],
    roots: &Roots,
) -> Result<String, Refusal> {
    let source = change.files()[from].text_to_edit()?.clone();
    let item = only_item(&source, &edit.target)?;
    let lines = place::lifted(&source, item)?;
    let name = label(&source, item);

    if !change.files()[to].exists() && edit.after.is_none() {
        change.files_mut()[to].renew();
        change.files_mut()[to].set_text(Some(String::new()));
    }
    let home = change.files()[to].text_to_edit()?.clone();
    let behind = edit.after.clone().map(|name| Target { item: Some(name), ..Target::default() });
    let behind = behind.as_ref().map(|target| only_item(&home, target)).transpose()?;
    if from == to && behind.is_some_and(|behind| text::contains(&item.whole, &behind.whole)) {
        return Err(Refusal::Arguments(format!(
            "{name} cannot move behind itself, or an item inside it"
        )));
    }

    let delete = Edit { operation: Operation::Replace, ..Edit::default() };
    let site = Site::Item { item, part: Default::default() };
    let gone = validate::with_judge(roots, change, from, |judge| {
        LocatedEdit::at(&source, &delete, site).pick(judge, Pick::ValidOrFirst)
    })?;
    change.files_mut()[from].set_spliced(&gone.splices, gone.result);

    // An index such as `steps[2]` means the item that had it before the delete.
    let behind = behind
        .map(|behind| text::carry(if from == to { &gone.splices } else { &[] }, behind.head.start));
    let home = change.files()[to].text_to_edit()?.clone();
    let append = Edit { operation: Operation::Append, content: Some(lines), ..Edit::default() };
    let insert = Edit { operation: Operation::MoveItem, ..append.clone() };
    let located = match behind {
        None => LocatedEdit::new(&home, &append, OnAmbiguous::Refuse)?,
        Some(start) => {
            let item = home
                .items()?
                .iter()
                .find(|item| item.head.start == start)
                .ok_or(Refusal::NoPlace)?;
            LocatedEdit::at(&home, &insert, Site::Item { item, part: Default::default() })
        }
    };
    let came =
        validate::with_judge(roots, change, to, |judge| located.pick(judge, Pick::ValidOrFirst))?;
    let start = came.splices.first().map_or(0, |first| first.range.start);
    let brought =
        start..came.splices.last().map_or(0, |last| text::carry(&came.splices, last.range.end));
    let file = &mut change.files_mut()[to];
    if !has_arrived(&came.result, item, &brought) && !home.is_broken_in(&came.result) {
        let path = file.path();
        return Err(Refusal::Arguments(format!(
            "{name} would be no item in {path}. Start that file first, in the same batch"
        )));
    }
    let items = came.result.items().unwrap_or_default();
    let parent_of = |child: &Item| items.get(child.parent?);
    let is_brought = |item: &Item| brought.contains(&item.head.start);
    let is_adopted = |child: &&Item| !is_brought(child) && parent_of(child).is_some_and(is_brought);
    if let Some(child) = items.iter().find(is_adopted) {
        let child = label(&came.result, child);
        return Err(Refusal::Unconfirmed(format!("make {child} a part of {name}")));
    }
    // The end of a file can lie in its last table. In prose it always lies in a section.
    let old_parent = item.parent.and_then(|index| source.items().ok()?.get(index));
    if behind.is_none()
        && came.result.indentation() != Indentation::Verbatim
        && let Some(parent) = items.iter().find(|new| is_brought(new)).and_then(parent_of)
        && old_parent.is_none_or(|old| from == to && old.name != parent.name)
    {
        let parent = label(&came.result, parent);
        return Err(Refusal::Arguments(format!(
            "at the end of the file, {name} would become a part of {parent}. Send `after`"
        )));
    }
    file.set_spliced(&came.splices, came.result);
    file.notes.extend(came.notes.into_iter().filter(|note| *note != Note::Reindented));
    Ok(if from == to { format!("move {name}") } else { format!("move {name} to {}", file.path()) })
}

fn only_item<'a>(source: &'a Source, target: &'a Target) -> Result<&'a Item, Refusal> {
    match locate::locate(source, target, OnAmbiguous::Refuse)?.sites[..] {
        [Site::Item { item, .. }] => Ok(item),
        _ => Err(Refusal::NoPlace),
    }
}

/// An element is named by its place, so any name will do for one.
fn has_arrived(result: &Source, old: &Item, brought: &Range<usize>) -> bool {
    let is_it = |new: &Item| {
        brought.contains(&new.head.start) && (new.name == old.name || new.kinds == old.kinds)
    };
    result.language().is_none() || result.items().is_ok_and(|items| items.iter().any(is_it))
}
