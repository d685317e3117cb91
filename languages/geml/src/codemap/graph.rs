//! What a code map asks of the graph behind it, one file at a time.

use std::borrow::Cow;

use super::{MethodRef, SourceFile};

/// A project's methods and the edges between them. Files go by their number.
pub trait Graph: Sync {
    /// A file with its methods. Their [`calls`](super::Method::calls) are not read.
    fn file(&self, file: u32) -> Cow<'_, SourceFile>;

    /// The edges that start in a file, in source order.
    fn links_from(&self, file: u32) -> Vec<Link>;

    /// The edges that end in a file, by their caller's file.
    fn links_to(&self, file: u32) -> Vec<Link>;

    /// The calls in a file that have no edge, each by its method and as it should be shown.
    fn unresolved(&self, file: u32) -> Vec<(u32, String)>;
}

/// An edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The caller.
    pub from: MethodRef,
    /// The callee.
    pub to: MethodRef,
    /// The line in the caller's file, from 1.
    pub line: u32,
    /// How the one reaches the other.
    pub kind: LinkKind,
}

/// How one method reaches another, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkKind {
    /// It surely calls it.
    Call,
    /// It surely names it, as when it passes it on.
    Use,
    /// It may call it.
    Candidate,
}

impl LinkKind {
    /// Its word in a table's `kind` column.
    pub fn word(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Use => "use",
            Self::Candidate => "candidate",
        }
    }

    /// The kind of a row. Any word that is not known is a call.
    pub fn of(word: &str) -> Self {
        [Self::Use, Self::Candidate].into_iter().find(|it| it.word() == word).unwrap_or(Self::Call)
    }
}
