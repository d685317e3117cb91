//! Cuts Rust at the ends of items, so that syn can judge a part of a file.
//!
//! A cut follows a line that ends in `;` or `}` at the top level, or directly inside an `impl`,
//! `trait` or `mod`. The scan knows only comments, literals and brackets, so a cut is a guess. It is
//! proved by parsing: a wrong one leaves a piece that is not whole items.

use std::ops::Range;

/// What a piece's items are the members of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Container {
    Module,
    Impl,
    Trait,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Piece {
    pub range: Range<usize>,
    pub container: Container,
}

/// One open container, or the file.
struct Level {
    container: Container,
    /// Its last cut so far.
    cut: Option<usize>,
    /// Whether the item under way has shown its keyword, and the container that it opens.
    opens: Option<Option<Container>>,
}

/// The smallest run of whole items in `code` that holds `changed` and the line break after it.
pub(crate) fn around(code: &str, changed: &Range<usize>) -> Option<Piece> {
    let mut found = None;
    scan(code, |level, cut, _| {
        let start = level.cut.filter(|&start| start <= changed.start);
        if cut <= changed.start {
            level.cut = Some(cut);
        } else if let Some(start) = start.filter(|_| changed.end < cut || cut == code.len()) {
            found = Some(Piece { range: start..cut, container: level.container });
        }
        found.is_none()
    });
    found
}

/// All of `code`, in runs of top-level items of about `size` bytes.
pub(crate) fn runs(code: &str, size: usize) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    scan(code, |_, cut, depth| {
        if depth == 0 && cut < code.len() && starts.last().is_some_and(|start| cut - start >= size)
        {
            starts.push(cut);
        }
        true
    });
    let ends = starts.iter().skip(1).copied().chain([code.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// Calls `at_cut` with each cut, its level and that level's depth, while it returns true.
fn scan(code: &str, mut at_cut: impl FnMut(&mut Level, usize, usize) -> bool) {
    let bytes = code.as_bytes();
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level { container: Container::Module, cut: Some(0), opens: None };
    // The brackets that are open inside the level.
    let (mut brackets, mut at) = (0_usize, 0);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let may_cut = match byte {
            b'/' | b'"' | b'\'' => {
                at = skip_comment_or_literal(code, start);
                false
            }
            b'{' if brackets == 0 && level.opens.flatten().is_some() => {
                let container = level.opens.take().flatten().unwrap_or(Container::Module);
                outer.push(std::mem::replace(
                    &mut level,
                    Level { container, cut: None, opens: None },
                ));
                true
            }
            b'(' | b'[' | b'{' => {
                brackets += 1;
                false
            }
            b')' | b']' | b'}' if brackets > 0 => {
                brackets -= 1;
                byte == b'}' && brackets == 0
            }
            b'}' => {
                let Some(parent) = outer.pop() else { return };
                level = parent;
                true
            }
            b';' => brackets == 0,
            _ if is_word(byte) => {
                at += bytes[at..].iter().take_while(|&&byte| is_word(byte)).count();
                match &bytes[start..at] {
                    b"r" | b"br" | b"cr" => at = skip_raw_string(code, at),
                    word if brackets == 0 && level.opens.is_none() => level.opens = opened_by(word),
                    _ => {}
                }
                false
            }
            _ => false,
        };
        if may_cut {
            level.opens = None;
            let line_break =
                [&b"\n"[..], b"\r\n"].into_iter().find(|ending| bytes[at..].starts_with(ending));
            if line_break.is_some_and(|ending| !at_cut(&mut level, at + ending.len(), outer.len()))
            {
                return;
            }
        }
    }
    if outer.is_empty() && brackets == 0 {
        at_cut(&mut level, code.len(), 0);
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// What an item whose keyword is `word` holds. `None` for a word that is not such a keyword.
fn opened_by(word: &[u8]) -> Option<Option<Container>> {
    match word {
        b"mod" => Some(Some(Container::Module)),
        b"impl" => Some(Some(Container::Impl)),
        b"trait" => Some(Some(Container::Trait)),
        b"pub" | b"unsafe" => None,
        _ => Some(None),
    }
}

/// The end of what starts with the `/`, `"` or `'` at `start`.
fn skip_comment_or_literal(code: &str, start: usize) -> usize {
    let rest = &code.as_bytes()[start..];
    let quoted = |quote: u8| {
        let mut escaped = false;
        let closes = |&byte: &u8| {
            let closes = byte == quote && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        rest[1..].iter().position(closes).map_or(rest.len(), |inner| inner + 2)
    };
    start
        + match rest {
            [b'/', b'/', ..] => code[start..].find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment_length(rest),
            [b'"', ..] => quoted(b'"'),
            [b'\'', b'\\', ..] => quoted(b'\''),
            // A character has a quote after it, and a lifetime has none.
            [b'\'', ..] if code[start..].chars().nth(2) == Some('\'') => quoted(b'\''),
            _ => 1,
        }
}

fn block_comment_length(comment: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < comment.len() {
        match comment[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

/// The end of the raw string whose `r` ends at `at`, or `at` where there is none.
fn skip_raw_string(code: &str, at: usize) -> usize {
    let rest = &code[at..];
    let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
    let Some(inner) = rest[hashes.len()..].strip_prefix('"') else { return at };
    let after = inner.split_once(&format!("\"{hashes}")).map_or("", |(_, after)| after);
    code.len() - after.len()
}
