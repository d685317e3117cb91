//! The sorts of token.

/// What a token is to a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Code,
    String,
    Comment,
}
