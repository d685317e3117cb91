//! Taking back one change while keeping those made since.
//!
//! Two diffs start from the text that the change left: the *undo* leads to the text before it, and
//! the *later* one to the current text. Each undo hunk is moved past the later hunks and applied.
//! Where the diffs leave its place in doubt, the merge refuses rather than guesses.

mod hunks;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::{Duration, Instant};

use hunks::{Hunk, depth, line_hunks, refine};

use crate::text::{indentation, is_word, line_number, line_start, next_line_start};

/// The time for each of the two diffs. Past it they get coarser, which can only refuse more.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// A later change that is in the way of taking back an earlier one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a later change overlaps this one at line {line}")]
pub struct Overlap {
    /// The line of the current text where the overlap starts, from 1.
    pub line: usize,
    /// The lines as the change left them.
    pub expected: String,
    /// The lines that are there now.
    pub found: String,
}

/// Reverses the change from `before` to `after` inside `current`.
///
/// Later changes stay, even on the next line or to other words of the same line. A later change
/// inside the same text is an [`Overlap`], as is one that leaves the right place unknown.
pub fn take_back(before: &str, after: &str, current: &str) -> Result<String, Overlap> {
    if current == after || current == before {
        return Ok(before.to_owned());
    }
    let (_, undo) = diff(after, before);
    let (blocks, later) = diff(after, current);
    let merge = Merge { before, after, current, blocks, later };
    let mut merged = String::with_capacity(current.len());
    let mut copied = 0;
    for hunk in undo.iter().filter(|hunk| !merge.is_already_undone(hunk)) {
        let (target, text) = [hunk.clone(), hunk.earliest()]
            .iter()
            .find_map(|hunk| merge.place(hunk, copied))
            .filter(|_| !merge.is_in_doubt(hunk))
            .ok_or_else(|| merge.overlap(hunk))?;
        merged.push_str(&current[copied..target.start]);
        merged.push_str(text);
        copied = target.end;
    }
    merged.push_str(&current[copied..]);
    Ok(merged)
}

/// The changed blocks of lines, and the same refined to words.
fn diff(old: &str, new: &str) -> (Vec<Hunk>, Vec<Hunk>) {
    let deadline = Instant::now() + DIFF_TIME;
    let blocks = line_hunks(old, new, deadline);
    let refined = blocks.iter().flat_map(|block| refine(block, old, new, deadline)).collect();
    (blocks, refined)
}

struct Merge<'a> {
    before: &'a str,
    after: &'a str,
    current: &'a str,
    /// The later changes, as whole blocks of lines.
    blocks: Vec<Hunk>,
    later: Vec<Hunk>,
}

/// Where a later hunk stands, seen from an undo hunk.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Before,
    After,
}

impl<'a> Merge<'a> {
    /// The indexes of the later hunks that touch `range`, or could.
    fn near(&self, range: &Range<usize>) -> Range<usize> {
        let first = self.later.partition_point(|later| later.old.end < range.start);
        let touches = |later: &&Hunk| later.old.start - later.slack <= range.end;
        first..first + self.later[first..].iter().take_while(touches).count()
    }

    fn is_already_undone(&self, undo: &Hunk) -> bool {
        self.later[self.near(&undo.old)].iter().any(|later| {
            later.old == undo.old
                && self.current[later.new.clone()] == self.before[undo.new.clone()]
        })
    }

    /// The range of `current`, at or after `from`, that an undo hunk replaces, and the text for it.
    fn place(&self, undo: &Hunk, from: usize) -> Option<(Range<usize>, &'a str)> {
        let near = self.near(&undo.old);
        let mut passed = near.start;
        for index in near {
            let later = &self.later[index];
            if self.order(undo, later).or_else(|| self.order(undo, &later.earliest()))?
                == Order::Before
            {
                passed = index + 1;
            }
        }
        let start = moved(undo.old.start, &self.later[..passed]);
        let (target, text) = (start..start + undo.old.len(), &self.before[undo.new.clone()]);
        let fits = start >= from
            && self.current.get(target.clone()) == Some(&self.after[undo.old.clone()]);
        (fits && !self.joins_neighbours(undo, &target, text)).then_some((target, text))
    }

    /// Gives `None` if the two hunks overlap.
    fn order(&self, undo: &Hunk, later: &Hunk) -> Option<Order> {
        let order = match (later.old.end <= undo.old.start, undo.old.end <= later.old.start) {
            (false, false) => return None,
            (true, false) => Order::Before,
            (false, true) => Order::After,
            // Both insert at one point. New lines go before new words at the start of a line.
            (true, true) if later.whole_lines => Order::Before,
            (true, true) => Order::After,
        };
        let edits_lines_of = |words: &Hunk, lines: &Hunk| {
            !words.whole_lines
                && lines.whole_lines
                && lines.old.contains(&line_start(self.after, words.old.start))
        };
        (!edits_lines_of(undo, later) && !edits_lines_of(later, undo)).then_some(order)
    }

