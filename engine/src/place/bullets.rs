//! Columns, in a language where a bullet before an element counts as its indentation.

use crate::structure::Source;
use crate::text;

/// The indentation of the line at `offset`, in which bullets before `offset` count as spaces.
///
/// ```text
///   - name: a      at `name` it is four spaces, and at the dash it is two
/// ```
pub(super) fn column_at(source: &Source, offset: usize) -> String {
    let text = source.text();
    let before = &text[text::line_start(text, offset)..offset];
    let own = text::indentation_at(text, offset);
    let mut rest = before.get(own.len()..).unwrap_or_default();
    let bulleted = rest.len();
    while let Some(after) = after_bullet(source, rest) {
        rest = after.trim_start_matches(' ');
    }
    own.to_owned() + &" ".repeat(bulleted - rest.len())
}

/// Whether only indentation and bullets come before `offset` on its line.
pub(super) fn leads_line(source: &Source, offset: usize) -> bool {
    text::line_start(source.text(), offset) + column_at(source, offset).len() >= offset
}

/// What follows the bullet that `line` starts with.
pub(super) fn after_bullet<'t>(source: &Source, line: &'t str) -> Option<&'t str> {
    let mut bullets = source.punctuation().bullets.iter();
    bullets.find_map(|bullet| line.strip_prefix(bullet.as_str())?.strip_prefix(' '))
}
