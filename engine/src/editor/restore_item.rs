//! Separates what a change did to one item from the rest of that change.

use tenon_sdk::Item;

use super::{Operation, Part};
use crate::locate::Site;
use crate::place;
use crate::structure::{Source, qualified_name};
use crate::text::{self, Splice};

/// The text `after` a change, with one item as it was `before`. The item is `old` there and `new`
/// here, where it exists.
pub(super) fn restored(
    before: &Source,
    old: Option<&Item>,
    after: &Source,
    new: Option<&Item>,
) -> Option<String> {
    let renamed_from = || counterpart(after, new?, before);
    let renamed_to = || counterpart(before, old?, after);
    let splice = match (old.or_else(renamed_from), new.or_else(renamed_to)) {
        (Some(old), Some(new)) => Splice::new(new.whole.clone(), &before.text()[old.whole.clone()]),
        (Some(old), None) if !is_only_difference(before, old, after) => {
            reinsertion(before, old, after)?
        }
        (None, Some(new)) if !is_only_difference(after, new, before) => {
            placed(after, new, Part::Whole, Operation::Replace, "")?
        }
        // The change did nothing else, so its own blank lines and commas come back exactly.
        _ => return Some(before.text().to_owned()),
    };
    Some(splice.apply(after.text()))
}

fn items(source: &Source) -> &[Item] {
    source.items().unwrap_or_default()
}

/// The item of `other` that has the kind and the full name that `item` has in `source`.
fn namesake<'a>(source: &Source, item: &Item, other: &'a Source) -> Option<&'a Item> {
    let name = qualified_name(items(source), item);
    let alike = items(other)
        .iter()
        .filter(|candidate| candidate.name == item.name && candidate.kinds == item.kinds);
    alike.into_iter().find(|candidate| qualified_name(items(other), candidate) == name)
}

/// The siblings before `item`, nearest first, and those after it.
fn siblings<'a>(source: &'a Source, item: &Item) -> (Vec<&'a Item>, Vec<&'a Item>) {
    let others = items(source)
        .iter()
        .filter(|other| other.parent == item.parent && other.whole != item.whole);
    let (mut earlier, later): (Vec<_>, Vec<_>) =
        others.partition(|other| other.whole.start < item.whole.start);
    earlier.reverse();
    (earlier, later)
}

/// The item of `other` that is `item` under another name: a newcomer of its kind with its body.
fn counterpart<'a>(source: &Source, item: &Item, other: &'a Source) -> Option<&'a Item> {
    let body = &source.text()[item.body.clone()];
    let alike = items(other).iter().filter(|candidate| {
        candidate.kinds == item.kinds && other.text()[candidate.body.clone()] == *body
    });
    let mut newcomers = alike.filter(|candidate| namesake(other, candidate, source).is_none());
    newcomers.next().filter(|_| newcomers.next().is_none()).or_else(|| {
        // One item put in another's place, and nothing else changed.
        let (gone, came) = text::differing(source.text(), other.text());
        let mut in_its_place = items(other).iter().filter(|candidate| {
            candidate.whole.start == item.whole.start && text::contains(&candidate.whole, &came)
        });
        in_its_place.find(|candidate| {
            text::contains(&item.whole, &gone) && namesake(other, candidate, source).is_none()
        })
    })
}

/// Whether `with` and `without` differ by `item` alone, apart from blank space and separators.
fn is_only_difference(with: &Source, item: &Item, without: &Source) -> bool {
    let counts = |byte: &u8| !byte.is_ascii_whitespace() && !b",;".contains(byte);
    let (head, tail) = (&with.text()[..item.whole.start], &with.text()[item.whole.end..]);
    head.bytes().chain(tail.bytes()).filter(counts).eq(without.text().bytes().filter(counts))
}

/// Puts a deleted item back beside the nearest sibling that is left, or else into its parent.
fn reinsertion(before: &Source, old: &Item, after: &Source) -> Option<Splice> {
    let text = before.text();
    let start = if text::starts_line(text, old.whole.start) {
        text::line_start(text, old.whole.start)
    } else {
        old.whole.start
    };
    let own = &text[start..old.whole.end];
    let breaks = |gap: &str| "\n".repeat(text::count_breaks(gap));
    let above = breaks(&text[text[..start].trim_ascii_end().len()..start]);
    let rest = &text[old.whole.end..];
    let below = breaks(&rest[..rest.len() - rest.trim_ascii_start().len()]);
    let (earlier, later) = siblings(before, old);
    let survivor = |siblings: Vec<&Item>| {
        siblings.into_iter().find_map(|sibling| namesake(before, sibling, after))
    };
    if let Some(previous) = survivor(earlier) {
        placed(after, previous, Part::Whole, Operation::InsertAfter, &format!("{above}{own}"))
    } else if let Some(next) = survivor(later) {
        placed(after, next, Part::Whole, Operation::InsertBefore, &format!("{own}{below}"))
    } else if let Some(parent) = old.parent {
        placed(
            after,
            namesake(before, items(before).get(parent)?, after)?,
            Part::Body,
            Operation::InsertAfter,
            own,
        )
    } else {
        text::is_blank(after.text())
            .then(|| Splice::new(0..0, format!("{own}{}", text::line_break_at(text, start))))
    }
}

fn placed(
    source: &Source,
    item: &Item,
    part: Part,
    operation: Operation,
    content: &str,
) -> Option<Splice> {
    let mut readings = place::place(source, &Site::Item { item, part }, operation, content).ok()?;
    readings.next().map(|reading| reading.splice)
}
