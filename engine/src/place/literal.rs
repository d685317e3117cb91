//! The first layer: an anchor that shows the file's own indentation is replaced byte for byte.

use std::ops::Range;

use crate::text::{self, Splice};

/// The plain replacement of `range`, if the sender is known to write at the file's columns.
///
/// `matched` is all that the anchor matched, and `range` is that without a line break which stays.
pub(super) fn replacement(
    text: &str,
    matched: &Range<usize>,
    mut range: Range<usize>,
    anchor: &str,
    content: &str,
) -> Option<Splice> {
    if !anchor.lines().eq(text[matched.clone()].lines()) {
        return None;
    }
    let line_start = text::line_start(text, range.start);
    let quoted = text::indentation(anchor);
    let spans_lines = anchor.lines().skip(1).any(|line| !line.is_empty());
    if !spans_lines && (quoted.is_empty() || range.start > line_start) {
        return None;
    }
    // A first line's own indentation takes the place of its line's. The same piece of indentation
    // on both sides only shows where the anchor was cut.
    let own = text::indentation(content);
    let starts_its_line =
        text::starts_line(text, range.start) && !text::ends_line(text, range.start);
    if starts_its_line && !own.is_empty() && own != quoted && !text::ends_line(content, 0) {
        range.start = line_start;
    }
    Some(Splice::new(range, content))
}
