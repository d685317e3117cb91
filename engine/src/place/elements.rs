//! Inserts and deletes the elements of a list, with their separators.

use std::ops::Range;

use super::bullets::column_at;
use super::own_lines::{self, as_lines_above, as_lines_below};
use super::placement::{Placement, Role, Side};
use super::slot::{Slot, ending_its_comment};
use super::trailer;
use crate::report::Note;
use crate::structure::{List, Source};
use crate::text::{self, Splice};

/// One or more neighbouring elements of a list.
struct Run {
    list: List,
    first: usize,
    last: usize,
}

impl Run {
    /// The elements that `range` is. With a `side`, only that end of it has to be an element's.
    fn at(source: &Source, range: &Range<usize>, side: Option<Side>) -> Option<Self> {
        let text = source.text();
        let start = source.code_after(range.start)?.range.start.max(range.start);
        let last_token = source.code_before(range.end).filter(|last| last.range.end > start)?;
        let end = last_token.range.end.min(range.end);
        let edge = if side == Some(Side::Before) { start..start + 1 } else { end - 1..end };
        List::around(source, &edge).find_map(|list| {
            let first = list.elements.iter().position(|element| element.range.start == start);
            let last = list.elements.iter().position(|element| {
                let separator = element.separator.as_ref().filter(|_| element.range.end > start);
                element.range.end == end || separator.is_some_and(|mark| mark.end == end)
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
            (first <= last && !is_statement).then_some(Self { list, first, last })
        })
    }
}

/// Deletes whole elements and leaves no hole.
pub(super) fn delete<'a>(source: &Source, range: &Range<usize>) -> Option<Placement<'a>> {
    let text = source.text();
    let Run { list, first, last } = Run::at(source, range, None)?;
    let previous = first.checked_sub(1).map(|index| &list.elements[index]);
    let (separator, next) = (&list.elements[last].separator, list.elements.get(last + 1));
    // A separator on a later line leads the next element, and goes without its line.
    let is_adjacent = |mark: &&Range<usize>| {
        mark.end <= range.end || text::is_blank(&text[range.end..mark.start])
    };
    let end =
        separator.as_ref().filter(is_adjacent).map_or(range.end, |mark| mark.end.max(range.end));
    let lone_in_tuple = list.is_tuple && list.elements.len() - (last + 1 - first) == 1;
    let spare = previous.and_then(|previous| previous.separator.clone());
    let spare = spare.filter(|_| separator.is_none() && !lone_in_tuple);
    let ends_statement = text[end..].starts_with(&source.punctuation().terminator);
    let before = text[..range.start].trim_ascii_end().len();
    let follows_code = source.code_before(range.start).is_some_and(|last| last.range.end == before);
    let gone = match next {
        _ if !ends_statement && trailer::fills_lines(source, &(range.start..end)) => {
            own_lines::emptied(text, range.start..trailer::end(source, end))
        }
        Some(_) if !text::ends_line(text, end) => {
            range.start..end + text::indentation(&text[end..]).len()
        }
        _ if previous.is_some()
            && follows_code
            && (spare.is_some() || !text::starts_line(text, range.start)) =>
        {
            before..end
        }
        _ => range.start..end,
    };
    let mut others: Vec<Splice> = spare.into_iter().map(|mark| Splice::new(mark, "")).collect();
    others.extend(
        separator.iter().filter(|mark| mark.end > end).map(|mark| Splice::new(mark.clone(), "")),
    );
    if let Some(lone) = next.filter(|next| lone_in_tuple && next.separator.is_none()) {
        others.push(Splice::new(lone.range.end..lone.range.end, &source.punctuation().separator));
    }
    let role = if list.is_bracketed { Role::Lines } else { Role::Text };
    Some(Placement::from(Splice::new(gone, "")).with(others).claiming(range.clone(), role))
}

/// Inserts `content` as elements beside `range`, if that is whole elements of one list.
pub(super) fn beside_whole<'a>(
    source: &'a Source,
    range: &Range<usize>,
    side: Side,
    content: &str,
) -> Vec<Placement<'a>> {
    let Some(run) = Run::at(source, range, None) else { return Vec::new() };
    let index = if side == Side::Before { run.first } else { run.last };
    let content = content.strip_prefix(&source.punctuation().separator).unwrap_or(content);
    insert(source, &run.list, index, range.start, side, content)
}

