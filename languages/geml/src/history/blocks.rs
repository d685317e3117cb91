//! The top-level blocks of a sidecar, read without copying.

use std::ops::Range;

use super::error::{HistoryError, malformed};
use super::spelling::Spelling;
use super::units::Fence;

/// A typed block. Its ranges are bytes of the sidecar.
#[derive(Debug)]
pub(super) struct Block<'a> {
    pub kind: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    /// The opening fence's line, from 1.
    pub line: usize,
    /// From fence to fence, with the last line end.
    pub span: Range<usize>,
    pub body: &'a str,
    pub body_start: usize,
}

impl<'a> Block<'a> {
    /// An attribute's value. The block's `#id` goes by the name `#`.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(key, _)| *key == name).map(|(_, value)| *value)
    }

    /// The same, with `\"` and `\\` read as escapes if the block's spelling has them.
    pub fn unescaped(&self, name: &str) -> Option<String> {
        let value = self.get(name)?;
        if !has_escapes(self.kind) {
            return Some(value.to_owned());
        }
        let parts: Vec<_> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
        Some(parts.join("\\"))
    }

    pub fn require(&self, name: &str) -> Result<&'a str, HistoryError> {
        let missing = || malformed(self.line, format!("this {} has no `{name}`", self.kind));
        self.get(name).filter(|value| !value.is_empty()).ok_or_else(missing)
    }
}

/// Each line without its end, and the bytes that it takes with its end.
pub(super) fn spanned_lines(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut start = 0;
    text.split_inclusive('\n').map(move |line| {
        let span = start..start + line.len();
        start = span.end;
        (line.lines().next().unwrap_or(line), span)
    })
}

/// Each block in turn, so that the header can be read whatever follows it.
pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Block<'_>, HistoryError>> {
    let mut lines = spanned_lines(text).zip(1..);
    std::iter::from_fn(move || {
        let (fence, head_span, line) = lines.find_map(|((head, span), line)| {
            Some((Fence::opened_by(head.trim_start_matches('\u{feff}'))?, span, line))
        })?;
        let attributes = attributes(fence.attributes, has_escapes(fence.kind));
        let id = attributes.iter().find(|(key, _)| *key == "#").map(|(_, id)| *id);
        let closes =
            |label: &str| label.is_empty() || (id.is_some() && label.strip_prefix('#') == id);
        let close = lines.find(|((line, _), _)| fence.label_on(line).is_some_and(closes));
        let Some(((_, close), _)) = close else {
            return Some(Err(malformed(line, format!("this {} is never closed", fence.kind))));
        };
        Some(Ok(Block {
            kind: fence.kind,
            attributes,
            line,
            span: head_span.start..close.end,
            body: &text[head_span.end..close.start],
            body_start: head_span.end,
        }))
    })
}

/// The tools that write the bare spelling never escape a value.
fn has_escapes(kind: &str) -> bool {
    Spelling::of(kind).0 == Spelling::Prefixed
}

fn attributes(mut rest: &str, has_escapes: bool) -> Vec<(&str, &str)> {
    let mut attributes = Vec::new();
    while !rest.is_empty() {
        let (word, after_word) = rest.split_once([' ', '\t']).unwrap_or((rest, ""));
        rest = match word.split_once('=') {
            Some((name, value)) if value.starts_with('"') => {
                let (value, after_value) = quoted(&rest[name.len() + 2..], has_escapes);
                attributes.push((name, value));
                after_value
            }
            pair => {
                attributes.extend(pair.or_else(|| Some(("#", word.strip_prefix('#')?))));
                after_word
            }
        };
    }
    attributes
}

/// Splits at the closing quote. Other tools leave quotes in a summary, so it must end a word.
fn quoted(text: &str, has_escapes: bool) -> (&str, &str) {
    let is_escaped =
        |at| text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    text.match_indices('"')
        .filter(|&(at, _)| !(has_escapes && is_escaped(at)))
        .map(|(at, _)| (&text[..at], &text[at + 1..]))
        .find(|(_, after)| after.is_empty() || after.starts_with([' ', '\t']))
        .unwrap_or((text, ""))
}
