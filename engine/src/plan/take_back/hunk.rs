//! Splits the reversal of a change into hunks, each of which belongs to one item.
//!
//! ```text
//! before      left by the change      the hunk
//! f(1, 2)     f(9, 2)                 `9` is to become `1`, between the tokens `(` and `,`
//! ```
//!
//! The reversal runs backwards in time, so its "old" text is the one that the change left.

use std::ops::Range;

use super::outline::Owner;
use super::pairing::Pairing;
use super::scope::Scope;

/// One part of the reversal. It reaches from one unchanged token to the next, so it includes the
/// blank space on both sides of what changed.
#[derive(Clone)]
pub(super) struct Hunk {
    /// The item in whose own text it lies.
    pub home: Owner,
    /// What the change left, in the version that the hunk has been carried to.
    pub range: Range<usize>,
    /// What is to come back.
    pub text: String,
}

/// The hunks that turn the old text of `pairing` into exactly its new one, in order.
pub(super) fn hunks(pairing: &Pairing<'_>) -> Vec<Hunk> {
    let mut hunks = Vec::new();
    collect(&Scope::new(pairing, None, None), &mut hunks);
    hunks
}

fn collect(scope: &Scope<'_>, hunks: &mut Vec<Hunk>) {
    let Scope { pairing, old, new } = scope;
    let mut reached = (old.extent.start, new.extent.start);
    let mut pass = |from: &Range<usize>, to: &Range<usize>, hunks: &mut Vec<Hunk>| {
        let (range, text) = (reached.0..from.start, &new.text[reached.1..to.start]);
        if old.text[range.clone()] != *text {
            hunks.push(Hunk { home: old.owner, range, text: text.to_owned() });
        }
        reached = (from.end, to.end);
    };
    for (index, from) in old.pieces.iter().enumerate() {
        let Some(to) = from.kept_as().map(|partner| &new.pieces[partner]) else { continue };
        if old.text[from.range.clone()] == new.text[to.range.clone()] {
            pass(&from.range, &to.range, hunks);
        } else if from.item.is_some() {
            pass(&from.range, &to.range, hunks);
            collect(&Scope::new(pairing, from.item, to.item), hunks);
        } else {
            for (from, to) in scope.matches(index) {
                pass(from, to, hunks);
            }
        }
    }
    pass(&(old.extent.end..old.extent.end), &(new.extent.end..new.extent.end), hunks);
}
