//! The sorts of token.

use tree_sitter::Node;

/// What a token is to a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Code,
    String,
    Comment,
}

/// Grammars mark their comments as extras, and error recovery marks what it skips so too. One whose
/// comments cannot stand everywhere only calls them so.
pub(crate) fn is_comment(node: &Node<'_>) -> bool {
    node.is_extra() && !node.is_error()
        || node.is_named() && node.kind().eq_ignore_ascii_case("comment")
}
