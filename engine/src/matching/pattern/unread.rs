//! The places that look like a match, in code that the tree does not show.
//!
//! No pattern matches inside a macro's arguments, a masked line or a syntax error. A caller who
//! was not told would take `assert!(a.unwrap())` for rewritten.

use std::collections::HashSet;
use std::ops::Range;

use super::{Atom, Template};
use crate::locate::splits_word;
use crate::structure::{Sort, Source, is_among};

/// Where the longest literal stretch of `pattern` stands in such code. `seen` has the offsets of
/// the atoms that matched.
pub(super) fn places(source: &Source, pattern: &Template, seen: &HashSet<usize>) -> Vec<usize> {
    let is_break =
        |atom: &Atom| atom.is_variable() || source.punctuation().is_delimiter(&atom.text);
    let length = |stretch: &&[Atom]| stretch.iter().map(|atom| atom.text.len()).sum::<usize>();
    let stretch = pattern.atoms.split(is_break).rev().max_by_key(length).unwrap_or_default();
    let Some(first) = stretch.first() else { return Vec::new() };
    let masked = source.parsed().map(|parsed| parsed.text);
    let is_masked = |range: &Range<usize>| {
        let bytes = |text: &'_ str| text.as_bytes().get(range.clone()).map(<[u8]>::to_vec);
        masked.as_ref().is_some_and(|masked| bytes(masked) != bytes(source.text()))
    };
    let starts = source.text().match_indices(&first.text).map(|(start, _)| start);
    let found = starts
        .filter(|start| !seen.contains(start))
        .filter_map(|at| stretch_at(source, stretch, at));
    found
        .filter(|range| is_masked(range) || is_unread(source, range))
        .map(|range| range.start)
        .collect()
}

fn stretch_at(source: &Source, stretch: &[Atom], start: usize) -> Option<Range<usize>> {
    let text = source.text();
    let mut rest = &text[start..];
    for atom in stretch {
        rest = rest.trim_ascii_start().strip_prefix(&atom.text)?;
    }
    let end = text.len() - rest.len();
    let splits = |offset| splits_word(source.punctuation(), text, offset);
    (!splits(start) && !splits(end)).then_some(start..end)
}

fn is_unread(source: &Source, range: &Range<usize>) -> bool {
    let Some(token) = source.token_at(range.end - 1) else { return false };
    let is_code = |offset| source.token_at(offset).is_some_and(|token| token.sort == Sort::Code);
    let facts = source.patterns();
    let is_opaque = token.path.iter().rev().take(2).any(|node| is_among(node, &facts.opaque));
    let opens_bare_arguments = token.parent().is_some_and(|parent| {
        is_among(&parent, &facts.bare_arguments)
            && parent.start_byte() == token.range.start
            && parent.prev_sibling().is_some_and(|callee| callee.is_named())
    });
    let statement = token.path.iter().rev().take_while(|node| !source.is_block(node));
    let is_broken = token.is_in_error() || statement.last().is_some_and(|node| node.has_error());
    (is_opaque || opens_bare_arguments || is_broken) && is_code(range.start)
}
