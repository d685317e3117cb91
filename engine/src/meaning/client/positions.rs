//! Between Tenon's paths and byte offsets, and the protocol's URIs and UTF-16 positions.

use std::ops::Range;

use gen_lsp_types::Position;
use url::Url;

use crate::meaning::fault::Fault;
use crate::read::{RootedPath, Roots};

pub(crate) fn uri(path: &RootedPath) -> Result<Url, Fault> {
    Url::from_file_path(path.absolute()).map_err(|()| Fault::Unusable(format!("{path} has no URI")))
}

/// The file that `uri` names, if it is in the roots.
pub(crate) fn rooted(roots: &Roots, uri: &Url) -> Option<RootedPath> {
    roots.resolve_path(&uri.to_file_path().ok().filter(|_| uri.scheme() == "file")?).ok()
}

/// Servers differ in which characters they escape.
pub(super) fn normal(uri: Url) -> Url {
    uri.to_file_path().and_then(Url::from_file_path).unwrap_or(uri)
}

/// A text's lines as the protocol counts them, where a lone carriage return ends one too.
pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let breaks = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
        let ends = breaks.filter(|&at| !text[at..].starts_with("\r\n")).map(|at| at + 1);
        Self { text, starts: std::iter::once(0).chain(ends).collect() }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let character = self.text[self.starts[line]..offset].encode_utf16().count();
        Position { line: line as u32, character: character as u32 }
    }

    /// As the protocol has it, a position past the end of its line or of the text means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        for (at, character) in self.text[start..].char_indices() {
            if units >= position.character as usize || matches!(character, '\r' | '\n') {
                return start + at;
            }
            units += character.len_utf16();
        }
        self.text.len()
    }

    pub fn range(&self, range: gen_lsp_types::Range) -> Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }
}

#[cfg(test)]
mod tests {
    use gen_lsp_types::Position;

    use super::Lines;

    #[test]
    fn positions_count_utf16_units_and_every_kind_of_line_break() {
        let text = "a\r\né😀x\ry\n";
        let lines = Lines::new(text);
        for (letter, line, character) in [('a', 0, 0), ('x', 1, 3), ('y', 2, 0)] {
            let offset = text.find(letter).unwrap();
            assert_eq!(lines.position(offset), Position { line, character });
            assert_eq!(lines.offset(Position { line, character }), offset);
        }
        assert_eq!(lines.offset(Position { line: 0, character: 9 }), 1);
        assert_eq!(lines.offset(Position { line: 9, character: 0 }), text.len());
    }
}
