//! The places that look like a match, in code that the tree does not show.
//!
//! No pattern matches inside a macro's arguments, a masked line or a syntax error. A caller who
//! was not told would take `assert!(a.unwrap())` for rewritten.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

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
    let is_in_prefix = source
        .nodes_over(&(range.start..range.start + 1))
        .iter()
        .any(|node| is_stray_prefix(source, node) && node.end_byte() < range.end);
    (is_opaque || opens_bare_arguments || is_broken || is_in_prefix) && is_code(range.start)
}

/// Whether the pack says that the tree may have the wrong shape at a node that matched.
pub(super) fn is_misread(source: &Source, node: Node<'_>) -> bool {
    let facts = source.patterns();
    if facts.loose_prefixes.is_empty() && facts.tight_operators.is_empty() {
        return false;
    }
    let operator = |node: &Node<'_>| {
        let middle = node.child(1).filter(|middle| !middle.is_named())?;
        facts.tight_operators.iter().position(|mark| mark == middle.kind())
    };
    let meets_other = operator(&node).is_some_and(|own| {
        let mut walk = node.walk();
        let mut neighbours = node.children(&mut walk).chain(node.parent());
        neighbours.any(|neighbour| operator(&neighbour).is_some_and(|other| other != own))
    });
    let mut firsts = std::iter::successors(node.child(0), |first| first.child(0));
    meets_other
        || super::loose::has_wrong_operand(source, node)
        || firsts.any(|first| is_stray_prefix(source, &first))
}

/// Whether `node` is a loose prefix that starts a longer expression, and not a list.
fn is_stray_prefix(source: &Source, node: &Node<'_>) -> bool {
    let goes_on = |next: Node<'_>| !source.punctuation().is_delimiter(next.kind());
    is_among(node, &source.patterns().loose_prefixes)
        && node.prev_sibling().is_none()
        && node.next_sibling().is_some_and(goes_on)
}
