//! Finds where JavaScript in a tag ends, and whether its brackets and quotes pair up.

use std::ops::Range;

/// What is wrong with some code, and where.
pub(super) type Fault = (String, Range<usize>);

const BEFORE_OPERANDS: &[&str] = &["return", "typeof", "case", "in", "of", "void", "if", "await"];

/// The end of the `{ … }` that starts at `start`.
pub(super) fn braces_end(text: &str, start: usize) -> Result<usize, Fault> {
    walk(text, start, true)
}

/// Checks the code in `range`.
pub(super) fn check(text: &str, range: Range<usize>) -> Result<(), Fault> {
    walk(&text[..range.end], range.start, false).map(drop)
}

fn walk(text: &str, mut at: usize, stops_when_even: bool) -> Result<usize, Fault> {
    let bytes = text.as_bytes();
    // Where each open bracket or backquote stands.
    let mut open: Vec<usize> = Vec::new();
    // The end of the last token.
    let (start, mut last) = (at, at);
    let unclosed = |at: usize| (format!("this `{}` is never closed", &text[at..=at]), at..at + 1);
    while let Some(&byte) = bytes.get(at) {
        let (innermost, next) = (open.last().map(|&opener| bytes[opener]), bytes.get(at + 1));
        let comment_end = |closer: &str| text[at + 2..].find(closer).map(|end| at + 2 + end);
        match (byte, next) {
            (b'`', _) if innermost == Some(b'`') => drop(open.pop()),
            (b'\\', _) if innermost == Some(b'`') => at += 1,
            (b'$', Some(b'{')) if innermost == Some(b'`') => {
                at += 1;
                open.push(at);
            }
            _ if innermost == Some(b'`') => {}
            (b'/', Some(b'/')) => {
                at = comment_end("\n").unwrap_or(text.len());
                continue;
            }
            (b'/', Some(b'*')) => {
                at = comment_end("*/").ok_or_else(|| unclosed(at))? + 2;
                continue;
            }
            (b'/', _) if wants_operand(&text[start..last]) => {
                at = regex_end(bytes, at).ok_or_else(|| unclosed(at))?;
            }
            (b'"' | b'\'', _) => at = string_end(bytes, at).ok_or_else(|| unclosed(at))?,
            (b'(' | b'[' | b'{' | b'`', _) => open.push(at),
            (b')' | b']' | b'}', _) => match (open.pop(), innermost, byte) {
                (_, Some(b'('), b')') | (_, Some(b'['), b']') | (_, Some(b'{'), b'}') => {
                    require_operand(text, start..last)?;
                    if stops_when_even && open.is_empty() {
                        return Ok(at + 1);
                    }
                }
                (Some(opener), ..) => return Err(unclosed(opener)),
                _ => return Err((format!("this `{}` closes nothing", &text[at..=at]), at..at + 1)),
            },
            _ => {}
        }
        at += 1;
        if !byte.is_ascii_whitespace() {
            last = text.ceil_char_boundary(at);
        }
    }
    match open.pop() {
        Some(opener) => Err(unclosed(opener)),
        None => require_operand(text, start..last).map(|()| text.len()),
    }
}

/// Fails where the code in `range`, which nothing more can join, ends in a binary operator.
fn require_operand(text: &str, range: Range<usize>) -> Result<(), Fault> {
    let code = &text[range.clone()];
    let is_step = code.ends_with("++") || code.ends_with("--");
    match code.ends_with("=>") || code.ends_with(['+', '-', '*', '%', '&', '|', '=', '<', ':']) {
        true if !is_step => Err(("expected an operand".to_owned(), range.end - 1..range.end)),
        _ => Ok(()),
    }
}

/// Whether a `/` after `before` starts a regular expression.
fn wants_operand(before: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    // What comes before `!` and `++` tells `!/a/.test(b)` from TypeScript's `a! / b`.
    let before = before.trim_end_matches('!');
    let before = before.strip_suffix("++").or(before.strip_suffix("--")).unwrap_or(before);
    let lead = before.trim_end_matches(is_word);
    match &before[lead.len()..] {
        "" => !before.ends_with([')', ']', '}', '"', '\'', '`', '.', '/']),
        word => BEFORE_OPERANDS.contains(&word) && !lead.ends_with('.'),
    }
}

/// The place of the quote that closes the one at `start`.
fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    loop {
        match *bytes.get(at)? {
            b'\\' => at += if bytes[at + 1..].starts_with(b"\r\n") { 3 } else { 2 },
            b'\n' => return None,
            byte if byte == bytes[start] => return Some(at),
            _ => at += 1,
        }
    }
}

/// The place of the `/` that closes the one at `start`.
fn regex_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut in_class) = (start + 1, false);
    loop {
        match *bytes.get(at)? {
            b'\\' => at += 1,
            b'\n' => return None,
            b'[' => in_class = true,
            b']' => in_class = false,
            b'/' if !in_class => return Some(at),
            _ => {}
        }
        at += 1;
    }
}
