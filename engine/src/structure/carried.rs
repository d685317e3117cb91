//! Keeps a text's items through an edit that leaves it unbalanced, for the rest of a batch.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use super::source::Source;
use crate::text::{self, Splice};

impl Source {
    /// `next`, which `splices` made of this text. If they unbalanced it, it keeps this one's items.
    pub(crate) fn lending_items_to(&self, next: Arc<Self>, splices: &[Splice]) -> Arc<Self> {
        let has_sound_items = self.has_carried_items() || self.has_grammar_error() == Some(false);
        if !has_sound_items || next.has_grammar_error() != Some(true) {
            return next;
        }
        let Ok(items) = self.items() else { return next };
        Arc::new(next.with_carried_items(carried(items, splices)))
    }
}

/// The items that are left after `splices`, where they now lie.
fn carried(earlier: &[Item], splices: &[Splice]) -> Vec<Item> {
    // New text that replaces an item's edge is part of it, and new text beside that edge is not.
    let carry = |range: &Range<usize>| {
        let over = |offset: usize| splices.iter().find(|splice| splice.range.contains(&offset));
        let start = match over(range.start) {
            Some(splice) => text::carry(splices, splice.range.end) - splice.text.len(),
            None => text::carry(splices, range.start),
        };
        let earlier = splices.partition_point(|splice| splice.range.start < range.end);
        let end = text::carry(&splices[..earlier], range.end);
        start.min(end)..end
    };
    let mut places = Vec::new();
    let mut kept: Vec<Item> = Vec::new();
    for old in earlier {
        let mut item = old.clone();
        item.whole = carry(&old.whole);
        let within = |range: Range<usize>| {
            let clamp = |offset: usize| offset.clamp(item.whole.start, item.whole.end);
            clamp(range.start)..clamp(range.end)
        };
        item.decorations = within(carry(&old.decorations));
        item.head = within(carry(&old.head));
        item.body = within(carry(&old.body));
        item.parent = old.parent.and_then(|parent| places.get(parent).copied().flatten());
        let is_in_order =
            item.decorations.end <= item.head.start && item.head.end <= item.body.start;
        let is_left = !item.head.is_empty() && is_in_order;
        places.push(is_left.then_some(kept.len()));
        kept.extend(is_left.then_some(item));
    }
    kept
}
