//! Hides the TypeScript that its grammar lacks, so that items keep their extents.
//!
//! The grammar is not the judge, and nothing here adds or drops a lone quote or a comment's marker.
//! So most shapes are sought in the plain text: a match inside a string or comment does no harm.

use std::sync::LazyLock;

use tenon_sdk::{Escape, Lexeme, LexemeKind, Lexicon, Mask, Quoted};

/// The most bytes that are searched for the end of a shape.
const REACH: usize = 4096;

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    Lexicon::new(&["//", "/*"]).string(Quoted::block("`", "`", Escape::Backslash))
});

pub(crate) fn mask(text: &str, has_jsx: bool) -> Option<String> {
    let mut mask = Mask::new(text);
    let (bytes, mut at) = (text.as_bytes(), 0);
    let mut signatures = Vec::new();
    while let Some(&byte) = bytes.get(at) {
        let length = bytes[at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        if length > 0 {
            mask_word(text, at, at + length, &mut mask);
        } else if byte == b'<' && starts_line(text, at) && is_signature(within_reach(text, at)) {
            signatures.push(at);
        } else if byte == b'&' && has_jsx && is_bare_ampersand(bytes, at) {
            mask.write(at..at + 1, "|");
        }
        at += length.max(1);
    }
    part_signatures(text, &signatures, &mut mask);
    mask.finish()
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}

fn starts_line(text: &str, at: usize) -> bool {
    text[..at].trim_end_matches([' ', '\t']).ends_with('\n')
}

fn within_reach(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + REACH)]
}

/// In JSX the grammar takes the `&` of `R&D` for the start of an entity. In code, `|` fits as well.
fn is_bare_ampersand(bytes: &[u8], at: usize) -> bool {
    !bytes[..at].ends_with(b"&") && !matches!(bytes.get(at + 1), Some(b'&' | b' ' | b'='))
}

fn mask_word(text: &str, start: usize, end: usize, mask: &mut Mask<'_>) {
    let (before, after) = (&text[..start], &text[end..]);
    let is_label = after.starts_with(':') || after.starts_with("?:");
    match &text[start..end] {
        // `export type * from`, `import defer * as` and `static accessor a`.
        "type" if before.ends_with("export ") && after.starts_with(" *") => mask.blank(start..end),
        "defer" if before.ends_with("import ") && after.starts_with(" *") => mask.blank(start..end),
        "accessor" if before.ends_with("static ") && starts_name(after) => mask.blank(start..end),
        "in" | "out" if is_variance(before, after) => mask.blank(start..end),
        "undefined" if before.ends_with("typeof ") => mask.write(start..start + 1, "_"),
        "import" => {
            if let Some(length) = import_type_length(before, within_reach(text, end)) {
                mask.write(start..end + length, &"_".repeat(end + length - start));
            }
        }
        "with" if before.ends_with("\" ") || before.ends_with("' ") => {
            if let Some(length) = export_attributes_length(text, start) {
                mask.blank(start..start + length);
            }
        }
        // Names of members and of a tuple's elements that the grammar takes for keywords.
        "abstract" | "any" | "boolean" | "never" | "number" | "object" | "string" | "symbol"
        | "unknown" | "in" | "instanceof"
            if is_label =>
        {
            mask.write(start..start + 1, "_");
        }
        word if is_label && word.starts_with("in_") => mask.write(start..start + 1, "_"),
        _ => {}
    }
}

fn starts_name(after: &str) -> bool {
    after
        .strip_prefix(' ')
        .is_some_and(|name| name.starts_with(|c: char| c == '#' || c.is_alphabetic()))
}

/// Whether the `in` or `out` between these texts marks a type parameter, as in `<in out T>`.
fn is_variance(before: &str, after: &str) -> bool {
    let before = before.trim_ascii_end();
    let before = before.strip_suffix("in").map_or(before, str::trim_ascii_end);
    before.ends_with(['<', ',']) && starts_name(after) && !is_operator(after)
}

