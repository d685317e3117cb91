//! Inserts and deletes the elements of a list, with their separators.

use std::ops::Range;

use super::bullets::column_at;
use super::own_lines::{self, as_lines_above, as_lines_below};
use super::placement::{Placement, Role, Side};
use super::slot::{Slot, ending_its_comment};
use super::{tabs, trailer};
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
            let ends_list = side == Some(Side::After)
                && list.terminator.as_ref().is_some_and(|mark| mark.end == end);
            let last = if ends_list { list.elements.len().checked_sub(1) } else { last };
            let (first, last) = match side {
                Some(Side::Before) => (first?, first?),
                Some(Side::After) => (last?, last?),
                None => (first?, last?),
            };
            // Without brackets, all of the list from the start of its line is the statement.
            let all = list.elements.first()?.range.start..list.elements.last()?.range.end;
            let is_statement = !list.is_bracketed
                && text::starts_line(text, range.start)
                && text::contains(range, &all);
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

/// The element beside which content goes.
struct Beside<'l> {
    list: &'l List,
    index: usize,
    side: Side,
    /// Where the element starts with its comments, or ends with those that follow it.
    edge: usize,
    /// Whether the anchor has its line to itself, or ends it with a bracket.
    wants_line: bool,
}

/// Inserts `content` as elements beside `range`, if that is whole elements of one list.
pub(super) fn beside_whole<'a>(
    source: &'a Source,
    range: &Range<usize>,
    side: Side,
    content: &str,
) -> Vec<Placement<'a>> {
    let Some(run) = Run::at(source, range, None) else { return Vec::new() };
    let content = content.strip_prefix(&source.punctuation().separator).unwrap_or(content);
    run.beside(source, range, side).insert(source, content)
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
        return run.beside(source, anchor, side).insert(source, content);
    }
    let (mark, element) = match side {
        Side::Before => (source.code_after(anchor.start), source.code_before(anchor.start)),
        Side::After => (source.code_before(anchor.end), source.code_after(anchor.end)),
    };
    let list = mark.filter(|mark| mark.is_mark()).and_then(|mark| List::of(source, mark.holder()?));
    let (Some(list), Some(token)) = (list, element) else { return Vec::new() };
    let index = list.elements.iter().position(|element| match side {
        Side::Before => {
            element.range.end == token.range.end || element.separator.as_ref() == Some(&token.range)
        }
        Side::After => element.range.start == token.range.start,
    });
    let Some(index) = index else { return Vec::new() };
    // The content goes right beside the bracket, so comments stay on the element's side of it.
    let (side, edge, wants_line) = match side {
        Side::Before => (
            Side::After,
            text[..anchor.start].trim_ascii_end().len(),
            text::starts_line(text, anchor.start),
        ),
        Side::After => {
            let line_end = trailer::end(source, anchor.end).min(token.range.start);
            (
                Side::Before,
                text::trimmed(text, line_end..token.range.end).start,
                text::ends_line(text, line_end),
            )
        }
    };
    Beside { list: &list, index, side, edge, wants_line }.insert(source, content)
}

impl Run {
    fn beside(&self, source: &Source, anchor: &Range<usize>, side: Side) -> Beside<'_> {
        let (index, edge) = match side {
            Side::Before => (self.first, anchor.start),
            Side::After => (self.last, self.list.elements[self.last].range.end),
        };
        Beside {
            list: &self.list,
            index,
            side,
            edge,
            wants_line: trailer::fills_lines(source, anchor),
        }
    }
}

