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
    let (old, point) = (items(source), splice.range.end);
    let around = enclosing(old, point).filter(|item| item.whole.start < splice.range.start);
    let next = old.get(old.partition_point(|item| item.whole.start < point));
    if around.is_none() && next.is_none() {
        return None;
    }
    let result = source.spliced(splice);
    let new = items(&result);
    let has_error =
        |source: &Source| source.tree().is_some_and(|tree| tree.root_node().has_error());
    if has_error(&result) && !has_error(source) {
        return None;
    }
    if let Some(item) = around {
        let end = splice.carry(item.whole.end);
        let intact = |new: &Item| {
            new.whole.start <= item.whole.start
                && new.whole.end >= end
                && new.kinds == item.kinds
                && new.head.start <= splice.carry(item.head.start)
        };
        let mut from_its_end =
            std::iter::successors(enclosing(new, end - 1), |item| new.get(item.parent?));
        let depth = |items: &[Item], item: &Item| {
            std::iter::successors(item.parent, |&parent| items.get(parent)?.parent).count()
        };
        return (!from_its_end.any(|other| intact(other) && depth(new, other) == depth(old, item)))
            .then_some(item);
    }
    // At the top level there is no item around, and the next one must not gain a parent.
    let next = next.filter(|item| item.parent.is_none())?;
    let adopted =
        enclosing(new, splice.carry(next.head.start)).is_some_and(|item| item.parent.is_some());
    adopted.then_some(next)
}
