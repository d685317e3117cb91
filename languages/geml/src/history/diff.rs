//! Finds a patch from a version back to its parent.

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use super::patch::{Anchor, Operation, apply};
use super::units::{Key, Keys, Name, Unit, cut};

/// Aligning is quadratic at worst. Past this allowance the patch is coarser, and still right.
const TIME_PER_UNIT: Duration = Duration::from_micros(5);
const LEAST_TIME: Duration = Duration::from_millis(20);

type Patch<'a> = Vec<Operation<'a, &'a [&'a str]>>;

/// A patch that was seen to turn `newer` into `older`, with no `before` anchor and no `move`.
pub(super) fn reverse_patch<'a>(
    newer: &'a [&'a str],
    older: &'a [&'a str],
    rule: Keys,
) -> Option<Patch<'a>> {
    let (mut newer, mut older) = (Side::new(newer, rule), Side::new(older, rule));
    let changed = changed_span(&newer, &older);
    // An insert fails when its anchor has run into the next unit. One replacement needs no anchor.
    let coarse = changed.widened(&newer);
    [align(&newer, &older, &changed), vec![coarse]].into_iter().find_map(|hunks| {
        let patch = operations(&mut newer, &mut older, hunks);
        let replayed = apply(newer.lines, &patch, rule, |payload| payload.to_vec());
        replayed.is_ok_and(|lines| lines == older.lines).then_some(patch)
    })
}

/// One version's units. Keys cost a hash each, so they are made only as far as needed.
struct Side<'a> {
    lines: &'a [&'a str],
    rule: Keys,
    units: Vec<Unit>,
    keys: Vec<Key<'a>>,
    seen: HashMap<Name<'a>, usize>,
}

impl<'a> Side<'a> {
    fn new(lines: &'a [&'a str], rule: Keys) -> Self {
        Self { lines, rule, units: cut(lines, rule), keys: Vec::new(), seen: HashMap::new() }
    }

    fn texts(&self, units: Range<usize>) -> impl DoubleEndedIterator<Item = &'a [&'a str]> {
        self.units[units].iter().map(|unit| &self.lines[unit.lines.clone()])
    }

    fn payload(&self, units: Range<usize>) -> Option<&'a [&'a str]> {
        let units = &self.units[units];
        Some(&self.lines[units.first()?.lines.start..units.last()?.lines.end])
    }

    fn key(&mut self, index: usize) -> Key<'a> {
        for unit in self.units.iter().take(index + 1).skip(self.keys.len()) {
            let name = Name::of(&self.lines[unit.content.clone()], self.rule);
            let seen = self.seen.entry(name).or_default();
            self.keys.push(Key { name, occurrence: *seen });
            *seen += 1;
        }
        self.keys[index]
    }
}

/// Units of the newer version, and the units that stood in their place.
struct Hunk {
    newer: Range<usize>,
    older: Range<usize>,
}

impl Hunk {
    /// Takes in an unchanged neighbour if there is no newer unit to replace.
    fn widened(&self, newer: &Side) -> Self {
        let before = usize::from(self.newer.is_empty() && self.newer.start > 0);
        let after = usize::from(self.newer.end == 0 && !newer.units.is_empty());
        let widen = |units: &Range<usize>| units.start - before..units.end + after;
        Self { newer: widen(&self.newer), older: widen(&self.older) }
    }
}

/// Everything but the units that both versions start and end with.
fn changed_span(newer: &Side, older: &Side) -> Hunk {
    let (new_count, old_count) = (newer.units.len(), older.units.len());
    let from_top = newer.texts(0..new_count).zip(older.texts(0..old_count));
    let head = from_top.take_while(|(new, old)| new == old).count();
    let from_bottom = newer.texts(head..new_count).rev().zip(older.texts(head..old_count).rev());
    let tail = from_bottom.take_while(|(new, old)| new == old).count();
    Hunk { newer: head..new_count - tail, older: head..old_count - tail }
}

fn align<'a>(newer: &Side<'a>, older: &Side<'a>, span: &Hunk) -> Vec<Hunk> {
    let mut numbers = HashMap::new();
    let mut number = |text| {
        let next = numbers.len();
        *numbers.entry(text).or_insert(next)
    };
    let from: Vec<_> = newer.texts(span.newer.clone()).map(&mut number).collect();
    let to: Vec<_> = older.texts(span.older.clone()).map(&mut number).collect();
    let size = u32::try_from(from.len() + to.len()).unwrap_or(u32::MAX);
    let deadline = Instant::now() + LEAST_TIME + TIME_PER_UNIT * size;
    let steps = similar::capture_diff_slices_deadline(Algorithm::Myers, &from, &to, Some(deadline));

    let mut hunks = Vec::new();
    let (mut new_at, mut old_at) = (span.newer.start, span.older.start);
    for (tag, new, old) in steps.iter().map(|step| step.as_tag_tuple()) {
        let hunk = Hunk { newer: new_at..new_at + new.len(), older: old_at..old_at + old.len() };
        (new_at, old_at) = (hunk.newer.end, hunk.older.end);
        if tag != DiffTag::Equal {
            hunks.push(hunk);
        }
    }
    hunks
}

fn operations<'a>(newer: &mut Side<'a>, older: &mut Side<'a>, hunks: Vec<Hunk>) -> Patch<'a> {
    let (mut patch, mut inserts) = (Vec::new(), Vec::new());
    for hunk in hunks {
        let mut payload = older.payload(hunk.older.clone());
        for index in hunk.newer {
            let key = newer.key(index);
            patch.push(
                payload.take().map_or(Operation::Delete(key), |old| Operation::Replace(key, old)),
            );
        }
        if let Some(payload) = payload {
            let previous = hunk.older.start.checked_sub(1);
            let anchor = previous.map_or(Anchor::Start, |index| Anchor::After(older.key(index)));
            inserts.push(Operation::Insert(payload, anchor));
        }
    }
    patch.append(&mut inserts);
    patch
}
