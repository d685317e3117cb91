//! Hides the C# that the grammar lacks, each construct by its shape.

use tenon_sdk::Mask;

use crate::branches::mask_branches;
use crate::tokens::{Token, tokens};

pub(crate) fn mask(text: &str) -> Option<String> {
    let (tokens, mut mask) = (tokens(text), Mask::new(text));
    mask_code(&tokens, &mut mask);
    mask_branches(&tokens, &mut mask);
    mask.finish()
}

fn mask_code(code: &[Token<'_>], mask: &mut Mask<'_>) {
    let text = |at: usize| code.get(at).map_or("", |token| token.text);
    let is_step = |at: usize| {
        matches!((text(at), text(at + 1)), ("+", "+") | ("-", "-"))
            && code[at].start + 1 == code[at + 1].start
    };
    // An `await` with no operand is an error, unless the file has a variable of that name.
    let mut declares_await = false;
    for (at, token) in code.iter().enumerate() {
        let (before, after) = (text(at.wrapping_sub(1)), text(at + 1));
        match token.text {
            "async" | "await" if follows_name(after) => {
                declares_await |= token.text == "await"
                    && matches!(before, "var" | "bool" | "int" | "string" | "object");
                if token.text == "async" || declares_await {
                    mask.write(token.start..token.start + 1, "_");
                }
            }
            // `a! = b` assigns to `a`.
            "!" if after == "=" && is_name(before) && token.range().end < code[at + 1].start => {
                mask.blank(token.range());
            }
            // The grammar cannot step a pointer that it reads through: `*p++` and `*--p`.
            "*" => {
                if is_step(at + 1) && is_name(text(at + 3)) {
                    mask.blank(code[at + 1].start..code[at + 2].range().end);
                } else if is_name(after) && is_step(at + 2) {
                    mask.write(code[at + 2].start..code[at + 3].range().end, stand_in(code, at));
                }
            }
            _ => {}
        }
    }
}

/// What takes the place of the `++` in the `*p++` at `star`: more of the name, if it touches it.
fn stand_in(code: &[Token<'_>], star: usize) -> &'static str {
    if code[star + 1].range().end == code[star + 2].start { "__" } else { "" }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// Whether this token can follow a name, and not the modifier `async`.
fn follows_name(token: &str) -> bool {
    matches!(token, "is" | "as" | "in" | "switch")
        || token.starts_with([')', ']', '}', ',', ';', '.', ':', '?', '=', '!', '&', '|', '^', '['])
}
