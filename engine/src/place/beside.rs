//! Inserts content beside an item, or beside other code whose extent is known.

use std::ops::Range;

use tenon_sdk::Item;
use tree_sitter::Node;

use super::bullets::{column_at, leads_line};
use super::confirm::{Verdict, confirm};
use super::own_lines::{self, as_lines_above, as_lines_below};
use super::placement::{Placement, Placements, Role, Side, later};
use super::slot::{Slot, ending_its_comment};
use super::{delimiters, elements, shared, trailer};
use crate::locate::label;
use crate::report::Note;
use crate::structure::{Source, enclosing, is_among};
use crate::text::{self, width};

/// The innermost item in whose decorations or head `range` lies. The bracket that opens its body
/// counts as head.
pub(super) fn headed_by<'a>(source: &'a Source, range: &Range<usize>) -> Option<&'a Item> {
    let text = source.text();
    let filled = text::trimmed(text, range.clone());
    let item = enclosing(source.items().ok()?, filled.start)?;
    let mut openers = source.punctuation().brackets.iter().map(|(opener, _)| opener);
    let opener = openers.find(|opener| text[item.body.clone()].starts_with(*opener));
    let head_end = opener.map_or(item.head.end, |opener| item.body.start + opener.len());
    (filled.end <= head_end).then_some(item)
}

pub(super) fn item<'a>(
    source: &'a Source,
    item: &'a Item,
    side: Side,
    content: &'a str,
) -> Placements<'a> {
    if let Some(statement) = shared::statement_of(source, item) {
        let whole = Neighbour { source, range: statement, role: Role::Lines, is_elements: false };
        let names = shared::insert(source, item, side, content).into_iter();
        return Box::new(names.chain(later(move || whole.insert(side, content))));
    }
    let neighbour = Neighbour {
        source,
        range: item.whole.clone(),
        role: Role::Sibling(item),
        is_elements: true,
    };
    let readings = neighbour.clone().insert(side, content);
    let fallbacks = later(move || -> Placements<'a> {
        let Some(first) = neighbour.insert(side, content).next() else {
            return Box::new(std::iter::empty());
        };
        let joined = first.clone().inserting(Role::Inside(item));
        if side == Side::After
            && is_meant_to_join(source, item, &first, content)
            && matches!(confirm(source, &joined), Verdict::Confirmed)
        {
            return Box::new(std::iter::once(
                joined.noting([Note::JoinedItem(label(source, item))]),
            ));
        }
        let is_outer =
            |outer: &&Item| outer.whole != item.whole && text::contains(&outer.whole, &item.whole);
        let outer = harmed_by(source, &first).filter(is_outer);
        Box::new(outer.into_iter().flat_map(move |outer| instead(source, outer, side, content)))
    });
    Box::new(readings.chain(fallbacks))
}

/// Whether content after `item` can only be more of it: lines that the sender indented deeper,
/// members of another kind, or its docstring.
fn is_meant_to_join(
    source: &Source,
    item: &Item,
    placement: &Placement<'_>,
    content: &str,
) -> bool {
    let first = text::trimmed(content, 0..content.len()).start;
    let trial = placement.trial(source);
    let Some(code) = trial.code_range() else { return false };
    width(text::indentation_at(content, first)) > width(&column_at(source, item.whole.start))
        || trial.items().first().is_some_and(|new| new.whole.contains(&code.start))
            && !placement.notes.contains(&Note::Reindented)
        || trial.result.docstrings_within(code.clone()).contains(&code)
}

/// The item that a reading would cut short or leave.
pub(super) fn harmed_by<'a>(source: &'a Source, placement: &Placement<'_>) -> Option<&'a Item> {
    // In a text with syntax errors the item's extent is uncertain, so moving past it is a guess.
    let Verdict::Flawed(flaw) = confirm(source, placement) else { return None };
    flaw.item(source)
}

/// Inserts beside an item that the caller did not name, and says so.
pub(super) fn instead<'a>(
    source: &'a Source,
    outer: &'a Item,
    side: Side,
    content: &'a str,
) -> Placements<'a> {
    let note = Note::BesideItem(label(source, outer));
    let neighbour = Neighbour {
        source,
        range: outer.whole.clone(),
        role: Role::Sibling(outer),
        is_elements: true,
    };
    Box::new(neighbour.insert(side, content).map(move |placed| placed.noting([note.clone()])))
}

/// The same, if the content is a whole item of that one's kind.
pub(super) fn if_alike<'a>(
    source: &'a Source,
    item: &'a Item,
    side: Side,
    content: &'a str,
) -> impl Iterator<Item = Placement<'a>> {
    instead(source, item, side, content).take(2).filter(move |placed| {
        let trial = placed.trial(source);
        !source.is_broken_in(&trial.result) && trial.is_item_like(item)
    })
}