impl Beside<'_> {
    fn insert<'a>(&self, source: &'a Source, content: &str) -> Vec<Placement<'a>> {
        let (text, separator) = (source.text(), source.punctuation().separator.as_str());
        let element = &self.list.elements[self.index];
        let point = |offset: usize| Slot::exactly(source, offset..offset);
        let probe = Slot { after: format!("{separator} "), ..point(element.range.start) };
        let Some(code_end) = probe.code_end(content) else { return Vec::new() };
        let (code, comment) = content.split_at(code_end);
        let has_separator = code.ends_with(separator);
        let code = code.strip_suffix(separator).unwrap_or(code);
        if !can_be_elements(source, code) || self.is_member(source, content) {
            return Vec::new();
        }
        let separated =
            |wanted: bool| [code, if wanted { separator } else { "" }, comment].concat();
        let line_end = trailer::end(source, element.range.end).max(self.edge);
        let has_line =
            text::starts_line(text, element.range.start) && text::ends_line(text, line_end);
        let is_line = !comment.is_empty() && comment != " "
            || own_lines::starts_with_break(content)
            || text::indentation(content).len() > 1;
        let wants_line = has_line || is_line || self.wants_line;
        let is_separated = element.separator.as_ref().is_some_and(|mark| mark.end <= line_end);
        let own_separator =
            (!is_separated).then(|| Splice::new(element.range.end..element.range.end, separator));
        let (target, comment) = (self.column(source), comment.trim_ascii_end());
        let (slot, written) = match self.side {
            Side::Before
                if text::starts_line(text, self.edge) && (wants_line || content.contains('\n')) =>
            {
                (
                    Slot::above(source, self.edge, target),
                    as_lines_above(&separated(true)).to_owned(),
                )
            }
            Side::After if text::ends_line(text, line_end) && wants_line => {
                // The terminator that ends the list stays at its end.
                let is_terminated =
                    !is_separated && trailer::delimiter_after(source, element.range.end).is_some();
                let end =
                    if is_terminated { element.range.end } else { text::line_end(text, line_end) };
                let slot = Slot {
                    others: own_separator.into_iter().collect(),
                    ..Slot::below(source, end, target)
                };
                (slot, as_lines_below(&separated(is_separated)).to_owned())
            }
            Side::Before => {
                let after = [separator, if comment.is_empty() { " " } else { comment }].concat();
                (Slot { after, ..point(self.edge) }, code.trim_ascii_start().to_owned())
            }
            Side::After => {
                let (before, after) = (format!("{separator} "), comment.to_owned());
                (
                    Slot { before, after, ..point(element.range.end) },
                    code.trim_ascii_start().to_owned(),
                )
            }
        };
        let slot = slot.like_item(element.range.clone());
        let is_own_line = slot.before == "\n" || slot.after == "\n";
        let readings = if is_own_line { slot.readings(&written) } else { slot.inline(&written) };
        let role = if self.list.is_bracketed { Role::Lines } else { Role::Text };
        let note = (!has_separator || !slot.others.is_empty()).then_some(Note::Delimiter);
        let finish =
            |placement| ending_its_comment(source, placement).inserting(role).noting(note.clone());
        readings
            .into_iter()
            .map(finish)
            .filter(|placement| became_elements(source, placement))
            .collect()
    }

    /// Whether `content` can stand behind the terminator that follows, though it may pass for an
    /// element too, as `init {}` does.
    fn is_member(&self, source: &Source, content: &str) -> bool {
        let is_last = self.side == Side::After && self.index + 1 == self.list.elements.len();
        self.list.terminator.as_ref().filter(|_| is_last).is_some_and(|mark| {
            let slot =
                Slot { after: "\n".to_owned(), ..Slot::below(source, mark.end, String::new()) };
            !source.is_broken_in(&slot.trial(content).result)
        })
    }

    /// The column of the nearest element that starts a line, or else one level inside the list.
    fn column(&self, source: &Source) -> String {
        let (text, (earlier, later)) = (source.text(), self.list.elements.split_at(self.index + 1));
        let mut starts = earlier.iter().rev().chain(later).map(|element| element.range.start);
        match starts.find(|&start| text::starts_line(text, start)) {
            Some(start) => column_at(source, start),
            None => column_at(source, self.list.elements[0].range.start) + &tabs::unit(text),
        }
    }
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
    source.is_broken_in(&trial.result)
        || source.has_carried_items()
        || trial.code_range().is_some_and(|code| Run::at(&trial.result, &code, None).is_some())
}
