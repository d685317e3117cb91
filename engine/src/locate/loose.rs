//! Matches an anchor's tokens with other whitespace between them.

use std::ops::Range;

use super::anchor::occurrences;
use crate::structure::Source;
use crate::text::{self, is_word};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quotes {
    AsTheyAre,
    Straightened,
}

impl Quotes {
    fn read(self, character: char) -> char {
        if self == Self::Straightened { straighten(character) } else { character }
    }
}

pub(super) fn straighten(character: char) -> char {
    match character {
        '‘' | '’' | '‚' | '‛' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        other => other,
    }
}

/// The characters that are not whitespace, with their offsets.
fn solid(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    text.char_indices().filter(|(_, character)| !character.is_ascii_whitespace())
}

pub(super) fn find(
    source: &Source,
    scope: Range<usize>,
    anchor: &str,
    quotes: Quotes,
) -> Vec<Range<usize>> {
    let text = source.text();
    let squeeze = |text: &str| -> String { solid(text).map(|(_, c)| quotes.read(c)).collect() };
    let (haystack, needle) = (squeeze(&text[scope.clone()]), squeeze(anchor));
    let mut squeezed_offset = 0;
    let mut positions = solid(&text[scope.clone()]).map(|(offset, character)| {
        let squeezed = squeezed_offset;
        squeezed_offset += quotes.read(character).len_utf8();
        (squeezed, scope.start + offset)
    });
    occurrences(&haystack, &needle)
        .filter_map(|start| positions.find(|&(squeezed, _)| squeezed == start))
        .filter_map(|(_, start)| Some(start..end_of_same_tokens(source, start, anchor)?))
        .map(|tokens| with_margins(text, tokens, anchor))
        .collect()
}

/// Where the match at `start` ends, unless its whitespace differs where whitespace has a meaning.
fn end_of_same_tokens(source: &Source, start: usize, anchor: &str) -> Option<usize> {
    let text = &source.text()[start..];
    let mut previous: Option<(char, usize, usize)> = None;
    for ((at, character), (anchor_at, anchor_character)) in solid(text).zip(solid(anchor)) {
        if let Some((before, end, anchor_end)) = previous {
            let (gap, anchor_gap) = (&text[end..at], &anchor[anchor_end..anchor_at]);
            let between = Between { offset: start + end, before, after: character };
            if !between.allows(source, gap, anchor_gap) {
                return None;
            }
        }
        previous =
            Some((character, at + character.len_utf8(), anchor_at + anchor_character.len_utf8()));
    }
    previous.map(|(_, end, _)| start + end)
}

/// The place between two characters that are not whitespace.
struct Between {
    /// Where `before` ends in the file.
    offset: usize,
    before: char,
    after: char,
}

impl Between {
    /// Whether the anchor's whitespace here means the same as the file's.
    fn allows(&self, source: &Source, gap: &str, anchor_gap: &str) -> bool {
        let not_return = |byte: &u8| *byte != b'\r';
        if gap.bytes().filter(not_return).eq(anchor_gap.bytes().filter(not_return)) {
            return true;
        }
        let changes_tokens = gap.is_empty() != anchor_gap.is_empty() && self.can_be_one_token();
        let changes_lines = gap.contains('\n') != anchor_gap.contains('\n');
        let moves_comment_end =
            || changes_lines && self.before != '/' && source.in_comment(self.offset - 1);
        !(changes_tokens || moves_comment_end() || source.in_string(self.offset))
    }

    /// As in `a b` and `ab`, or `- -` and `--`.
    fn can_be_one_token(&self) -> bool {
        let doubles_operator = self.before == self.after && "+-*/&|=".contains(self.before);
        doubles_operator || is_word(self.before) && is_word(self.after)
    }
}

/// Extends a match over the blank space that the anchor has at its ends, as far as the file has it.
fn with_margins(text: &str, tokens: Range<usize>, anchor: &str) -> Range<usize> {
    const SPACE: [char; 2] = [' ', '\t'];
    let solid = text::trimmed(anchor, 0..anchor.len());
    let (leading, trailing) = (&anchor[..solid.start], &anchor[solid.end..]);
    let (mut before, mut after) = (&text[..tokens.start], &text[tokens.end..]);
    if !leading.is_empty() {
        before = before.trim_end_matches(SPACE);
    }
    for _ in 0..text::count_breaks(leading) {
        let line = before.trim_end_matches(SPACE);
        if line.ends_with('\n') {
            before = text::without_break(line);
        }
    }
    for _ in 0..text::count_breaks(trailing) {
        after = after.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n').unwrap_or(after);
    }
    if trailing.ends_with(SPACE) {
        after = after.trim_start_matches(SPACE);
    }
    before.len()..text.len() - after.len()
}
