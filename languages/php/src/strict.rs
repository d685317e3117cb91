//! Finds what `php -l` would refuse.

use php_lexer::{Lexer, TokenKind};
use php_rs_parser::bumpalo::Bump;
use php_rs_parser::diagnostics::ParseError;
use php_rs_parser::{ParseOptions, PhpVersion, parse_arena_with};
use tenon_sdk::Diagnostic;
use tenon_sdk::limits::{self, Gauge};

use crate::misses;

/// The newest version that the parser knows, so that no new syntax is refused.
const VERSION: PhpVersion = PhpVersion::Php86;

/// What the parser takes for each punctuation mark.
const TREE_BYTES: usize = 400;

/// With this weight, the gauge allows 1,000 operators.
const STEPS_PER_OPERATOR: usize = 16;

/// `None` leaves a text to the grammar: one that is too deep for the parser, or has short tags.
pub(crate) fn validate(text: &str) -> Option<Vec<Diagnostic>> {
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return Some(vec![excess]);
    }
    if needs_grammar(text) {
        return None;
    }
    let arena = Bump::new();
    let options = ParseOptions::default().version(VERSION).source_map(false);
    let parsed = parse_arena_with(&arena, text, &options);
    let mut found = parsed.errors;
    if found.is_empty() {
        return misses::find(text, &parsed.program);
    }
    if found.iter().any(|error| matches!(error, ParseError::NestingTooDeep { .. })) {
        return None;
    }
    found.sort_by_key(|error| error.span().start);
    let mut errors: Vec<_> = found.iter().map(|error| diagnostic(text, error)).collect();
    // Further errors on a line are echoes of its first.
    errors.dedup_by(|next, first| !text[first.range.start..next.range.start].contains('\n'));
    Some(errors)
}

fn diagnostic(text: &str, error: &ParseError) -> Diagnostic {
    let span = error.span();
    let start = text.floor_char_boundary(span.start as usize);
    let end = text.ceil_char_boundary(span.end as usize).max(start);
    Diagnostic::syntax(error.to_string().replace(['\n', '\r'], " "), start..end)
}

/// The parser limits its own recursion, but builds `a + b + c` in a loop and then walks it. And it
/// takes the code after a short tag for HTML.
fn needs_grammar(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    let mut gauge = Gauge::default();
    while !gauge.is_past_limit() {
        let token = lexer.next_token();
        match token.kind {
            TokenKind::Eof => return false,
            TokenKind::InlineHtml if has_short_tag(lexer.token_text(&token)) => return true,
            TokenKind::LeftParen => gauge.open(b')'),
            TokenKind::LeftBracket | TokenKind::HashBracket => gauge.open(b']'),
            TokenKind::LeftBrace => gauge.open(b'}'),
            TokenKind::RightParen => gauge.close(b')'),
            TokenKind::RightBracket => gauge.close(b']'),
            TokenKind::RightBrace => gauge.close(b'}'),
            TokenKind::Comma | TokenKind::Semicolon | TokenKind::CloseTag => gauge.end_element(),
            // A declaration or a branch ends in no `;`, and the next is no link of a chain.
            TokenKind::Public | TokenKind::Class | TokenKind::If | TokenKind::Case => {
                gauge.end_element()
            }
            _ if is_operator(lexer.token_text(&token)) => gauge.step(STEPS_PER_OPERATOR),
            _ => gauge.step(1),
        }
    }
    true
}

/// `<?xml` is none, since a template that holds it needs short tags turned off.
fn has_short_tag(html: &str) -> bool {
    html.split("<?").skip(1).any(|after| !after.starts_with("xml"))
}

fn is_operator(token: &str) -> bool {
    let is_mark = |byte: u8| byte.is_ascii_punctuation() && !b"'\"\\_".contains(&byte);
    token.len() <= 3 && token.bytes().all(is_mark)
}
