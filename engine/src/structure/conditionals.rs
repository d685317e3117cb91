//! Keeps items from parting the tags of a conditional, which a grammar sees masked or one by one.
//!
//! ```text
//! a:                    to the grammar, `a` ends at `2`. It is widened to `{{ end }}`, so that a
//!   {{ if .on }}        key inserted after it does not come and go with `.on`
//!   b: 2
//!   {{ end }}
//! ```

use std::ops::Range;

use tenon_sdk::Item;

use super::sort::Sort;
use super::source::Source;
use crate::text::{self, contains};

/// The tags of a text, in order.
#[derive(Default)]
pub(super) struct Tags(Vec<Tag>);

struct Tag {
    range: Range<usize>,
    /// From the first tag of its conditional to the last.
    conditional: Range<usize>,
}

impl Tags {
    /// A pack's fault is left to the calls that need its other answers.
    fn of(source: &Source) -> Self {
        let ask = |language: &std::sync::Arc<crate::packs::Language>| {
            language.call(|pack| pack.conditionals(&source.document(language))).ok()
        };
        let mut tags = Vec::new();
        for own in source.language().and_then(ask).unwrap_or_default() {
            let Some((first, last)) = own.first().zip(own.last()) else { continue };
            let conditional = first.start..last.end;
            tags.extend(
                own.into_iter().map(|range| Tag { range, conditional: conditional.clone() }),
            );
        }
        tags.sort_by_key(|tag| tag.range.start);
        Self(tags)
    }

    fn touching(&self, range: &Range<usize>) -> impl Iterator<Item = &Tag> + use<'_> {
        let first = self.0.partition_point(|tag| tag.range.end <= range.start);
        let end = if range.is_empty() { 0 } else { range.end };
        self.0[first..].iter().take_while(move |tag| tag.range.start < end)
    }

    /// A conditional that has a tag in `range`, and reaches out of it.
    fn parted_by(&self, range: &Range<usize>) -> Option<&Range<usize>> {
        self.touching(range).map(|tag| &tag.conditional).find(|whole| !contains(range, whole))
    }
}

impl Source {
    fn tags(&self) -> &Tags {
        self.tags.get_or_init(|| Tags::of(self))
    }

    /// Whether `range` holds some of a conditional's tags, and not all.
    pub(crate) fn parts_conditional(&self, range: &Range<usize>) -> bool {
        self.tags().parted_by(range).is_some()
    }

    /// Whether the byte at `offset` is in a tag.
    pub(crate) fn in_tag(&self, offset: usize) -> bool {
        self.tags().touching(&(offset..offset + 1)).next().is_some()
    }

    /// Widens each item and body to whole conditionals, where no other code lies in the way.
    pub(super) fn widen_to_conditionals(&self, items: &mut [Item]) {
        if self.tags().0.is_empty() {
            return;
        }
        for item in items {
            let whole = self.widened(item.whole.clone(), &(0..self.text().len()));
            // Below a conditional's first tag, decorations would become part of the head.
            if whole.start < item.whole.start && !item.decorations.is_empty() {
                continue;
            }
            if whole.start < item.whole.start {
                (item.decorations, item.head.start) = (whole.start..whole.start, whole.start);
            }
            if item.body.is_empty() && item.body.end == item.whole.end {
                item.body = whole.end..whole.end;
            } else if !item.body.is_empty() {
                // A head runs up to its body, and so over the tags that lead that.
                let mut head =
                    self.tokens_before(item.head.end).filter(|it| !self.in_tag(it.range.start));
                let head_end = head.next().map_or(item.head.end, |last| last.range.end);
                let head_end = head_end.clamp(item.head.start, item.head.end);
                item.body = self.with_tags_around(item.body.clone(), &(head_end..whole.end));
                item.head.end = head_end;
            }
            item.whole = whole;
        }
    }

    /// `body` with the conditionals that it parts, or that are around it alone, inside `room`.
    fn with_tags_around(&self, body: Range<usize>, room: &Range<usize>) -> Range<usize> {
        let lead = room.start..body.start;
        let mut before = self.tags().touching(&lead).filter(|tag| contains(room, &tag.conditional));
        let start = before.next().map_or(body.start, |tag| tag.range.start.min(body.start));
        self.widened(start..body.end, room)
    }

    fn widened(&self, mut range: Range<usize>, room: &Range<usize>) -> Range<usize> {
        while let Some(conditional) = self.tags().parted_by(&range) {
            let wider = range.start.min(conditional.start)..range.end.max(conditional.end);
            let gained = [wider.start..range.start, range.end..wider.end];
            if !contains(room, &wider)
                || !gained.iter().all(|part| self.holds_no_code(part, conditional))
            {
                break;
            }
            range = wider;
        }
        range
    }

    /// Whether the grammar sees only comments in `range`, the tags of conditionals aside.
    fn holds_no_code(&self, range: &Range<usize>, conditional: &Range<usize>) -> bool {
        let is_silent = |offset: usize| {
            let mut tags = self.tags().touching(&(offset..offset + 1));
            tags.any(|tag| tag.conditional != tag.range || tag.range == *conditional)
        };
        let tokens = self.tokens_after(range.start).take_while(|it| it.range.start < range.end);
        range.is_empty()
            || tokens.into_iter().all(|token| {
                token.sort == Sort::Comment
                    || self.is_masked(&token.range)
                    || is_silent(token.range.start.max(range.start))
            })
    }

    /// Whether the grammar was given blank space for all of `range`.
    pub(crate) fn is_masked(&self, range: &Range<usize>) -> bool {
        self.parsed_text().and_then(|masked| masked.get(range.clone())).is_some_and(text::is_blank)
    }
}
