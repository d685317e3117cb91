//! Carries one hunk from one version of its scope to the next. `None` always means an overlap.
//!
//! A hunk that replaces text needs that text unchanged. One that brings lines back into a gap
//! needs a neighbour that is still there, and no new line in the gap. `⏎` is a line break:
//!
//! ```text
//! before      left by the change    now         result
//! f(1, 2)     f(9, 2)               f(9, 20)    f(1, 20)
//! x = 1       x = 2                 x = 3       an overlap
//! a⏎b⏎c⏎d     a⏎c⏎d                 a⏎d         a⏎b⏎d
//! a⏎b⏎c       a⏎c                   a⏎x⏎c       an overlap: `b` could go above or below `x`
//! ```

use std::borrow::Cow;
use std::ops::Range;

use super::context::{has_same_blocks, has_same_neighbours, is_same_line, stays_in_blocks};
use super::edges::{has_grown, joins_neighbours, leaves_orphan, shifts_other_lines};
use super::hunk::Hunk;
use super::pairing::Step;
use super::reliance::{follows_an_open_line, is_relied_on, lacks_separator};
use super::scope::Scope;
use super::spacing::{self, Beside, Spaced};
use crate::text;

/// The hunk in the new version of its scope.
pub(super) fn carry(scope: &Scope<'_>, hunk: &Hunk) -> Option<Hunk> {
    let Scope { old, new, .. } = scope;
    let core = text::trimmed(old.text, hunk.range.clone());
    let (range, text) =
        if core.is_empty() { carry_gap(scope, hunk)? } else { carry_text(scope, hunk, core)? };
    let carried = Hunk { home: new.owner, range, text };
    if joins_neighbours(scope, hunk, &carried) || shifts_other_lines(scope, hunk, &carried) {
        return None;
    }
    Some(carried)
}

/// Whether the new version already has what the hunk would bring back, between the same tokens.
pub(super) fn is_already_back(scope: &Scope<'_>, hunk: &Hunk) -> bool {
    let Scope { old, new, .. } = scope;
    let between = scope.token_end(hunk.range.start).zip(scope.token_start(hunk.range.end));
    let Some(found) = between.and_then(|(start, end)| new.text.get(start..end)) else {
        return false;
    };
    let (added, wanted) = (old.text[hunk.range.clone()].trim_ascii(), hunk.text.trim_ascii());
    if added.is_empty() && wanted.is_empty() {
        return found == hunk.text;
    }
    if found.trim_ascii() != wanted {
        return false;
    }
    // What the change added may have left this place only for another.
    let pieces = &old.pieces[old.piece_from(hunk.range.start)..old.piece_from(hunk.range.end)];
    let has_moved = pieces.iter().any(|piece| piece.twin.is_some() && piece.partner.is_none())
        || (wanted.is_empty()
            && new.text.matches(added).count() >= old.text.matches(added).count());
    !has_moved
}

/// Carries a hunk that replaces or removes the text `core`, which must be there unchanged.
fn carry_text(
    scope: &Scope<'_>,
    hunk: &Hunk,
    core: Range<usize>,
) -> Option<(Range<usize>, String)> {
    let Scope { old, new, pairing } = scope;
    let (first, last) = (old.piece_from(core.start), old.piece_from(core.end - 1));
    let to = new_place(scope, first, last)?;
    let (old_first, old_last) = (&old.pieces[first], &old.pieces[last]);
    let (new_first, new_last) = (&new.pieces[to], new.pieces.get(to + last - first)?);
    if !stays_in_blocks(scope, old_first.opener, new_first.opener)
        || (pairing.step == Step::Several && !has_same_neighbours(scope, first, last, to))
    {
        return None;
    }
    // Whole lines stand for themselves. Part of a line is found by its tokens.
    let is_whole = core.start == old_first.range.start && core.end == old_last.range.end;
    let found = if is_whole {
        new_first.range.start..new_last.range.end
    } else {
        let whole_start = first < last && core.start == old_first.range.start;
        let whole_end = first < last && core.end == old_last.range.end;
        let start =
            if whole_start { new_first.range.start } else { scope.token_start(core.start)? };
        start..if whole_end { new_last.range.end } else { scope.token_end(core.end)? }
    };
    let [before, left] = with_new_line_breaks(scope, hunk, first, to);
    let (before, left) = (Spaced::new(&before), Spaced::new(&left));
    let is_line_for_line = first == last && before.core.lines().count() == 1;
    if new.text.get(found.clone())? != left.core
        || (before.core.contains('\n') && old_first.depth != new_first.depth)
        || has_grown(scope, &core, &found)
        || is_relied_on(scope, &core, &found, before.core)
        || (!is_line_for_line && leaves_orphan(scope, last, &found))
    {
        return None;
    }
    let range = new.padded(found);
    if before.core.is_empty() && range.start == 0 && hunk.range.start > 0 {
        // All that stood above is gone, and the file is not to start with a gap.
        return Some((range, String::new()));
    }
    let now = Spaced::new(&new.text[range.clone()]);
    if before.core.is_empty() && range.end == new.text.len() && hunk.range.end < old.text.len() {
        // Nor is it to end with one.
        return Some((range, now.trail.to_owned()));
    }
    let text = spacing::replacing(before, left, now)?;
    Some((range, text))
}

