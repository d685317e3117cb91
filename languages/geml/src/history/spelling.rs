//! The two sets of names that a sidecar's blocks go by.

/// How a sidecar names its blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spelling {
    /// `history-revision`, `history-keyframe` and `history-blob`, which geml reads from 1.9.1 on.
    #[default]
    Prefixed,
    /// `revision`, `keyframe` and `blob`, which geml reads before 1.9.1.
    Bare,
}

impl Spelling {
    /// The spelling of a block's type, and the type without any prefix.
    pub(super) fn of(kind: &str) -> (Self, &str) {
        kind.strip_prefix(Self::Prefixed.prefix())
            .map_or((Self::Bare, kind), |kind| (Self::Prefixed, kind))
    }

    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Prefixed => "history-",
            Self::Bare => "",
        }
    }
}
