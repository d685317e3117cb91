//! The items that an edit lies beside, and what it must leave them.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::items;
use crate::structure::{Source, enclosing};
use crate::text::{self, Splice};

/// The innermost item in whose decorations or head `range` lies. The bracket that opens its body
/// counts as head.
pub(super) fn headed_by<'a>(source: &'a Source, range: &Range<usize>) -> Option<&'a Item> {
    let text = source.text();
    let solid = text::trimmed(text, range.clone());
    let item = enclosing(items(source), solid.start)?;
    let opens = text[item.body.clone()].starts_with(['{', '[', '(']);
    let head_end = if opens { item.body.start + 1 } else { item.head.end };
    (solid.end <= head_end).then_some(item)
}

/// The item from which an insertion would take docs, attributes, modifiers or children.
///
/// A comparison of the items before and after tells, so no rule about any language is needed:
/// the item around the insertion must still reach from its old start to its old end.
pub(super) fn robbed_by<'a>(source: &'a Source, splice: &Splice) -> Option<&'a Item> {
    if source.indentation() == Indentation::Verbatim {
        // A new heading in the middle of a section is meant to take the text below it.
        return None;
    }
    let result = source.spliced(splice);
    if source.is_broken_in(&result) {
        return None;
    }
    let in_all = || robbed_among(items(source), splice, items(&result));
    if robs_none_nearby(source, splice, &result) {
        debug_assert!(in_all().is_none());
        return None;
    }
    in_all()
}

/// Whether the items near the insertion are enough to clear it.
fn robs_none_nearby(source: &Source, splice: &Splice, result: &Source) -> bool {
    const REACH: usize = 2048;
    let (start, end) = (splice.range.start.saturating_sub(REACH), splice.range.end + REACH);
    let nearby = source.items_within(start..end).zip(result.items_within(start..splice.carry(end)));
    nearby.is_some_and(|(old, new)| {
        // Without an item on each side, a long comment may hide the neighbour that matters.
        let sees_before = start == 0
            || old.iter().any(|item| {
                (start..splice.range.start).contains(&item.whole.end)
                    || item.body.contains(&splice.range.start)
            });
        let sees_after = end >= source.text().len()
            || old.iter().any(|item| {
                (splice.range.end..end).contains(&item.head.start)
                    || item.body.contains(&splice.range.end)
            });
        sees_before && sees_after && robbed_among(&old, splice, &new).is_none()
    })
}

fn robbed_among<'a>(old: &'a [Item], splice: &Splice, new: &[Item]) -> Option<&'a Item> {
    let point = splice.range.end;
    let around = enclosing(old, point).filter(|item| item.whole.start < splice.range.start);
    let next = old.get(old.partition_point(|item| item.whole.start < point));
    if let Some(item) = around {
        return (!survives(old, item, splice, new)).then_some(item);
    }
    // At the top level there is no item around, and the next one must not gain a parent.
    let next = next.filter(|item| item.parent.is_none())?;
    let adopted =
        enclosing(new, splice.carry(next.head.start)).is_some_and(|item| item.parent.is_some());
    adopted.then_some(next)
}

/// Whether `new` has an item of the same kind, extent and depth as `item`, one of `old`.
fn survives(old: &[Item], item: &Item, splice: &Splice, new: &[Item]) -> bool {
    let end = splice.carry(item.whole.end);
    let depth = outward(old, Some(item)).count();
    outward(new, enclosing(new, end - 1)).any(|other| {
        text::contains(&other.whole, &(item.whole.start..end))
            && other.kinds == item.kinds
            && other.head.start <= splice.carry(item.head.start)
            && outward(new, Some(other)).count() == depth
    })
}

fn outward<'a>(items: &'a [Item], from: Option<&'a Item>) -> impl Iterator<Item = &'a Item> {
    std::iter::successors(from, |item| items.get(item.parent?))
}

/// Where the attributes of the statement at `start` begin, if `splice` would leave it with none.
/// A statement is no item, so [`robbed_by`] does not see this.
pub(super) fn parted_attributes(source: &Source, start: usize, splice: &Splice) -> Option<usize> {
    let attributes = source.attributes_start(start)?;
    let result = source.spliced(splice);
    let is_parted = result.attributes_start(splice.carry(start)).is_none()
        && !result.in_comment(text::trimmed(result.text(), splice.landed()).end.saturating_sub(1));
    (is_parted && !source.is_broken_in(&result)).then_some(attributes)
}
