//! Deletes text, with the lines that it empties and the separator that it leaves spare.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::{Placement, Placements, columns, items, separators};
use crate::structure::Source;
use crate::text::{self, Splice};

/// Deletes what an anchor matched. Where that is all of an item, its decorations go too.
pub(super) fn text<'a>(source: &'a Source, range: Range<usize>) -> Placements<'a> {
    let text = source.text();
    let solid = text::trimmed(text, range.clone());
    if solid.is_empty() {
        return Box::new(std::iter::once(Splice::new(range, "").into()));
    }
    let is_all_of = |item: &&Item| {
        (item.whole.start..=item.head.start).contains(&solid.start)
            && (item.whole.end..=separators::after_trailer(source, item.whole.end))
                .contains(&solid.end)
    };
    let tidy: Placements<'a> = match items(source).iter().find(is_all_of) {
        Some(whole) => item(source, whole.whole.start..solid.end),
        None => Box::new(fragment(source, range.clone()).map(Placement::from)),
    };
    Box::new(tidy.chain([Splice::new(range, "").into()]))
}

/// Deletes text that is no item: as elements of a list, or else with the lines that it empties.
fn fragment(source: &Source, mut range: Range<usize>) -> impl Iterator<Item = Splice> {
    let text = source.text();
    let mut solid = text::trimmed(text, range.clone());
    let own_lines = separators::fills_lines(source, &solid);
    let has_comma = own_lines && separators::holds_its_comma(source, &solid);
    let with_comma = has_comma.then(|| separators::after_trailer(source, solid.end));
    // Left behind, a statement's attributes would apply to the next one.
    if let Some(start) = source.attributes_start(solid.start)
        && own_lines
        && is_statement(source, &solid)
    {
        (range.start, solid.start) = (start, start);
    }
    let after_comma = solid.start + usize::from(text[solid.clone()].starts_with(','));
    let elements = Some(text::trimmed(text, after_comma..solid.end)).filter(|r| !r.is_empty());
    let in_list = elements.and_then(|elements| separators::delete(source, &elements));
    let ends = with_comma.into_iter().chain([range.end]);
    let plain: Vec<_> =
        ends.map(|end| Splice::new(emptied(text, range.start..end.max(range.end)), "")).collect();
    in_list.into_iter().chain(plain)
}

/// Whether `range` is one node, with any comma, and not just the start of a larger one.
fn is_statement(source: &Source, range: &Range<usize>) -> bool {
    let nodes = source.nodes_over(range);
    let largest = nodes.iter().find(|node| node.start_byte() == range.start);
    largest
        .is_some_and(|node| matches!(source.text().get(node.end_byte()..range.end), Some("" | ",")))
}

/// Deletes an item, with its terminator and trailing comment.
pub(super) fn item<'a>(source: &'a Source, range: Range<usize>) -> Placements<'a> {
    let text = source.text();
    let in_list = separators::delete(source, &range).into_iter();
    if separators::fills_lines(source, &range) {
        let lines = emptied(text, range.start..separators::after_trailer(source, range.end));
        let splices = in_list.chain([Splice::new(lines, "")]);
        return Box::new(splices.map(|splice| without_spare_blanks(source, splice).into()));
    }
    let after = text[range.end..].strip_prefix(';').unwrap_or(&text[range.end..]);
    let plain = Splice::new(range.start..text.len() - after.trim_start_matches(' ').len(), "");
    Box::new(in_list.chain([plain]).map(Placement::from))
}

/// `range` as whole lines, where nothing else is on them.
pub(super) fn emptied(text: &str, range: Range<usize>) -> Range<usize> {
    let solid = text::trimmed(text, range.clone());
    if !text::starts_line(text, solid.start) || !text::ends_line(text, solid.end) {
        return range;
    }
    let from_line_before = !text::starts_line(text, range.start);
    let start = if from_line_before {
        text::next_line_start(text, range.start)
    } else {
        text::line_start(text, range.start)
    };
    let end = text::next_line_start(text, solid.end).max(text::line_start(text, range.end));
    // A file with no final line break stays without one.
    if text[..end].ends_with('\n') {
        start..end
    } else {
        text::without_break(&text[..start]).len()..end
    }
}

/// An item between two gaps leaves one, and the first or last of a block leaves none.
fn without_spare_blanks(source: &Source, mut splice: Splice) -> Splice {
    let text = source.text();
    let Range { start, end } = splice.range;
    let (before, after) = (text[..start].trim_ascii_end(), text[end..].trim_ascii_start());
    if !splice.text.is_empty() {
        return splice;
    }
    if !text[..end].ends_with('\n') {
        if after.is_empty() {
            splice.range.start = text::line_end(text, before.len()).min(start);
        }
        return splice;
    }
    let next = text.len() - after.len();
    let gap_start =
        if before.is_empty() { 0 } else { text::next_line_start(text, before.len()).min(start) };
    let column = |offset| text::width(text::indentation_at(text, offset));
    let own_column = column(text::trimmed(text, start..end).start);
    let is_last = after.is_empty() || columns::closes_block(after) || column(next) < own_column;
    let is_code = source.indentation() != Indentation::Verbatim;
    let is_first = before.is_empty()
        || is_code && columns::opens_block(source, text::line_at(text, before.len()));
    if is_last {
        splice.range.start = gap_start;
    } else if is_first || gap_start < start {
        splice.range.end = text::line_start(text, next).max(end);
    }
    splice
}
