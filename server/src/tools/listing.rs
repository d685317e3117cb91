//! What the replies of the tools that only read have in common.

use std::fmt::{self, Write};

use crate::tool::Tool;

/// The bytes that a reply about `path` has for its listing. The rest go to its heading, and to
/// saying how to get more.
pub(super) fn room<T: Tool>(path: &str) -> usize {
    const FRAME_BYTES: usize = 1000;
    (T::REPLY_LIMIT - FRAME_BYTES).saturating_sub(path.len())
}

/// `1 line`, `2 lines`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Starts a line with text from a file. An agent gets it as it is, to quote in an anchor, but for
/// `{:#}` its control characters are escaped, so that they cannot drive a terminal.
pub(super) fn write_line(f: &mut fmt::Formatter<'_>, line: impl fmt::Display) -> fmt::Result {
    if !f.alternate() {
        return write!(f, "\n{line}");
    }
    f.write_char('\n')?;
    line.to_string().chars().try_for_each(|character| match character {
        _ if character.is_control() && character != '\t' => {
            write!(f, "{}", character.escape_unicode())
        }
        _ => f.write_char(character),
    })
}

/// Starts a line in the diffs' form, `N| text`.
pub(super) fn write_numbered(f: &mut fmt::Formatter<'_>, number: usize, text: &str) -> fmt::Result {
    write_line(f, format_args!("{number}|{}{text}", if text.is_empty() { "" } else { " " }))
}
