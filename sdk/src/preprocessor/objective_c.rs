//! Recognises a header in Objective-C, and hides what C++ does not have.

use super::tokens::Token;
use crate::Mask;

pub(super) fn is_used_in(tokens: &[Token<'_>]) -> bool {
    let declares = |pair: &[Token<'_>]| {
        pair[0].text == "@"
            && matches!(
                pair[1].text,
                "interface" | "protocol" | "class" | "implementation" | "import"
            )
    };
    // Microsoft's `#import` reads a type library, and never a header.
    let imports =
        |token: &Token<'_>| matches!(token.directive(), ("import", path) if path.contains(".h"));
    tokens.windows(2).any(declares) || tokens.iter().any(imports)
}

/// Hides each `@interface … @end` and `@class …;`, so that the C around them has its true items.
pub(super) fn hide(tokens: &mut Vec<Token<'_>>, mask: &mut Mask<'_>) {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let (mut hidden, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let is_line =
            matches!(text(at + 1), "class" | "import") || matches!(text(at + 3), ";" | ",");
        let is_last = |&end: &usize| match is_line {
            true => text(end) == ";",
            false => text(end) == "end" && text(end - 1) == "@",
        };
        if text(at) == "@" {
            let Some(end) = (at + 1..tokens.len()).find(is_last) else { break };
            mask.blank(tokens[at].start..tokens[end].end());
            hidden.push(tokens[at].start..tokens[end].end());
            at = end;
        }
        at += 1;
    }
    tokens.retain(|token| {
        let next = hidden.partition_point(|range| range.end <= token.start);
        hidden.get(next).is_none_or(|range| !range.contains(&token.start))
    });
}
