//! Hides the Swift that the grammar lacks or misreads, each construct by its shape.

use tenon_sdk::Mask;

use crate::code::{Code, is_modifier};
use crate::directives::Directives;

pub(crate) fn mask(text: &str) -> Option<String> {
    let (code, mut mask) = (Code::new(text), Mask::new(text));
    for at in 0..code.len() {
        if !code.is_word(at) {
            mark(text, &code, at, &mut mask);
        } else if code.text(at).starts_with(['@', '#']) {
            attribute_or_macro(&code, at, &mut mask);
        } else if code.before(at) != "." {
            word(&code, at, &mut mask);
        }
    }
    Directives::of(&code).mask(&code, &mut mask);
    mask.finish()
}

fn mark(text: &str, code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    let (own, after) = (code.bytes(at..at + 1), code.text(at + 1));
    match code.text(at) {
        "(" if after == ")" && is_empty_tuple(code, at) => {
            let stand_in = if code.touches(at) && code.is_word(at - 1) { "[]" } else { "aa" };
            mask.write(code.bytes(at..at + 2), stand_in);
        }
        // A function's type as a value: `((A) -> B).self`.
        "(" => {
            if let Some(end) = code.after_parentheses(at)
                && (code.text(end), code.text(end + 1)) == (".", "self")
                && code.level(at + 1).any(|at| code.text(at) == "->")
            {
                mask.write(code.bytes(at + 1..end - 1), "a");
            }
        }
        // The grammar reads a `;` only directly after its statement.
        ";" if !code.starts_line(at) && !code.touches(at) => {
            let gap = code.gap(at);
            if text[gap.clone()].trim_ascii().is_empty() {
                mask.write(gap.start..own.end, ";");
            }
        }
        // A prefix operator, where the grammar would start a regular expression.
        "/" if code.is_word(at + 1)
            && code.touches(at + 1)
            && matches!(code.before(at), "(" | "[" | "," | ":" | "=") =>
        {
            mask.write(own, "-");
        }
        // The grammar reads `-(a)` as a call of `-`. A dot is the one prefix that it cannot call.
        "!" | "-" | "+" | "~" if is_prefix_of_group(code, at) => mask.write(own, "."),
        // A key path that starts with a subscript.
        "." if after == "[" => mask.write(own, "a"),
        // A module selector, as in `Swift::print`.
        ":" if after == ":" && code.touches(at) && code.touches(at + 1) => {
            let is_selector = code.is_word(at - 1) && code.is_word(at + 2) && code.touches(at + 2);
            if is_selector && code.before(at - 1) != ":" {
                mask.write(code.bytes(at..at + 2), "__");
            }
        }
        _ => {}
    }
}

/// Whether the operator at `at` leads a `(…)`, where a dot would not carry on what comes before.
fn is_prefix_of_group(code: &Code<'_>, at: usize) -> bool {
    let Some(end) = code.after_parentheses(at + 1).filter(|_| code.touches(at + 1)) else {
        return false;
    };
    let is_due = match code.before(at) {
        "(" | "[" | "{" | "," | ":" | ";" => true,
        "func" | "operator" => false,
        before => !code.touches(at) && (!code.starts_line(at) || matches!(before, "=" | "in")),
    };
    is_due && !matches!(code.before(end - 1), "(" | ":")
}

/// Whether the `()` at `at` is a value or a type, and no list of arguments or parameters.
fn is_empty_tuple(code: &Code<'_>, at: usize) -> bool {
    let is_due = match code.before(at) {
        "(" | "[" | "{" | "," | ":" | ";" | "return" | "in" | "case" | "try" | "await" => {
            code.before(at - 1) != "."
        }
        "=" | "?" => !code.touches(at),
        _ => code.starts_line(at) && code.before(at.wrapping_sub(1)) != "func",
    };
    is_due && !matches!(code.text(at + 2), "->" | "async" | "throws" | "rethrows" | "in")
}

fn attribute_or_macro(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    let (name, after) = (code.text(at), code.after_call(at));
    match name {
        "#if" | "#elseif" | "#else" | "#endif" => {}
        // The grammar has no place for a macro among members, and lets these two fill their line.
        "#warning" | "#error" if !code.is_member(at) => mask.write(code.bytes(at..at + 1), "a"),
        _ if name.starts_with('#') => {
            let is_declaration =
                code.is_member(at) && code.starts_line(at) && !is_operand_due(code, at);
            if is_declaration {
                member_macro(code, at, mask);
            }
        }
        _ if is_macro(code.text(code.after_modifiers(at))) => mask.blank(code.bytes(at..after)),
        // The compiler's own attributes each have a syntax of their own.
        _ if name.starts_with("@_") && after > at + 3 || name == "@abi" => {
            mask.write(code.bytes(at + 2..after - 1), "a");
        }
        _ => {}
    }
}

fn is_macro(word: &str) -> bool {
    word.starts_with('#') && !matches!(word, "#if" | "#elseif" | "#else" | "#endif")
}

fn is_operand_due(code: &Code<'_>, at: usize) -> bool {
    matches!(code.before(at), "=" | "+" | ":" | "try")
        || (code.before(at.wrapping_sub(1)), code.before(at)) == ("?", "?")
}

