//! Sorts a text's tokens for colouring, from its tree.

use std::ops::Range;

use crate::structure::{Sort, Source};

/// The comments, strings, keywords and numbers in `range`, each with that word. None without a tree.
pub fn highlight(source: &Source, range: Range<usize>) -> Vec<(Range<usize>, &'static str)> {
    let tokens = source.tokens_after(range.start).take_while(|token| token.range.start < range.end);
    let sorted = tokens.filter_map(|token| {
        let sort = match token.sort {
            Sort::Comment => "comment",
            Sort::String => "string",
            Sort::Code if token.text.starts_with(|it: char| it.is_ascii_digit()) => "number",
            Sort::Code if token.is_mark() && token.text.ends_with(char::is_alphabetic) => "keyword",
            Sort::Code => return None,
        };
        Some((token.range, sort))
    });
    sorted.collect()
}