/// Inserts `content` as elements where `anchor` starts or ends one, or is a bracket beside one.
pub(super) fn at_anchor<'a>(
    source: &'a Source,
    anchor: &Range<usize>,
    side: Side,
    content: &str,
) -> Vec<Placement<'a>> {
    let text = source.text();
    if let Some(run) = Run::at(source, anchor, Some(side)) {
        return insert(source, &run.list, run.first, anchor.start, side, content);
    }
    let (mark, element) = match side {
        Side::Before => (source.code_after(anchor.start), source.code_before(anchor.start)),
        Side::After => (source.code_before(anchor.end), source.code_after(anchor.end)),
    };
    let list = mark.filter(|mark| mark.is_mark()).and_then(|mark| List::of(source, mark.parent()?));
    let (Some(list), Some(token)) = (list, element) else { return Vec::new() };
    let mut elements = list.elements.iter();
    let index = match side {
        Side::Before => elements.position(|element| {
            element.range.end == token.range.end || element.separator.as_ref() == Some(&token.range)
        }),
        Side::After => elements.position(|element| element.range.start == token.range.start),
    };
    let Some(index) = index else { return Vec::new() };
    if side == Side::Before {
        return insert(
            source,
            &list,
            index,
            list.elements[index].range.start,
            Side::After,
            content,
        );
    }
    // The first element's comments stay with it.
    let line_end = trailer::end(source, anchor.end);
    let start = text::trimmed(text, line_end..token.range.end).start;
    insert(source, &list, index, start, Side::Before, content)
}

/// `start` is where the element at `index` starts, with its comments.
fn insert<'a>(
    source: &'a Source,
    list: &List,
    index: usize,
    start: usize,
    side: Side,
    content: &str,
) -> Vec<Placement<'a>> {
    let (text, separator) = (source.text(), source.punctuation().separator.as_str());
    let element = &list.elements[index];
    let point = |offset: usize| Slot::exactly(source, offset..offset);
    let probe = Slot { after: format!("{separator} "), ..point(element.range.start) };
    let Some(code_end) = probe.code_end(content) else { return Vec::new() };
    let (code, comment) = content.split_at(code_end);
    let has_separator = code.ends_with(separator);
    let code = code.strip_suffix(separator).unwrap_or(code);
    if !can_be_elements(source, code) {
        return Vec::new();
    }
    let separated = |wanted: bool| [code, if wanted { separator } else { "" }, comment].concat();
    let target = column_at(source, element.range.start);
    let line_end = trailer::end(source, element.range.end);
    let needs_line = !text::is_blank(comment) || own_lines::starts_with_break(content);
    let has_line = text::starts_line(text, element.range.start);
    let comment = comment.trim_ascii_end();
    let (slot, written) = match side {
        Side::Before
            if text::starts_line(text, start)
                && (text::ends_line(text, line_end) || needs_line || content.contains('\n')) =>
        {
            (Slot::above(source, start, target), as_lines_above(&separated(true)).to_owned())
        }
        Side::Before => {
            let after = [separator, if comment.is_empty() { " " } else { comment }].concat();
            (Slot { after, ..point(start) }, code.trim_ascii_start().to_owned())
        }
        // The terminator that ends the list stays at its end.
        Side::After
            if has_line
                && element.separator.is_none()
                && trailer::delimiter_after(source, element.range.end).is_some() =>
        {
            let mut slot = Slot::below(source, element.range.end, target);
            slot.others.push(Splice::new(element.range.end..element.range.end, separator));
            (slot, as_lines_below(&separated(false)).to_owned())
        }
        Side::After if text::ends_line(text, line_end) && (has_line || needs_line) => {
            let mut slot = Slot::below(source, text::line_end(text, line_end), target);
            let is_separated = element.separator.as_ref().is_some_and(|mark| mark.end <= line_end);
            if !is_separated {
                slot.others.push(Splice::new(element.range.end..element.range.end, separator));
            }
            (slot, as_lines_below(&separated(is_separated)).to_owned())
        }
        Side::After => {
            let slot = point(element.range.end);
            (
                Slot { before: format!("{separator} "), after: comment.to_owned(), ..slot },
                code.trim_ascii_start().to_owned(),
            )
        }
    };
    let slot = Slot { model: element.range.clone(), names_item: true, ..slot };
    let is_own_line = slot.before == "\n" || slot.after == "\n";
    let readings = if is_own_line { slot.readings(&written) } else { slot.inline(&written) };
    let role = if list.is_bracketed { Role::Lines } else { Role::Text };
    let note = (!has_separator || !slot.others.is_empty()).then_some(Note::Delimiter);
    let finish =
        |placement| ending_its_comment(source, placement).inserting(role).noting(note.clone());
    readings
        .into_iter()
        .map(finish)
        .filter(|placement| became_elements(source, placement))
        .collect()
}

/// No check catches a stray separator among the unparsed tokens of a macro call, so this has to.
fn can_be_elements(source: &Source, code: &str) -> bool {
    let marks = source.punctuation();
    let is_attribute = || {
        let last_line = text::line_at(code, code.len()).trim_ascii();
        !last_line.starts_with(|c| marks.is_word(c) || marks.quotes.contains(c))
            && source.is_attribute(last_line)
    };
    !text::is_blank(code)
        && !code.ends_with(&marks.terminator)
        && !code.trim_ascii_start().starts_with(&marks.separator)
        && !is_attribute()
}

fn became_elements(source: &Source, placement: &Placement<'_>) -> bool {
    let trial = placement.trial(source);
    // Where the grammar cannot read the content, the strict parser will judge.
    trial.result.has_grammar_error() == Some(true)
        || trial.code_range().is_some_and(|code| Run::at(&trial.result, &code, None).is_some())
}
