//! Finds every match of a query in one text, for `search` and `rewrite` alike.

pub(crate) mod pattern;
mod textual;

use serde::Serialize;

use crate::refusal::Refusal;
pub(crate) use pattern::PatternQuery;
pub(crate) use textual::TextQuery;

/// How a query is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Matching {
    /// As literal text.
    #[default]
    Text,
    /// As literal text that starts and ends on the language's word boundaries.
    Word,
    /// As a regular expression.
    Regex,
    /// As code, in which `$A` stands for one node and `$$$A` for any number.
    Pattern,
}

/// A query, ready to be tried on many files.
pub(crate) enum Matcher {
    Textual(TextQuery),
    Pattern(PatternQuery),
}

impl Matcher {
    pub fn new(query: &str, matching: Matching) -> Result<Self, Refusal> {
        if query.is_empty() {
            return Err(Refusal::Arguments("`query` is empty".into()));
        }
        Ok(match matching {
            Matching::Text => Self::Textual(TextQuery::literal(query)?),
            Matching::Word => Self::Textual(TextQuery::literal(query)?.on_word_boundaries()),
            Matching::Regex => Self::Textual(TextQuery::regex(query)?),
            Matching::Pattern => Self::Pattern(PatternQuery::new(query)?),
        })
    }

    /// Whether a glance shows that nothing in `text` matches.
    pub fn rules_out(&self, text: &str) -> bool {
        matches!(self, Self::Textual(query) if query.rules_out(text))
    }

    /// Once every file has been tried, refuses a pattern that was code in none of their languages.
    pub fn require_understood(&self) -> Result<(), Refusal> {
        match self {
            Self::Textual(_) => Ok(()),
            Self::Pattern(pattern) => pattern.require_understood(),
        }
    }
}