/// Whether a name called `out` is used in an expression here, as in `f(a, out as B)`.
fn is_operator(after: &str) -> bool {
    [" as ", " in ", " of ", " instanceof ", " satisfies ", " extends "]
        .iter()
        .any(|operator| after.starts_with(operator))
}

/// The length of the `("a")` in `typeof import("a")` or `import("a").B`, which are types.
fn import_type_length(before: &str, after: &str) -> Option<usize> {
    let quoted = after.strip_prefix('(')?;
    let quote = quoted.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "./@_-:#~$".contains(c);
    let rest = quoted[1..].trim_start_matches(is_plain).strip_prefix(quote)?.strip_prefix(')')?;
    let names_type =
        rest.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_uppercase));
    if names_type || before.ends_with("typeof ") { Some(after.len() - rest.len()) } else { None }
}

/// The length of the `with { … }` at `start`, in an `export … from` of one line.
fn export_attributes_length(text: &str, start: usize) -> Option<usize> {
    let before = &text[text.ceil_char_boundary(start.saturating_sub(REACH))..start];
    let line = before.rsplit('\n').next()?.trim_ascii_start();
    let own = within_reach(text, start).lines().next()?;
    if !line.starts_with("export ") || !line.contains(" from ") || !own.starts_with("with {") {
        return None;
    }
    Some(own.find('}')? + 1)
}

/// Whether `text` starts with `<…>(…):`.
fn is_signature(text: &str) -> bool {
    // Most lines that start with `<` are JSX, and fail here.
    if text.starts_with("</") {
        return false;
    }
    let mut lexemes = LEXICON.lexemes(text).filter(|lexeme| lexeme.kind != LexemeKind::Comment);
    let mut skips_pair = |opener: &str, closer: &str| {
        let (mut depth, mut previous) = (0_i32, "");
        for lexeme in lexemes.by_ref() {
            let closes = lexeme.text == closer && (previous, closer) != ("=", ">");
            depth += i32::from(lexeme.text == opener) - i32::from(closes);
            if depth <= 0 {
                return closes && depth == 0;
            }
            previous = lexeme.text;
        }
        false
    };
    skips_pair("<", ">") && skips_pair("(", ")") && lexemes.next().is_some_and(|it| it.text == ":")
}

/// Ends the member before each generic call signature, where only a line break does. The grammar
/// would take the `<…>` for the arguments of that member's last type.
///
/// ```text
///   <K>(key: K): A          <K>(key: K): A
///   <K>(key: K): B    →    ;<K>(key: K): B
/// ```
fn part_signatures(text: &str, signatures: &[usize], mask: &mut Mask<'_>) {
    let Some(&last) = signatures.last() else { return };
    let code = LEXICON.lexemes(text).filter(|lexeme| lexeme.kind != LexemeKind::Comment);
    let mut previous: [Option<Lexeme<'_>>; 2] = [None, None];
    for lexeme in code.take_while(|lexeme| lexeme.start <= last) {
        if lexeme.text == "<"
            && signatures.binary_search(&lexeme.start).is_ok()
            && let [Some(second), Some(first)] = &previous
            && ends_member(second.text, first)
        {
            // A signature at the margin leaves no room, so the `;` goes to the end of the line above.
            let room = [lexeme.start - 1, first.range().end];
            let is_free = |at: &usize| matches!(text.as_bytes()[*at], b' ' | b'\t');
            if let Some(at) = room.into_iter().find(is_free) {
                mask.write(at..at + 1, ";");
            }
        }
        previous = [previous[1].take(), Some(lexeme)];
    }
}

/// Whether `last` can end a member's type, given the text before it.
fn ends_member(before: &str, last: &Lexeme<'_>) -> bool {
    match last.kind {
        LexemeKind::Mark if last.text == ">" => before != "=",
        LexemeKind::Mark => matches!(last.text, ")" | "]" | "}"),
        _ => matches!(
            before,
            ":" | "|" | "&" | "." | ">" | "-" | "is" | "keyof" | "typeof" | "asserts"
        ),
    }
}
