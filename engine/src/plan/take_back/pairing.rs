//! Says which item of one version is which item of another.
//!
//! Items are paired from the top down, so `dev.debug` can only become a child of what `dev` became.
//! Among the children of one pair:
//!
//! 1. A name that is unique on both sides decides, wherever the item has moved.
//! 2. Namesakes are told apart by their heads, and then by their whole text. An element's number
//!    is no name, since it changes when another is put before it.
//! 3. What is left must have kept its place, and [pass for an edit or a rename](Siblings::accepts).
//!
//! Last, a function or a holder of functions is followed into another parent, if it is unchanged.
//!
//! ```text
//! old               new
//! fn a() { x() }    fn b() { y() }      `b` moved, and keeps its partner by rule 1
//! fn b() { y() }    fn a() { z() }      so does `a`, though its body changed
//! ```

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::outline::{Outline, Owner, is_function};
use super::sequence::{ALIKE, Pair, SAME, UNLIKE, align, unique_pairs};
use super::words::{Vocabulary, hash};
use crate::structure::Source;
use crate::text;

/// The least score at which a file's only top-level item was renamed and edited, and not replaced.
const MOSTLY_SAME: u32 = 70;

/// What lies between two versions. The less is known of it, the less is inferred across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The change that is being taken back.
    Own,
    /// One later change that Tenon made.
    Recorded,
    /// Whatever other programs did between two of Tenon's changes.
    Outside,
    /// Several steps, of which the versions between are not compared.
    Several,
}

/// Two versions, and what became of each item of the first.
pub(super) struct Pairing<'a> {
    pub old: Outline<'a>,
    pub new: Outline<'a>,
    pub step: Step,
    /// The one stretch of each text outside which they are the same.
    differing: (Range<usize>, Range<usize>),
    partners: Vec<Option<usize>>,
}

impl<'a> Pairing<'a> {
    pub fn new(old: &'a Source, new: &'a Source, step: Step) -> Self {
        let differing = text::differing(old.text(), new.text());
        let (old, new) = (Outline::new(old), Outline::new(new));
        let mut pairing = Self { partners: vec![None; old.items.len()], old, new, step, differing };
        pairing.pair_below(None, None);
        if matches!(step, Step::Recorded | Step::Outside) {
            for (old, new) in pairing.moved_out() {
                pairing.partners[old] = Some(new);
                pairing.pair_below(Some(old), Some(new));
            }
        }
        pairing
    }

    fn pair_below(&mut self, old: Owner, new: Owner) {
        let mut owners = vec![(old, new)];
        while let Some((old, new)) = owners.pop() {
            let (old, new) = (self.old.children(old), self.new.children(new));
            if old.is_empty() || new.is_empty() {
                continue;
            }
            for (old, new) in (Siblings { pairing: self, old, new }).pairs() {
                self.partners[old] = Some(new);
                owners.push((Some(old), Some(new)));
            }
        }
    }

    /// The code that left a parent which is still there, and came into one other place unchanged.
    fn moved_out(&self) -> Vec<(usize, usize)> {
        let is_code = |outline: &Outline<'_>, item: usize| {
            is_function(&outline.items[item]) || outline.functions(item).next().is_some()
        };
        let has_left = |&item: &usize| {
            self.partners[item].is_none()
                && self.old.items[item].parent.is_none_or(|parent| self.partners[parent].is_some())
                && is_code(&self.old, item)
        };
        let left: Vec<usize> = (0..self.old.items.len()).filter(has_left).collect();
        if left.is_empty() {
            return Vec::new();
        }
        let taken: FxHashSet<usize> = self.partners.iter().flatten().copied().collect();
        let has_come = |item: &usize| !taken.contains(item) && is_code(&self.new, *item);
        let came: Vec<usize> = (0..self.new.items.len()).filter(has_come).collect();
        let keys = |outline: &Outline<'_>, items: &[usize]| -> Vec<u64> {
            items.iter().map(|&item| outline.whole_key(item)).collect()
        };
        let pairs = unique_pairs(&keys(&self.old, &left), &keys(&self.new, &came));
        pairs.into_iter().map(|pair| (left[pair.old], came[pair.new])).collect()
    }

    /// Whether the new item has the head and every function of the old, which has some.
    /// Only their functions tell two `impl` blocks of one type apart.
    fn keeps_functions(&self, old: usize, new: usize) -> bool {
        let now: FxHashSet<&str> = self.new.functions(new).collect();
        let mut before = self.old.functions(old).peekable();
        !self.old.name(old).is_empty()
            && self.old.head_key(old) == self.new.head_key(new)
            && before.peek().is_some()
            && before.all(|name| now.contains(name))
    }

    /// The new item that an old one became.
    pub fn partner(&self, old: usize) -> Option<usize> {
        self.partners[old]
    }

    /// Whether one change of Tenon's lay wholly inside this item, which is then surely the same.
    fn holds_the_change(&self, old: usize, new: usize) -> bool {
        matches!(self.step, Step::Own | Step::Recorded)
            && text::contains(&self.old.items[old].whole, &self.differing.0)
            && text::contains(&self.new.items[new].whole, &self.differing.1)
    }
}

/// The children of two owners that are paired.
struct Siblings<'a> {
    pairing: &'a Pairing<'a>,
    old: &'a [usize],
    new: &'a [usize],
}

/// What is compared of an item that its name did not pair.
struct Traits {
    whole: u64,
    vocabulary: Vocabulary,
    opening: (u64, Option<u64>),
    unnamed: (Option<u64>, u64),
}

