//! Inserts content beside an anchor or an item.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::layout::Slot;
use super::{Placement, Placements, Side, columns, later, neighbours, separators};
use crate::locate::label;
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, Splice, is_word, width};

/// Inserts right beside `range`. Where that is invalid, or would take what belongs to a neighbour,
/// it goes beside the whole item instead.
pub(super) fn beside<'a>(
    source: &'a Source,
    range: Range<usize>,
    side: Side,
    content: &'a str,
) -> Placements<'a> {
    let mut readings = right_beside(source, range.clone(), side, content).into_iter();
    let first = readings.next();
    let robbed = first.as_ref().and_then(|splice| neighbours::robbed_by(source, splice));
    let honest = readings.filter(move |splice| neighbours::robbed_by(source, splice).is_none());
    let in_place = first.into_iter().chain(honest).take_while(move |_| robbed.is_none());
    let moved = later(move || {
        let item = robbed.or_else(|| neighbours::headed_by(source, &range));
        item.into_iter().flat_map(move |item| {
            let note = Some(Note::BesideItem(label(source, item)));
            beside_item(source, item, side, content)
                .map(move |placed| Placement { note: note.clone(), ..placed })
        })
    });
    Box::new(in_place.map(Placement::from).chain(moved))
}

pub(super) fn beside_item<'a>(
    source: &'a Source,
    item: &'a Item,
    side: Side,
    content: &'a str,
) -> Placements<'a> {
    let text = source.text();
    let range = &item.whole;
    let target = text::indentation_at(text, range.start).to_owned();
    let trailer = separators::after_trailer(source, range.end);
    let plain = match side {
        Side::Before if text::starts_line(text, range.start) => {
            Slot::above(source, range.start, target).readings(as_lines_above(content))
        }
        Side::After if text::ends_line(text, trailer) => {
            Slot::below(source, text::line_end(text, trailer), target)
                .readings(as_lines_below(content))
        }
        // An item that shares its line gets the content on that line.
        Side::Before => {
            Slot { after: " ".to_owned(), ..Slot::exactly(source, range.start..range.start) }
                .inline(content.trim_ascii())
        }
        Side::After => Slot { before: " ".to_owned(), ..Slot::exactly(source, trailer..trailer) }
            .inline(content.trim_ascii()),
    };
    let readings = separators::insert(source, range, side, content.trim_start_matches(','))
        .into_iter()
        .chain(plain);
    Box::new(readings.flat_map(move |splice| -> Placements<'a> {
        match neighbours::robbed_by(source, &splice) {
            None => Box::new(std::iter::once(splice.into())),
            Some(outer)
                if outer.whole != item.whole && text::contains(&outer.whole, &item.whole) =>
            {
                let note = Some(Note::BesideItem(label(source, outer)));
                Box::new(
                    beside_item(source, outer, side, content)
                        .map(move |placed| Placement { note: note.clone(), ..placed }),
                )
            }
            Some(_) => Box::new(std::iter::empty()),
        }
    }))
}

/// The readings at the anchor itself: as elements of its list, on lines of their own, or in line.
fn right_beside(source: &Source, range: Range<usize>, side: Side, content: &str) -> Vec<Splice> {
    let text = source.text();
    let solid = text::trimmed(text, range.clone());
    let point = if side == Side::Before { range.start } else { range.end };
    let is_code = source.indentation() != Indentation::Verbatim;
    if solid.is_empty() {
        return vec![Splice::new(point..point, content)];
    }
    let lines = match side {
        Side::Before => lines_above(source, &range, content),
        Side::After => lines_below(source, &range, content),
    };
    let whole_lines = text::starts_line(text, solid.start)
        && text::ends_line(text, separators::after_trailer(source, solid.end));
    let inline = Slot::exactly(source, point..point).inline(content);
    if !is_code {
        let has_break =
            if side == Side::Before { content.ends_with('\n') } else { starts_with_break(content) };
        return if whole_lines || has_break && !lines.is_empty() { lines } else { inline };
    }
    if source.in_string(point) {
        return if whole_lines { lines } else { inline };
    }
    let in_list = separators::insert(source, &solid, side, content);
    let anchor = &text[solid.clone()];
    let (joins, prefers_lines) = match side {
        Side::Before => {
            let is_prefix =
                !content.contains('\n') && content.ends_with([' ', '.', '(', '!', '&', '_', '*']);
            let one_word = content.chars().all(is_word) && !whole_lines && in_list.is_empty();
            (is_prefix && !content.trim_ascii_end().ends_with([';', '}']) || one_word, true)
        }
        Side::After => {
            let ends_statement = anchor.ends_with([';', ',', '}'])
                || columns::opens_block(source, text::line_at(anchor, anchor.len()));
            let is_suffix = content.starts_with([',', ';'])
                || !whole_lines && !ends_statement && is_suffix(anchor, content);
            (is_suffix, whole_lines || ends_statement || starts_with_break(content))
        }
    };
    // Text that is invalid on its own line must not be made valid by gluing it to a comment or word.
    let glues = side == Side::After && source.in_comment(solid.end - 1)
        || match side {
            Side::Before => content.ends_with(is_word),
            Side::After => content.starts_with(is_word),
        };
    match () {
        () if joins => [inline, in_list, lines].concat(),
        () if prefers_lines && !lines.is_empty() && glues => [in_list, lines].concat(),
        () if prefers_lines => [in_list, lines, inline].concat(),
        () => [in_list, inline, lines].concat(),
    }
}

