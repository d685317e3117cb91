//! Chooses the branches of each `#if` that the grammar reads.
//!
//! By itself it reads the first, and skips from an `#else` or `#elif` to the `#endif`. That is
//! right where the branches are two spellings of one fragment. Where a branch holds whole members,
//! statements or elements, the next can follow it, so its directive is misspelt to one that the
//! grammar passes over:
//!
//! ```text
//! #if A               #if A               #if A
//! void F() { }        void F() { }        void F() {
//! #else          →    #_lse               #else             stays, and is skipped
//! void G() { }        void G() { }        void F(int a) {
//! #endif              #endif              #endif
//! ```

use std::collections::HashSet;

use tenon_sdk::Mask;

use crate::tokens::Token;

/// Deeper conditions keep to their first branch, so that no token is looked at too often.
const MOST_LEVELS: usize = 16;

/// The branch of an `#if` that has not ended yet.
struct Branch<'a> {
    directive: Token<'a>,
    /// Where its code starts among all that the grammar reads.
    start: usize,
    /// The code before the `#if`.
    before: &'a str,
    is_skipped: bool,
}

pub(crate) fn mask_branches<'a>(tokens: &[Token<'a>], mask: &mut Mask<'_>) {
    let (mut read, mut open) = (Vec::new(), Vec::<Branch<'a>>::new());
    // The conditions under which a fragment was read.
    let mut assumed = HashSet::new();
    for (at, &token) in tokens.iter().enumerate() {
        let Some((name, _)) = token.directive() else {
            read.push(token.text);
            continue;
        };
        if name == "if" {
            let before = read.last().copied().unwrap_or(";");
            open.push(Branch { directive: token, start: read.len(), before, is_skipped: false });
        }
        if !matches!(name, "elif" | "else" | "endif") {
            continue;
        }
        let Some(mut branch) = open.pop() else { continue };
        let condition = branch.directive.directive().map_or("", |(_, condition)| condition);
        let is_fragment =
            open.len() > MOST_LEVELS || !is_whole(branch.before, &read[branch.start..]);
        // `#if !A` after a fragment under `#if A` is its `#else`.
        let is_dead = condition == "false" || is_fragment && assumed.contains(&opposite(condition));
        if branch.is_skipped {
            read.truncate(branch.start);
        } else if is_dead && open.len() <= MOST_LEVELS {
            mask.blank(branch.directive.range().end..token.start);
            read.truncate(branch.start);
        } else if is_fragment {
            assumed.insert(sign_and_name(condition));
        }
        if name == "endif" {
            continue;
        }
        let next = tokens.get(at + 1).map_or("", |next| next.text);
        let has_code = read.len() > branch.start;
        branch.is_skipped |= condition == "true" || has_code && (is_fragment || continues(next));
        if !branch.is_skipped {
            let name_start = token.start + token.text.find('e').unwrap_or_default();
            mask.write(name_start..name_start + 1, "_");
        }
        open.push(Branch { directive: token, start: read.len(), ..branch });
    }
}

/// `!A` is `(false, "A")`. Any longer condition is all one name.
fn sign_and_name(condition: &str) -> (bool, &str) {
    let (sign, name) = condition.strip_prefix('!').map_or((true, condition), |name| (false, name));
    let inner = name.strip_prefix('(').and_then(|name| name.strip_suffix(')'));
    match inner {
        Some(inner) if !inner.contains(['(', ')']) => (sign, inner),
        _ if name.contains(['&', '|', '=']) => (true, condition),
        _ => (sign, name),
    }
}

fn opposite(condition: &str) -> (bool, &str) {
    let (sign, name) = sign_and_name(condition);
    (!sign, name)
}

/// Whether a token can only carry on the code before it.
fn continues(token: &str) -> bool {
    matches!(token, "else" | "catch" | "finally" | "where" | "as" | "is")
        || token.starts_with(['=', '.', ',', ':', '?', ';', '&', '|'])
}

/// Whether `code` is a run of members, statements, attributes or elements, where one can start.
fn is_whole(before: &str, code: &[&str]) -> bool {
    let (Some(&first), Some(&last)) = (code.first(), code.last()) else { return true };
    let (mut depth, mut is_value) = (0_usize, matches!(first, "new" | "{"));
    for (at, &token) in code.iter().enumerate() {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => return false,
            ")" | "]" | "}" => depth -= 1,
            // A file has only one `namespace A;`.
            "namespace" if after_name(&code[at + 1..]) == Some(";") => return false,
            "with" if depth == 0 => is_value = true,
            ";" if depth == 0 => is_value = false,
            // `A = new B { }` is an element that lacks its comma, and `operator ==` is no such thing.
            "=" if depth == 0 && !code[at.saturating_sub(2)..at].contains(&"operator") => {
                is_value = true;
            }
            _ => {}
        }
    }
    let follows_member = matches!(before, ";" | "{" | "}" | "]");
    let ends_whole = match last {
        ";" => follows_member,
        "}" => follows_member && !is_value,
        "]" => first == "[" && (follows_member || matches!(before, "(" | ",")),
        "," => matches!(before, "{" | "(" | "[" | ","),
        _ => false,
    };
    depth == 0 && ends_whole && !continues(first)
}

/// What follows the `A.B` that `code` starts with.
fn after_name<'a>(code: &[&'a str]) -> Option<&'a str> {
    code.iter().copied().skip(1).step_by(2).find(|&token| token != ".")
}
