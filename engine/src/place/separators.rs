//! Supplies and removes the commas of a list.

use std::ops::Range;

use tenon_sdk::Indentation;

use super::layout::Slot;
use super::{Side, delete, own_lines};
use crate::structure::{List, Source};
use crate::text::{self, Splice};

/// The end of what trails `offset` on its line and belongs to the text before it: a `,` or `;`,
/// and a comment.
pub(super) fn after_trailer(source: &Source, offset: usize) -> usize {
    let text = source.text();
    if source.indentation() == Indentation::Verbatim {
        return offset;
    }
    let line = &text[offset..text::line_end(text, offset)];
    let rest = line.trim_ascii_start().strip_prefix([',', ';']).unwrap_or(line);
    let (after_mark, line_end) = (offset + line.len() - rest.len(), offset + line.len());
    let comment = text::trimmed(text, after_mark..line_end);
    let is_comment = source.starts_comment(&text[comment.clone()])
        && source.in_comment(comment.start)
        && source.in_comment(comment.end - 1);
    let closed = || {
        !source.in_comment(line_end)
            || text::next_line_start(text, line_end) >= text.len()
            || !source.in_comment(text::next_line_start(text, line_end))
            || source.starts_comment(text[line_end..].trim_ascii_start())
    };
    if is_comment && closed() { line_end } else { after_mark }
}

/// Whether `range` and its trailer have their lines to themselves.
pub(super) fn fills_lines(source: &Source, range: &Range<usize>) -> bool {
    text::starts_line(source.text(), range.start)
        && text::ends_line(source.text(), after_trailer(source, range.end))
}

/// Whether `range` is a node that ends in its own comma, as a match arm does. The anchor may have
/// left that comma out.
pub(super) fn holds_its_comma(source: &Source, range: &Range<usize>) -> bool {
    let end = range.end + usize::from(source.text()[range.end..].starts_with(','));
    source.text()[..end].ends_with(',') && source.is_node(&(range.start..end))
}

/// Whether the bracket that ends at `end` opens a list that has elements.
pub(super) fn opens_filled_list(source: &Source, end: usize) -> bool {
    let text = source.text();
    text[..end].ends_with(['(', '[', '{', '<'])
        && List::around(source, &(end - 1..end)).next().is_some_and(|list| {
            list.elements.first().is_some_and(|first| first.range.start == next_code(source, end))
        })
}

/// The first offset from `offset` that is neither blank nor on a line's comment.
fn next_code(source: &Source, offset: usize) -> usize {
    let text = source.text();
    let mut rest = text[offset..].trim_ascii_start();
    while source.starts_comment(rest) && source.in_comment(text.len() - rest.len()) {
        rest = text[text::next_line_start(text, text.len() - rest.len())..].trim_ascii_start();
    }
    text.len() - rest.len()
}

/// Where a comment starts on one line of content, which has no tree.
pub(super) fn trailing_comment(source: &Source, line: &str) -> Option<usize> {
    let (mut quote, mut escaped, mut spaced) = (None, false, true);
    line.char_indices().find_map(|(offset, character)| {
        match quote {
            None if spaced && source.starts_comment(&line[offset..]) => return Some(offset),
            None if matches!(character, '"' | '\'' | '`') => quote = Some(character),
            Some(open) if open == character && !escaped => quote = None,
            _ => {}
        }
        (escaped, spaced) =
            (!escaped && character == '\\', character.is_whitespace() || character == ',');
        None
    })
}

/// The list in which `range` is one or more whole elements, with the first and the last of them.
/// With a `side`, only that end of `range` has to be an element's.
fn elements_at(
    source: &Source,
    range: &Range<usize>,
    side: Option<Side>,
) -> Option<(List, usize, usize)> {
    let text = source.text();
    let edge = match side {
        Some(Side::Before) => range.start..range.start + 1,
        _ => range.end - 1..range.end,
    };
    // An element's comments come before its node.
    let start = next_code(source, range.start);
    List::around(source, &edge).find_map(|list| {
        let first = list
            .elements
            .iter()
            .position(|element| (range.start..=start).contains(&element.range.start));
        let last = list.elements.iter().position(|element| {
            let trailer = || {
                text::line_end(text, element.range.end) >= range.end
                    && after_trailer(source, element.range.end) >= range.end
            };
            element.range.end <= range.end
                && element.range.end > range.start
                && (element.range.end == range.end || trailer())
        });
        let (first, last) = match side {
            Some(Side::Before) => (first?, first?),
            Some(Side::After) => (last?, last?),
            None => (first?, last?),
        };
        // Without brackets, a line of its own is the statement and not one of its elements.
        let is_statement = !list.is_bracketed
            && text::starts_line(text, range.start)
            && range.start <= list.elements.first()?.range.start;
        (first <= last && start < range.end && !is_statement).then_some((list, first, last))
    })
}

