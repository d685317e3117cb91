//! Separates what a change did to one item from the rest of that change.

use tenon_sdk::Item;

use super::pairing::{Pairing, Step};
use super::trail::Altered;
use crate::locate::Site;
use crate::place;
use crate::request::{Operation, Part};
use crate::structure::Source;
use crate::text::{self, Splice};

/// The text `after` a change, with one item as it was `before`. `None` if it has no place there.
pub(crate) fn with_item_restored(before: &Source, after: &Source, item: Altered) -> Option<String> {
    let pairing = Pairing::new(before, after, Step::Own);
    let old = item.before.and_then(|index| pairing.old.items.get(index));
    let new = item.after.and_then(|index| pairing.new.items.get(index));
    match (old, new) {
        (Some(old), Some(new)) => Some(
            Splice::new(new.whole.clone(), &before.text()[old.whole.clone()]).apply(after.text()),
        ),
        (Some(old), None) if !is_only_difference(before, old, after) => reinsertion(&pairing, old),
        (None, Some(new)) if !is_only_difference(after, new, before) => {
            placed(after, new, Part::Whole, Operation::Replace, "")
        }
        // The change did nothing else, so its own blank lines and separators come back exactly.
        _ => Some(before.text().to_owned()),
    }
}

/// Whether `with` and `without` differ by `item` alone, with the blank space and delimiters beside it.
fn is_only_difference(with: &Source, item: &Item, without: &Source) -> bool {
    let marks = with.punctuation();
    let is_filler = |character: char| {
        character.is_ascii_whitespace() || marks.is_delimiter(character.encode_utf8(&mut [0; 4]))
    };
    let head = with.text()[..item.whole.start].trim_end_matches(is_filler);
    let tail = with.text()[end_against(with, item, without)..].trim_start_matches(is_filler);
    let between = without.text().strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    between.is_some_and(|between| between.chars().all(is_filler))
}

/// The end of `item`, or of the comment beside it if `without` lacks that too.
fn end_against(with: &Source, item: &Item, without: &Source) -> usize {
    let Some(comment) = place::comment_after(with, item.whole.end) else { return item.whole.end };
    let count = |source: &Source| source.text().matches(&with.text()[comment.clone()]).count();
    if count(with) > count(without) { comment.end } else { item.whole.end }
}

/// Puts a deleted item back beside the nearest sibling that is left, or else into its parent.
fn reinsertion(pairing: &Pairing<'_>, old: &Item) -> Option<String> {
    let (text, after) = (pairing.old.text(), pairing.new.source);
    let start = if text::starts_line(text, old.whole.start) {
        text::line_start(text, old.whole.start)
    } else {
        old.whole.start
    };
    let end = end_against(pairing.old.source, old, after);
    let own = &text[start..end];
    let breaks = |gap: &str| "\n".repeat(text::count_breaks(gap));
    let above = breaks(&text[text[..start].trim_ascii_end().len()..start]);
    let rest = &text[end..];
    let below = breaks(&rest[..rest.len() - rest.trim_ascii_start().len()]);
    let siblings = pairing.old.children(old.parent);
    let position =
        siblings.partition_point(|&other| pairing.old.items[other].whole.start < old.whole.start);
    let survivor = |&item: &usize| Some(&pairing.new.items[pairing.partner(item)?]);
    if let Some(previous) = siblings[..position].iter().rev().find_map(survivor) {
        placed(after, previous, Part::Whole, Operation::InsertAfter, &format!("{above}{own}"))
    } else if let Some(next) = siblings[position..].iter().find_map(survivor) {
        placed(after, next, Part::Whole, Operation::InsertBefore, &format!("{own}{below}"))
    } else if let Some(parent) = old.parent {
        placed(after, survivor(&parent)?, Part::Body, Operation::InsertAfter, own)
    } else if text::is_blank(after.text()) {
        Some(format!("{own}{}{}", text::line_break_at(text, start), after.text()))
    } else {
        None
    }
}

fn placed(
    source: &Source,
    item: &Item,
    part: Part,
    operation: Operation,
    content: &str,
) -> Option<String> {
    let readings = place::place(source, Some(&Site::Item { item, part }), operation, [content, ""]);
    let placement = place::best(source, readings.ok()?).ok()?;
    Some(text::apply_all(&placement.splices(), source.text()))
}
