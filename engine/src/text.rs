//! Lines, indentation and splices: the arithmetic that every stage shares.

pub mod diff;

use std::ops::Range;

pub use tenon_sdk::text::{common_prefix, common_suffix, differing};

/// The replacement of one range of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The bytes that go.
    pub range: Range<usize>,
    /// What comes in their place.
    pub text: String,
}

impl Splice {
    /// Puts `text` in the place of `range`.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// The result of this splice on `text`, whose range it must fit.
    pub fn apply(&self, text: &str) -> String {
        apply_all(std::slice::from_ref(self), text)
    }

    /// Where the new text lies in the result.
    pub(crate) fn landed(&self) -> Range<usize> {
        self.range.start..self.range.start + self.text.len()
    }

    /// Where an old offset lies in the result. One inside the range moves to the new text's end.
    pub(crate) fn carry(&self, offset: usize) -> usize {
        if offset < self.range.start {
            offset
        } else {
            self.landed().end + offset.saturating_sub(self.range.end)
        }
    }
}

/// Where `offset` lies after splices that are in order. It stays with the text that follows it.
pub(crate) fn carry(splices: &[Splice], offset: usize) -> usize {
    splices.iter().rev().fold(offset, |offset, splice| splice.carry(offset))
}

/// Where `range` lies after splices that are in order, with any new text that touches it.
pub(crate) fn carry_range(splices: &[Splice], range: Range<usize>) -> Range<usize> {
    splices.iter().rev().fold(range, |range, splice| {
        let start = match range.start < splice.range.end {
            true => range.start.min(splice.range.start),
            false => splice.carry(range.start),
        };
        start..splice.carry(range.end)
    })
}

/// Applies splices that are in order and do not overlap.
pub fn apply_all(splices: &[Splice], text: &str) -> String {
    let added: usize = splices.iter().map(|splice| splice.text.len()).sum();
    let mut result = String::with_capacity(text.len() + added);
    let mut copied = 0;
    for splice in splices {
        result.push_str(&text[copied..splice.range.start]);
        result.push_str(&splice.text);
        copied = splice.range.end;
    }
    result + &text[copied..]
}

/// Where the line that holds `offset` starts.
pub fn line_start(text: &str, offset: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..offset]).map_or(0, |at| at + 1)
}

/// Where the line after the one that holds `offset` starts, or the text ends.
pub fn next_line_start(text: &str, offset: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[offset..]).map_or(text.len(), |at| offset + at + 1)
}

/// Where the line that holds `offset` ends, before its line break, but not before `offset`.
pub fn line_end(text: &str, offset: usize) -> usize {
    offset + without_break(&text[offset..next_line_start(text, offset)]).len()
}

/// The line that holds `offset`, without its line break.
pub fn line_at(text: &str, offset: usize) -> &str {
    let start = line_start(text, offset);
    &text[start..line_end(text, start)]
}

/// The number, from 1, of the line that holds `offset`.
pub fn line_number(text: &str, offset: usize) -> usize {
    count_breaks(&text.as_bytes()[..offset]) + 1
}

pub(crate) fn count_breaks(text: impl AsRef<[u8]>) -> usize {
    memchr::memchr_iter(b'\n', text.as_ref()).count()
}

/// `text` without one final line break.
pub fn without_break(text: &str) -> &str {
    text.strip_suffix('\n').map_or(text, |rest| rest.strip_suffix('\r').unwrap_or(rest))
}

/// The spaces and tabs that `line` starts with.
pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The indentation of the line that holds `offset`.
pub(crate) fn indentation_at(text: &str, offset: usize) -> &str {
    indentation(&text[line_start(text, offset)..])
}

/// The columns that an indentation fills, with a tab as four.
pub(crate) fn width(indentation: &str) -> usize {
    indentation.bytes().map(|byte| if byte == b'\t' { 4 } else { 1 }).sum()
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.trim_ascii_start().is_empty()
}

/// Whether only indentation comes before `offset` on its line.
pub(crate) fn starts_line(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

/// Whether only blank space comes after `offset` on its line.
pub(crate) fn ends_line(text: &str, offset: usize) -> bool {
    let after = text[offset..].trim_start_matches([' ', '\t', '\r']);
    after.is_empty() || after.starts_with('\n')
}

/// `range` without the blank space at its ends. A blank one shrinks to its start.
pub(crate) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let kept = text[range.clone()].trim_ascii_end();
    let end = range.start + kept.len();
    end - kept.trim_ascii_start().len()..end
}

/// The line break in use at `offset`: its line's, or else that of the line before.
pub fn line_break_at(text: &str, offset: usize) -> &'static str {
    let through = &text[..next_line_start(text, offset)];
    let ended = if through.ends_with('\n') { through } else { &text[..line_start(text, offset)] };
    if ended.ends_with("\r\n") { "\r\n" } else { "\n" }
}

pub(crate) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether a character shows as nothing, or as a plain space without being one.
pub(crate) fn is_invisible(character: char) -> bool {
    let has_no_width = matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    );
    has_no_width || character.is_control() || character.is_whitespace() && character != ' '
}

pub(crate) fn contains(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Whether each starts before the other ends. An empty range overlaps one that it is strictly in.
pub(crate) fn overlaps(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// At most `limit` bytes of `line` around `focus`, with `…` where it was cut.
pub fn clip(line: &str, focus: usize, limit: usize) -> String {
    let latest_start = line.len().saturating_sub(limit);
    let start = line.floor_char_boundary(focus.saturating_sub(limit / 3).min(latest_start));
    let end = line.floor_char_boundary(start + limit);
    let mark = |cut: bool| if cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), &line[start..end], mark(end < line.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differing_ranges_keep_to_characters_and_never_cross() {
        assert_eq!(differing("aéb", "aèb"), (1..3, 1..3));
        assert_eq!(differing("é", "©"), (0..2, 0..2));
        assert_eq!(differing("aa", "aaa"), (2..2, 2..3));
        let pad = "x".repeat(700);
        assert_eq!(
            differing(&format!("{pad}1{pad}"), &format!("{pad}22{pad}")),
            (700..701, 700..702)
        );
    }

    #[test]
    fn the_last_line_takes_the_break_of_the_line_before() {
        assert_eq!(line_break_at("a\r\nb", 3), "\r\n");
        assert_eq!(line_break_at("a\r\nb\n", 3), "\n");
        assert_eq!(line_break_at("a", 0), "\n");
    }
}
