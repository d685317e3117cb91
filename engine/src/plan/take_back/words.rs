//! Compares stretches of text by their words.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use tenon_sdk::Punctuation;
use xxhash_rust::xxh3::Xxh3Default;

use super::sequence::{ALIKE, SAME, UNLIKE};

/// Cuts `range` into names, numbers and single marks. Blank space is left out.
pub(super) fn tokens(text: &str, range: Range<usize>, marks: &Punctuation) -> Vec<Range<usize>> {
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut in_word = false;
    for (at, character) in text[range.clone()].char_indices() {
        let own = range.start + at..range.start + at + character.len_utf8();
        let is_digit = |other: char| other.is_ascii_digit();
        let is_word = marks.is_word(character)
            || (marks.decimal_points.contains(character)
                && text[..own.start].ends_with(is_digit)
                && text[own.end..].starts_with(is_digit));
        match tokens.last_mut() {
            Some(last) if in_word && is_word => last.end = own.end,
            _ if character.is_ascii_whitespace() => {}
            _ => tokens.push(own),
        }
        in_word = is_word;
    }
    tokens
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A hash that a formatter leaves alone: it ignores blank space, and which quotes are used.
pub(super) fn loose_hash(text: &str, marks: &Punctuation) -> u64 {
    let usual = marks.quotes.chars().next();
    let plain = |character: char| match usual {
        Some(quote) if marks.quotes.contains(character) => quote,
        _ => character,
    };
    hash(text.chars().filter(|c| !c.is_ascii_whitespace()).map(plain).collect::<String>())
}

/// The names and numbers of `text`, in order.
pub(super) fn names<'a>(text: &'a str, marks: &'a Punctuation) -> impl Iterator<Item = &'a str> {
    text.split(|character| !marks.is_word(character)).filter(|name| !name.is_empty())
}

/// The distinct names and numbers of a text.
pub(super) struct Vocabulary(Vec<u64>);

impl Vocabulary {
    pub fn of(text: &str, marks: &Punctuation) -> Self {
        let mut hashes: Vec<u64> = names(text, marks).map(hash).collect();
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    /// Scores two texts that differ, by the share of their words that they have in common.
    pub fn score(&self, other: &Self) -> u32 {
        let shared = self.0.iter().filter(|word| other.0.binary_search(word).is_ok()).count();
        let share = 2 * shared * SAME as usize / (self.0.len() + other.0.len()).max(1);
        if share < ALIKE as usize { UNLIKE } else { (SAME - 1).min(share as u32) }
    }
}
