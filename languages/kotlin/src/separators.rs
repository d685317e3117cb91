//! Gives the grammar a `;` where it misses the end of a statement, and hides those that it refuses.

use tenon_sdk::Mask;

use crate::code::{Code, Enclosure};

/// Masks the token at `at` if it is a spare `;`, or else the gap before it.
pub(crate) fn mask_before(text: &str, code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    if code.text(at) == ";" {
        if is_spare(code, at) {
            mask.blank(code.bytes(at..at + 1));
        }
        return;
    }
    let gap = code.gap(at);
    let between = &text[gap.clone()];
    if !lacks_separator(code, at, between) {
        return;
    }
    // Only the blank space at either end is sure to lie outside comments.
    let lead = &between[..between.len() - between.trim_ascii_start().len()];
    let is_space = |character: char| matches!(character, ' ' | '\t');
    let last = || between.strip_suffix(is_space).map(str::len);
    if let Some(offset) = lead.rfind(is_space).or_else(last) {
        mask.write(gap.start + offset..gap.start + offset + 1, ";");
    }
}

fn is_spare(code: &Code<'_>, at: usize) -> bool {
    match (code.places[at], code.before(at)) {
        (Enclosure::Brackets | Enclosure::Entries, _) => false,
        (_, "" | ";" | "{") => true,
        _ => code.is_accessor(code.after_modifiers(at + 1)),
    }
}

fn lacks_separator(code: &Code<'_>, at: usize, gap: &str) -> bool {
    let (place, before) = (code.places[at], code.before(at));
    let holds_members = place == Enclosure::Class;
    // The grammar forgets a line break once it has read a comment.
    let follows_comment = || gap.rsplit('\n').next().is_some_and(|line| line.contains("*/"));
    match code.text(at) {
        "}" => {
            holds_members
                && !matches!(before, "{" | ";")
                && (!code.starts_line(at) || follows_comment())
        }
        _ if !code.starts_line(at) => {
            (holds_members || place == Enclosure::File)
                && before == "}"
                && code.starts_declaration(at)
        }
        // At the start of a line these are signs, and the grammar takes them for operators.
        "+" | "-" => code.follows_statement(at),
        "else" => code.text(at + 1) == "if" && place == Enclosure::When && is_entry(code, at),
        "catch" | "finally" | "by" | "where" | "as" | "while" => false,
        _ => {
            let keyword = || code.after_modifiers(at);
            follows_comment()
                && (code.is_word(at) || code.text(at) == "@")
                && code.follows_statement(at)
                && !code.is_accessor(keyword())
        }
    }
}

/// Whether the `else if` at `at` starts an entry of a `when`.
fn is_entry(code: &Code<'_>, at: usize) -> bool {
    code.before(at) != "{" && crate::mask::is_guard(code, at + 1)
}
