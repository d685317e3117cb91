//! One reading of an edit, and what it claims about its result.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use crate::report::Note;
use crate::structure::{Sort, Source, Token};
use crate::text::{self, Splice};

pub(crate) type Placements<'a> = Box<dyn Iterator<Item = Placement<'a>> + 'a>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Before,
    After,
}

/// One reading of an edit.
#[derive(Clone)]
pub(crate) struct Placement<'a> {
    /// Brings the content, or removes the target.
    pub(super) main: Splice,
    /// What else has to change, such as the separator of the element before.
    pub(super) others: Vec<Splice>,
    pub notes: Vec<Note>,
    /// `None` where nothing was inferred.
    pub(super) claim: Option<Claim<'a>>,
}

/// What a reading says of its result, for `confirm` to check.
#[derive(Clone)]
pub(super) struct Claim<'a> {
    /// The only text that may go. It is empty for an insert.
    pub target: Range<usize>,
    pub role: Role<'a>,
}

/// What the content, or the text that goes, is to the code around it.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// Text that may change which item a neighbour is part of, as one of two names in `int a, b;`.
    Text,
    /// Part of a line, which may be part of an item's head.
    Phrase,
    /// Whole statements or elements.
    Lines,
    /// The siblings of this item, or what takes its place.
    Sibling(&'a Item),
    /// Part of this item's body.
    Inside(&'a Item),
}

impl From<Splice> for Placement<'_> {
    fn from(main: Splice) -> Self {
        Self { main, others: Vec::new(), notes: Vec::new(), claim: None }
    }
}

impl<'a> Placement<'a> {
    pub(super) fn claiming(self, target: Range<usize>, role: Role<'a>) -> Self {
        Self { claim: Some(Claim { target, role }), ..self }
    }

    /// The same splices and target with another role, which frees it from what it was made of.
    pub(super) fn reclaimed<'b>(self, role: Role<'b>) -> Placement<'b> {
        let claim = self.claim.map(|claim| Claim { target: claim.target, role });
        Placement { main: self.main, others: self.others, notes: self.notes, claim }
    }

    /// Claims that it removes nothing.
    pub(super) fn inserting(self, role: Role<'a>) -> Self {
        let point = self.main.range.start;
        self.claiming(point..point, role)
    }

    pub(super) fn noting(mut self, note: impl IntoIterator<Item = Note>) -> Self {
        for note in note {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        self
    }

    pub(super) fn with(mut self, others: impl IntoIterator<Item = Splice>) -> Self {
        self.others.extend(others);
        self
    }

    /// All of its splices, in order.
    pub fn splices(&self) -> Vec<Splice> {
        let mut splices = self.others.clone();
        splices.sort_by_key(|splice| splice.range.start);
        let place = splices.partition_point(|other| self.follows(other));
        splices.insert(place, self.main.clone());
        splices
    }

    /// Whether it is more than a string replace.
    pub fn is_inferred(&self) -> bool {
        self.claim.is_some()
    }

    fn follows(&self, other: &Splice) -> bool {
        other.range.end <= self.main.range.start
    }

    pub(super) fn trial(&self, source: &Source) -> Trial {
        let earlier = self.others.iter().filter(|other| self.follows(other));
        let start = earlier.fold(self.main.range.start, |start, other| {
            (start + other.text.len()).saturating_sub(other.range.len())
        });
        let result = source.followed_by(text::apply_all(&self.splices(), source.text()));
        Trial { result, brought: start..start + self.main.text.len() }
    }

    /// Whether something was inferred, and the grammar rejects what came of it.
    pub(super) fn breaks_grammar(&self, source: &Source) -> bool {
        self.claim.is_some() && source.is_broken_in(&self.trial(source).result)
    }
}

/// The text that a reading would leave, to ask its tree what the content turned out to be.
pub(super) struct Trial {
    pub result: Arc<Source>,
    /// Where the content lies in it.
    pub brought: Range<usize>,
}

impl Trial {
    /// The content's tokens, without its comments.
    pub fn code(&self) -> impl Iterator<Item = Token<'_>> {
        let tokens = self.result.tokens_after(self.brought.start);
        let own = tokens.take_while(|token| token.range.start < self.brought.end);
        own.filter(|token| token.sort != Sort::Comment)
    }

    /// The same, from the last to the first.
    pub fn code_backward(&self) -> impl Iterator<Item = Token<'_>> {
        let tokens = self.result.tokens_before(self.brought.end);
        let own = tokens.take_while(|token| token.range.end > self.brought.start);
        own.filter(|token| token.sort != Sort::Comment)
    }

    /// From the content's first token to its last, without comments and delimiters at the ends.
    pub fn code_range(&self) -> Option<Range<usize>> {
        let counts = |token: &Token<'_>| !self.result.punctuation().is_delimiter(token.text);
        Some(self.code().find(counts)?.range.start..self.code_backward().find(counts)?.range.end)
    }

    /// The outermost items whose heads start in the content.
    pub fn items(&self) -> Vec<Item> {
        let near = self.result.items_within(self.brought.clone());
        let near = near.unwrap_or_else(|| self.result.items().unwrap_or_default().to_vec());
        let is_brought = |item: &Item| self.brought.contains(&item.head.start);
        let is_nested =
            |item: &Item| item.parent.and_then(|at| near.get(at)).is_some_and(is_brought);
        near.iter().filter(|item| is_brought(item) && !is_nested(item)).cloned().collect()
    }

    /// Whether the content is whole items, one of which has a body and a kind that `like` has.
    pub fn is_item_like(&self, like: &Item) -> bool {
        let (items, Some(code)) = (self.items(), self.code_range()) else { return false };
        let is_alike = |item: &Item| {
            item.kinds.iter().any(|kind| like.kinds.contains(kind))
                && (!item.body.is_empty() || like.body.is_empty())
        };
        items.iter().any(is_alike) && items.last().is_some_and(|last| last.whole.end >= code.end)
    }
}

/// Puts off the work of finding readings until an earlier one has failed.
pub(super) fn later<'a, I>(readings: impl FnOnce() -> I + 'a) -> impl Iterator<Item = I::Item> + 'a
where
    I: IntoIterator<IntoIter: 'a> + 'a,
{
    std::iter::once_with(readings).flatten()
}
