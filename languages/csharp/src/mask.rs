//! Hides the C# that the grammar lacks, each construct by its shape.

use tenon_sdk::Mask;

use crate::branches::mask_branches;
use crate::tokens::{Token, tokens};

const BUILT_IN_TYPES: &[&str] = &[
    "bool", "byte", "char", "decimal", "double", "float", "int", "long", "object", "sbyte",
    "short", "string", "uint", "ulong", "ushort",
];
/// The most tokens that a tuple's type is searched for its end.
const LONGEST_TYPE: usize = 64;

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
                declares_await |=
                    token.text == "await" && (before == "var" || BUILT_IN_TYPES.contains(&before));
                if token.text == "async" || declares_await {
                    mask.write(token.start..token.start + 1, "_");
                }
            }
            // In `(a, not null)` the grammar sees a variable of the type `not`. `>` starts a
            // pattern too, and nothing else.
            "not" if matches!(before, "(" | "," | ":") && matches!(text(at + 2), ")" | ",") => {
                if matches!(after, "null" | "true" | "false" | "default") {
                    mask.write(token.range(), ">");
                } else if BUILT_IN_TYPES.contains(&after) {
                    mask.blank(token.range());
                }
            }
            "(" if matches!(before, "is" | "not" | "or" | "and" | "case") => {
                mask_array_of_tuples(&code[at..], mask);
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

/// Makes one name of the `(A, B)` in the pattern `(A, B)[]`, if `code` starts with that.
fn mask_array_of_tuples(code: &[Token<'_>], mask: &mut Mask<'_>) {
    let is_in_type = |token: &&Token<'_>| is_name(token.text) || ",.?<>[]".contains(token.text);
    let length = code[1..].iter().take(LONGEST_TYPE).take_while(is_in_type).count();
    if let [closer, left, right, ..] = &code[1 + length..]
        && [closer.text, left.text, right.text] == [")", "[", "]"]
    {
        mask.write(code[0].start..closer.range().end, "T");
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
