//! `rewrite`.

use schemars::JsonSchema;
use serde::Deserialize;
use tenon_engine::ReplaceAll;

use super::Change;
use super::target::non_empty;
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// Replace every match in files that are not ignored, as one checked change.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rewrite {
    /// What to find.
    pub query: String,
    /// Its replacement. Empty deletes.
    pub content: String,
    /// Default text. regex: $1 in content; one line unless it has \n. pattern: code with $A and
    /// $$$ARGS, as in ast-grep.
    #[serde(rename = "match")]
    pub matching: Option<Matching>,
    /// A file or folder. Default: the root.
    pub path: Option<String>,
    /// As in search.
    pub glob: Option<String>,
    /// Refuse unless there are this many matches.
    pub expect: Option<usize>,
    /// Show the diff and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

/// How a query is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "a doc comment on a variant would turn the schema into a `oneOf`")]
pub enum Matching {
    #[default]
    Text,
    Word,
    Regex,
    Pattern,
}

impl From<Matching> for tenon_engine::Matching {
    fn from(matching: Matching) -> Self {
        match matching {
            Matching::Text => Self::Text,
            Matching::Word => Self::Word,
            Matching::Regex => Self::Regex,
            Matching::Pattern => Self::Pattern,
        }
    }
}

impl Tool for Rewrite {
    const NAME: &str = "rewrite";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling =
        Spelling { positional: &["query", "content", "path"], long_text: &["query", "content"] };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        let mut rewrite = ReplaceAll::new(self.query, self.content);
        (rewrite.matching, rewrite.expect) =
            (self.matching.unwrap_or_default().into(), self.expect);
        (rewrite.path, rewrite.glob) = (non_empty(self.path), non_empty(self.glob));
        let outcome = tenon.editor().replace_all(&rewrite, &call.engine_run(self.dry_run))?;
        Ok(Change::of_call(tenon, outcome, call))
    }
}