/// Where the old pieces `first..=last` start now. One of them must be paired, and none elsewhere.
fn new_place(scope: &Scope<'_>, first: usize, last: usize) -> Option<usize> {
    let mut place = None;
    for from in first..=last {
        let piece = &scope.old.pieces[from];
        // An item is followed wherever it moves.
        let now = if piece.item.is_some() { piece.twin } else { piece.kept_as() };
        let Some(to) = now else { continue };
        let start = to.checked_sub(from - first)?;
        if *place.get_or_insert(start) != start || !is_same_line(scope, from, to) {
            return None;
        }
    }
    place
}

/// Carries a hunk that brings text back into a gap, or changes only that gap.
fn carry_gap(scope: &Scope<'_>, hunk: &Hunk) -> Option<(Range<usize>, String)> {
    let Scope { old, new, pairing } = scope;
    let next = old.piece_from(hunk.range.end);
    let restored = Spaced::new(&hunk.text);
    let is_between_pieces =
        old.pieces.get(next).is_none_or(|piece| piece.range.start >= hunk.range.end);
    let starts_line = hunk.range.start == old.extent.start || restored.lead.contains('\n');
    let ends_line = hunk.range.end == old.extent.end || restored.trail.contains('\n');
    let (gap, beside) = match (is_between_pieces, starts_line, ends_line) {
        (true, true, true) if !restored.core.is_empty() => {
            gap_between_lines(scope, next, restored.lead)?
        }
        (true, true, _) => gap_beside_tokens(scope, &hunk.range, Beside::Next)?,
        (true, false, true) => gap_beside_tokens(scope, &hunk.range, Beside::Previous)?,
        _ => gap_beside_tokens(scope, &hunk.range, Beside::Both)?,
    };
    if old.parts_lines(&hunk.range) != new.parts_lines(&gap) {
        return None;
    }
    let new_next = new.piece_from(gap.end);
    let previous = hunk.range.start.checked_sub(1).filter(|_| hunk.range.start > old.extent.start);
    let new_previous = gap.start.checked_sub(1).filter(|_| gap.start > new.extent.start);
    let neighbours = [
        (
            Beside::Next,
            previous.zip(new_previous).map(|(from, to)| (old.piece_from(from), new.piece_from(to))),
        ),
        (Beside::Previous, Some((next, new_next))),
    ];
    for (from, to) in
        neighbours.into_iter().filter(|(other, _)| *other != beside).filter_map(|(_, pair)| pair)
    {
        let (Some(was), Some(is)) = (old.pieces.get(from), new.pieces.get(to)) else { continue };
        // Lines that come back at their old depth could fall into another block.
        let is_shifted = was.depth != is.depth && hunk.text.contains('\n');
        let has_left_block = !starts_line && !stays_in_blocks(scope, was.opener, is.opener);
        let is_unsure = pairing.step == Step::Several
            && !(starts_line && ends_line)
            && !has_same_neighbours(scope, from, from, to);
        if is_shifted || has_left_block || is_unsure || !is_same_line(scope, from, to) {
            return None;
        }
    }
    let [before, left] =
        with_new_line_breaks(scope, hunk, next.saturating_sub(1), new_next.saturating_sub(1));
    let text = spacing::inserting(Spaced::new(&before), &left, &new.text[gap.clone()], beside)?;
    Some((gap, text))
}

