//! Hides from the grammar what it cannot read.

use tenon_sdk::{Lexeme, LexemeKind, Mask};

/// The grammar takes these for keywords wherever a statement starts, and where a type does.
const KEYWORDS: &[&str] =
    &["message", "enum", "oneof", "extend", "group", "map", "export", "local", "extensions"];

pub(crate) fn mask(text: &str) -> Option<String> {
    let (lexicon, mut mask) = (crate::lexicon(), Mask::new(text));
    let code = crate::code(&lexicon, text);
    let mut in_reserved = false;
    for (index, lexeme) in code.iter().enumerate() {
        let starts_statement = index == 0 || matches!(code[index - 1].text, ";" | "{" | "}");
        let after = &code[index + 1..];
        let next = after.first().map_or("", |next| next.text);
        match lexeme.text {
            "reserved" if starts_statement && next != "=" => in_reserved = true,
            ";" => in_reserved = false,
            "-" if in_reserved => mask.blank(lexeme.range()),
            // A reserved name must start with a letter.
            name if in_reserved && name.trim_start_matches(['"', '\'']).starts_with('_') => {
                let start = lexeme.start + usize::from(lexeme.kind == LexemeKind::String);
                mask.write(start..start + 1, "x");
            }
            "option" if starts_statement => join_option_name(after, &mut mask),
            word if KEYWORDS.contains(&word)
                && next == "."
                && lexeme.range().end == after[0].start =>
            {
                mask.write(lexeme.start..lexeme.start + 1, "x");
            }
            _ => {}
        }
    }
    mask.finish()
}

/// Makes one word of `(a.b).c`, for which the grammar has no node, so that it can name its item.
fn join_option_name(code: &[Lexeme<'_>], mask: &mut Mask<'_>) {
    let is_part = |it: &&Lexeme<'_>| it.kind == LexemeKind::Word || "().".contains(it.text);
    let length = code.iter().take_while(is_part).count();
    if let ([first, .., last], Some("=")) = (&code[..length], code.get(length).map(|it| it.text)) {
        let range = first.start..last.range().end;
        mask.write(range.clone(), &"x".repeat(range.len()));
    }
}
