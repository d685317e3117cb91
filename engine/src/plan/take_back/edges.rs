//! Checks that a hunk, in its new place, does nothing to the text that came beside it later.

use std::ops::Range;

use super::context::has_same_neighbours;
use super::hunk::Hunk;
use super::scope::Scope;

/// Whether something was joined on to the changed text, as when `2` became `-2`, or `<` `<=`.
pub(super) fn has_grown(scope: &Scope<'_>, core: &Range<usize>, found: &Range<usize>) -> bool {
    let marks = scope.pairing.new.source.punctuation();
    let is_joined = |was: Option<char>, is: Option<char>| {
        let Some(mark) = is.filter(|_| was != is) else { return false };
        let token = mark.to_string();
        !(mark.is_whitespace()
            || marks.quotes.contains(mark)
            || marks.is_delimiter(&token)
            || marks.is_opener(&token)
            || marks.is_closer(&token))
    };
    let (old, new) = (scope.old.text, scope.new.text);
    is_joined(old[..core.start].chars().next_back(), new[..found.start].chars().next_back())
        || is_joined(old[core.end..].chars().next(), new[found.end..].chars().next())
}

/// Whether the carried hunk would run two words or two lines together that never were.
pub(super) fn joins_neighbours(scope: &Scope<'_>, hunk: &Hunk, carried: &Hunk) -> bool {
    let Scope { old, new, pairing } = scope;
    let Hunk { range, text, .. } = carried;
    let is_word = |character| pairing.new.source.punctuation().is_word(character);
    let joins = |left: &str, right: &str| left.ends_with(is_word) && right.starts_with(is_word);
    let (left, right) = (&new.text[..range.start], &new.text[range.end..]);
    if joins(left, text) || joins(if text.is_empty() { left } else { text }, right) {
        return true;
    }
    // The last line needed no line break while nothing followed it.
    let is_followed = hunk.range.end == old.extent.end && range.end < new.extent.end;
    is_followed
        && !(left.is_empty() && text.is_empty())
        && next_indentation(&new.text[range.clone()]).is_some()
        && next_indentation(text).is_none()
}

/// Whether the hunk indents the line below it anew, while a later line beside that would stay behind.
///
/// ```text
/// before        left by the change     now               result
/// for a in b:   if ready:              if ready:         for a in b:
///     go(a)         for a in b:            for a in b:       go(a)
///                       go(a)                  go(a)         done()
///                                          done()
/// ```
pub(super) fn shifts_other_lines(scope: &Scope<'_>, hunk: &Hunk, carried: &Hunk) -> bool {
    let Scope { old, new, .. } = scope;
    let (from, to) = (old.piece_from(hunk.range.end), new.piece_from(carried.range.end));
    let Some(below) = old.pieces.get(from) else { return false };
    let (left, restored) =
        (next_indentation(&old.text[hunk.range.clone()]), next_indentation(&hunk.text));
    let shifts = left.unwrap_or_default() != restored.unwrap_or_default();
    shifts && !(below.kept_as() == Some(to) && has_same_neighbours(scope, from, from, to))
}

/// Whether a later line lies in a block that `found` opens, and would be left in another without it.
/// `last` is the last old piece of the same text.
pub(super) fn leaves_orphan(scope: &Scope<'_>, last: usize, found: &Range<usize>) -> bool {
    let Scope { old, new, .. } = scope;
    let next = new.pieces.partition_point(|piece| piece.range.start < found.end);
    let Some(below) = new.pieces.get(next) else { return false };
    let opens_it = |opener: usize| crate::text::contains(found, &new.pieces[opener].range);
    let was_there = old.pieces.get(last + 1).is_some_and(|piece| piece.kept_as() == Some(next));
    !was_there && new.openers_from(below.opener).any(opens_it)
}

/// The indentation that `text` gives to what follows it, if that starts a line.
fn next_indentation(text: &str) -> Option<&str> {
    Some(text[text.trim_ascii_end().len()..].rsplit_once('\n')?.1)
}
