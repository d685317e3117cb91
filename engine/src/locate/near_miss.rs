//! Finds the text that an anchor with no match was probably meant to quote.

use std::cmp::Reverse;
use std::ops::Range;

use super::spacing::without_whitespace;
use crate::report::{LISTED, NearMiss, QUOTED_BYTES};
use crate::text::diff::{DiffTag, Effort, diff};
use crate::text::{self, is_invisible};

/// Below this share of the anchor's trigrams, a place is unrelated to it.
const LEAST_SHARE: f32 = 0.3;
const BUCKETS: usize = 1 << 16;

/// Slides a window of the anchor's height over the lines, and keeps the one that shares the most
/// trigrams with it. That is one pass, however long the anchor is.
pub(super) fn find(text: &str, scope: Range<usize>, anchor: &str) -> Option<NearMiss> {
    let anchor = text::without_break(anchor.trim_start_matches(['\r', '\n']));
    let mut wanted = vec![0_i32; BUCKETS];
    anchor.lines().flat_map(trigrams).for_each(|trigram| wanted[trigram] += 1);
    let total: i32 = wanted.iter().sum();
    let start = text::line_start(text, scope.start);
    let lines: Vec<&str> = text[start..text::line_end(text, scope.end)].lines().collect();
    let height = anchor.lines().count();
    let (mut shared, mut size) = (0, 0);
    let mut best = (0, 0, 0);
    for (index, line) in lines.iter().enumerate() {
        for trigram in index.checked_sub(height).into_iter().flat_map(|gone| trigrams(lines[gone]))
        {
            shared -= i32::from(wanted[trigram] >= 0);
            wanted[trigram] += 1;
            size -= 1;
        }
        for trigram in trigrams(line) {
            wanted[trigram] -= 1;
            shared += i32::from(wanted[trigram] >= 0);
            size += 1;
        }
        // One long line holds every trigram by chance, so extra ones count a little against it.
        let score = 16 * shared - (size - shared).min(4 * total);
        if score > best.0 {
            best = (score, shared, index + 1);
        }
    }
    let (_, shared, end) = best;
    if end == 0 || (shared as f32) < LEAST_SHARE * total as f32 {
        return None;
    }
    let quoted: Vec<&str> = anchor.lines().collect();
    let window = with_skipped_lines(&lines, end.saturating_sub(height)..end, &quoted);
    let line = text::line_number(text, start) + window.start;
    Some(NearMiss { line, difference: difference(&quoted, &lines[window]) })
}

fn trigrams(line: &str) -> impl Iterator<Item = usize> + '_ {
    let visible = line.chars().filter(|&c| c != ' ' && !is_invisible(c));
    visible.scan(0_u32, |last_three, character| {
        *last_three = (*last_three << 8 | u32::from(character) & 0xff) & 0xff_ffff;
        Some((last_three.wrapping_mul(0x9e37_79b1) >> 16) as usize)
    })
}

/// Moves each end of `window` to the line that the anchor's first or last line quotes. An anchor
/// that leaves lines out is lower than the text that it means:
///
/// ```text
/// anchor     file
/// open()     open()      ┐ window   ┐
/// close()    # tidy up   ┘          │ result
///            close()                ┘
/// ```
fn with_skipped_lines(lines: &[&str], window: Range<usize>, quoted: &[&str]) -> Range<usize> {
    const MOST_SKIPPED: usize = 30;
    let [first, .., last] = quoted else { return window };
    let above = window.start.saturating_sub(MOST_SKIPPED)..window.end;
    let start = most_alike(lines, above, window.start, first);
    let below = start + 1..lines.len().min(window.end + MOST_SKIPPED);
    start..most_alike(lines, below, window.end - 1, last) + 1
}