/// The gap for words that return to a line, beside the tokens that they shared it with.
fn gap_beside_tokens(
    scope: &Scope<'_>,
    gap: &Range<usize>,
    beside: Beside,
) -> Option<(Range<usize>, Beside)> {
    let at = match beside {
        Beside::Next => scope.token_start(gap.end)?,
        Beside::Previous | Beside::Both => scope.token_end(gap.start)?,
    };
    let found = scope.new.padded(at..at);
    if beside == Beside::Both && scope.token_start(gap.end)? != found.end {
        return None;
    }
    Some((found, beside))
}

/// The gap for whole lines that return before the old piece `next`, indented as `lead` ends.
///
/// One of their two neighbours may be gone. Nothing may have come between them, since nothing would
/// say which goes first.
fn gap_between_lines(scope: &Scope<'_>, next: usize, lead: &str) -> Option<(Range<usize>, Beside)> {
    let Scope { old, new, pairing } = scope;
    let (above, below) = old.pieces.split_at(next);
    // Each neighbour votes for the index of the new piece that is to follow the lines.
    let by_previous = above.last().map_or(Some(0), |piece| Some(piece.partner?.0 + 1));
    let by_next = below.first().map_or(Some(new.pieces.len()), |piece| Some(piece.partner?.0));
    let previous_is_kept = above.last().is_some_and(|piece| piece.kept_as().is_some());
    let next_is_kept = below.first().is_some_and(|piece| piece.kept_as().is_some());
    let is_sure = previous_is_kept || next_is_kept || pairing.step == Step::Recorded;
    let (to, beside) = match (by_previous, by_next) {
        (Some(to), Some(other)) if to == other && is_sure => (to, Beside::Both),
        _ if pairing.step == Step::Several => return None,
        (Some(to), None) if previous_is_kept => {
            let gone = below.iter().take_while(|piece| piece.kept_as().is_none()).count();
            let came =
                new.pieces[to..].iter().take_while(|piece| piece.kept_as().is_none()).count();
            (came <= gone).then_some((to, Beside::Previous))?
        }
        (None, Some(to)) if next_is_kept => {
            let gone = above.iter().rev().take_while(|piece| piece.kept_as().is_none()).count();
            let came =
                new.pieces[..to].iter().rev().take_while(|piece| piece.kept_as().is_none()).count();
            (came <= gone).then_some((to, Beside::Next))?
        }
        _ => return None,
    };
    let depth = text::width(&lead[text::line_start(lead, lead.len())..]);
    if !has_same_blocks(scope, old.opener_at(next, depth), new.opener_at(to, depth))
        || follows_an_open_line(scope, next, to)
        || lacks_separator(scope, next, to)
    {
        return None;
    }
    let at = new.pieces.get(to).map_or(new.extent.end, |piece| piece.range.start);
    Some((new.padded(at..at), beside))
}

/// What the hunk brings back and what it replaces, with other line endings where the old piece
/// `from` has been given others as the new piece `to`.
fn with_new_line_breaks<'a>(
    scope: &Scope<'a>,
    hunk: &'a Hunk,
    from: usize,
    to: usize,
) -> [Cow<'a, str>; 2] {
    let texts = [hunk.text.as_str(), &scope.old.text[hunk.range.clone()]];
    let pieces = scope.old.pieces.get(from).zip(scope.new.pieces.get(to));
    let Some((from, to)) = pieces.filter(|_| texts.iter().any(|text| text.contains('\n'))) else {
        return texts.map(Cow::from);
    };
    let was = text::line_break_at(scope.old.text, from.range.start);
    let is = text::line_break_at(scope.new.text, to.range.start);
    if was == is {
        return texts.map(Cow::from);
    }
    texts.map(|text| text.replace("\r\n", "\n").replace('\n', is).into())
}
