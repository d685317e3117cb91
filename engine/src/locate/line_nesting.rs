//! Whether an anchor's lines nest as the file's do, where indentation is significant.
//!
//! The depth and the unit may differ, but not which line is deeper than which:
//!
//! ```text
//! file              matches       does not match
//!     if ready:     if ready:     if ready:
//!         go()        go()          go()
//!     rest()        rest()          rest()
//! ```

use super::gaps::Gap;
use crate::structure::Source;
use crate::text::{self, width};

/// A line's column in the file, and in the anchor.
type Columns = (usize, usize);

/// Compares the candidate that starts at `start` and has these `gaps` with `anchor`.
pub(super) fn agrees(source: &Source, start: usize, anchor: &str, gaps: &[Gap<'_>]) -> bool {
    let text = source.text();
    let last_line_width = |space: &str| width(space.rsplit('\n').next().unwrap_or_default());
    let is_free = |at| source.in_comment(at) || source.in_string(at) || source.is_bracketed(at);
    let later: Vec<Columns> = gaps
        .iter()
        .filter(|gap| gap.starts_line() && !is_free(gap.range.end))
        .map(|gap| (last_line_width(gap.in_file), last_line_width(gap.in_anchor)))
        .collect();
    if later.is_empty() {
        return true;
    }
    let in_file = width(text::indentation_at(text, start));
    let in_anchor = last_line_width(&anchor[..anchor.len() - anchor.trim_ascii_start().len()]);
    if keep_their_order((in_file, in_anchor), &later) {
        return true;
    }
    let starts_line = text::starts_line(text, start);
    if starts_line && in_anchor > 0 && !is_free(start) {
        return false;
    }
    // The first line does not show its depth. The others count from where it starts, as after a
    // list's dash, or from the margin.
    let column = width(&text[text::line_start(text, start)..start]);
    !starts_line && keep_their_order((column, 0), &later) || keep_their_order((0, 0), &later)
}

/// Whether each line is deeper than, level with or outside the same lines on both sides.
fn keep_their_order(first: Columns, later: &[Columns]) -> bool {
    let mut open = vec![first];
    for &(in_file, in_anchor) in later {
        while let Some(&(outer_in_file, outer_in_anchor)) = open.last() {
            if in_file.cmp(&outer_in_file) != in_anchor.cmp(&outer_in_anchor) {
                return false;
            }
            if in_file > outer_in_file {
                break;
            }
            open.pop();
        }
        open.push((in_file, in_anchor));
    }
    true
}
