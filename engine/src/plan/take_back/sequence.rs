//! Aligns two sequences, and pairs only what has a single best partner.
//!
//! A diff must pick one alignment, even where several are as good. Here a tie pairs nothing:
//!
//! ```text
//! old   open  save        close
//!        │     ?            │      either `save` could be the old one
//! new   open  save  save  close
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::text::diff::{DiffTag, Effort, diff};
use crate::text::{common_prefix, common_suffix};

/// The score of two elements that are the same.
pub(super) const SAME: u32 = 100;
/// The least score at which one element is an edit of the other.
pub(super) const ALIKE: u32 = 50;
/// The score of two elements that have only their place in common.
pub(super) const UNLIKE: u32 = 1;

/// The most pairs of elements whose keys are all compared. A longer stretch is cut up first.
const MOST_KEY_PAIRS: usize = 250_000;
/// The most pairs of elements that are scored. A longer changed stretch stays unpaired.
const MOST_SCORED_PAIRS: usize = 40_000;
/// The equal elements on each side of a difference among which a tie is looked for.
const MARGIN: usize = 32;

/// An old element and the new one that it became, by their indexes.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub old: usize,
    pub new: usize,
    pub score: u32,
}

/// Pairs equal keys, and then by `score` what is left between them. A score of 0 never pairs.
pub(super) fn align(old: &[u64], new: &[u64], score: impl Fn(usize, usize) -> u32) -> Vec<Pair> {
    let mut pairs = equal_pairs(old, new, true);
    for (from, to) in gaps(&pairs, old.len(), new.len()) {
        if from.len().saturating_mul(to.len()) <= MOST_SCORED_PAIRS {
            let scored =
                scored_pairs(from.len(), to.len(), |i, j| score(from.start + i, to.start + j));
            pairs.extend(shifted(scored, from.start, to.start));
        }
    }
    pairs.sort_by_key(|pair| pair.old);
    pairs
}

/// The elements whose key occurs exactly once on each side, in their old order.
pub(super) fn unique_pairs(old: &[u64], new: &[u64]) -> Vec<Pair> {
    let positions = |keys: &[u64]| {
        let mut only: FxHashMap<u64, Option<usize>> = FxHashMap::default();
        for (index, key) in keys.iter().enumerate() {
            only.entry(*key).and_modify(|at| *at = None).or_insert(Some(index));
        }
        only
    };
    let (in_old, in_new) = (positions(old), positions(new));
    let pair =
        |key| Some(Pair { old: (*in_old.get(key)?)?, new: (*in_new.get(key)?)?, score: SAME });
    old.iter().filter_map(pair).collect()
}

/// The stretches between `pairs` that have elements on both sides.
fn gaps(pairs: &[Pair], old: usize, new: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let mut gaps = Vec::new();
    let mut next = (0, 0);
    for (i, j) in pairs.iter().map(|pair| (pair.old, pair.new)).chain([(old, new)]) {
        if i > next.0 && j > next.1 {
            gaps.push((next.0..i, next.1..j));
        }
        next = (i + 1, j + 1);
    }
    gaps
}

fn shifted(pairs: Vec<Pair>, old: usize, new: usize) -> impl Iterator<Item = Pair> {
    pairs.into_iter().map(move |pair| Pair { old: old + pair.old, new: new + pair.new, ..pair })
}