/// Whether `content` carries on the expression before it, as `.clone()` and ` + 1` do.
fn is_suffix(anchor: &str, content: &str) -> bool {
    let rest = content.trim_start_matches(' ');
    let spaced_operator = rest.len() < content.len()
        && rest.split(' ').next().is_some_and(|word| {
            word.len() < rest.len()
                && !word.ends_with([':', ','])
                && (!word.contains(is_word)
                    || matches!(word, "as" | "if" | "or" | "and" | "in" | "is"))
        });
    let applies = content.starts_with(['(', '[', '<'])
        && anchor.ends_with(is_word)
        && !anchor.starts_with(|c: char| c.is_ascii_digit());
    spaced_operator
        || applies
        || content.starts_with(['.', '?', ':', '=']) && !content.starts_with("..")
}

pub(super) fn starts_with_break(content: &str) -> bool {
    content.starts_with('\n') || content.starts_with("\r\n")
}

/// The slot supplies the break that ends the content's last line, and the next line's indentation.
pub(super) fn as_lines_above(content: &str) -> &str {
    let unindented = content.trim_end_matches([' ', '\t']);
    if unindented.ends_with('\n') { text::without_break(unindented) } else { content }
}

/// The slot supplies the break that starts the content's first line.
pub(super) fn as_lines_below(content: &str) -> &str {
    as_lines_above(if starts_with_break(content) {
        &content[text::next_line_start(content, 0)..]
    } else {
        content
    })
}

fn lines_above(source: &Source, range: &Range<usize>, content: &str) -> Vec<Splice> {
    let text = source.text();
    let solid = text::trimmed(text, range.clone());
    if !text::starts_line(text, solid.start) {
        return Vec::new();
    }
    let mut target = text::indentation_at(text, solid.start).to_owned();
    if source.indentation() != Indentation::Verbatim && columns::closes_block(&text[solid.start..])
    {
        target += &columns::unit(text);
    }
    if text::starts_line(text, range.start) {
        return Slot::above(source, range.start, target).readings(as_lines_above(content));
    }
    // The anchor starts with the break of the line before, so the content follows that line.
    Slot::below(source, text::line_end(text, range.start), target).readings(as_lines_below(content))
}

fn lines_below(source: &Source, range: &Range<usize>, content: &str) -> Vec<Splice> {
    let text = source.text();
    let solid = text::trimmed(text, range.clone());
    let trailer = separators::after_trailer(source, solid.end);
    if !text::ends_line(text, trailer) {
        return Vec::new();
    }
    let line_end = text::line_end(text, trailer);
    let is_verbatim = source.indentation() == Indentation::Verbatim;
    let target = match is_verbatim {
        true if starts_with_break(content) => String::new(),
        true => text::indentation_at(text, solid.start).to_owned(),
        false => indentation_below(source, &solid, line_end),
    };
    if range.end > line_end {
        // The anchor has ended its line, so a break at the content's start is a blank line.
        let last_break = text::without_break(&text[..text::line_start(text, range.end)]).len();
        return Slot::below(source, last_break.max(line_end), target)
            .readings(as_lines_above(content));
    }
    Slot::below(source, line_end, target).readings(as_lines_below(content))
}

/// The indentation of a line that follows `solid`: that of its siblings, or of the block it opens.
fn indentation_below(source: &Source, solid: &Range<usize>, line_end: usize) -> String {
    let text = source.text();
    let anchor = &text[text::line_start(text, solid.start)..solid.end];
    let last = text::indentation_at(text, solid.end);
    let mut starts = std::iter::successors(Some(text::line_start(text, solid.start)), |&start| {
        Some(text::next_line_start(text, start)).filter(|&next| next < solid.end)
    });
    let code_lines = starts.by_ref().filter(|&start| {
        !(text::ends_line(text, start) || start > solid.start && source.in_string(start))
    });
    let outermost = code_lines
        .map(|start| text::indentation_at(text, start))
        .min_by_key(|indent| width(indent))
        .unwrap_or(last);
    let following = text[line_end..].trim_ascii_start();
    let next = if following.is_empty() {
        ""
    } else {
        text::indentation_at(text, text.len() - following.len())
    };
    let last_line = text::line_at(text, solid.end);
    let own = if columns::opens_block(source, last_line)
        && width(next) <= width(last)
        && (columns::closes_block(following) || source.indentation() == Indentation::Significant)
    {
        format!("{last}{}", columns::unit(text))
    } else if columns::open_brackets(anchor) > 0 {
        last.to_owned()
    } else {
        // The last line of a statement may be a deeper continuation of its first.
        statement_indentation(source, solid.end)
            .filter(|indent| width(indent) < width(outermost))
            .unwrap_or(outermost)
            .to_owned()
    };
    if width(next) > width(&own) { next.to_owned() } else { own }
}

/// The indentation at which the statement that ends with `;` at `end` began.
fn statement_indentation(source: &Source, end: usize) -> Option<&str> {
    let text = source.text();
    text[..end].ends_with(';').then_some(())?;
    let nodes = source.nodes_over(&(end - 1..end));
    let statement =
        nodes.iter().rev().find(|node| node.is_named()).filter(|node| node.end_byte() == end)?;
    Some(text::indentation_at(text, statement.start_byte()))
}
