//! Why a change cannot be taken back.

use std::ops::Range;

use super::scope::Scope;
use crate::text;

/// What stands in the way of taking a change back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Conflict {
    /// A later change altered the same text, or left its place unknown.
    Overlap {
        /// The line of the present text where the overlap starts, from 1.
        line: usize,
        /// The lines as the change left them.
        expected: String,
        /// The lines that are there now.
        found: String,
    },
    /// The item of this qualified name, in which the change was made, cannot be found.
    Gone(String),
}

impl Conflict {
    /// The overlap at the first difference between what a change `left` and the text `now`.
    pub fn at_first_difference(left: &str, now: &str) -> Self {
        let (expected, found) = text::differing(left, now);
        Self::between(left, expected.start..expected.start, now, found.start..found.start)
    }

    /// The overlap at `range` of a scope's old text, shown up to the nearest unchanged lines.
    pub(super) fn in_scope(scope: &Scope<'_>, range: &Range<usize>) -> Self {
        let Scope { old, new, .. } = scope;
        let core = text::trimmed(old.text, range.clone());
        let ends = |index: usize| {
            let (from, to) = (&old.pieces[index], &new.pieces[old.pieces[index].kept_as()?]);
            Some((from.range.clone(), to.range.clone()))
        };
        let first_below = old.pieces.partition_point(|piece| piece.range.start < core.end);
        let above = (0..old.piece_from(core.start)).rev().find_map(ends);
        let below = (first_below..old.pieces.len()).find_map(ends);
        let start =
            above.map_or((old.extent.start, new.extent.start), |(from, to)| (from.end, to.end));
        let end =
            below.map_or((old.extent.end, new.extent.end), |(from, to)| (from.start, to.start));
        let (expected, found) =
            (text::trimmed(old.text, start.0..end.0), text::trimmed(new.text, start.1..end.1));
        Self::between(old.text, expected, new.text, found)
    }

    pub(super) fn between(
        left: &str,
        expected: Range<usize>,
        now: &str,
        found: Range<usize>,
    ) -> Self {
        let lines = |text: &str, range: &Range<usize>| {
            text[text::line_start(text, range.start)..text::line_end(text, range.end)].to_owned()
        };
        Self::Overlap {
            line: text::line_number(now, found.start),
            expected: lines(left, &expected),
            found: lines(now, &found),
        }
    }
}
