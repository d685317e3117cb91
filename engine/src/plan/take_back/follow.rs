//! Carries the hunks of a change through each later version of its file.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::carry::{carry, is_already_back};
use super::conflict::Conflict;
use super::distant;
use super::hunk::{Hunk, hunks};
use super::pairing::{Pairing, Step};
use super::reliance::closes_fuller_brackets;
use super::scope::Scope;
use crate::structure::{Source, qualified_name};
use crate::text::Splice;

/// A text that the file had after the change, and what led to it from the one before.
pub(crate) struct Version {
    pub text: String,
    pub step: Step,
}

/// The splices that reverse the change from `before` to `after`, in the last of the `later` versions.
pub(crate) fn take_back(
    before: &str,
    after: Source,
    later: &[Version],
) -> Result<Vec<Splice>, Conflict> {
    // Finding the items first lets each later parse start from this tree.
    drop(after.items());
    let before = after.with_text(before.to_owned());
    let own = Pairing::new(&after, &before, Step::Own);
    let mut hunks = hunks(&own);
    let texts = later.iter().map(|version| version.text.as_str());
    if let Some(splices) = distant::shifted(&own.old, &hunks, texts) {
        return Ok(splices);
    }
    // Where the file returns to an earlier text, as after an undo, the versions between are skipped.
    let last_time: FxHashMap<&str, usize> =
        later.iter().enumerate().map(|(index, version)| (version.text.as_str(), index)).collect();
    let following = |text: &str| last_time.get(text).map_or(0, |index| index + 1);
    let mut next = following(after.text());
    let mut reached = after;
    let mut conflict = None;
    while let Some(version) = later.get(next) {
        next = following(&version.text);
        let source = reached.with_text(version.text.clone());
        // After a conflict the hunks stay in the last version that they reached, and are tried
        // against each later one, since a later change may undo the one that conflicts.
        let step = if conflict.is_some() { Step::Several } else { version.step };
        match carry_all(&Pairing::new(&reached, &source, step), &hunks, next == later.len()) {
            Ok(carried) => (hunks, reached, conflict) = (carried, source, None),
            Err(cause) => conflict = Some(cause),
        }
    }
    match conflict {
        Some(conflict) => Err(conflict),
        None => Ok(hunks.into_iter().map(|hunk| Splice::new(hunk.range, hunk.text)).collect()),
    }
}

/// Carries the hunks into the new version of `pairing`. One that is already undone there is dropped
/// only if that version `is_last`, since a later change could redo it.
fn carry_all(pairing: &Pairing<'_>, hunks: &[Hunk], is_last: bool) -> Result<Vec<Hunk>, Conflict> {
    let mut scopes = FxHashMap::default();
    let mut carried = Vec::new();
    for hunk in hunks {
        let scope = match scopes.entry(hunk.home) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let items = pairing.old.items;
                let partner = |home: usize| {
                    pairing
                        .partner(home)
                        .ok_or_else(|| Conflict::Gone(qualified_name(items, &items[home])))
                };
                unknown.insert(Scope::new(pairing, hunk.home, hunk.home.map(partner).transpose()?))
            }
        };
        match carry(scope, hunk) {
            Some(moved) => carried.push((hunk, moved)),
            None if is_last && is_already_back(scope, hunk) => {}
            None => return Err(Conflict::in_scope(scope, &hunk.range)),
        }
    }
    carried.sort_by_key(|(_, moved)| (moved.range.start, moved.range.end));
    let (left, now) = (pairing.old.text(), pairing.new.text());
    // Two hunks overlap where all that stood between them is gone.
    let overlapping = carried.windows(2).find(|pair| pair[0].1.range.end > pair[1].1.range.start);
    let at_fault = match overlapping {
        Some(pair) => pair.last(),
        None => closes_fuller_brackets(pairing.old.source, now, &carried),
    };
    if let Some((hunk, moved)) = at_fault {
        return Err(Conflict::between(left, hunk.range.clone(), now, moved.range.clone()));
    }
    Ok(carried.into_iter().map(|(_, moved)| moved).collect())
}
