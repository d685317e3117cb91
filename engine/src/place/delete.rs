//! Deletes text, with the lines that it empties and the delimiter that it leaves spare.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::bullets::{column_at, leads_line};
use super::own_lines::emptied;
use super::placement::{Placement, Placements, Role};
use super::{elements, shared, trailer};
use crate::structure::{Sort, Source};
use crate::text::{self, Splice, width};

/// Deletes what an anchor matched. Where that is all of an item, its decorations go too.
pub(super) fn text<'a>(source: &'a Source, range: Range<usize>) -> Placements<'a> {
    let (text, marks) = (source.text(), source.punctuation());
    let filled = text::trimmed(text, range.clone());
    if filled.is_empty() {
        return Box::new(std::iter::once(Splice::new(range, "").into()));
    }
    let is_all_of = |item: &&Item| {
        let own = &text[item.whole.clone()];
        let code_end = item.whole.start + own.strip_suffix(&marks.terminator).unwrap_or(own).len();
        let value_end = if item.body.is_empty() { item.head.end } else { item.body.end };
        // What follows the value on later lines is its docstring.
        let ends_above_docs = filled.end == value_end
            && source
                .docstrings_within(value_end..item.whole.end)
                .iter()
                .any(|docs| docs.start > value_end);
        (item.whole.start..=item.head.start).contains(&filled.start)
            && (ends_above_docs
                || (code_end..=trailer::end(source, item.whole.end)).contains(&filled.end))
    };
    let items = source.items().unwrap_or_default();
    let starts_here = |item: &&Item| (item.whole.start..=item.head.start).contains(&filled.start);
    // Without its value, a bullet would be an empty element.
    let is_its_value = |item: &&Item| {
        item.body == filled && marks.bullets.iter().any(|bullet| *bullet == text[item.head.clone()])
    };
    let named = items.iter().filter(starts_here).find(is_all_of);
    match items.iter().find(is_its_value).or(named) {
        Some(whole) if !shared::shares_its_value(source, whole) => {
            let exact =
                Placement::from(Splice::new(range, "")).claiming(filled.clone(), Role::Phrase);
            Box::new(item_through(source, whole, filled.end).chain([exact]))
        }
        _ => fragment(source, range),
    }
}

/// Deletes text that is no item: as elements of a list, or else with the lines that it empties.
pub(super) fn fragment<'a>(source: &'a Source, range: Range<usize>) -> Placements<'a> {
    let (text, marks) = (source.text(), source.punctuation());
    let mut filled = text::trimmed(text, range.clone());
    let mut gone = range.clone();
    let with_mark =
        trailer::delimiter_after(source, filled.end).map_or(filled.end, |mark| mark.end);
    let statements = [filled.end, with_mark].into_iter().rfind(|&end| {
        trailer::fills_lines(source, &filled) && is_whole_nodes(source, &(filled.start..end))
    });
    if let Some(end) = statements {
        // Left behind, a statement's attributes would apply to the next one.
        let start = source.attributes_start(filled.start).unwrap_or(filled.start);
        let is_element = text[..end].ends_with(&marks.separator);
        let end = if is_element { trailer::end(source, filled.end) } else { end };
        (filled.start, gone) = (start, gone.start.min(start)..gone.end.max(end));
    }
    if statements != Some(with_mark) && with_mark > filled.end {
        gone = beside_delimiter(source, &filled, with_mark).unwrap_or(gone);
    }
    let elements = text[filled.clone()]
        .strip_prefix(&marks.separator)
        .map_or(filled.clone(), |rest| text::trimmed(text, filled.end - rest.len()..filled.end));
    let in_list = elements::delete(source, &elements).filter(|_| !elements.is_empty());
    let mut plain = vec![Placement::from(Splice::new(emptied(text, gone.clone()), ""))];
    if statements.is_some() {
        plain[0] = plain[0].clone().claiming(text::trimmed(text, gone), Role::Lines);
    } else {
        plain.push(Splice::new(range, "").into());
    }
    Box::new(in_list.into_iter().chain(plain))
}

/// What goes with code that a delimiter follows, up to `end`: the terminator of a statement that
/// shares its line, or else the line break that would leave the delimiter alone on a line.
fn beside_delimiter(source: &Source, code: &Range<usize>, end: usize) -> Option<Range<usize>> {
    let (text, first) = (source.text(), source.token_at(code.start)?);
    let is_statement = source.is_block(&first.path[first.largest_started().max(1) - 1])
        && text[..end].ends_with(&source.punctuation().terminator)
        && (is_whole_nodes(source, code) || is_whole_nodes(source, &(code.start..end)));
    if is_statement {
        return Some(code.start..end + text::indentation(&text[end..]).len());
    }
    let before =
        source.tokens_before(code.start).next().filter(|last| last.sort != Sort::Comment)?;
    trailer::fills_lines(source, code).then_some(before.range.end..code.end)
}

