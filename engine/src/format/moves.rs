//! Follows text that a formatter moves, as one does when it sorts imports.
//!
//! Formatting changes spacing and punctuation, so a piece that gains or loses words has had text
//! moved into it or out of it.

use std::collections::HashMap;

use tenon_sdk::Punctuation;

use super::pieces::{Piece, Versions, tokens};

/// How many times more each word stands on the formatter's side. None is zero.
#[derive(Default)]
struct Gains(HashMap<String, isize>);

impl Gains {
    fn add(&mut self, Versions { ours, theirs, marks }: Versions<'_>, piece: &Piece) {
        for (lines, sign) in [(&ours[piece.ours.clone()], -1), (&theirs[piece.theirs.clone()], 1)] {
            for word in words(marks, lines) {
                *self.0.entry(word).or_default() += sign;
            }
        }
        self.0.retain(|_, gain| *gain != 0);
    }

    fn of(versions: Versions<'_>, piece: &Piece) -> Self {
        let mut gains = Self::default();
        gains.add(versions, piece);
        gains
    }

    fn get(&self, word: &str) -> isize {
        self.0.get(word).copied().unwrap_or_default()
    }
}

fn words<'a>(marks: &'a Punctuation, lines: &'a [&'a str]) -> impl Iterator<Item = String> + 'a {
    lines
        .iter()
        .flat_map(|line| tokens(marks, line))
        .filter(|token| token.contains(char::is_alphanumeric))
        .map(str::to_lowercase)
}

/// Also keeps each piece that only receives text of the edit, between lines that the formatter
/// leaves alone, and says whether there was one.
/// `None` where text crosses between the kept pieces and the others in any other way.
pub(super) fn keep_moved_text(
    versions: Versions<'_>,
    edited: &[&str],
    pieces: &[Piece],
    kept: &mut [bool],
) -> Option<bool> {
    let mut gains = Gains::default();
    for (piece, _) in pieces.iter().zip(&*kept).filter(|(_, kept)| **kept) {
        gains.add(versions, piece);
    }
    let of_edit: Vec<String> = if gains.0.is_empty() {
        return Some(false);
    } else {
        words(versions.marks, edited).collect()
    };
    let mut moved = false;
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.ours.is_empty()) {
        let is_beside = |other: usize| {
            let meets =
                |it: &Piece| it.ours.end == piece.ours.start || it.ours.start == piece.ours.end;
            pieces.get(other).is_some_and(|it| meets(it) && !it.ours.is_empty()) && !kept[other]
        };
        if kept[index] || is_beside(index.wrapping_sub(1)) || is_beside(index + 1) {
            continue;
        }
        let received = Gains::of(versions, piece).0;
        if !received.is_empty()
            && received
                .iter()
                .all(|(word, count)| gains.get(word) <= -count && of_edit.contains(word))
        {
            gains.add(versions, piece);
            (kept[index], moved) = (true, true);
        }
    }
    let mut dropped = pieces.iter().zip(&*kept).filter(|(_, kept)| !**kept);
    let crosses = dropped.any(|(piece, _)| {
        Gains::of(versions, piece).0.iter().any(|(word, gain)| gain * gains.get(word) < 0)
    });
    (!crosses).then_some(moved)
}

/// Whether a separator goes to or from the start of a line, and only one end of that move is kept.
/// Losing it can be valid: `a` and `[0]` on two lines are one expression without a `;`.
pub(super) fn splits_a_separator(
    Versions { ours, theirs, marks }: Versions<'_>,
    pieces: &[Piece],
    kept: &[bool],
) -> bool {
    [&marks.terminator, &marks.separator].into_iter().any(|separator| {
        let gain = |piece: &Piece, tokens_read: usize| {
            let count = |lines: &[&str]| {
                let read = lines.iter().flat_map(|line| tokens(marks, line)).take(tokens_read);
                read.filter(|token| *token == separator).count()
            };
            count(&theirs[piece.theirs.clone()]).cmp(&count(&ours[piece.ours.clone()]))
        };
        // Whether the latest piece that changed the number of separators is kept.
        let mut other_end = None;
        pieces.iter().zip(kept).any(|(piece, kept)| {
            let (leading, in_all) = (gain(piece, 1), gain(piece, usize::MAX));
            let is_split = leading.is_ne() && other_end.is_some_and(|other| other != kept);
            if leading.is_ne() || in_all.is_ne() {
                other_end = Some(kept);
            }
            is_split
        })
    })
}
