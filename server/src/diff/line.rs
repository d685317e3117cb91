//! Shows one line: clipped, and with what the eye would miss made visible.

use tenon_engine::internal::text::common_prefix;

/// The most bytes shown of a changed line, and of a line beside one.
const CHANGED_WIDTH: usize = 140;
const CONTEXT_WIDTH: usize = 80;

/// How to show a changed line.
pub(super) struct Look<'a> {
    /// The line at the same place on the other side of the change.
    pub counterpart: Option<&'a str>,
    pub marks_spaces: bool,
    pub marks_ending: bool,
}

pub(super) fn changed(line: &str, look: Look<'_>) -> String {
    let (body, ending) = split_ending(line);
    let focus =
        look.counterpart.map_or(0, |other| common_prefix(body.as_bytes(), other.as_bytes()));
    let marks_from = if look.marks_spaces { 0 } else { body.trim_end().len() };
    let mut shown = clipped(body, focus, CHANGED_WIDTH, marks_from);
    if look.marks_ending {
        shown.push_str(match ending {
            "\r\n" => "<CRLF>",
            "\n" => "<LF>",
            _ => "<no line break>",
        });
    }
    shown
}

pub(super) fn context(line: &str) -> String {
    clipped(split_ending(line).0, 0, CONTEXT_WIDTH, usize::MAX)
}

/// The part of a line that lies around the byte at `focus`.
pub(crate) fn excerpt(line: &str, focus: usize) -> String {
    clipped(split_ending(line).0, focus, CHANGED_WIDTH, usize::MAX)
}

pub(super) fn split_ending(line: &str) -> (&str, &'static str) {
    let split = |ending| Some((line.strip_suffix(ending)?, ending));
    split("\r\n").or_else(|| split("\n")).unwrap_or((line, ""))
}

pub(super) fn without_whitespace(line: &str) -> String {
    line.split_whitespace().collect()
}

fn clipped(body: &str, focus: usize, width: usize, marks_from: usize) -> String {
    let start = focus.saturating_sub(width / 3).min(body.len().saturating_sub(width));
    let start = body.ceil_char_boundary(start);
    let end = body.floor_char_boundary(start + width);
    let mut shown = String::from(if start > 0 { "…" } else { "" });
    for (offset, character) in body[start..end].char_indices() {
        let is_marked = start + offset >= marks_from;
        match character {
            ' ' if is_marked => shown.push('·'),
            '\t' if is_marked => shown.push('→'),
            '\t' => shown.push('\t'),
            // A control character from a file must not drive the user's terminal.
            _ if character.is_control() || (is_marked && character.is_whitespace()) => {
                shown.extend(character.escape_unicode());
            }
            _ => shown.push(character),
        }
    }
    if end < body.len() {
        shown.push('…');
    }
    shown
}
