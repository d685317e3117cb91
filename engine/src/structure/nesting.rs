//! Measures how deeply a grammar's tree nests. That parser does not recurse, so it comes first.

use tenon_sdk::Punctuation;
use tenon_sdk::limits::MOST_LEVELS;
use tree_sitter::{Node, Tree};

/// Queries count depth in 16 bits, and slow down long before.
const MOST_NODES_DEEP: usize = 20 * MOST_LEVELS;

/// The first place inside too many brackets, or inside too many nodes of one kind.
pub(super) fn first_excess(tree: &Tree, marks: &Punctuation) -> Option<usize> {
    let mut walk = tree.walk();
    // An error's kind has the highest id, far above the grammar's own.
    let error_kind = tree.language().node_kind_count();
    let kind = |node: &Node<'_>| usize::from(node.kind_id()).min(error_kind);
    let mut open = vec![0_usize; error_kind + 1];
    let (mut depth, mut brackets) = (0_usize, 0_usize);
    loop {
        let node = walk.node();
        if !node.is_named() {
            match node.kind() {
                token if marks.is_opener(token) => brackets += 1,
                token if marks.is_closer(token) => brackets = brackets.saturating_sub(1),
                _ => {}
            }
        }
        let is_one_too_many = || {
            open[kind(&node)] >= MOST_LEVELS && node.child_count() > 0 && !is_choice(&node, marks)
        };
        if brackets > MOST_LEVELS || depth > MOST_NODES_DEEP || is_one_too_many() {
            return Some(node.start_byte());
        }
        // Most nodes hold too few others to matter, which keeps this far cheaper than the parse.
        if depth.max(brackets) + node.descendant_count() > MOST_LEVELS && walk.goto_first_child() {
            open[kind(&node)] += 1;
            depth += 1;
            continue;
        }
        while !walk.goto_next_sibling() {
            if !walk.goto_parent() {
                return None;
            }
            open[kind(&walk.node())] -= 1;
            depth -= 1;
        }
    }
}

/// Grammars nest `a | b | c`, but to a reader it is a list, and generated ones are long.
fn is_choice(node: &Node<'_>, marks: &Punctuation) -> bool {
    node.children(&mut node.walk()).any(|child| child.kind() == marks.alternation)
}
