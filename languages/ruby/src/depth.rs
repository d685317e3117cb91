//! Keeps long chains and deep brackets from Prism.
//!
//! Prism stops its own recursion through expressions. It does not stop that through parameters,
//! and it walks a chain such as `a && b && c` again for each link.

use tenon_sdk::limits::Gauge;
use tenon_sdk::{Lexeme, LexemeKind, Lexicon};

/// With this weight, the gauge allows 1,000 operators.
const STEPS_PER_OPERATOR: usize = 16;

/// Whether a statement may nest past the limit. Only a parser can tell Ruby's code from its
/// heredocs and patterns, so this is a suspicion, and no verdict.
pub(crate) fn may_be_too_deep(text: &str) -> bool {
    let lexicon = Lexicon::new(&["#"]);
    let mut gauge = Gauge::default();
    let mut previous: Option<Lexeme<'_>> = None;
    for lexeme in lexicon.lexemes(text).filter(|lexeme| lexeme.kind != LexemeKind::Comment) {
        let follows_whole_line = previous.is_some_and(|previous| {
            ends_value(&previous) && text[previous.range().end..lexeme.start].contains('\n')
        });
        // Starting afresh also forgets the stray brackets of a heredoc.
        if follows_whole_line
            && lexeme.kind != LexemeKind::Mark
            && !matches!(lexeme.text, "and" | "or")
        {
            gauge = Gauge::default();
        }
        match lexeme.text.as_bytes() {
            b"(" => gauge.open(b')'),
            b"[" => gauge.open(b']'),
            b"{" => gauge.open(b'}'),
            &[closer @ (b')' | b']' | b'}')] => gauge.close(closer),
            b"," | b";" => gauge.end_element(),
            _ if !ends_value(&lexeme) => gauge.step(STEPS_PER_OPERATOR),
            _ => {}
        }
        if gauge.is_past_limit() {
            return true;
        }
        previous = Some(lexeme);
    }
    false
}

fn ends_value(lexeme: &Lexeme<'_>) -> bool {
    match lexeme.kind {
        LexemeKind::Mark => matches!(lexeme.text, ")" | "]" | "}"),
        _ => !is_operator_word(lexeme.text),
    }
}

fn is_operator_word(word: &str) -> bool {
    matches!(word, "and" | "or" | "not" | "if" | "unless" | "while" | "until" | "rescue")
}