/// Deletes whole elements and leaves no hole.
pub(super) fn delete(source: &Source, range: &Range<usize>) -> Option<Splice> {
    let text = source.text();
    let (list, first, last) = elements_at(source, range, None)?;
    let previous = first.checked_sub(1).map(|index| &list.elements[index]);
    let (comma, next) = (list.elements[last].comma, list.elements.get(last + 1));
    let end = comma.map_or(range.end, |comma| range.end.max(comma + 1));
    let lone_in_tuple = list.is_tuple && list.elements.len() - (last + 1 - first) == 1;
    let ends_statement = text[end..].starts_with(';');
    let own_lines = !ends_statement && fills_lines(source, &(range.start..end));
    let spare_comma =
        previous.and_then(|previous| previous.comma).filter(|_| comma.is_none() && !lone_in_tuple);
    let gone = match next {
        _ if own_lines => delete::emptied(text, range.start..after_trailer(source, end)),
        Some(_) if !text::ends_line(text, end) => {
            range.start..end + text::indentation(&text[end..]).len()
        }
        _ if previous.is_some() && !text::starts_line(text, range.start) => {
            text[..range.start].trim_ascii_end().len()..end
        }
        _ => range.start..end,
    };
    Some(match (spare_comma, next) {
        (Some(comma), _) if own_lines => Splice::new(
            comma..gone.end,
            &text
                [comma + 1..text::next_line_start(text, text[..gone.start].trim_ascii_end().len())],
        ),
        (Some(comma), _) if text::is_blank(&text[comma + 1..gone.start]) => {
            Splice::new(comma..gone.end, "")
        }
        (Some(comma), _) => Splice::new(comma..gone.end, &text[comma + 1..gone.start]),
        (None, Some(next)) if lone_in_tuple && next.comma.is_none() => {
            Splice::new(gone.start..next.range.end, format!("{},", &text[gone.end..next.range.end]))
        }
        _ => Splice::new(gone, ""),
    })
}

/// Inserts `content` as elements beside the element that `range` starts or ends.
pub(super) fn insert(
    source: &Source,
    range: &Range<usize>,
    side: Side,
    content: &str,
) -> Vec<Splice> {
    let text = source.text();
    let Some(code_end) = end_of_elements(source, content) else { return Vec::new() };
    let Some((list, index, _)) = elements_at(source, range, Some(side)) else { return Vec::new() };
    let element = &list.elements[index];
    let (code, comment) = content.split_at(code_end);
    let code = code.strip_suffix(',').unwrap_or(code);
    let with_comma = |wanted: bool| [code, if wanted { "," } else { "" }, comment].concat();
    let target = text::indentation_at(text, element.range.start).to_owned();
    let has_line = text::starts_line(text, element.range.start);
    let trailer = after_trailer(source, element.range.end);
    let needs_line = !text::is_blank(comment) || own_lines::starts_with_break(content);
    let wants_lines = text::ends_line(text, trailer) || needs_line || content.contains('\n');
    let comment = comment.trim_ascii_end();
    let code = code.trim_ascii_start();
    match side {
        Side::Before if text::starts_line(text, range.start) && wants_lines => {
            Slot::above(source, range.start, target)
                .readings(own_lines::as_lines_above(&with_comma(true)))
        }
        Side::Before => {
            let after = if comment.is_empty() { ", ".to_owned() } else { format!(",{comment}") };
            Slot { after, ..Slot::exactly(source, range.start..range.start) }.inline(code)
        }
        Side::After if text::ends_line(text, trailer) && (has_line || needs_line) => {
            let mut slot = Slot::below(source, text::line_end(text, trailer), target);
            if element.comma.is_none() {
                slot.range.start = element.range.end;
                slot.before = format!(",{}\n", &text[slot.range.clone()]);
            }
            let comma_follows = element.comma.is_some_and(|comma| comma < trailer);
            slot.readings(own_lines::as_lines_below(&with_comma(comma_follows)))
        }
        Side::After => Slot {
            before: ", ".to_owned(),
            after: comment.to_owned(),
            ..Slot::exactly(source, element.range.end..element.range.end)
        }
        .inline(code),
    }
}

/// Inserts `content` after the element that ends before the bracket or comma at `offset`, unless a
/// comma already parts the two.
pub(super) fn append(source: &Source, offset: usize, content: &str) -> Vec<Splice> {
    let list = List::around(source, &(offset..offset + 1)).next();
    let mut elements = list.into_iter().flat_map(|list| list.elements);
    let last = elements.rfind(|element| element.range.end <= offset);
    let last = last.filter(|last| next_code(source, last.range.end) == offset);
    match last {
        Some(last) if !content.trim_ascii_start().starts_with(',') => {
            insert(source, &last.range, Side::After, content)
        }
        _ => Vec::new(),
    }
}

/// `content` with a comma after its last code, if it is elements that lack one.
pub(super) fn with_comma(source: &Source, content: &str) -> Option<String> {
    let (code, rest) = content.split_at(end_of_elements(source, content)?);
    (!code.ends_with(',')).then(|| format!("{code},{rest}"))
}

/// Where the code of `content` ends, if it can be elements of a list. No check catches a stray
/// comma in a macro call, or one that turns `+ b` into an element, so this has to.
fn end_of_elements(source: &Source, content: &str) -> Option<usize> {
    let end = end_of_code(source, content)?;
    let last_line = text::line_at(&content[..end], end).trim_ascii();
    let is_attribute = last_line.starts_with("#[") && last_line.ends_with(']');
    let continues = ["+ ", "- ", "* ", "& ", "| "]
        .iter()
        .any(|operator| content.trim_ascii_start().starts_with(operator));
    (!is_attribute && !continues && !last_line.ends_with(';')).then_some(end)
}

/// Where the last code in `content` ends. `None` where it is all comments.
pub(super) fn end_of_code(source: &Source, content: &str) -> Option<usize> {
    let mut end = content.len();
    loop {
        end = content[..end].trim_ascii_end().len();
        let block = content[..end].strip_suffix("*/").and_then(|rest| rest.rfind("/*"));
        let start = text::line_start(content, block.unwrap_or(end));
        match trailing_comment(source, &content[start..end]) {
            _ if end == 0 => return None,
            Some(comment) => end = start + comment,
            None => return Some(end),
        }
    }
}
