//! Deletes text, with the lines that it empties and the separator that it leaves spare.

use std::ops::Range;

use tenon_sdk::Indentation;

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
    let whole = items(source).iter().find(|item| {
        (item.whole.start..=item.head.start).contains(&solid.start)
            && (item.whole.end..=separators::after_trailer(source, item.whole.end))
                .contains(&solid.end)
    });
    let tidy: Placements<'a> = match whole {
        Some(whole) => item(source, whole.whole.start..solid.end),
        None => {
            let in_list = separators::delete(source, &solid);
            Box::new(
                in_list
                    .into_iter()
                    .chain([Splice::new(emptied(text, range.clone()), "")])
                    .map(Placement::from),
            )
        }
    };
    Box::new(tidy.chain([Splice::new(range, "").into()]))
}

/// Deletes an item, with its terminator and trailing comment.
pub(super) fn item<'a>(source: &'a Source, range: Range<usize>) -> Placements<'a> {
    let text = source.text();
    let trailer = separators::after_trailer(source, range.end);
    let alone = text::starts_line(text, range.start) && text::ends_line(text, trailer);
    let plain = match alone {
        true => emptied(text, range.start..trailer),
        false => {
            let rest = text[range.end..].strip_prefix(';').unwrap_or(&text[range.end..]);
            range.start..text.len() - rest.trim_start_matches(' ').len()
        }
    };
    let splices = separators::delete(source, &range).into_iter().chain([Splice::new(plain, "")]);
    Box::new(splices.map(move |splice| {
        if alone { without_spare_blanks(source, splice) } else { splice }.into()
    }))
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
    let lines_start = text[splice.range.clone()]
        .starts_with(&splice.text)
        .then(|| splice.range.start + splice.text.len());
    let (before, after) =
        (text[..splice.range.start].trim_ascii_end(), text[splice.range.end..].trim_ascii_start());
    let next = text.len() - after.len();
    let gap_before = match before.is_empty() {
        true => 0..splice.range.start,
        false => {
            text::next_line_start(text, before.len()).min(splice.range.start)..splice.range.start
        }
    };
    let gap_after = splice.range.end..text::line_start(text, next).max(splice.range.end);
    let column = |offset| text::width(text::indentation_at(text, offset));
    let own_column = column(
        text::trimmed(text, lines_start.unwrap_or(splice.range.start)..splice.range.end).start,
    );
    let is_last = after.is_empty() || columns::closes_block(after) || column(next) < own_column;
    let is_code = source.indentation() != Indentation::Verbatim;
    let is_first = before.is_empty()
        || is_code && columns::opens_block(source, text::line_at(text, before.len()));
    if !splice.text.is_empty() || !text[..splice.range.end].ends_with('\n') {
        if after.is_empty() && splice.text.is_empty() {
            splice.range.start = text::line_end(text, before.len()).min(splice.range.start);
        }
    } else if is_last {
        splice.range.start = gap_before.start;
    } else if is_first || !gap_before.is_empty() {
        splice.range.end = gap_after.end;
    }
    splice
}
