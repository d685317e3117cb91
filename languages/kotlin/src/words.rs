//! Tells the grammar which soft keywords are keywords, and which are names.

use tenon_sdk::Mask;

use crate::code::{Code, Enclosure, is_modifier};

pub(crate) fn mask(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    if !code.is_word(at) {
        return;
    }
    let (word, own) = (code.text(at), code.bytes(at..at + 1));
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        // The grammar takes one underscore between digits, and Kotlin any number.
        if word.contains("__") && !word.ends_with('_') {
            mask.write(own, &word.replace('_', "0"));
        }
    } else if is_modifier(word) && modifies(code, at) {
        if let Some(stand_in) = plain_modifier(word) {
            mask.write(own, stand_in);
        }
    } else if is_misread_name(code, at) {
        mask.write(own.start..own.start + 1, "_");
    }
}

/// The grammar prefers to take some modifiers for names, and then reads `data class A` as a call of
/// an infix function `class`. This is one of the same length that it cannot take so.
fn plain_modifier(word: &str) -> Option<&'static str> {
    match word {
        "data" | "enum" => Some("open"),
        "const" | "inner" | "value" => Some("final"),
        "actual" | "expect" => Some("public"),
        "operator" => Some("internal"),
        "annotation" => Some("final open"),
        _ => None,
    }
}

/// Whether the word at `at`, which can be a modifier, is one.
fn modifies(code: &Code<'_>, at: usize) -> bool {
    let before = code.before(at);
    let next = code.after_modifiers(at + 1);
    if code.text(at) == "suspend" && before != "." && before != "fun" {
        let leads_type = code.text(at + 1) == "(" || code.is_word(at + 1) || next > at + 1;
        if leads_type && !code.starts_line(at + 1) {
            return true;
        }
    }
    if matches!(before, "." | "::" | "=" | ":" | "->" | "val" | "var") {
        return false;
    }
    if code.places[at] == Enclosure::Brackets {
        return code.starts_declaration(next) || code.is_word(next) && code.text(next + 1) == ":";
    }
    // At the end of a line, it is the end of an expression unless only modifiers precede it.
    let stands_first = code.starts_line(at) || is_modifier(before) || code.follows_annotation(at);
    let can_lead = !code.starts_line(at + 1) || stands_first && code.places[at] != Enclosure::Block;
    can_lead && (code.starts_declaration(next) || code.is_accessor(next))
}

/// Whether the word at `at` is a name that the grammar could take for a keyword.
fn is_misread_name(code: &Code<'_>, at: usize) -> bool {
    let (word, after) = (code.text(at), code.text(at + 1));
    if matches!(code.before(at), "." | "::") {
        return false;
    }
    match word {
        "get" | "set" => (code.starts_line(at) || code.before(at) == ";") && !code.is_accessor(at),
        "constructor" => {
            after != "(" || code.places[at] == Enclosure::Block && code.starts_line(at)
        }
        "by" => {
            matches!(after, "." | "=" | "?" | "!" | "[" | ")" | ",")
                || after == "(" && code.touches(at + 1) && code.starts_line(at)
        }
        "where" => !code.is_word(at + 1) && after != "@",
        "dynamic" | "import" | "out" => !code.is_word(at + 1) && matches!(after, "." | "=" | "["),
        "instanceof" => true,
        _ if is_modifier(word) => {
            plain_modifier(word).is_none()
                || code.starts_line(at)
                || code.places[at] == Enclosure::Entries
        }
        // At the start of a line, the scanner reads a word only as far as its letters go.
        _ => {
            let letters = word.split(|next: char| !next.is_ascii_alphabetic()).next();
            let is_keyword = |letters: &str| {
                matches!(letters, "else" | "in" | "get" | "set" | "constructor" | "by" | "as")
                    || letters == "where"
                    || is_modifier(letters)
            };
            code.starts_line(at) && letters.is_some_and(|it| it != word && is_keyword(it))
        }
    }
}
