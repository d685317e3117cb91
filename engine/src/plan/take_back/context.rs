//! Checks that a line which the alignment paired still stands in the same surroundings.
//!
//! Items keep look-alikes in other functions apart. These checks do the same for the blocks inside
//! one function, and for files that have no items.

use super::pairing::Step;
use super::scope::{Scope, ScopeText};
use super::sequence::ALIKE;

/// How many new or removed lines above a line are compared with it.
const MOST_RIVALS: usize = 200;

/// Whether the old piece `from` is the new piece `to`, and not a look-alike of it.
pub(super) fn is_same_line(scope: &Scope<'_>, from: usize, to: usize) -> bool {
    let Scope { old, new, pairing } = scope;
    // When two sections swap, their equal lines align, each under the other's heading.
    if old.pieces[from].landmark != new.pieces[to].landmark {
        return false;
    }
    pairing.step == Step::Recorded || !(has_rival(old, from) || has_rival(new, to))
}

/// Whether a line like this one came or went further up, with something between that may be a heading.
///
/// ```text
/// [dev]             [dev]
/// debug = true      debug = maybe      the rival
///                   [test]
///                   debug = true       what the alignment chose
/// ```
fn has_rival(side: &ScopeText<'_>, piece: usize) -> bool {
    let unpaired = (0..piece).rev().take_while(|&above| side.pieces[above].kept_as().is_none());
    unpaired.skip(1).take(MOST_RIVALS).any(|above| side.likeness(above, side, piece) >= ALIKE)
}

/// Whether each block that was open at the old `opener` is open at the new one. More may be.
pub(super) fn stays_in_blocks(scope: &Scope<'_>, old: Option<usize>, new: Option<usize>) -> bool {
    let mut open = scope.new.openers_from(new);
    let mut blocks = scope.old.openers_from(old).filter(|&opener| !scope.old.is_in_head(opener));
    blocks.all(|from| open.any(|to| is_same_opener(scope, from, to)))
}

/// Whether exactly the same blocks are open at both.
pub(super) fn has_same_blocks(scope: &Scope<'_>, old: Option<usize>, new: Option<usize>) -> bool {
    let count = |side: &ScopeText<'_>, first| {
        side.openers_from(first).filter(|&at| !side.is_in_head(at)).count()
    };
    count(&scope.old, old) == count(&scope.new, new) && stays_in_blocks(scope, old, new)
}

fn is_same_opener(scope: &Scope<'_>, from: usize, to: usize) -> bool {
    let (old, new) = (&scope.old.pieces[from], &scope.new.pieces[to]);
    match old.partner {
        Some((partner, score)) => {
            partner == to && (score >= ALIKE || scope.pairing.step == Step::Recorded)
        }
        None => new.partner.is_none() && old.key == new.key,
    }
}

/// Whether the old pieces `first..=last`, now from `to` on, have the neighbours that they had.
pub(super) fn has_same_neighbours(scope: &Scope<'_>, first: usize, last: usize, to: usize) -> bool {
    let is_same = |from: Option<usize>, to: Option<usize>| {
        let old = from.and_then(|from| scope.old.pieces.get(from));
        match (old, to.and_then(|to| scope.new.pieces.get(to))) {
            (Some(old), Some(new)) => old.kept_as() == to || old.key == new.key,
            (old, new) => old.is_none() && new.is_none(),
        }
    };
    is_same(first.checked_sub(1), to.checked_sub(1))
        && is_same(Some(last + 1), Some(to + last - first + 1))
}
