//! Hides the Kotlin that the grammar lacks or misreads, each construct by its shape.

use tenon_sdk::Mask;

use crate::code::{Code, Enclosure, REACH};
use crate::tokens::Lexer;
use crate::{separators, words};

pub(crate) fn mask(text: &str) -> Option<String> {
    let (lexer, mut mask) = (Lexer::run(text), Mask::new(text));
    for (range, stand_in) in lexer.stand_ins {
        mask.write(range, &stand_in);
    }
    let code = Code::new(lexer.tokens);
    let mut at = 0;
    while at < code.len() {
        separators::mask_before(text, &code, at, &mut mask);
        at = head(&code, at, &mut mask).unwrap_or_else(|| {
            words::mask(&code, at, &mut mask);
            construct(&code, at, &mut mask);
            at + 1
        });
    }
    let masked = mask.finish();
    without_endless_annotation(masked.as_deref().unwrap_or(text)).or(masked)
}

/// Masks a part of a declaration's head that starts at `at`, and gives the position after it.
fn head(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) -> Option<usize> {
    match code.text(at) {
        "class" if code.before(at) != "::" => constructor_below(code, at, mask),
        // The grammar ends a property before most annotations of its accessors.
        "@" if code.is_accessor(code.after_modifiers(at)) => {
            let after = code.after_annotation(at)?;
            mask.blank(code.bytes(at..after));
            Some(after)
        }
        // Context parameters pass for a modifier, which both declarations and types can have.
        "context" if code.before(at) != "." && code.before(at) != "fun" => {
            let after = code.after_parentheses(at + 1)?;
            let leads_type = (code.text(after) == "(" || code.is_word(after))
                && !code.starts_line(after)
                && code.level(after).take(REACH).any(|at| code.text(at) == "->");
            (leads_type || code.starts_declaration(after)).then(|| {
                mask.write(code.bytes(at..after), "suspend");
                after
            })
        }
        _ => None,
    }
}

/// The grammar ends a class at a line break before its `constructor`, but never before a `<` or
/// inside type parameters. So the keyword becomes the end of those.
fn constructor_below(code: &Code<'_>, class: usize, mask: &mut Mask<'_>) -> Option<usize> {
    let mut depth = 0;
    let start = code.level(class + 2).take(REACH).find(|&at| {
        let is_outside = depth == 0 && code.text(at) != "<";
        depth += i32::from(code.text(at) == "<") - i32::from(code.text(at) == ">");
        is_outside
    })?;
    let keyword = code.after_modifiers(start);
    if code.text(keyword) != "constructor" || !(start..=keyword).any(|at| code.starts_line(at)) {
        return None;
    }
    mask.blank(code.bytes(start..keyword));
    if start == class + 2 {
        mask.write(code.bytes(keyword..keyword + 1), "<T>");
    } else {
        let stand_in = if code.before(start - 1) == "," { "" } else { "," };
        mask.write(code.bytes(start - 1..start), stand_in);
        mask.write(code.bytes(keyword..keyword + 1), "T>");
    }
    Some(keyword + 1)
}

fn construct(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    let (own, before, after) = (code.bytes(at..at + 1), code.before(at), code.text(at + 1));
    match code.text(at) {
        "@" => {
            if after == "all" && code.text(at + 2) == ":" {
                mask.write(code.bytes(at + 1..at + 2), "get");
            }
            annotations_as_statements(code, at, mask);
        }
        "if" if code.places[at] == Enclosure::When && is_guard(code, at) => match before {
            "else" => mask.blank(code.bytes(at - 1..at + 1)),
            _ => mask.write(own, ","),
        },
        // The grammar lets no loop be the branch of an `if`.
        "for" | "while" if before == "else" || code.header_before(at) == "if" => {
            let mut header = code.level(at + 2).take(REACH);
            if code.text(at) == "for" {
                let Some(keyword) = header.find(|&at| code.text(at) == "in") else { return };
                mask.blank(code.bytes(at + 2..keyword + 1));
            }
            mask.write(own, "if");
        }
        "do" if after == "{" && (before == "else" || code.header_before(at) == "if") => {
            if let Some(end) = code.partner(at + 1).filter(|&end| code.text(end + 1) == "while")
                && let Some(after) = code.after_parentheses(end + 2)
            {
                mask.blank(own);
                mask.blank(code.bytes(end + 1..after));
            }
        }
        // An explicit backing field reads like a getter.
        "field" if matches!(after, "=" | ":") && code.follows_statement(at) => {
            let is_indented = code.starts_line(at) && code.gap(at).len() > 2;
            if code.places[at] == Enclosure::Class
                || code.places[at] == Enclosure::File && is_indented
            {
                mask.write(own, "get()");
            }
        }
        // The grammar ends a property at a line break between a setter's head and its block.
        "set" if code.is_accessor(at) && code.text(at + 3) == ")" && code.text(at + 4) == "{" => {
            let parameter = code.text(at + 2);
            if code.starts_line(at + 4) && parameter.len() > 1 && parameter.is_ascii() {
                mask.write(code.bytes(at + 2..at + 5), "a){");
            }
        }
        "fun" if after == "(" => untyped_parameters(code, at + 1, mask),
        "[" if after == "]"
            && matches!(before, "(" | "=" | ",")
            && code.places[at] == Enclosure::Brackets =>
        {
            mask.write(code.bytes(at..at + 2), "a");
        }
        // The type of a lambda's destructured parameter.
        ":" if before == ")"
            && code.places[at] == Enclosure::Block
            && matches!(code.header_before(at), "{" | ",") =>
        {
            let mut rest = code.level(at).take(REACH);
            if let Some(arrow) = rest.find(|&at| code.text(at) == "->") {
                mask.blank(code.bytes(at..arrow));
            }
        }
        "?" if after == "::" => mask.blank(own),
        "," if (code.is_word(at.wrapping_sub(1)) || matches!(before, ")" | ">" | "?" | "*"))
            && lacks_trailing_comma(code, at + 1) =>
        {
            mask.blank(own);
        }
        _ => {}
    }
}