fn equal_pairs(old: &[u64], new: &[u64], may_cut: bool) -> Vec<Pair> {
    let diagonal =
        |length: usize| (0..length).map(|i| Pair { old: i, new: i, score: SAME }).collect();
    if old == new {
        return diagonal(old.len());
    }
    // Where the common start and the common end overlap, the difference could lie anywhere in both.
    let (prefix, suffix) = (common_prefix(old, new), common_suffix(old, new));
    let shorter = old.len().min(new.len());
    let head = prefix.min(shorter - suffix).saturating_sub(MARGIN);
    let tail = suffix.min(shorter - prefix).saturating_sub(MARGIN);
    let (from, to) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let middle = if from.len().saturating_mul(to.len()) <= MOST_KEY_PAIRS {
        certain_pairs(from.len(), to.len(), |i, j| if from[i] == to[j] { SAME } else { 0 })
    } else if may_cut {
        cut_at_unique_keys(from, to)
    } else {
        Vec::new()
    };
    let mut pairs: Vec<Pair> = diagonal(head);
    pairs.extend(shifted(middle, head, head));
    pairs.extend(shifted(diagonal(tail), old.len() - tail, new.len() - tail));
    pairs
}

/// Pairs the unique keys that kept their order, and then the stretches between them.
fn cut_at_unique_keys(old: &[u64], new: &[u64]) -> Vec<Pair> {
    let unique = unique_pairs(old, new);
    let order: Vec<usize> = unique.iter().map(|pair| pair.new).collect();
    let mut sorted = order.clone();
    sorted.sort_unstable();
    let steps = diff(&order, &sorted, Effort::Edit);
    let kept = steps.iter().filter(|op| op.tag() == DiffTag::Equal);
    let mut pairs: Vec<Pair> = kept.flat_map(|op| op.old_range()).map(|at| unique[at]).collect();
    for (from, to) in gaps(&pairs, old.len(), new.len()) {
        let between = equal_pairs(&old[from.clone()], &new[to.clone()], false);
        pairs.extend(shifted(between, from.start, to.start));
    }
    pairs.sort_by_key(|pair| pair.old);
    pairs
}

/// The certain pairs, without those of which a member and some third element suit each other better.
fn scored_pairs(rows: usize, columns: usize, score: impl Fn(usize, usize) -> u32) -> Vec<Pair> {
    let table: Vec<Vec<u32>> =
        (0..rows).map(|i| (0..columns).map(|j| score(i, j)).collect()).collect();
    let mut pairs = certain_pairs(rows, columns, |i, j| table[i][j]);
    let (mut of_old, mut of_new) = (vec![0; rows], vec![0; columns]);
    for pair in &pairs {
        (of_old[pair.old], of_new[pair.new]) = (pair.score, pair.score);
    }
    let is_better = |i: usize, j: usize| table[i][j] > of_old[i].max(of_new[j]);
    pairs.retain(|pair| {
        !(0..columns).any(|j| is_better(pair.old, j)) && !(0..rows).any(|i| is_better(i, pair.new))
    });
    pairs
}

/// The pairs that are part of every alignment with the highest total score.
fn certain_pairs(rows: usize, columns: usize, score: impl Fn(usize, usize) -> u32) -> Vec<Pair> {
    // The best totals for the elements before `(i, j)`, and for those from there on.
    let mut before = vec![vec![0; columns + 1]; rows + 1];
    let mut after = before.clone();
    for i in 0..rows {
        for j in 0..columns {
            let skipped = before[i][j + 1].max(before[i + 1][j]);
            before[i + 1][j + 1] = skipped.max(before[i][j] + score(i, j));
            let (i, j) = (rows - 1 - i, columns - 1 - j);
            let skipped = after[i][j + 1].max(after[i + 1][j]);
            after[i][j] = skipped.max(after[i + 1][j + 1] + score(i, j));
        }
    }
    let best = after[0][0];
    let only_partner = |i: usize| {
        if (0..=columns).any(|j| before[i][j] + after[i + 1][j] == best) {
            // A best alignment does without this element.
            return None;
        }
        let mut partners =
            (0..columns).filter(|&j| before[i][j] + score(i, j) + after[i + 1][j + 1] == best);
        match (partners.next(), partners.next()) {
            (Some(j), None) => Some(Pair { old: i, new: j, score: score(i, j) }),
            _ => None,
        }
    };
    (0..rows).filter_map(only_partner).collect()
}
