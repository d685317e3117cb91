//! Numbers many offsets of one text, without counting from its start for each.

use std::ops::{Range, RangeInclusive};

use crate::text::count_breaks;

/// A cursor over a text's lines. It is quickest where each offset is near the one before.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// The number, from 1, of the line that holds `offset`.
    pub fn line_of(&mut self, offset: usize) -> usize {
        if offset < self.offset {
            self.line -= count_breaks(&self.text[offset..self.offset]);
        } else {
            self.line += count_breaks(&self.text[self.offset..offset]);
        }
        self.offset = offset;
        self.line
    }

    /// The first and last lines of `range`.
    pub fn lines_of(&mut self, range: &Range<usize>) -> RangeInclusive<usize> {
        let first = self.line_of(range.start);
        first..=first + count_breaks(&self.text[range.clone()])
    }
}
