//! The errors that a grammar alone finds.

use tenon_sdk::Diagnostic;
use tree_sitter::Tree;

use crate::text;

const QUOTED_BYTES: usize = 40;

pub(super) fn errors(text: &str, tree: &Tree) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut pending = vec![tree.root_node()];
    let mut walk = tree.walk();
    while let Some(node) = pending.pop() {
        let inner = pending.len();
        pending.extend(node.children(&mut walk).filter(|child| child.has_error()));
        if node.is_missing() {
            errors
                .push(Diagnostic::syntax(format!("expected `{}`", node.kind()), node.byte_range()));
        } else if node.is_error() || node.has_error() && pending.len() == inner {
            // The second kind is a node that lacks a token with no name, such as a line break.
            let first_line = text.get(node.byte_range()).and_then(|text| text.lines().next());
            let quoted = text::clip(first_line.unwrap_or_default(), 0, QUOTED_BYTES);
            errors.push(Diagnostic::syntax(format!("cannot parse `{quoted}`"), node.byte_range()));
        }
    }
    errors.sort_by_key(|error| error.range.start);
    errors
}
