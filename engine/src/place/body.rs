//! Writes inside an item's body.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::beside::Neighbour;
use super::bullets::{column_at, leads_line};
use super::decorations::without_margins;
use super::placement::{Placement, Placements, Role, Side, later};
use super::slot::Slot;
use super::{attach, delete, delimiters, own_lines, tabs, trailer};
use crate::structure::{Source, Token, is_among};
use crate::text::{self, Splice};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Statements or members in brackets of the item's own: `fn a() { … }`.
    Block,
    /// The same without brackets: what follows `def a():`, or a heading.
    Lines,
    /// A value in brackets, whose elements are the item's: `a = [ … ]`.
    Collection,
    /// Any other value. Its brackets, if it has any, go with it: `() => [a, b]`.
    Value,
}

#[derive(Clone)]
pub(super) struct Body<'a> {
    source: &'a Source,
    item: &'a Item,
    shape: Shape,
    /// All that lies between its brackets, or between its head and what closes it.
    room: Range<usize>,
    /// The text in that room.
    inner: Range<usize>,
    /// Whether a bracket or a word closes it.
    is_closed: bool,
}

impl<'a> Body<'a> {
    /// `None` for an item that has no body, and no place for one.
    pub fn of(source: &'a Source, item: &'a Item) -> Option<Self> {
        let after_head = item.head.end..item.body.end.max(item.head.end);
        let open = |shape| Self {
            source,
            item,
            shape,
            room: after_head.clone(),
            inner: item.body.clone(),
            is_closed: false,
        };
        let closed = |shape, room: Range<usize>| Self {
            inner: text::trimmed(source.text(), room.clone()),
            room,
            is_closed: true,
            ..open(shape)
        };
        if source.indentation() == Indentation::Verbatim {
            return Some(open(Shape::Lines));
        }
        let closer = text::trimmed(source.text(), after_head.end..item.whole.end);
        if !closer.is_empty() && has_tags(source) {
            return Some(closed(Shape::Lines, item.head.end..closer.start));
        }
        let is_bound = binder(source, item).is_some();
        let is_block = |token: Option<Token<'_>>| {
            token
                .and_then(|token| token.parent())
                .is_some_and(|node| is_among(&node, &source.syntax().blocks))
        };
        // Where the pack names no blocks, any body is taken for one unless a binder leads to it.
        let may_be_block = source.syntax().blocks.is_empty() || source.has_carried_items();
        let is_bare_block = is_bare_block(source, item);
        if let Some(room) = between_brackets(source, item).filter(|_| !is_bare_block) {
            return Some(match is_block(source.token_at(item.body.start)) {
                true => closed(Shape::Block, room),
                false if is_bound => closed(Shape::Collection, room),
                false if may_be_block => closed(Shape::Block, room),
                false => open(Shape::Value),
            });
        }
        let last = source.code_before(item.whole.end);
        if let Some(last) = &last
            && last.is_among(&source.punctuation().closing_words)
            && last.range.start >= item.head.end
            && (item.body.is_empty() || last.range.start >= item.body.end)
        {
            return Some(closed(Shape::Lines, item.head.end..last.range.start));
        }
        // A table's header, say, is part of the block that it starts.
        let starts_block = is_block(source.code_before(item.head.end));
        if !item.body.is_empty() {
            let is_below = may_be_block && text::starts_line(source.text(), item.body.start);
            return Some(open(if is_bare_block || starts_block || is_below {
                Shape::Lines
            } else {
                Shape::Value
            }));
        }
        let is_unfinished = last.is_none_or(|last| !source.punctuation().is_delimiter(last.text));
        let shape = match is_bound {
            true => Shape::Value,
            false if starts_block || may_be_block && is_unfinished => Shape::Lines,
            false => return None,
        };
        Some(Self { room: item.head.end..item.head.end, ..open(shape) })
    }

    /// Whether it is statements or members without brackets.
    pub fn is_lines(&self) -> bool {
        self.shape == Shape::Lines
    }

    /// Whether it is statements, members or elements, or can become such.
    pub fn holds_a_sequence(&self) -> bool {
        self.shape != Shape::Value || self.inner.is_empty()
    }

    /// Its text, without its brackets.
    pub fn inner(&self) -> Range<usize> {
        self.inner.clone()
    }

    fn role(&self) -> Role<'a> {
        Role::Inside(self.item)
    }

    pub fn clear(self) -> Placements<'a> {
        delete::lines(self.source, self.inner)
    }

    pub fn replace(self, content: &'a str) -> Placements<'a> {
        let content = without_margins(content);
        let (source, item, role) = (self.source, self.item, self.role());
        let whole = move || {
            let content = if leads_line(source, item.body.start) {
                content
            } else {
                content.trim_ascii_start()
            };
            delimiters::replace(source, item.body.clone(), content, role)
        };
        let body = self.clone();
        let inside = later(move || body.replace_inner(content));
        match self.shape {
            Shape::Lines => Box::new(inside),
            Shape::Value if self.inner.is_empty() => self.fill(content),
            Shape::Value if source.indentation() != Indentation::Significant => Box::new(whole()),
            Shape::Value => Box::new(whole().chain(later(move || self.on_own_lines(content)))),
            Shape::Block if !self.brings_brackets(content) => Box::new(inside.chain(later(whole))),
            // Content with an indentation of its own was written between the brackets.
            Shape::Collection
                if !text::indentation(content).is_empty()
                    && leads_line(source, self.inner.start) =>
            {
                Box::new(inside.chain(later(whole)))
            }
            Shape::Block | Shape::Collection => Box::new(whole().chain(inside)),
        }
    }

    /// Whether one pair of brackets encloses all of `content`, unlike `{ a } { b }`.
    fn brings_brackets(&self, content: &str) -> bool {
        let (text, content) = (self.source.text(), content.trim_ascii());
        if !content.starts_with(&text[self.item.body.start..self.room.start]) {
            return false;
        }
        let trial = Slot::exactly(self.source, self.item.body.clone()).trial(content);
        let (first, last) = (trial.code().next(), trial.code_backward().next());
        first
            .zip(last)
            .is_some_and(|(first, last)| last.is_mark() && first.parent() == last.parent())
    }

    fn replace_inner(self, content: &'a str) -> Placements<'a> {
        let (source, role) = (self.source, self.role());
        // Blank space around the text of an element would be part of its value.
        if self.room.is_empty() && has_tags(source) && !content.contains('\n') {
            let placement = Placement::from(Splice::new(self.room, content.trim_ascii()));
            return Box::new(std::iter::once(placement.inserting(role)));
        }
        if self.inner.is_empty() {
            return self.fill(content);
        }
        let (inner, stays_on_its_line) = (self.inner.clone(), leads_line(source, self.inner.start));
        let in_place = move || delimiters::replace(source, inner, content, role);
        if stays_on_its_line || source.indentation() == Indentation::Verbatim {
            return Box::new(in_place());
        }
        // A value may run over several lines from its head's, but statements may not.
        let is_running_text = source.token_at(self.inner.start).is_some_and(|first| {
            first.path.last().is_some_and(|node| is_among(node, &source.syntax().indented_strings))
        });
        if content.contains('\n') && !is_running_text {
            return Box::new(self.on_own_lines(content).into_iter().chain(later(in_place)));
        }
        Box::new(in_place().chain(later(move || self.on_own_lines(content))))
    }

    /// Makes `content` all of a body that has nothing yet.
    fn fill(self, content: &'a str) -> Placements<'a> {
        let mut readings = Vec::new();
        if self.shape == Shape::Value {
            let slot = Slot::exactly(self.source, self.room.clone()).like_item(0..0);
            let spaced = Slot { before: " ".to_owned(), ..slot.clone() };
            let on_its_line = [spaced, slot]
                .into_iter()
                .flat_map(|slot| slot.readings(content.trim_ascii_start()));
            readings.extend(on_its_line.map(|placement| placement.inserting(self.role())));
            // Glued to the head, a value can be right only where no space is allowed.
            readings.truncate(if self.source.indentation() == Indentation::Significant {
                1
            } else {
                2
            });
        }
        let place = if content.contains('\n') { 0 } else { readings.len() };
        readings.splice(place..place, self.on_own_lines(content));
        Box::new(readings.into_iter())
    }

    /// The indentation of the item's head, and that of the lines in its body.
    fn columns(&self) -> (String, String) {
        let outer = column_at(self.source, self.item.head.start);
        let is_level = self.shape == Shape::Lines && self.inner.is_empty() && !self.is_closed;
        let step = match is_level {
            true if self.source.syntax().tab_indented => "\t".to_owned(),
            true => String::new(),
            false => tabs::unit(self.source.text()),
        };
        (outer.clone(), outer + &step)
    }

    /// Makes `content` all of the body, on lines of its own.
    fn on_own_lines(&self, content: &str) -> Vec<Placement<'a>> {
        let (outer, inner) = self.columns();
        let mut slot =
            Slot::below(self.source, self.room.start, inner).like_item(self.inner.clone());
        if self.is_closed {
            (slot.range, slot.after) = (self.room.clone(), format!("\n{outer}"));
        } else if self.inner.is_empty() {
            let line_end = text::line_end(self.source.text(), self.item.head.end);
            slot.range = line_end..line_end;
        } else {
            slot.range = self.item.head.end..self.item.body.end;
        }
        let gone = text::trimmed(self.source.text(), slot.range.clone());
        let claimed = |placement: Placement<'a>| placement.claiming(gone.clone(), self.role());
        slot.readings(text::without_break(content)).into_iter().map(claimed).collect()
    }

    /// Puts `content` first or last in the body.
    pub fn insert(self, side: Side, content: &'a str) -> Placements<'a> {
        let (source, role) = (self.source, self.role());
        if self.inner.is_empty() {
            let content = without_margins(content);
            return self.fill(content);
        }
        let (range, side) = match own_lines::docstring_at(source, self.inner.start, content) {
            Some(docstring) if side == Side::Before => (docstring, Side::After),
            _ => (self.inner.clone(), side),
        };
        if self.shape == Shape::Value {
            return attach::to_value(source, range, side, content, role);
        }
        let is_spread = leads_line(source, self.inner.start);
        let neighbour = Neighbour {
            source,
            range: range.clone(),
            role,
            is_elements: self.shape != Shape::Lines,
        };
        let is_lines = self.shape == Shape::Lines;
        let body = self.clone();
        let above_its_like =
            later(move || body.above_nested_items(side, content).into_iter().flatten());
        let spread = later(move || self.spread(&range, side, content));
        match is_spread {
            true => Box::new(neighbour.insert(side, content).chain(above_its_like)),
            false if is_lines => Box::new(spread),
            false => Box::new(neighbour.insert(side, content).chain(spread)),
        }
    }

    /// The last place in a body that ends in items of its own kind, which would take the content.
    ///
    /// ```text
    /// [a]
    /// x = 1      a key for `a` goes below this line
    /// [a.b]
    /// ```
    fn above_nested_items(&self, side: Side, content: &'a str) -> Option<Placements<'a>> {
        let (source, item) = (self.source, self.item);
        let is_nested =
            |other: &&Item| other.kinds == item.kinds && text::contains(&item.body, &other.whole);
        let nested = source.items().ok()?.iter().find(is_nested).filter(|_| side == Side::After)?;
        let last = source.code_before(nested.whole.start)?;
        let start =
            if last.range.start < item.body.start { item.head.start } else { item.body.start };
        let range = start..last.range.end;
        Some(
            Neighbour { source, range, role: self.role(), is_elements: false }
                .insert(side, content),
        )
    }

    /// Moves a body from its head's line to lines of its own, with the content beside `range`.
    ///
    /// ```text
    /// class A: x = 1      class A:
    ///                         x = 1
    ///                         y = 2
    /// ```
    fn spread(&self, range: &Range<usize>, side: Side, content: &str) -> Vec<Placement<'a>> {
        let (source, (outer, inner)) = (self.source, self.columns());
        let text = source.text();
        let opening = self.room.start..self.inner.start;
        let end =
            if self.is_closed { self.inner.end } else { trailer::end(source, self.inner.end) };
        let closing = if self.is_closed { format!("\n{outer}") } else { String::new() };
        let ending = end..if self.is_closed { self.room.end } else { end };
        let mut slot = Slot::below(source, end, inner.clone()).like_item(range.clone());
        if side == Side::Before {
            (slot.range, slot.after) = (opening, format!("\n{inner}"));
            slot.others.push(Splice::new(ending, closing));
        } else {
            (slot.range, slot.after) = (ending, closing);
            if text[self.inner.clone()].contains('\n') {
                slot.target = text::indentation_at(text, self.inner.end).to_owned();
            } else {
                slot.others.push(Splice::new(opening, format!("\n{inner}")));
            }
        }
        let readings = slot.readings(own_lines::as_lines_below(content));
        readings.into_iter().map(|placement| placement.inserting(self.role())).collect()
    }
}

/// What lies between the brackets of a body that one pair encloses, unlike `(a) + (b)`.
fn between_brackets(source: &Source, item: &Item) -> Option<Range<usize>> {
    let body = &source.text()[item.body.clone()];
    let mut pairs = source.punctuation().brackets.iter();
    let (opener, closer) =
        pairs.find(|(open, close)| body.starts_with(open) && body.ends_with(close))?;
    let room = item.body.start + opener.len()..item.body.end - closer.len();
    let ends = source.token_at(item.body.start).zip(source.token_at(item.body.end - 1));
    let is_pair = source.has_carried_items()
        || ends.is_none_or(|(first, last)| first.is_mark() && first.holder() == last.holder());
    (is_pair && room.start <= room.end).then_some(room)
}

/// Whether the pack marks what closes a body, as it must for an end tag.
pub(super) fn has_tags(source: &Source) -> bool {
    source.syntax().items_query.contains("@closer")
}

/// Whether the body is a block with no brackets of its own, whatever its one statement has.
fn is_bare_block(source: &Source, item: &Item) -> bool {
    let blocks = &source.syntax().blocks;
    if blocks.is_empty() {
        // The pack does not say, so the layout must.
        return source.indentation() == Indentation::Significant
            && text::starts_line(source.text(), item.body.start);
    }
    source.nodes_over(&item.body).iter().any(|node| {
        is_among(node, blocks)
            && node.start_byte() >= item.head.end
            && node.child(0).is_some_and(|first| first.is_named())
    })
}

/// The mark that ends the item's head and leads to its value or block.
pub(super) fn binder<'a>(source: &'a Source, item: &Item) -> Option<Token<'a>> {
    let marks = source.punctuation();
    let last = source.code_before(item.head.end)?;
    (last.is_among(&marks.binders) || last.is_among(&marks.bullets)).then_some(last)
}
