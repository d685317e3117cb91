//! Where a grammar's tree need not follow the precedence of the operators that its pack calls loose.

use tree_sitter::Node;

use crate::structure::{Source, is_among};

fn is_loose(source: &Source, node: &Node<'_>) -> bool {
    // One that ends in its operator, as `a!!` does, takes nothing that follows.
    is_among(node, &source.patterns().loose_prefixes)
        && (node.child_count() != 2 || node.child(1).is_some_and(|last| last.is_named()))
}

/// `node`, and the nodes that start it outside any brackets.
fn firsts(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), |outer| outer.child(0))
}

/// Whether `node` has a loose operator outside all brackets, whatever its own kind.
pub(crate) fn is_open(source: &Source, node: Node<'_>) -> bool {
    firsts(node).any(|first| is_loose(source, &first))
}

/// Whether a suffix follows, such as a member or a call, which takes only the last operand.
fn has_suffix(source: &Source, node: Node<'_>) -> bool {
    let marks = source.punctuation();
    source.code_after(node.end_byte()).is_some_and(|next| {
        let goes_on = next.is_among(&marks.qualifiers)
            || next.is_among(&marks.joiners)
                && source.text()[next.range.end..].starts_with(|c| marks.is_word(c));
        let touches = next.range.start == node.end_byte();
        (goes_on || touches)
            && !marks.is_closer(next.text)
            && !marks.is_delimiter(next.text)
            && !next.is_among(&marks.binders)
    })
}

/// Whether the code around `node` may take only a part of it.
pub(crate) fn may_come_apart(source: &Source, node: Node<'_>) -> bool {
    is_open(source, node)
        && (has_suffix(source, node) || node.parent().is_some_and(|outer| is_loose(source, &outer)))
}

/// Whether `node` may have more or less than its operator takes: `-a + b` read as `-(a + b)`, or
/// `-a.b` as `(-a).b`.
pub(super) fn has_wrong_operand(source: &Source, node: Node<'_>) -> bool {
    let is_prefix = |node: &Node<'_>| is_loose(source, node) && node.child_count() == 2;
    let has_infix =
        |node| firsts(node).any(|first| is_loose(source, &first) && first.child_count() > 2);
    let mut around = std::iter::successors(node.parent(), Node::parent);
    is_loose(source, &node) && has_suffix(source, node)
        || is_prefix(&node) && node.child(1).is_some_and(has_infix)
        || has_infix(node)
            && around
                .find(|outer| outer.start_byte() < node.start_byte())
                .is_some_and(|outer| is_prefix(&outer))
}
