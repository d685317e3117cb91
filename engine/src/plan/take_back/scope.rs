//! Aligns the text of one item, or of the file outside its items, between two versions.
//!
//! The text is cut into *pieces*: its lines without their blank space, and its child items. A child
//! is one piece however long it is, so no line is ever matched with a line of another item.
//!
//! ```text
//! class Cart:             piece 0
//!     "A basket."         piece 1
//!     def add(self):      piece 2, which has a scope of its own
//!         save()
//! ```

use std::cell::OnceCell;
use std::ops::Range;

use super::outline::{Outline, Owner};
use super::pairing::Pairing;
use super::sequence::{ALIKE, Pair, SAME, UNLIKE, align, unique_pairs};
use super::words::{Vocabulary, hash, loose_hash, tokens};
use crate::text;

/// A token or piece in the old text, and the same in the new.
pub(super) type Match = (Range<usize>, Range<usize>);

pub(super) struct Piece {
    pub range: Range<usize>,
    /// The index of the child item that it is.
    pub item: Option<usize>,
    /// The columns by which its line is indented.
    pub depth: usize,
    /// The nearest piece above that is indented less.
    pub opener: Option<usize>,
    /// The piece that it is paired with on the other side, and their score.
    pub partner: Option<(usize, u32)>,
    /// The key of the nearest piece, from this one upward, that occurs once on each side.
    pub landmark: Option<u64>,
    /// Where it is on the other side, even out of order, if it occurs once on each.
    pub twin: Option<usize>,
    pub key: u64,
    /// The key of the first piece after the nearest blank line above.
    paragraph: u64,
    vocabulary: OnceCell<Vocabulary>,
    matches: OnceCell<Vec<Match>>,
}

impl Piece {
    /// Its partner, unless they have only their place in common.
    pub fn kept_as(&self) -> Option<usize> {
        let (partner, score) = self.partner?;
        if score >= ALIKE { Some(partner) } else { None }
    }
}

/// One version of a scope.
pub(super) struct ScopeText<'a> {
    outline: &'a Outline<'a>,
    pub owner: Owner,
    pub text: &'a str,
    pub extent: Range<usize>,
    pub pieces: Vec<Piece>,
}

impl<'a> ScopeText<'a> {
    fn new(outline: &'a Outline<'a>, owner: Owner, child_key: impl Fn(usize) -> u64) -> Self {
        let extent = outline.extent(owner);
        let mut side = Self { outline, owner, text: outline.text(), extent, pieces: Vec::new() };
        let mut reached = side.extent.start;
        for &child in outline.children(owner) {
            let whole = outline.extent(Some(child));
            if !whole.is_empty() && text::contains(&(reached..side.extent.end), &whole) {
                side.push_lines(reached..whole.start);
                reached = whole.end;
                side.push(whole, Some(child), child_key(child));
            }
        }
        side.push_lines(reached..side.extent.end);
        side
    }

    fn push_lines(&mut self, range: Range<usize>) {
        let mut start = range.start;
        for line in self.text[range].split_inclusive('\n') {
            let own = text::trimmed(self.text, start..start + line.len());
            start += line.len();
            if !own.is_empty() {
                self.push(own, None, loose_hash(line, self.outline.source.punctuation()));
            }
        }
    }

    fn push(&mut self, range: Range<usize>, item: Option<usize>, key: u64) {
        let own_depth = || text::width(text::indentation_at(self.text, range.start));
        let breaks = |last: &Piece| text::count_breaks(&self.text[last.range.end..range.start]);
        let (depth, paragraph) = match self.pieces.last().map(|last| (last, breaks(last))) {
            Some((last, 0)) => (last.depth, last.paragraph),
            Some((last, 1)) => (own_depth(), last.paragraph),
            _ => (own_depth(), key),
        };
        self.pieces.push(Piece {
            range,
            item,
            depth,
            opener: self.opener_at(self.pieces.len(), depth),
            partner: None,
            landmark: None,
            twin: None,
            key,
            paragraph,
            vocabulary: OnceCell::new(),
            matches: OnceCell::new(),
        });
    }

    /// The piece that would open the block of a line at `depth`, put before the piece `next`.
    pub fn opener_at(&self, next: usize, depth: usize) -> Option<usize> {
        self.openers_from(next.checked_sub(1)).find(|&piece| self.pieces[piece].depth < depth)
    }

