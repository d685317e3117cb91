//! SCSS and Less: raffia judges each statement, and the CSS grammar reads a mask of them.

mod gaps;
mod judge;
mod mask;
mod statements;
mod tokens;

use raffia::Syntax;
use tenon_sdk::{Definitions, Grammar, Header, Language, Patterns, Punctuation};

pub(crate) use judge::validate;
pub(crate) use mask::mask;

const LANGUAGES: [(&str, Syntax); 2] = [("scss", Syntax::Scss), ("less", Syntax::Less)];

/// The syntax of `language`, unless that is plain CSS.
pub(crate) fn syntax(language: &str) -> Option<Syntax> {
    LANGUAGES.iter().find(|(name, _)| *name == language).map(|(_, syntax)| *syntax)
}

pub(crate) fn languages(
    grammar: &Grammar,
    marks: &Punctuation,
    patterns: &Patterns,
) -> [Language; 2] {
    LANGUAGES.map(|(name, _)| {
        // A variable may be set again, a mixin included again, and in Less overloaded.
        let repeatable = ["variable", "include", "import"];
        Language::new(name)
            .extensions(&[name])
            .header(Header::with_directives(&["/*!", "stylelint-disable "]))
            .comment_markers(&["//", "/*"])
            .punctuation(marks.clone())
            .definitions(Definitions::default().repeatable_kinds(&repeatable).overloads())
            .patterns(patterns.clone())
            .grammar(grammar.clone().items(include_str!("../../queries/preprocessed.scm")))
    })
}
