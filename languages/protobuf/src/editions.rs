//! Spells a file of an edition as proto3, since the parser knows no editions.

use tenon_sdk::{Diagnostic, Lexeme, LexemeKind, Mask};

/// What goes before the masked text. The `edition` statement is too short to hold it.
pub(crate) const PREFIX: &str = "syntax=\"proto3\";";

/// Masks `code`, and gives the errors that only an edition has. `None` if it declares no edition.
pub(crate) fn as_proto3(code: &[Lexeme<'_>], mask: &mut Mask<'_>) -> Option<Vec<Diagnostic>> {
    let [keyword, equals, year, end, ..] = code else { return None };
    let is_declared = [keyword.text, equals.text, end.text] == ["edition", "=", ";"];
    if !is_declared || year.kind != LexemeKind::String {
        return None;
    }
    let mut errors = Vec::new();
    mask.blank(keyword.start..end.range().end);
    for (index, lexeme) in code.iter().enumerate().skip(4) {
        let before = code[index - 1].text;
        let next = code.get(index + 1);
        let is_word_at = |step| code.get(index + step).is_some_and(is_name);
        let starts_statement = matches!(before, ";" | "{" | "}");
        match (lexeme.text, next.map_or("", |next| next.text)) {
            ("reserved", _) if starts_statement => {
                if let Some(end) = end_of_names(&code[index + 1..]) {
                    mask.blank(lexeme.start..end);
                }
            }
            ("export" | "local", "message" | "enum") if starts_statement && is_word_at(2) => {
                mask.blank(lexeme.range());
            }
            ("option", _) if before == "import" => mask.blank(lexeme.range()),
            ("default", "=") if matches!(before, "[" | ",") => mask.write(lexeme.range(), "x"),
            ("optional" | "required", _) if starts_statement && is_word_at(1) => {
                let message = "an edition has no such label: set `features.field_presence`";
                errors.push(Diagnostic::syntax(message, lexeme.range()));
            }
            _ => {}
        }
    }
    Some(errors)
}

/// The end of the `a, b;` that `code` starts with.
fn end_of_names(code: &[Lexeme<'_>]) -> Option<usize> {
    let pairs = code.chunks_exact(2).take_while(|pair| is_name(&pair[0]));
    let last = pairs.map(|pair| &pair[1]).find(|mark| mark.text != ",")?;
    (last.text == ";").then(|| last.range().end)
}

fn is_name(lexeme: &Lexeme<'_>) -> bool {
    lexeme.kind == LexemeKind::Word && !lexeme.text.starts_with(|c: char| c.is_ascii_digit())
}