    /// Whether the result would run two words or two lines together that never were.
    fn joins_neighbours(&self, undo: &Hunk, target: &Range<usize>, text: &str) -> bool {
        let (left, right) = (&self.current[..target.start], &self.current[target.end..]);
        let joins = |left: &str, right: &str| match undo.whole_lines {
            true => !left.is_empty() && !left.ends_with('\n') && !right.is_empty(),
            false => left.ends_with(is_word) && right.starts_with(is_word),
        };
        let joined = if text.is_empty() {
            joins(left, right)
        } else {
            joins(left, text) || joins(text, right)
        };
        joined && !self.near(&undo.old).is_empty()
    }

    /// Whether a hunk that overlaps nothing could still belong somewhere else.
    fn is_in_doubt(&self, undo: &Hunk) -> bool {
        let reach = undo.old.start - undo.slack..undo.old.end;
        let mut near = self.later[self.near(&reach)].iter();
        (undo.inserts && near.any(|later| self.unsettles_insert(undo, later)))
            || self.is_among_repeats(undo)
    }

    fn unsettles_insert(&self, undo: &Hunk, later: &Hunk) -> bool {
        // Nothing says which of two insertions at one place comes first.
        if later.inserts && later.whole_lines == undo.whole_lines {
            return true;
        }
        if !undo.whole_lines {
            return false;
        }
        let (old, new) = (&self.after[later.old.clone()], &self.current[later.new.clone()]);
        if !later.whole_lines {
            // The lines around were indented anew, so the old ones may fall in another block.
            let (old, new) = (&self.after[later.old.start..], &self.current[later.new.start..]);
            return later.old.start == line_start(self.after, later.old.start)
                && indentation(old) != indentation(new);
        }
        // The line that opened their block is gone.
        let Some(own) = self.before[undo.new.clone()].lines().find_map(depth) else {
            return false;
        };
        let opens = |text: &str| text.lines().filter_map(depth).any(|other| other < own);
        later.old.start < undo.old.start && opens(old) && !opens(new)
    }

    /// Whether the unchanged lines that hold a hunk also occur in the changed blocks on either side
    /// of them. The diff may then have matched the wrong copy.
    fn is_among_repeats(&self, undo: &Hunk) -> bool {
        let next = self.blocks.partition_point(|block| block.old.end <= undo.old.start);
        let (Some(above), Some(below)) = (self.blocks[..next].last(), self.blocks.get(next)) else {
            return false;
        };
        let run = &self.after[above.old.end..below.old.start];
        let repeats = |window: &str| {
            let mut found = window
                .match_indices(run)
                .filter(|(at, _)| *at == 0 || window[..*at].ends_with('\n'));
            found.nth(1).is_some()
        };
        !run.is_empty()
            && undo.old.end <= below.old.start
            && (repeats(&self.after[above.old.start..below.old.end])
                || repeats(&self.current[above.new.start..below.new.end]))
    }

    /// Describes the lines of a hunk together with the later blocks that touch them.
    fn overlap(&self, undo: &Hunk) -> Overlap {
        let lines = whole_lines(self.after, undo.old.start - undo.slack..undo.old.end);
        let first = self.blocks.partition_point(|block| block.old.end < lines.start);
        let end = self
            .blocks
            .partition_point(|block| block.old.start - block.slack <= lines.end)
            .max(first);
        let touching = &self.blocks[first..end];
        let start = touching.first().map_or(lines.start, |block| block.old.start.min(lines.start));
        let stop = touching.last().map_or(lines.end, |block| block.old.end.max(lines.end));
        let found = moved(start, &self.blocks[..first])..moved(stop, &self.blocks[..end]);
        Overlap {
            line: line_number(self.current, found.start.min(self.current.len())),
            expected: self.after[start..stop].to_owned(),
            found: self.current.get(found).unwrap_or_default().to_owned(),
        }
    }
}

/// Maps an offset in the old text to the new, given the hunks that come before it.
fn moved(offset: usize, passed: &[Hunk]) -> usize {
    passed.last().map_or(offset, |last| (offset + last.new.end).saturating_sub(last.old.end))
}

/// Widens a range to the lines that it lies in.
fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let ends_a_line = range.end == line_start(text, range.end);
    line_start(text, range.start)..if ends_a_line {
        range.end
    } else {
        next_line_start(text, range.end)
    }
}
