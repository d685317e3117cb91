//! Reads a text with libyaml's parser, in its port to safe Rust.

use std::io::Cursor;
use std::ops::Range;

use libyaml_safer::{Encoding, Error, Event, Mark, Parser};

/// The events of `text`, up to its first error.
pub(crate) fn events(text: &str) -> impl Iterator<Item = Result<Event, Error>> {
    let mut parser = Parser::new();
    parser.set_encoding(Encoding::Utf8);
    parser.set_input(Cursor::new(without_traps(text)));
    let mut has_failed = false;
    parser.take_while(move |step| !std::mem::replace(&mut has_failed, step.is_err()))
}

/// The port panics on a block scalar that ends the text with no line break, and on a tag that
/// touches a comma. So the text gains a line break, and `[!a, b]` is read as `[_a, b]`.
fn without_traps(text: &str) -> Vec<u8> {
    let mut bytes = [text.as_bytes(), b"\n"].concat();
    let mut searched = 0;
    for (start, _) in text.match_indices('!') {
        if start < searched {
            continue;
        }
        let rest = &text[start..];
        // A tag in angle brackets may hold commas.
        let end = if rest.starts_with("!<") { '>' } else { ',' };
        let mut length = rest.find([end, ' ', '\t', '\r', '\n']).unwrap_or(rest.len());
        length += usize::from(rest[length..].starts_with('>'));
        searched = start + length;
        if rest[length..].starts_with(',') {
            let marks = bytes[start..searched].iter_mut().filter(|byte| **byte == b'!');
            marks.for_each(|byte| *byte = b'_');
        }
    }
    bytes
}

/// The bytes of `text` between two of the parser's marks.
pub(crate) fn range(text: &str, start: Mark, end: Mark) -> Range<usize> {
    let offset = |mark: Mark| text.floor_char_boundary(mark.index as usize);
    offset(start)..offset(end).max(offset(start))
}
