//! The stretches of a text that its grammar's tree says too little about.

use std::ops::Range;

/// A stretch of a text, for [`LanguagePack::spans`](crate::LanguagePack::spans).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// Its bytes. The places at both ends count as inside it, so it can be empty.
    pub range: Range<usize>,
    /// What it holds.
    pub kind: SpanKind,
}

/// What a [`Span`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpanKind {
    /// Text whose blank space counts. Its lines never move, and content goes in exactly as sent.
    Verbatim,
    /// Words that blank space parts, as the classes of an element are.
    Words,
    /// An expression in the language of this name. It has that language's word boundaries, and a
    /// pattern's matches in it are reported as left. It is not judged.
    Code(String),
    /// The start tag of an element that is no item, which an index must not pass over.
    Unlisted,
}

impl Span {
    /// Takes the fields in their order.
    pub fn new(range: Range<usize>, kind: SpanKind) -> Self {
        Self { range, kind }
    }

    /// A kind crosses the ABI as a word, so that a host can pass over one that is newer than it.
    pub(crate) fn into_wire(self) -> (Range<usize>, String) {
        let kind = match self.kind {
            SpanKind::Verbatim => "verbatim".to_owned(),
            SpanKind::Words => "words".to_owned(),
            SpanKind::Code(language) => format!("code {language}"),
            SpanKind::Unlisted => "unlisted".to_owned(),
        };
        (self.range, kind)
    }

    pub(crate) fn from_wire((range, kind): (Range<usize>, String)) -> Option<Self> {
        let kind = match kind.as_str() {
            "verbatim" => SpanKind::Verbatim,
            "words" => SpanKind::Words,
            "unlisted" => SpanKind::Unlisted,
            other => SpanKind::Code(other.strip_prefix("code ")?.to_owned()),
        };
        Some(Self { range, kind })
    }
}
