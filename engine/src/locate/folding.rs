//! Makes characters that look alike the same, for the third step of matching an anchor.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Part of a text with straight quotes and one spelling for each accent, and the way back from it.
pub(super) struct Folded<'a> {
    text: Cow<'a, str>,
    /// Where the part starts in the original.
    start: usize,
    /// Each character that changed: its range here, and its end in the original.
    changes: Vec<(Range<usize>, usize)>,
}

impl<'a> Folded<'a> {
    pub fn unchanged(text: &'a str, part: Range<usize>) -> Self {
        Self { start: part.start, text: text[part].into(), changes: Vec::new() }
    }

    /// In prose a no-break space becomes a space too. In code it is a value, or a fault.
    pub fn new(text: &'a str, part: Range<usize>, is_prose: bool) -> Self {
        let mut rest = &text[part.clone()];
        if rest.is_ascii() {
            return Self::unchanged(text, part);
        }
        let (mut folded, mut changes) = (String::with_capacity(rest.len()), Vec::new());
        while let Some(first) = rest.chars().next() {
            let after = rest[first.len_utf8()..].trim_start_matches(is_accent);
            let (accented, start) = (&rest[..rest.len() - after.len()], folded.len());
            rest = after;
            if accented.is_ascii() {
                folded.push(first);
                continue;
            }
            folded.extend(accented.chars().map(|character| plain(character, is_prose)).nfd());
            if folded[start..] != *accented {
                changes.push((start..folded.len(), part.end - rest.len()));
            }
        }
        Self { text: folded.into(), start: part.start, changes }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where `range` lies in the original. `None` if it parts a letter from its accent.
    pub fn original(&self, range: Range<usize>) -> Option<Range<usize>> {
        Some(self.original_offset(range.start)?..self.original_offset(range.end)?)
    }

    fn original_offset(&self, offset: usize) -> Option<usize> {
        if self.text[offset..].starts_with(is_accent) {
            return None;
        }
        let earlier = self.changes.partition_point(|(folded, _)| folded.start < offset);
        match self.changes[..earlier].last() {
            Some((folded, original_end)) => Some(original_end + offset.checked_sub(folded.end)?),
            None => Some(self.start + offset),
        }
    }
}

fn is_accent(character: char) -> bool {
    !character.is_ascii() && is_combining_mark(character)
}

/// What a word processor or a chat window would have turned into `character`.
fn plain(character: char, is_prose: bool) -> char {
    match character {
        '‘' | '’' | '‚' | '‛' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        '\u{a0}' | '\u{2007}' | '\u{202f}' if is_prose => ' ',
        other => other,
    }
}
