//! The second step of matching an anchor: the same tokens, with other whitespace between them.
//!
//! Candidates are found with all whitespace taken out. One is then dropped if its whitespace
//! means something else than the anchor's:
//!
//! | File          | Anchor       | Differs in           |
//! |---------------|--------------|----------------------|
//! | `max=10`      | `x = 1`      | its first and last token |
//! | `say("a  b")` | `say("a b")` | a string             |
//! | `a.b { }`     | `a .b { }`   | how it parses        |
//!
//! Where indentation is significant, its lines must also nest as the anchor's do.

use std::ops::Range;

use tenon_sdk::Indentation;

use super::exact::{occurrences, splits_word};
use super::folding::Folded;
use super::gaps::{self, Gap};
use super::line_nesting;
use crate::structure::Source;
use crate::text;

/// The most candidates that are put to the parser. Later ones are judged without it.
const MOST_PARSED: usize = 16;

/// The matches of `anchor` in `scope`, as ranges of the source.
pub(super) fn find(source: &Source, scope: &Folded<'_>, anchor: &str) -> Vec<Range<usize>> {
    let (haystack, needle) = (without_whitespace(scope.text()), without_whitespace(anchor));
    let mut offsets = scope.text().bytes().enumerate().filter(|(_, b)| !b.is_ascii_whitespace());
    let (mut passed, mut parses_left) = (0, MOST_PARSED);
    let mut matches = Vec::new();
    for found in occurrences(&haystack, &needle) {
        let Some((start, _)) = offsets.nth(found - passed) else { break };
        passed = found + 1;
        let Some((tokens, gaps)) = align(scope, start, anchor) else { continue };
        if has_same_ends(source, &tokens, anchor)
            && gaps.iter().all(|gap| gap.may_differ(source))
            && (source.indentation() != Indentation::Significant
                || line_nesting::agrees(source, tokens.start, anchor, &gaps))
            && gaps::parse_alike(source, &tokens, &gaps, &mut parses_left)
        {
            matches.push(with_margins(source.text(), tokens, anchor));
        }
    }
    matches
}

pub(super) fn without_whitespace(text: &str) -> String {
    text.split_ascii_whitespace().collect()
}

/// Walks the anchor and the candidate at `start` together. Gives the candidate's range, and each
/// place in it where either has whitespace.
fn align<'a>(
    scope: &'a Folded<'_>,
    start: usize,
    anchor: &'a str,
) -> Option<(Range<usize>, Vec<Gap<'a>>)> {
    let leading_space = |text: &'a str| text.split_at(text.len() - text.trim_ascii_start().len());
    let (mut file, mut anchor) = (&scope.text()[start..], anchor.trim_ascii());
    let offset_of = |rest: &str| scope.text().len() - rest.len();
    let mut gaps = Vec::new();
    while let Some(character) = anchor.chars().next() {
        let (in_anchor, anchor_rest) = leading_space(anchor.strip_prefix(character)?);
        file = file.strip_prefix(character)?;
        if anchor_rest.is_empty() {
            break;
        }
        let (in_file, file_rest) = leading_space(file);
        if !in_file.is_empty() || !in_anchor.is_empty() {
            let range = scope.original(offset_of(file)..offset_of(file_rest))?;
            gaps.push(Gap { range, in_file, in_anchor });
        }
        (file, anchor) = (file_rest, anchor_rest);
    }
    Some((scope.original(start..offset_of(file))?, gaps))
}

/// Whether `tokens` starts and ends with whole tokens. Inside a string, the file must also have the
/// blank space that the anchor has at its ends.
fn has_same_ends(source: &Source, tokens: &Range<usize>, anchor: &str) -> bool {
    let text = source.text();
    let splits_operator = |offset: usize| {
        let nodes = source.nodes_over(&(offset.saturating_sub(1)..offset + 1));
        nodes.last().is_some_and(|node| {
            !node.is_named() && node.start_byte() < offset && offset < node.end_byte()
        })
    };
    let splits_token = |at| splits_word(source.punctuation_at(at), text, at) || splits_operator(at);
    if splits_token(tokens.start) || splits_token(tokens.end) {
        return false;
    }
    let visible = text::trimmed(anchor, 0..anchor.len());
    let (leading, trailing) = (anchor[..visible.start].bytes(), anchor[visible.end..].bytes());
    let (before, after) = (text[..tokens.start].bytes(), text[tokens.end..].bytes());
    (starts_with(before.rev(), leading.rev()) || !source.in_string(tokens.start))
        && (starts_with(after, trailing) || !source.in_string(tokens.end))
}

/// Whether `text` starts with `prefix`, carriage returns aside.
fn starts_with(text: impl Iterator<Item = u8>, prefix: impl Iterator<Item = u8>) -> bool {
    let mut text = text.filter(|&byte| byte != b'\r');
    prefix.filter(|&byte| byte != b'\r').all(|byte| text.next() == Some(byte))
}

/// Extends a match over the blank space that the anchor has at its ends, as far as the file has it.
fn with_margins(text: &str, tokens: Range<usize>, anchor: &str) -> Range<usize> {
    const SPACE: [char; 2] = [' ', '\t'];
    let visible = text::trimmed(anchor, 0..anchor.len());
    let (leading, trailing) = (&anchor[..visible.start], &anchor[visible.end..]);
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