/// Deletes `range` with the lines that it empties, and nothing else.
pub(super) fn lines<'a>(source: &'a Source, range: Range<usize>) -> Placements<'a> {
    let placement = Placement::from(Splice::new(emptied(source.text(), range.clone()), ""));
    Box::new(std::iter::once(placement.claiming(range, Role::Phrase)))
}

/// Whether `range` is one or more whole nodes of one parent, and not just the start of a larger one.
pub(super) fn is_whole_nodes(source: &Source, range: &Range<usize>) -> bool {
    let (Some(first), Some(last)) = (source.token_at(range.start), source.code_before(range.end))
    else {
        return false;
    };
    let (started, ended) = (first.largest_started(), source.largest_ended(&last));
    let shared = first.path.iter().zip(&last.path).take_while(|(a, b)| a == b).count();
    first.sort != Sort::Comment
        && first.range.start == range.start
        && last.range.end <= range.end
        && started.max(ended) <= shared
        && first.path.get(started.max(ended)).is_some_and(|node| node.is_named())
}

/// Deletes an item, with its delimiter and trailing comment.
pub(super) fn item<'a>(source: &'a Source, item: &'a Item) -> Placements<'a> {
    item_through(source, item, item.whole.end)
}

/// The same, where the anchor quoted some of those, up to `end`.
fn item_through<'a>(source: &'a Source, item: &'a Item, end: usize) -> Placements<'a> {
    let text = source.text();
    let range = item.whole.start..end.max(item.whole.end);
    let in_list = elements::delete(source, &range).or_else(|| shared::delete(source, item));
    let line_end = trailer::end(source, range.end);
    let fills_lines = trailer::fills_lines(source, &range);
    let gone = if fills_lines {
        emptied(text, range.start..line_end)
    } else if leads_line(source, range.start) && text::ends_line(text, line_end) {
        after_bullet(source, range.start..line_end)
    } else {
        let end = trailer::delimiter_after(source, range.end).map_or(range.end, |mark| mark.end);
        match text::ends_line(text, end) {
            true => text[..range.start].trim_end_matches([' ', '\t']).len()..end,
            false => range.start..end + text::indentation(&text[end..]).len(),
        }
    };
    let plain = Placement::from(Splice::new(gone, "")).claiming(range, Role::Lines);
    Box::new(in_list.into_iter().chain([plain]).map(move |mut placement| {
        if fills_lines {
            placement.main.range = with_spare_blanks(source, placement.main.range);
        }
        placement
    }))
}

/// What goes with an item that follows a bullet: its next sibling moves up into its place.
///
/// ```text
/// - name: a      - run: b
///   run: b
/// ```
fn after_bullet(source: &Source, range: Range<usize>) -> Range<usize> {
    let text = source.text();
    let next = source.code_after(range.end);
    if next.is_some_and(|next| {
        column_at(source, next.range.start).len() == column_at(source, range.start).len()
            && text::starts_line(text, next.range.start)
    }) {
        return range.start..text::trimmed(text, range.end..text.len()).start;
    }
    text[..range.start].trim_end_matches(' ').len()..range.end
}

/// An item between two gaps leaves one, and the first or last of a block leaves none.
fn with_spare_blanks(source: &Source, Range { start, end }: Range<usize>) -> Range<usize> {
    let text = source.text();
    let (before, after) = (text[..start].trim_ascii_end(), text[end..].trim_ascii_start());
    if !text[..end].ends_with('\n') {
        return if after.is_empty() {
            text::line_end(text, before.len()).min(start)..end
        } else {
            start..end
        };
    }
    let next = text.len() - after.len();
    let gap_start =
        if before.is_empty() { 0 } else { text::next_line_start(text, before.len()).min(start) };
    let column = |offset| width(text::indentation_at(text, offset));
    let own_column = column(text::trimmed(text, start..end).start);
    let is_code = source.indentation() != Indentation::Verbatim;
    let next_token = source.token_at(next);
    let is_last = after.is_empty()
        || next_token.as_ref().is_some_and(|next| source.closes_block(next))
        || column(next) < own_column && !next_token.is_some_and(|next| source.is_at_margin(&next));
    let opens = || {
        source.code_before(start).is_some_and(|last| {
            last.is_mark()
                && last.range.end == before.len()
                && source.punctuation().is_opener(last.text)
        })
    };
    let is_first = before.is_empty() || is_code && (column(before.len()) < own_column || opens());
    if is_last {
        gap_start..end
    } else if is_first || gap_start < start {
        start..text::line_start(text, next).max(end)
    } else {
        start..end
    }
}