/// Whole statements or elements, beside which content goes.
#[derive(Clone)]
pub(super) struct Neighbour<'a> {
    pub source: &'a Source,
    pub range: Range<usize>,
    pub role: Role<'a>,
    /// Whether it can be elements of a list.
    pub is_elements: bool,
}

impl<'a> Neighbour<'a> {
    pub fn insert(self, side: Side, content: &'a str) -> Placements<'a> {
        let (source, role) = (self.source, self.role);
        let mut readings = Vec::new();
        if self.is_elements {
            readings = elements::beside_whole(source, &self.range, side, content);
        }
        let plain = later(move || {
            let (slot, lines) = self.slot(side, content);
            let marked = delimiters::insert(
                &slot,
                &self.range,
                side,
                lines,
                matches!(role, Role::Sibling(_)),
            );
            marked.chain(self.past_blank_line(side, lines))
        });
        let all = readings.into_iter().chain(plain);
        Box::new(all.map(move |placement| ending_its_comment(source, placement).inserting(role)))
    }

    /// Its slot, and the content without the breaks that the slot supplies.
    fn slot(&self, side: Side, content: &'a str) -> (Slot<'a>, &'a str) {
        let (source, Range { start, end }) = (self.source, self.range.clone());
        let text = source.text();
        let target = own_lines::column_of_first_code(source, &self.range);
        let line_end = trailer::end(source, end);
        let point = |offset: usize| Slot::exactly(source, offset..offset);
        let (slot, content) = match side {
            Side::Before if text::starts_line(text, start) => {
                (Slot::above(source, start, target), as_lines_above(content))
            }
            // The content takes the place after the bullet, and what stood there moves down.
            Side::Before if leads_line(source, start) => (
                Slot { after: format!("\n{target}"), target, ..point(start) },
                as_lines_above(content.trim_ascii_start()),
            ),
            Side::After
                if text::ends_line(text, line_end)
                    && (leads_line(source, start) || !self.is_in_list()) =>
            {
                (
                    Slot::below(source, text::line_end(text, line_end), target),
                    as_lines_below(content),
                )
            }
            // Code that shares its line gets the content on that line.
            Side::Before => (Slot { after: " ".to_owned(), ..point(start) }, content.trim_ascii()),
            Side::After => {
                let end = trailer::delimiter_after(source, end).map_or(end, |mark| mark.end);
                (Slot { before: " ".to_owned(), ..point(end) }, content.trim_ascii())
            }
        };
        (slot.like_item(self.range.clone()), content)
    }

    fn is_in_list(&self) -> bool {
        let spaced = &self.source.syntax().spaced_lists;
        let is_around = |node: &Node<'_>| {
            node.start_byte() < self.range.start && self.range.end < node.end_byte()
        };
        self.source
            .nodes_over(&self.range)
            .iter()
            .rfind(|node| is_around(node))
            .is_some_and(|node| is_among(node, spaced))
    }

    /// A line that is continued onto a blank one ends only there.
    fn past_blank_line(self, side: Side, content: &'a str) -> impl Iterator<Item = Placement<'a>> {
        later(move || {
            let (text, (slot, _)) = (self.source.text(), self.slot(side, content));
            let next = text::next_line_start(text, slot.range.start);
            if slot.before != "\n" || next == text.len() || !text::ends_line(text, next) {
                return Vec::new();
            }
            let line_end = text::line_end(text, next);
            Slot { range: line_end..line_end, ..slot }.readings(content)
        })
    }
}

/// The content beside `neighbour` on its line, where the two are statements that need terminators.
pub(super) fn delimited_in_line<'a>(
    source: &'a Source,
    neighbour: &Range<usize>,
    side: Side,
    content: &'a str,
) -> Placements<'a> {
    let is_terminated = |offset: usize| {
        let mut nodes = source.nodes_over(&(offset..offset + 1)).into_iter();
        nodes
            .any(|node| is_among(&node, &source.syntax().terminated) && node.start_byte() == offset)
    };
    if !is_terminated(neighbour.start) || !delimiters::is_needed_after(source, neighbour) {
        return Box::new(std::iter::empty());
    }
    let neighbour =
        Neighbour { source, range: neighbour.clone(), role: Role::Lines, is_elements: false };
    let is_statement = move |placed: &Placement<'_>| {
        let trial = placed.trial(source);
        trial.code().next().is_some_and(|first| {
            trial.result.is_block(&first.path[first.largest_started().max(1) - 1])
        })
    };
    Box::new(neighbour.insert(side, content).take(1).filter(is_statement))
}
