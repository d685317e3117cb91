//! What a rewrite tells of its counts, and of the places that it could not rewrite.

use std::fmt;

use super::{LISTED, Listing, QUOTED_BYTES, excerpt};
use crate::text;

/// Why a place that may be a match was not rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Miss {
    #[error("the grammar cannot read this code, so no pattern matches in it")]
    Unread,
    #[error("it has a keyword or mark that the pattern lacks")]
    ExtraMark,
    #[error("it goes on past the pattern's end")]
    GoesOn,
}

/// A file, or a line of one, that may hold a match and was left as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Missed {
    /// The file or folder.
    pub path: String,
    /// The line's number from 1, and its text, unless the whole file was left.
    pub line: Option<(usize, String)>,
    /// Why.
    pub cause: String,
}

impl Missed {
    pub(crate) fn whole_file(path: String, cause: String) -> Self {
        Self { path, line: None, cause: text::clip(&cause, 0, 2 * QUOTED_BYTES) }
    }

    /// One for each line of `text` that has any of `misses`, which are in order.
    pub(crate) fn at_offsets(path: &str, text: &str, misses: &[(usize, Miss)]) -> Vec<Self> {
        let (mut missed, mut line, mut counted_to) = (Vec::<Self>::new(), 1, 0);
        for &(offset, cause) in misses {
            let breaks = text::count_breaks(&text.as_bytes()[counted_to..offset]);
            (line, counted_to) = (line + breaks, offset);
            if breaks > 0 || missed.is_empty() {
                // Past those that a message lists, they are only counted.
                let shown = missed.len() < LISTED;
                let quoted = if shown {
                    excerpt(text, text.floor_char_boundary(offset))
                } else {
                    String::new()
                };
                missed.push(Self {
                    path: path.to_owned(),
                    line: Some((line, quoted)),
                    cause: cause.to_string(),
                });
            }
        }
        missed
    }
}

impl Listing<Missed> {
    /// These as a last paragraph of a refusal, or nothing if there are none.
    pub(crate) fn as_aside(&self) -> String {
        if self.total == 0 { String::new() } else { format!("\nThese may hold a match too:{self}") }
    }
}

impl fmt::Display for Listing<Missed> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |number, Missed { path, line, cause }| {
            let above = number.checked_sub(2).map(|above| &self.shown[above].cause);
            let cause = if above == Some(cause) { "the same" } else { cause };
            match line {
                Some((line, quoted)) => format!("{path}:{line} ({cause}): {quoted}"),
                None => format!("{path} ({cause})"),
            }
        })
    }
}

/// Files, each with its number of matches.
impl fmt::Display for Listing<(String, usize)> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |_, (path, count)| format!("{path}: {count}"))
    }
}
