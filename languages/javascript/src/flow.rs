//! Recognises JavaScript that is typed with Flow, which oxc does not read.

use tenon_sdk::{Document, Escape, LexemeKind, Lexicon, Quoted};

pub(crate) fn lexicon() -> Lexicon {
    Lexicon::new(&["//", "/*"]).string(Quoted::block("`", "`", Escape::Backslash))
}

/// Whether a text that oxc refuses is Flow. `is_plain` says whether oxc accepts another.
pub(crate) fn is_flow(document: &Document<'_>, is_plain: impl Fn(&str) -> bool) -> bool {
    if !matches!(document.language, "javascript" | "jsx") {
        return false;
    }
    // Library definitions have no pragma. An edit alone never makes Flow of a plain file.
    has_pragma(document)
        || declares_types(document.text)
            && is_in_project(document)
            && !document.previous.is_some_and(is_plain)
}

fn declares_types(text: &str) -> bool {
    const LEADS: [&str; 5] = ["declare ", "import type ", "export type ", "opaque type ", "type "];
    text.lines().any(|line| LEADS.iter().any(|lead| line.starts_with(lead)))
}

fn is_in_project(document: &Document<'_>) -> bool {
    let folders = std::path::Path::new(document.path).ancestors().skip(1).count();
    (0..folders).any(|up| document.siblings.read(&("../".repeat(up) + ".flowconfig")).is_some())
}

/// Whether a comment before the code says `@flow` or `@noflow`. Directives may come first.
fn has_pragma(document: &Document<'_>) -> bool {
    let code = document.text.strip_prefix("#!").and_then(|rest| rest.split_once('\n'));
    let lexicon = lexicon();
    let lexemes = lexicon.lexemes(code.map_or(document.text, |(_, code)| code));
    let prologue = lexemes.take_while(|lexeme| {
        matches!(lexeme.kind, LexemeKind::Comment | LexemeKind::String) || lexeme.text == ";"
    });
    let comments = prologue.filter(|lexeme| lexeme.kind == LexemeKind::Comment);
    let mut words =
        comments.flat_map(|comment| comment.text.split([' ', '\t', '\r', '\n', '*', '/']));
    words.any(|word| matches!(word, "@flow" | "@noflow"))
}
