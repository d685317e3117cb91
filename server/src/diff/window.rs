//! Narrows two texts to the lines in which they differ, without splitting the rest into lines.

use memchr::{memchr, memchr_iter, memrchr};
use tenon_engine::internal::text::{common_prefix, common_suffix};

/// Room for a change to slide down past the lines that close a block, and for its context.
const LINES_AFTER: usize = 8;

/// The lines from just before the first difference to just after the last.
pub(super) struct Window<'a> {
    pub first_number: usize,
    pub old: Vec<&'a str>,
    pub new: Vec<&'a str>,
}

impl<'a> Window<'a> {
    pub fn around_changes(before: &'a str, after: &'a str) -> Self {
        let (old, new) = (before.as_bytes(), after.as_bytes());
        let line_start = |at: usize| memrchr(b'\n', &old[..at]).map_or(0, |end| end + 1);
        let line_end = |at: usize| memchr(b'\n', &old[at..]).map_or(old.len(), |end| at + end + 1);

        let first_change = line_start(common_prefix(old, new));
        let suffix = common_suffix(&old[first_change..], &new[first_change..]);
        let start = line_start(first_change.saturating_sub(1));
        let old_end = (0..LINES_AFTER).fold(old.len() - suffix, |at, _| line_end(at));
        let new_end = new.len() - (old.len() - old_end);
        Self {
            first_number: memchr_iter(b'\n', &old[..start]).count() + 1,
            old: before[start..old_end].split_inclusive('\n').collect(),
            new: after[start..new_end].split_inclusive('\n').collect(),
        }
    }
}
