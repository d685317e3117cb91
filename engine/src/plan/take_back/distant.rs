//! Carries hunks past later changes that are all far from them, with no need for those versions' items.

use std::ops::Range;

use super::hunk::Hunk;
use super::outline::Outline;
use crate::text::{Splice, common_prefix, common_suffix};

/// The hunks as splices in the last of the `later` texts. `None` if any of those differs from the
/// one before it in a hunk's top-level item, or in the item on either side of that.
pub(super) fn shifted<'a>(
    after: &Outline<'a>,
    hunks: &[Hunk],
    later: impl Iterator<Item = &'a str>,
) -> Option<Vec<Splice>> {
    let near: Option<Vec<_>> = hunks.iter().map(|hunk| surroundings(after, hunk)).collect();
    let mut carried: Vec<(Range<usize>, isize)> = near?.into_iter().map(|near| (near, 0)).collect();
    let mut old = after.text().as_bytes();
    for new in later.map(str::as_bytes) {
        if old == new {
            continue;
        }
        // Where the common start and the common end overlap, the difference could lie anywhere in both.
        let (prefix, suffix) = (common_prefix(old, new), common_suffix(old, new));
        let shorter = old.len().min(new.len());
        let differing = prefix.min(shorter - suffix)..old.len() - suffix.min(shorter - prefix);
        for (near, shift) in &mut carried {
            let near = moved(near, *shift);
            if differing.end < near.start {
                *shift += new.len().cast_signed() - old.len().cast_signed();
            } else if differing.start <= near.end {
                return None;
            }
        }
        old = new;
    }
    let shifts = hunks.iter().zip(carried);
    Some(
        shifts
            .map(|(hunk, (_, shift))| Splice::new(moved(&hunk.range, shift), &*hunk.text))
            .collect(),
    )
}

/// From the top-level item above the one that holds `hunk` to the item below it.
fn surroundings(outline: &Outline<'_>, hunk: &Hunk) -> Option<Range<usize>> {
    let top = std::iter::successors(hunk.home, |&item| outline.items[item].parent).last()?;
    let siblings = outline.children(None);
    let position = siblings.binary_search(&top).ok()?;
    let above = siblings[..position].last().map_or(0, |&item| outline.items[item].whole.start);
    let below = siblings
        .get(position + 1)
        .map_or(outline.text().len(), |&item| outline.items[item].whole.end);
    let own = &outline.items[top].whole;
    Some(above.min(own.start)..below.max(own.end))
}

fn moved(range: &Range<usize>, shift: isize) -> Range<usize> {
    range.start.saturating_add_signed(shift)..range.end.saturating_add_signed(shift)
}
