//! Edits one of several names that a statement binds: `int a = 1, b = 2;` or `a = b = 0`.

use std::ops::Range;

use tenon_sdk::Item;

use super::placement::{Placement, Role, Side};
use super::slot::Slot;
use crate::report::Note;
use crate::structure::{List, Source, Token, is_among};
use crate::text::{self, Splice};

/// The mark between `item` and the next name of its statement, or else the one before it.
fn link<'a>(source: &'a Source, item: &Item) -> Option<Token<'a>> {
    let marks = source.punctuation();
    let parts_names = |token: &Token<'_>| {
        let Some(parent) = token.parent().filter(|_| token.is_mark()) else { return false };
        let is_bracketed = || {
            let last = parent.child(parent.child_count().saturating_sub(1));
            last.is_some_and(|last| !last.is_named() && marks.is_closer(last.kind()))
                || List::of(source, parent).is_some_and(|list| list.is_bracketed)
        };
        token.text == marks.separator && !source.is_block(&parent) && !is_bracketed()
    };
    let next = source.code_after(item.whole.end);
    let is_chained = |next: &Token<'_>| {
        item.body.is_empty()
            && next.is_among(&marks.binders)
            && next.range.start < text::line_end(source.text(), item.whole.end)
    };
    next.filter(|next| parts_names(next) || is_chained(next))
        .or_else(|| source.code_before(item.whole.start).filter(parts_names))
}

/// Whether the names take their values by position, as in `a, b = 1, 2`, so that none can go alone.
pub(super) fn shares_its_value(source: &Source, item: &Item) -> bool {
    let marks = source.punctuation();
    let Some(link) = link(source, item).filter(|link| link.text == marks.separator) else {
        return false;
    };
    let mut around = link.path.iter().rev().skip(1);
    let statement = around.find(|node| !is_among(node, &source.syntax().tuples));
    statement.is_some_and(|statement| {
        statement.children(&mut statement.walk()).any(|child| {
            child.start_byte() >= item.whole.end
                && marks.binders.iter().any(|mark| mark == child.kind())
        })
    })
}

/// The statement that `item` shares with other names.
pub(super) fn statement_of(source: &Source, item: &Item) -> Option<Range<usize>> {
    let link = link(source, item)?;
    let block = link.path.iter().rposition(|node| source.is_block(node))?;
    let statement = link.path.get(block + 1)?.byte_range();
    source.text().get(statement.clone())?;
    Some(text::trimmed(source.text(), statement))
}

/// Deletes `item` with the mark that links it to the other names.
pub(super) fn delete<'a>(source: &Source, item: &Item) -> Option<Placement<'a>> {
    let (text, link) = (source.text(), link(source, item)?);
    let placement = if link.range.start >= item.whole.end {
        let next = text::trimmed(text, link.range.end..text.len()).start.max(link.range.end);
        Placement::from(Splice::new(item.whole.start..next, ""))
    } else {
        let start = text[..item.whole.start].trim_ascii_end().len();
        // A comment between the two must keep its line's end.
        let start = if start > link.range.end { item.whole.start } else { start };
        Placement::from(Splice::new(start..item.whole.end, "")).with([Splice::new(link.range, "")])
    };
    Some(placement.claiming(item.whole.clone(), Role::Text))
}

/// Inserts `content` as further names of the statement, if that is what it is.
pub(super) fn insert<'a>(
    source: &'a Source,
    item: &Item,
    side: Side,
    content: &str,
) -> Option<Placement<'a>> {
    let marks = source.punctuation();
    let link = link(source, item).filter(|link| link.text == marks.separator)?;
    let content = content.trim_ascii();
    let content = content.strip_suffix(link.text).unwrap_or(content);
    let parted = match text::starts_line(source.text(), item.whole.start) {
        true => format!("{}\n{}", link.text, text::indentation_at(source.text(), item.whole.start)),
        false => format!("{} ", link.text),
    };
    let slot = match side {
        Side::Before => {
            Slot { after: parted, ..Slot::exactly(source, item.whole.start..item.whole.start) }
        }
        Side::After => {
            Slot { before: parted, ..Slot::exactly(source, item.whole.end..item.whole.end) }
        }
    };
    let trial = slot.trial(content);
    let is_names = !content.ends_with(&marks.terminator)
        && !shares_its_value(source, item)
        && !source.is_broken_in(&trial.result)
        && trial.items().first().is_some_and(|first| first.whole.start == trial.brought.start);
    let placement = slot.inline(content).into_iter().next().filter(|_| is_names)?;
    Some(placement.inserting(Role::Text).noting([Note::Delimiter]))
}
