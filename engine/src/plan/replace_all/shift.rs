//! Moves lines from one indentation to another.

use crate::structure::Source;
use crate::text;

/// How the lines of some code move, judged by the indentation of one of them before and after.
#[derive(Clone, Default)]
pub(super) struct Shift {
    from: String,
    to: String,
}

impl Shift {
    pub fn new(from: String, to: String) -> Self {
        Self { from, to }
    }

    pub fn is_none(&self) -> bool {
        self.from == self.to
    }

    /// What another line's indentation becomes. One that is shallower moves by as much, if it can.
    pub fn apply(&self, indentation: &str) -> String {
        if let Some(deeper) = indentation.strip_prefix(&self.from) {
            return format!("{}{deeper}", self.to);
        }
        match self.from.strip_prefix(indentation) {
            Some(lacking) => self.to[..self.to.len().saturating_sub(lacking.len())].to_owned(),
            None => indentation.to_owned(),
        }
    }
}

/// The indentation of the line of `text` that holds `offset`, where a bullet counts as some.
pub(super) fn indentation_at(source: &Source, text: &str, offset: usize) -> String {
    // In minified code, a look back to the line's start for each match would be quadratic.
    const LONGEST_LINE: usize = 2048;
    let from = text.ceil_char_boundary(offset.saturating_sub(LONGEST_LINE));
    let line = match text[from..offset].rsplit_once('\n') {
        Some((_, line)) => line,
        None if from == 0 => &text[..offset],
        None => "",
    };
    let mut indentation = text::indentation(line).to_owned();
    let bullets = &source.punctuation().bullets;
    while let Some(rest) = line.get(indentation.len()..)
        && let Some(after) = bullets.iter().find_map(|bullet| rest.strip_prefix(bullet.as_str()))
        && after.starts_with(' ')
    {
        let width = rest.len() - after.trim_start_matches(' ').len();
        indentation.push_str(&" ".repeat(width));
    }
    indentation
}