/// Makes `#name(…) { … }` a property with no name to be an item by, whose value is a call.
fn member_macro(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    const STAND_IN: &str = "let _=a";
    if code.text(at).len() >= STAND_IN.len() && code.text(at).is_ascii() {
        return mask.write(code.bytes(at..at + 1), STAND_IN);
    }
    let after = code.after_call(at);
    let closure = code.partner(after).filter(|_| code.text(after) == "{");
    mask.blank(code.bytes(at..closure.map_or(after, |closer| closer + 1)));
}

fn word(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    let (own, after) = (code.bytes(at..at + 1), code.text(at + 1));
    match code.text(at) {
        // The label of a further trailing closure, on a line of its own, passes for a method.
        label
            if code.before(at) == "}"
                && code.starts_line(at)
                && (after, code.text(at + 2)) == (":", "{")
                && label != "default"
                && label.is_ascii() =>
        {
            mask.write(code.bytes(at..at + 2), ".a");
        }
        "if" | "while" | "switch" | "for" if after != ":" => effects_in_condition(code, at, mask),
        "catch" => {
            let mut patterns = code.level(at + 1).take_while(|&at| code.text(at) != "{");
            if let Some(comma) = patterns.find(|&at| code.text(at) == ",")
                && let Some(last) = patterns.last()
            {
                mask.blank(code.bytes(comma..code.partner(last).unwrap_or(last) + 1));
            }
        }
        "higherThan" | "lowerThan" if after == ":" && code.text(at + 3) == "," => {
            let names = (at + 3..).step_by(2).take_while(|&at| code.text(at) == ",");
            let names = code.bytes(at + 2..at + 3 + 2 * names.count());
            if !matches!(code.before(at), "," | "(" | "[") {
                mask.write(names, "a");
            }
        }
        // The grammar wants the constraints before the default.
        "associatedtype" => {
            let mut line = code.level(at + 1).take_while(|&at| !code.starts_line(at));
            if line.any(|at| code.text(at) == "=")
                && let Some(keyword) = line.find(|&at| code.text(at) == "where")
                && let Some(last) = line.take_while(|&at| code.text(at) != ";").last()
            {
                let end = code.bytes(last..code.partner(last).unwrap_or(last) + 1).end;
                let constraints = code.bytes(keyword..keyword + 1).start..end;
                mask.write(constraints.clone(), &format!("&{}", "a".repeat(constraints.len())));
            }
        }
        "init" if is_init_accessor(code, at) => mask.write(own, "set"),
        "__owned" | "__shared" | "_const" if after != ":" => mask.blank(own),
        // The grammar takes no modifier at the start of a computed property.
        "final" if after == "class" && code.before(at) == "{" && !code.is_member(at) => {
            mask.write(code.bytes(at..at + 2), "class");
        }
        word if is_modifier(word) => modifier(code, at, mask),
        _ => {}
    }
}

/// An accessor, unlike an initializer, has no brackets or a bare name between them.
fn is_init_accessor(code: &Code<'_>, at: usize) -> bool {
    let has_name = code.after_parentheses(at + 1) == Some(at + 4);
    !code.is_member(at) && code.text(if has_name { at + 4 } else { at + 1 }) == "{"
}

/// The grammar takes the block in `if await a {}` or `if try a {}` for a closure.
fn effects_in_condition(code: &Code<'_>, keyword: usize, mask: &mut Mask<'_>) {
    let head = code.level(keyword + 1).take_while(|&at| code.text(at) != "{");
    let is_loop = code.text(keyword) == "for";
    for at in head.skip_while(|&at| is_loop && code.text(at) != "in") {
        let is_operator = matches!(code.text(at), "consume" | "copy" | "unsafe")
            && code.is_word(at + 1)
            && !matches!(code.text(at + 1), "in" | "as" | "is" | "where");
        if (is_operator || matches!(code.text(at), "await" | "try")) && code.before(at) != "." {
            let has_mark = matches!(code.text(at + 1), "?" | "!") && code.touches(at + 1);
            mask.blank(code.bytes(at..at + 1 + usize::from(has_mark)));
        }
    }
}

fn modifier(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    let (word, own) = (code.text(at), code.bytes(at..at + 1));
    let after = code.after_modifiers(at);
    let is_bound = matches!(code.before(at), "let" | "var" | "func" | "case" | "=");
    let leads = after > at && !is_bound && code.starts_declaration(at);
    // In a function, a word that ends its line is a name.
    if leads && (code.is_member(at) || !code.starts_line(at + 1) || code.starts_line(at)) {
        if word == "nonisolated" && !code.is_member(at) || word == "__consuming" {
            mask.write(code.bytes(at..code.after_call(at)), "final");
        }
    } else if word == "nonisolated" && after > at && !is_bound && code.text(at + 1) != ":" {
        // Before a type or a conformance.
        if code.is_word(at + 1) || code.after_call(at) > at + 1 {
            mask.blank(code.bytes(at..code.after_call(at)));
        }
    } else if !code.is_word(at + 1) || code.starts_line(at + 1) || code.text(at + 1) == "else" {
        let leads_type = matches!(word, "isolated" | "borrowing" | "consuming" | "unowned")
            && matches!(code.text(at + 1), "(" | "[");
        if !leads_type {
            mask.write(own.start..own.start + 1, "_");
        }
    }
}