/// Whether the grammar allows no comma before the closer at `at`.
fn lacks_trailing_comma(code: &Code<'_>, at: usize) -> bool {
    let lead = code.partner(at).map_or("", |opener| code.before(opener));
    match code.text(at) {
        ">" => true,
        "]" => !matches!(lead, "(" | "=" | ","),
        ")" => matches!(lead, "catch" | "set"),
        _ => false,
    }
}

/// Outside a class, the grammar may read `@A class B` as an annotated call of an infix function
/// `class`. So each annotation there becomes a statement of its own: `_A; class B`.
fn annotations_as_statements(code: &Code<'_>, mut at: usize, mask: &mut Mask<'_>) {
    let before = code.before(at);
    let is_first = match code.starts_line(at) {
        true => !matches!(before, "=" | ":" | "else") && code.header_before(at) != "if",
        false => matches!(before, "{" | ";" | "->"),
    };
    let is_statement = matches!(code.places[at], Enclosure::File | Enclosure::Block);
    // The grammar has no place for a loop's annotations either.
    let leads = || {
        code.starts_declaration(at)
            || matches!(code.text(code.after_modifiers(at)), "for" | "while" | "do")
    };
    if !is_first || !is_statement || code.text(at + 1) == "file" || !leads() {
        return;
    }
    let start = at;
    while let Some(after) =
        code.after_annotation(at).filter(|_| at == start || !code.starts_line(at))
    {
        let gap = code.gap(after);
        if gap.is_empty() || code.text(at + 1) == "[" || code.text(at + 3) == "[" {
            return;
        }
        mask.write(code.bytes(at..at + 1), "_");
        if code.text(at + 2) == ":" {
            mask.write(code.bytes(at + 2..at + 3), "_");
        }
        if !code.starts_line(after) {
            mask.write(gap.start..gap.start + 1, ";");
        }
        at = after;
    }
}

/// Whether the `if` at `at` is the guard in `is A if b ->`.
pub(crate) fn is_guard(code: &Code<'_>, at: usize) -> bool {
    let is_joint = |at: usize| matches!(code.text(at), "&" | "|" | "." | "?" | "=");
    let goes_on = |at: usize| !code.starts_line(at) || is_joint(at) || is_joint(at - 1);
    let mut condition = code.level(at + 1).take(REACH).take_while(|&at| goes_on(at));
    let end = condition.find(|&at| matches!(code.text(at), "->" | "else" | ";"));
    (code.before(at) == "else" || code.follows_statement(at))
        && end.is_some_and(|end| code.text(end) == "->")
}

/// An anonymous function may leave out the types of its parameters.
fn untyped_parameters(code: &Code<'_>, opener: usize, mask: &mut Mask<'_>) {
    let Some(after) = code.after_parentheses(opener) else { return };
    let is_untyped = |at: usize| {
        code.is_word(at)
            && matches!(code.before(at), "(" | ",")
            && matches!(code.text(at + 1), ")" | ",")
    };
    if code.text(after) != "." && code.level(opener + 1).any(is_untyped) {
        mask.blank(code.bytes(opener + 1..after - 1));
    }
}

/// The grammar's scanner skips the annotations that start a line, and never stops if the text ends
/// inside one. Such a one annotates nothing, so it may as well be another error.
fn without_endless_annotation(text: &str) -> Option<String> {
    let (bytes, mut mask) = (text.as_bytes(), Mask::new(text));
    let is_blank = |byte: u8| byte.is_ascii_whitespace() || byte == 0x0b;
    let (mut may_start, mut annotation, mut in_brackets) = (false, None, false);
    for (at, &byte) in bytes.iter().enumerate().skip(text.rfind('\n').unwrap_or(0)) {
        match (annotation, byte) {
            // The scanner may start again here, whatever it was in.
            (Some(_), b'\r') if in_brackets => {
                text.match_indices('@').filter(|it| Some(it.0) >= annotation).for_each(|it| {
                    mask.write(it.0..it.0 + 1, "#");
                });
                return mask.finish();
            }
            (Some(_), b'(' | b')') => in_brackets = byte == b'(',
            (Some(_), _) if is_blank(byte) && !in_brackets => annotation = None,
            (Some(_), _) => {}
            (None, b'\n' | b'\r') => may_start = true,
            (None, b'@') if may_start => annotation = Some(at),
            (None, _) => may_start &= is_blank(byte),
        }
    }
    mask.write(annotation?..annotation? + 1, "#");
    mask.finish()
}
