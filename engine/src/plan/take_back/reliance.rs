//! Checks that no later text relies on what a hunk removes, or on the gap that it fills.
//!
//! Each result below is valid code that means something else, so no parser would refuse it.

use std::ops::Range;

use tenon_sdk::Punctuation;

use super::hunk::Hunk;
use super::scope::{Scope, ScopeText};
use super::sequence::SAME;
use crate::structure::Source;
use crate::text;

/// Whether later text needs `core`, which is now at `found` and is to give way to `restored`.
pub(super) fn is_relied_on(
    scope: &Scope<'_>,
    core: &Range<usize>,
    found: &Range<usize>,
    restored: &str,
) -> bool {
    let Scope { old, new, pairing } = scope;
    let fills_lines = |text: &str, range: &Range<usize>| {
        text::starts_line(text, range.start) && text::ends_line(text, range.end)
    };
    if !restored.is_empty() || !fills_lines(old.text, core) {
        return parts_a_later_element(scope, core, found, restored);
    }
    // A comment that came to share the line would pass to the line above.
    !fills_lines(new.text, found)
        || fills_a_later_block(scope, core, found)
        || follows_an_open_line(scope, old.piece_from(core.start), new.piece_from(found.start))
        || heads_a_later_line(scope, core, found)
        || (ends_statement(pairing.old.source, core) && !ends_statement(pairing.new.source, found))
}

/// ```text
/// before    left by the change    now                 result
/// ["a"]     ["a", "b",]           ["a", "b", "c"]     ["a" "c"]
/// ```
fn parts_a_later_element(
    scope: &Scope<'_>,
    core: &Range<usize>,
    found: &Range<usize>,
    restored: &str,
) -> bool {
    let marks = scope.pairing.new.source.punctuation();
    let (old, new) = (scope.old.text, scope.new.text);
    if !new[found.clone()].ends_with(&marks.separator) {
        return false;
    }
    let kept = if restored.is_empty() { new[..found.start].trim_ascii_end() } else { restored };
    let is_last = |rest: &str| starts_with_closer(marks, rest);
    let was_last = is_last(&old[core.end..]) || text::ends_line(old, core.end);
    let has_same_next = scope.token_start(scope.old.padded(core.clone()).end)
        == Some(scope.new.padded(found.clone()).end);
    !is_ready_for_element(marks, kept) && was_last && !has_same_next && !is_last(&new[found.end..])
}

/// ```text
/// before    left by the change    now         result
/// b();      a();                  if (x)      if (x)
///           b();                    a();        b();
///                                 b();
/// ```
fn fills_a_later_block(scope: &Scope<'_>, core: &Range<usize>, found: &Range<usize>) -> bool {
    let fills_block = |side: &ScopeText<'_>, range: &Range<usize>| {
        let (first, next) = (side.piece_from(range.start), side.piece_from(range.end));
        let Some(opener) = side.pieces.get(first)?.opener else { return Some(false) };
        let is_inside = |at: usize| side.pieces[at].depth > side.pieces[opener].depth;
        let is_new = side.pieces[opener].kept_as().is_none();
        Some(is_new && opener + 1 == first && !(next < side.pieces.len() && is_inside(next)))
    };
    fills_block(&scope.new, found) == Some(true) && fills_block(&scope.old, core) != Some(true)
}

/// Whether the line above the new piece `to` runs on into what follows, as that above the old piece
/// `from` did not.
///
/// ```text
/// before    left by the change    now         result
/// make      make                  make &&     make &&
/// clean     test                  test        clean
/// test                                        test
/// ```
pub(super) fn follows_an_open_line(scope: &Scope<'_>, from: usize, to: usize) -> bool {
    let Scope { old, new, pairing } = scope;
    let (Some(was), Some(is)) = (old.pieces[..from].last(), new.pieces[..to].last()) else {
        return false;
    };
    is.partner.is_none_or(|(_, score)| score < SAME)
        && ends_statement(pairing.old.source, &was.range)
        && !ends_statement(pairing.new.source, &is.range)
}

