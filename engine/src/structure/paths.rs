//! Splits a declared name into its qualifiers, and nests the items that are named by a path.

use tenon_sdk::Punctuation;
use tree_sitter::Node;

use super::source::Source;

/// The parts of `name` as they are written. A mark inside quotes or brackets splits nothing, so
/// `a."b.c"` has two.
pub(super) fn split<'a>(marks: &Punctuation, name: &'a str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let (mut start, mut depth, mut quote) = (0, 0_usize, None);
    for (at, character) in name.char_indices() {
        if at < start || character.is_alphanumeric() {
            continue;
        }
        let token = &name[at..at + character.len_utf8()];
        let is_here = |mark: &&String| !mark.is_empty() && name[at..].starts_with(mark.as_str());
        if quote.is_some() {
            quote = quote.filter(|&open| open != character);
        } else if marks.quotes.contains(character) {
            quote = Some(character);
        } else if marks.is_opener(token) {
            depth += 1;
        } else if marks.is_closer(token) {
            depth = depth.saturating_sub(1);
        } else if let (0, Some(mark)) = (depth, marks.qualifiers.iter().find(is_here)) {
            parts.push(name[start..at].trim());
            start = at + mark.len();
        }
    }
    parts.push(name[start..].trim());
    parts
}

/// `part` without the quotes around it.
pub(super) fn unquoted<'a>(marks: &Punctuation, part: &'a str) -> &'a str {
    let inner = marks.quotes.chars().find_map(|quote| {
        part.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote))
    });
    inner.unwrap_or(part)
}

/// The parts of the path that `node` starts with: `a` and `b` for the table `[a.b]`.
pub(super) fn path_of<'a>(source: &'a Source, node: Node<'_>) -> Vec<&'a str> {
    let Some(name) = node.named_child(0) else { return Vec::new() };
    let mut parts = split(source.punctuation(), &source.text()[name.byte_range()]);
    for part in &mut parts {
        *part = unquoted(source.punctuation(), part);
    }
    parts
}

/// The last of the siblings directly after `node` whose paths continue its own, or else `node`.
pub(super) fn last_nested<'a>(source: &Source, node: Node<'a>) -> Node<'a> {
    let own = path_of(source, node);
    // The text answers much faster than the tree where the next line does not repeat the path.
    let after = source.text()[node.end_byte()..].trim_ascii_start();
    let next_line = after.lines().next().unwrap_or_default();
    if !source.starts_comment(next_line) && !own.iter().all(|part| next_line.contains(part)) {
        return node;
    }
    let is_nested = |sibling: &Node<'_>| {
        let path = path_of(source, *sibling);
        path.len() > own.len() && path.starts_with(&own)
    };
    let siblings = std::iter::successors(node.next_named_sibling(), Node::next_named_sibling);
    siblings.take_while(is_nested).last().unwrap_or(node)
}

/// The earlier siblings under which `node` nests.
pub(super) fn holders<'a>(source: &Source, node: Node<'a>) -> Vec<Node<'a>> {
    let own = path_of(source, node);
    // The most parts that a holder's path can have, since every sibling between continues it.
    let mut longest = own.len().saturating_sub(1);
    let mut holders = Vec::new();
    let Some(parent) = node.parent().filter(|_| longest > 0) else { return holders };
    let mut walk = parent.walk();
    let earlier: Vec<_> = parent.named_children(&mut walk).take_while(|n| *n != node).collect();
    for sibling in earlier.into_iter().rev() {
        let path = path_of(source, sibling);
        let shared = path.iter().zip(&own).take_while(|(a, b)| a == b).count();
        if shared == path.len() && (1..=longest).contains(&shared) {
            holders.push(sibling);
        }
        longest = longest.min(shared).min(path.len().saturating_sub(1));
        if longest == 0 {
            break;
        }
    }
    holders
}