impl Traits {
    fn of(outline: &Outline<'_>, index: usize) -> Self {
        let text = outline.slice(&outline.items[index].whole);
        Self {
            whole: outline.whole_key(index),
            vocabulary: Vocabulary::of(text, outline.source.punctuation()),
            opening: outline.opening_key(index),
            unnamed: outline.unnamed_keys(index),
        }
    }

    /// Scores two namesakes. Between equally similar ones, the same opening decides.
    fn score(&self, other: &Self) -> u32 {
        if self.whole == other.whole {
            return SAME;
        }
        let shared = self.vocabulary.score(&other.vocabulary);
        (SAME - 1).min(shared + u32::from(self.opening == other.opening))
    }
}

impl Siblings<'_> {
    /// The pairs, as indexes of items.
    fn pairs(&self) -> Vec<(usize, usize)> {
        type Key = fn(&Outline<'_>, usize) -> u64;
        let Pairing { old, new, .. } = self.pairing;
        let keys: [(Key, bool); 3] = [
            (|outline, index| hash(outline.items[index].kind()), true),
            (|outline, index| outline.head_key(index), true),
            (|outline, index| outline.whole_key(index), false),
        ];
        let mut partners = vec![None; self.old.len()];
        let mut taken = vec![false; self.new.len()];
        let mut left = self.old.len().min(self.new.len());
        for (key, needs_name) in keys {
            if left == 0 {
                break;
            }
            let of = |outline: &Outline<'_>, items: &[usize]| -> Vec<u64> {
                items.iter().map(|&item| hash((outline.name(item), key(outline, item)))).collect()
            };
            for pair in unique_pairs(&of(old, self.old), &of(new, self.new)) {
                let is_free = partners[pair.old].is_none() && !taken[pair.new];
                if is_free && !(needs_name && old.name(self.old[pair.old]).is_empty()) {
                    (partners[pair.old], taken[pair.new]) = (Some(pair.new), true);
                    left -= 1;
                }
            }
        }
        if left > 0 {
            for pair in self.pairs_by_place(&partners, &taken) {
                partners[pair.old] = Some(pair.new);
            }
        }
        let paired = self.old.iter().zip(partners);
        paired.filter_map(|(&old, new)| Some((old, self.new[new?]))).collect()
    }

    /// Pairs the siblings that are left, by their places between those that are paired.
    fn pairs_by_place(&self, partners: &[Option<usize>], taken: &[bool]) -> Vec<Pair> {
        let Pairing { old, new, .. } = self.pairing;
        let key = |outline: &Outline<'_>, item: usize, pair: Option<usize>| match pair {
            Some(position) => position as u64,
            None => hash((outline.name(item), outline.whole_key(item))),
        };
        let old_keys: Vec<u64> =
            (0..self.old.len()).map(|i| key(old, self.old[i], partners[i])).collect();
        let new_keys: Vec<u64> =
            (0..self.new.len()).map(|j| key(new, self.new[j], taken[j].then_some(j))).collect();
        let old_names: FxHashSet<&str> = self.old.iter().map(|&item| old.name(item)).collect();
        let new_names: FxHashSet<&str> = self.new.iter().map(|&item| new.name(item)).collect();
        let cells = |count: usize| (0..count).map(|_| OnceCell::new()).collect::<Vec<_>>();
        let (old_traits, new_traits) = (cells(self.old.len()), cells(self.new.len()));
        let score = |i: usize, j: usize| {
            let (from, to) = (self.old[i], self.new[j]);
            if partners[i].is_some() || taken[j] {
                return 0;
            }
            let was = old_traits[i].get_or_init(|| Traits::of(old, from));
            let is = new_traits[j].get_or_init(|| Traits::of(new, to));
            if old.name(from) == new.name(to) {
                return was.score(is);
            }
            if new_names.contains(old.name(from)) || old_names.contains(new.name(to)) {
                return 0;
            }
            let is_renamed = old.items[from].kind() == new.items[to].kind()
                && (was.unnamed.1 == is.unnamed.1
                    || (was.unnamed.0.is_some() && was.unnamed.0 == is.unnamed.0)
                    || (old.is_frame(from) && new.is_frame(to) && was.score(is) >= MOSTLY_SAME));
            if is_renamed { ALIKE } else { UNLIKE }
        };
        let mut pairs = align(&old_keys, &new_keys, score);
        pairs.retain(|pair| partners[pair.old].is_none() && self.accepts(pair));
        pairs
    }

    /// Whether an item that stands in another's place is that item, and not a look-alike.
    fn accepts(&self, pair: &Pair) -> bool {
        let Pairing { old, new, step, .. } = self.pairing;
        let (from, to) = (self.old[pair.old], self.new[pair.new]);
        let holds_the_change = self.pairing.holds_the_change(from, to);
        if pair.score == SAME || (*step == Step::Own && holds_the_change) {
            return true;
        }
        if pair.score < ALIKE {
            return false;
        }
        if old.name(from) == new.name(to) {
            return *step == Step::Own
                || holds_the_change
                || old.opening_key(from) == new.opening_key(to)
                || self.pairing.keeps_functions(from, to);
        }
        match step {
            Step::Own | Step::Recorded => true,
            // `debug = true` and `verbose = true` have too little in common to be one key.
            Step::Outside => old.slice(&old.items[from].whole).contains('\n'),
            Step::Several => false,
        }
    }
}