/// Whether the line above the new piece `to` has lost the separator that an element below it needs.
pub(super) fn lacks_separator(scope: &Scope<'_>, from: usize, to: usize) -> bool {
    let Scope { old, new, pairing } = scope;
    let (Some(was), Some(is)) = (old.pieces[..from].last(), new.pieces[..to].last()) else {
        return false;
    };
    let marks = pairing.new.source.punctuation();
    old.text[was.range.clone()].ends_with(&marks.separator)
        && !is_ready_for_element(marks, &new.text[is.range.clone()])
        && new
            .pieces
            .get(to)
            .is_some_and(|next| starts_with_closer(marks, &new.text[next.range.clone()]))
}

fn is_ready_for_element(marks: &Punctuation, text: &str) -> bool {
    text.ends_with(&marks.separator)
        || marks.brackets.iter().any(|(opener, _)| text.ends_with(opener))
}

fn starts_with_closer(marks: &Punctuation, text: &str) -> bool {
    marks.brackets.iter().any(|(_, closer)| text.trim_ascii_start().starts_with(closer))
}

/// In a file with no grammar, a new paragraph or a line in brackets may head the lines below it.
///
/// ```text
/// before    left by the change    now       result
/// [a]       [a]                   [a]       [a]
///           [b]                   [b]       x = 1
///                                 x = 1
/// ```
fn heads_a_later_line(scope: &Scope<'_>, core: &Range<usize>, found: &Range<usize>) -> bool {
    let Scope { old, new, pairing } = scope;
    if pairing.new.source.language().is_some() {
        return false;
    }
    let space = new.padded(found.clone());
    let brackets = &pairing.new.source.punctuation().brackets;
    let line = text::line_at(new.text, found.start).trim_ascii();
    let is_heading = text::count_breaks(&new.text[space.start..found.start]) > 1
        || brackets
            .iter()
            .any(|(opener, closer)| line.starts_with(opener) && line.ends_with(closer));
    let is_followed = |side: &ScopeText<'_>, range: &Range<usize>| {
        let end = side.padded(range.clone()).end;
        end < side.extent.end && text::count_breaks(&side.text[range.end..end]) == 1
    };
    let next = new.pieces.get(new.piece_from(found.end));
    is_heading
        && is_followed(new, found)
        && (!is_followed(old, core) || next.is_some_and(|next| next.kept_as().is_none()))
}

/// Whether the last statement of the lines `range` ends with them. A later `else` would go on.
fn ends_statement(source: &Source, range: &Range<usize>) -> bool {
    let text = source.text();
    let depth = |offset| text::width(text::indentation_at(text, offset));
    let Some(tree) = source.tree() else { return true };
    let last = tree.root_node().named_descendant_for_byte_range(range.end - 1, range.end);
    let statement = std::iter::successors(last, |node| node.parent()).find(|node| {
        let start = node.start_byte();
        start <= range.start
            || (text::starts_line(text, start) && depth(start) <= depth(range.start))
    });
    let Some(statement) = statement else { return true };
    let own = text::trimmed(text, statement.byte_range());
    own.start < range.start || own.end <= range.end
}

/// The first hunk that closes brackets which the change added, and between which lines have come.
/// Each hunk is given with what it was carried to, in order.
///
/// ```text
/// before      left by the change    now           result
/// if (x)      if (x) {              if (x) {      if (x)
///   a();        a();                  a();          a();
///             }                       b();          b();
///                                   }
/// ```
pub(super) fn closes_fuller_brackets<'a>(
    old: &Source,
    new: &str,
    carried: &'a [(&'a Hunk, Hunk)],
) -> Option<&'a (&'a Hunk, Hunk)> {
    let opened = |text: &str| -> isize {
        let count = |mark: &str| text.matches(mark).count().cast_signed();
        old.punctuation()
            .brackets
            .iter()
            .map(|(opener, closer)| count(opener) - count(closer))
            .sum()
    };
    let lines = |text: &str, range| {
        text.get(range)
            .map_or(0, |part: &str| part.lines().filter(|line| !text::is_blank(line)).count())
    };
    let mut open = 0;
    for ((first, moved_first), pair) in carried.iter().zip(carried.iter().skip(1)) {
        let (second, moved_second) = pair;
        open += opened(&old.text()[first.range.clone()]) - opened(&first.text);
        if open > 0
            && lines(new, moved_first.range.end..moved_second.range.start)
                > lines(old.text(), first.range.end..second.range.start)
        {
            return Some(pair);
        }
    }
    None
}
