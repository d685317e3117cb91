//! Picks the formatter's changes that belong to an edit.
//!
//! The formatter gets the whole file. Its changes are cut into [pieces](super::pieces), and those
//! that touch the edit or a line beside it are kept:
//!
//! ```text
//! before    edited    formatted    written
//! a=1       a=1       a = 1        a=1
//! b=2       b=2       b = 2        b = 2
//! c=3       c=30      c = 30       c = 30
//! d=4       d=4       d = 4        d = 4
//! e=5       e=5       e = 5        e=5
//! ```
//!
//! Nothing is kept where those pieces cannot stand alone. That is so when a formatter takes a long
//! Python body from two spaces to four, and only its first statements are near the edit.

use std::ops::Range;

use tenon_sdk::Indentation;

use super::moves;
use super::pieces::{self, Piece, Versions};
use crate::line_breaks::fit as fit_line_breaks;
use crate::structure::Source;
use crate::text::diff::{DiffTag, Effort, diff};
use crate::text::{self, Splice};

pub(super) const NEEDS_THE_REST: &str =
    "its changes to the edit cannot stand without its changes elsewhere";
const MOVES_TEXT: &str = "it moves text between the edit and the rest of the file";

pub(super) struct Scoped {
    pub splices: Vec<Splice>,
    /// Whether part of the edit went elsewhere.
    pub moved: bool,
    /// The edit's lines in the fully formatted text.
    pub edited_lines: Vec<Range<usize>>,
}

/// The changes from `new` to `formatted` that touch the edit or one line on either side of it.
pub(super) fn select(
    old: &Source,
    new: &Source,
    formatted: &str,
    whole_file: bool,
) -> Result<Scoped, &'static str> {
    let (ours, theirs): (Vec<&str>, Vec<&str>) =
        (new.text().lines().collect(), formatted.lines().collect());
    let edits = edited_lines(old.text(), &ours);
    let versions = Versions { ours: &ours, theirs: &theirs, marks: new.punctuation() };
    let pieces = pieces::between(versions);
    let mut kept: Vec<bool> = pieces
        .iter()
        .map(|piece| whole_file || edits.iter().any(|edit| touches(piece, edit)))
        .collect();
    let edited: Vec<&str> = edits.iter().flat_map(|edit| &ours[edit.clone()]).copied().collect();
    let moved = moves::keep_moved_text(versions, &edited, &pieces, &mut kept).ok_or(MOVES_TEXT)?;
    if moves::splits_a_separator(versions, &pieces, &kept) {
        return Err(NEEDS_THE_REST);
    }
    // Half a change of indentation can be valid and mean something else.
    let reindents = |wanted: bool| {
        let mut chosen = pieces.iter().zip(&kept).filter(|(_, kept)| **kept == wanted);
        chosen.any(|(piece, _)| moves_statement(new, &ours, &theirs, piece))
    };
    if new.indentation() == Indentation::Significant && reindents(true) && reindents(false) {
        return Err(NEEDS_THE_REST);
    }
    let text = new.text();
    let mut starts: Vec<usize> =
        ours.iter().map(|line| line.as_ptr().addr() - text.as_ptr().addr()).collect();
    starts.push(text.len());
    let chosen = pieces.iter().zip(&kept).filter(|(_, kept)| **kept);
    let mut splices: Vec<Splice> = chosen
        .map(|(piece, _)| {
            splice(
                text,
                starts[piece.ours.start]..starts[piece.ours.end],
                &theirs[piece.theirs.clone()],
            )
        })
        .collect();
    // A missing final line break is the file's own way, unless the whole file is the formatter's.
    if (whole_file || text::is_blank(old.text()))
        && formatted.ends_with('\n')
        && !text::apply_all(&splices, text).ends_with('\n')
    {
        splices.push(Splice::new(text.len()..text.len(), text::line_break_at(text, text.len())));
    }
    let edited_lines = edits
        .iter()
        .map(|edit| formatted_line(&pieces, edit.start)..formatted_line(&pieces, edit.end))
        .collect();
    Ok(Scoped { splices, moved, edited_lines })
}

/// The lines of the new text that the edit wrote. A deletion is an empty range.
fn edited_lines(old: &str, new: &[&str]) -> Vec<Range<usize>> {
    let steps = diff(&old.lines().collect::<Vec<_>>(), new, Effort::Edit);
    steps.iter().filter(|step| step.tag() != DiffTag::Equal).map(|step| step.new_range()).collect()
}

fn touches(piece: &Piece, edit: &Range<usize>) -> bool {
    match piece.ours.is_empty() {
        true => (edit.start..=edit.end).contains(&piece.ours.start),
        false => piece.ours.start <= edit.end && edit.start <= piece.ours.end,
    }
}

/// Whether a piece changes the indentation of a line that may start a statement.
fn moves_statement(source: &Source, ours: &[&str], theirs: &[&str], piece: &Piece) -> bool {
    let first = |lines: &[&'_ str], range: &Range<usize>| {
        range.clone().find(|&line| !text::is_blank(lines[line]))
    };
    let (Some(our_line), Some(their_line)) =
        (first(ours, &piece.ours), first(theirs, &piece.theirs))
    else {
        return false;
    };
    let (line, indent) = (ours[our_line], text::indentation(ours[our_line]));
    let offset = line.as_ptr().addr() - source.text().as_ptr().addr() + indent.len();
    indent != text::indentation(theirs[their_line])
        && !source.starts_comment(line.trim_start())
        && !source.in_string(offset)
        && !source.is_bracketed(offset)
}

/// Puts `lines` in the place of whole lines, with the file's own line endings.
fn splice(text: &str, mut range: Range<usize>, lines: &[&str]) -> Splice {
    let mut new: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    if range.end == text.len() && !text.ends_with('\n') {
        new.pop();
        if range.is_empty() {
            new.insert(0, '\n');
        } else if lines.is_empty() {
            range = range.end..range.end;
        }
    }
    let mut splice = Splice::new(range, new);
    fit_line_breaks(text, &mut splice);
    splice
}

/// Where a line of ours starts among the formatter's.
fn formatted_line(pieces: &[Piece], line: usize) -> usize {
    let before = pieces.iter().take_while(|piece| piece.ours.start < line).last();
    before.map_or(line, |piece| piece.theirs.end + line.saturating_sub(piece.ours.end))
}