/// The line among `candidates` that `quoted` stands for, which is `expected` unless another is far
/// more like it.
fn most_alike(lines: &[&str], candidates: Range<usize>, expected: usize, quoted: &str) -> usize {
    const ALIKE_PERCENT: u32 = 75;
    fn opening(line: &str) -> &str {
        &line[..line.floor_char_boundary(QUOTED_BYTES)]
    }
    let likeness = |line: usize| {
        let (line, quoted) = (lines[line].trim_ascii(), quoted.trim_ascii());
        let is_part = !quoted.is_empty() && (line.starts_with(quoted) || line.ends_with(quoted));
        let percent = (100.0 * strsim::sorensen_dice(opening(line), opening(quoted))) as u32;
        if is_part { percent.max(ALIKE_PERCENT) } else { percent }
    };
    if candidates.contains(&expected) && likeness(expected) >= ALIKE_PERCENT {
        return expected;
    }
    let rank = |&line: &usize| {
        let is_as_deep = text::indentation(lines[line]) == text::indentation(quoted);
        (likeness(line), is_as_deep, Reverse(line.abs_diff(expected)))
    };
    candidates.filter(|&line| likeness(line) >= ALIKE_PERCENT).max_by_key(rank).unwrap_or(expected)
}

/// The lines that differ. Indentation and blank lines seldom fail a match, so they are shown only
/// where nothing else differs, as inside a string.
fn difference(quoted: &[&str], found: &[&str]) -> String {
    let mut ours: Vec<&str> = quoted.iter().map(|line| line.trim_ascii()).collect();
    let theirs: Vec<&str> = found.iter().map(|line| line.trim_ascii()).collect();
    // An anchor may start and end in the middle of a line.
    if let ([first, .., last], [their_first, .., their_last]) = (&mut ours[..], &theirs[..]) {
        if their_first.ends_with(*first) {
            *first = their_first;
        }
        if their_last.starts_with(*last) {
            *last = their_last;
        }
    }
    let mut rows = differing_rows((&ours, &theirs), (quoted, found));
    rows.retain(|row| !text::is_blank(row.line));
    if rows.is_empty() {
        rows = differing_rows((quoted, found), (quoted, found));
    }
    let names_tabs =
        without_whitespace(&found.concat()).contains(&without_whitespace(&quoted.concat()));
    let mut shown: Vec<String> = rows.iter().take(LISTED).map(|row| row.show(names_tabs)).collect();
    if rows.len() > LISTED {
        shown.push(format!("and {} more lines", rows.len() - LISTED));
    }
    shown.join("\n")
}

/// One line of a difference.
struct Row<'a> {
    sign: char,
    line: &'a str,
    /// Where it starts to differ, which must be in view if it is clipped.
    focus: usize,
}

impl Row<'_> {
    fn show(&self, names_tabs: bool) -> String {
        let mut shown = format!("{} ", self.sign);
        for character in text::clip(self.line, self.focus, 2 * QUOTED_BYTES).chars() {
            if is_invisible(character) && (names_tabs || character != '\t') {
                shown += &format!("<U+{:04X}>", u32::from(character));
            } else {
                shown.push(character);
            }
        }
        shown
    }
}

/// The anchor's lines, and the file's.
type Sides<'s, 'a> = (&'s [&'a str], &'s [&'a str]);

/// Compares one form of the lines, and gives the rows in another.
fn differing_rows<'a>(compared: Sides<'_, '_>, (quoted, found): Sides<'_, 'a>) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    let steps = diff(compared.0, compared.1, Effort::Display);
    for step in steps.iter().filter(|step| step.tag() != DiffTag::Equal) {
        let (ours, theirs) = (&quoted[step.old_range()], &found[step.new_range()]);
        let focus = |index: usize| match (ours.get(index), theirs.get(index)) {
            (Some(ours), Some(theirs)) => first_difference(ours, theirs),
            _ => (0, 0),
        };
        rows.extend((0..).zip(ours).map(|(n, line)| Row { sign: '-', line, focus: focus(n).0 }));
        rows.extend((0..).zip(theirs).map(|(n, line)| Row { sign: '+', line, focus: focus(n).1 }));
    }
    rows
}

/// Where a quoted line parts from the file's line, in each of the two.
fn first_difference(quoted: &str, found: &str) -> (usize, usize) {
    const PROBE_BYTES: usize = 12;
    let start = found.find(&quoted[..quoted.floor_char_boundary(PROBE_BYTES)]).unwrap_or_default();
    let shared = text::differing(quoted, &found[start..]).0.start;
    (shared, start + shared)
}