    /// `first`, its opener, and so on outward.
    pub fn openers_from(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&piece| self.pieces[piece].opener)
    }

    /// Whether a piece starts before the body of the item whose scope this is, or opens that body.
    pub fn is_in_head(&self, piece: usize) -> bool {
        let Some(item) = self.owner.map(|owner| &self.outline.items[owner]) else { return false };
        let (start, body) = (self.pieces[piece].range.start, &item.body);
        start <= item.head.start || (!body.is_empty() && start < body.start)
    }

    /// The first piece that ends after `offset`.
    pub fn piece_from(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.range.end <= offset)
    }

    /// `range` with the blank space on each side of it.
    pub fn padded(&self, range: Range<usize>) -> Range<usize> {
        let before = self.text[self.extent.start..range.start].trim_ascii_end();
        let after = self.text[range.end..self.extent.end].trim_ascii_start();
        self.extent.start + before.len()..self.extent.end - after.len()
    }

    /// Whether blank space parts two lines. The ends of the scope count as line breaks.
    pub fn parts_lines(&self, gap: &Range<usize>) -> bool {
        gap.start == self.extent.start
            || gap.end == self.extent.end
            || self.text[gap.clone()].contains('\n')
    }

    fn vocabulary<'p>(&self, piece: &'p Piece) -> &'p Vocabulary {
        let marks = self.outline.source.punctuation();
        piece.vocabulary.get_or_init(|| Vocabulary::of(&self.text[piece.range.clone()], marks))
    }

    /// Scores how much a piece of this side resembles one of `other`.
    pub fn likeness(&self, own: usize, other: &Self, theirs: usize) -> u32 {
        let (own, theirs) = (&self.pieces[own], &other.pieces[theirs]);
        if own.item.is_some() || theirs.item.is_some() {
            return UNLIKE;
        }
        self.vocabulary(own).score(other.vocabulary(theirs))
    }

    /// Scores the idea that a piece of this side became one of `other`.
    fn score(&self, own: usize, other: &Self, theirs: usize) -> u32 {
        let (from, to) = (&self.pieces[own], &other.pieces[theirs]);
        if from.key == to.key {
            // Of several equal lines, the one in the same block and paragraph is the likeliest.
            let opener = |side: &Self, piece: &Piece| piece.opener.map(|at| side.pieces[at].key);
            let is_in_same_block =
                from.depth == to.depth && opener(self, from) == opener(other, to);
            SAME + u32::from(is_in_same_block) + u32::from(from.paragraph == to.paragraph)
        } else if from.twin.is_some() || to.twin.is_some() {
            // One of them has moved, and was not edited.
            0
        } else {
            self.likeness(own, other, theirs)
        }
    }

    fn keys(&self) -> Vec<u64> {
        self.pieces.iter().map(|piece| piece.key).collect()
    }

    fn set_landmarks(&mut self) {
        let mut landmark = None;
        for piece in &mut self.pieces {
            if piece.twin.is_some() {
                landmark = Some(piece.key);
            }
            piece.landmark = landmark;
        }
    }
}

/// The two versions of a scope, with their pieces paired.
pub(super) struct Scope<'a> {
    pub pairing: &'a Pairing<'a>,
    pub old: ScopeText<'a>,
    pub new: ScopeText<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(pairing: &'a Pairing<'a>, old: Owner, new: Owner) -> Self {
        // A child's key is its index in the new version, so it equals only that of its partner.
        let old_key = |child| pairing.partner(child).map_or(u64::MAX, |partner| partner as u64);
        let mut old = ScopeText::new(&pairing.old, old, old_key);
        let mut new = ScopeText::new(&pairing.new, new, |child| child as u64);
        let (old_keys, new_keys) = (old.keys(), new.keys());
        for pair in unique_pairs(&old_keys, &new_keys) {
            (old.pieces[pair.old].twin, new.pieces[pair.new].twin) =
                (Some(pair.new), Some(pair.old));
        }
        for pair in align(&old_keys, &new_keys, |i, j| old.score(i, &new, j)) {
            old.pieces[pair.old].partner = Some((pair.new, pair.score));
            new.pieces[pair.new].partner = Some((pair.old, pair.score));
        }
        old.set_landmarks();
        new.set_landmarks();
        Self { pairing, old, new }
    }

    /// The tokens of an old piece that are still in its partner. An item is a single token.
    pub fn matches(&self, piece: usize) -> &[Match] {
        let old = &self.old.pieces[piece];
        let Some(new) = old.kept_as().map(|partner| &self.new.pieces[partner]) else { return &[] };
        old.matches.get_or_init(|| {
            if old.item.is_some() {
                return vec![(old.range.clone(), new.range.clone())];
            }
            let cut = |side: &ScopeText<'_>, piece: &Piece| {
                let tokens =
                    tokens(side.text, piece.range.clone(), side.outline.source.punctuation());
                let keys: Vec<u64> =
                    tokens.iter().map(|token| hash(&side.text[token.clone()])).collect();
                (tokens, keys)
            };
            let ((from, old_keys), (to, new_keys)) = (cut(&self.old, old), cut(&self.new, new));
            let score = |i: usize, j: usize| if old_keys[i] == new_keys[j] { SAME } else { UNLIKE };
            let same =
                align(&old_keys, &new_keys, score).into_iter().filter(|pair| pair.score == SAME);
            same.map(|Pair { old, new, .. }| (from[old].clone(), to[new].clone())).collect()
        })
    }

    /// Where the old token that starts at `offset` starts now. The scope's end counts as one.
    pub fn token_start(&self, offset: usize) -> Option<usize> {
        let piece = self.old.piece_from(offset);
        if piece == self.old.pieces.len() {
            return Some(self.new.extent.end);
        }
        let matches = self.matches(piece);
        let found = matches.binary_search_by_key(&offset, |(old, _)| old.start).ok()?;
        Some(matches[found].1.start)
    }

    /// Where the old token that ends at `offset` ends now. The scope's start counts as one.
    pub fn token_end(&self, offset: usize) -> Option<usize> {
        if offset == self.old.extent.start {
            return Some(self.new.extent.start);
        }
        let matches = self.matches(self.old.piece_from(offset - 1));
        let found = matches.binary_search_by_key(&offset, |(old, _)| old.end).ok()?;
        Some(matches[found].1.end)
    }
}
