//! Go's lexemes, and the semicolons that its line breaks stand for.

use std::sync::LazyLock;

use tenon_sdk::{Escape, Lexeme, LexemeKind, Lexicon, Quoted};

static LEXICON: LazyLock<Lexicon> = LazyLock::new(lexicon);

pub(crate) fn lexicon() -> Lexicon {
    Lexicon::new(&["//", "/*"]).string(Quoted::block("`", "`", Escape::None))
}

/// The lexemes that are no comments.
pub(crate) fn code(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    LEXICON.lexemes(text).filter(|lexeme| lexeme.kind != LexemeKind::Comment)
}

/// Whether a line break after `lexeme` stands for a semicolon.
pub(crate) fn can_end_statement(text: &str, lexeme: &Lexeme<'_>) -> bool {
    let before = &text[..lexeme.start];
    match lexeme.text {
        ")" | "]" | "}" => true,
        "+" | "-" => before.ends_with(lexeme.text),
        // The end of a number, such as `1.`.
        "." => {
            let rest = before.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
            before[rest.len()..].starts_with(|first: char| first.is_ascii_digit())
        }
        "case" | "chan" | "const" | "default" | "defer" | "else" | "for" | "func" | "go"
        | "goto" | "if" | "import" | "interface" | "map" | "package" | "range" | "select"
        | "struct" | "switch" | "type" | "var" => false,
        _ => lexeme.kind != LexemeKind::Mark,
    }
}
