//! Which comments and attributes belong to an item.

use std::ops::Range;

use super::captures::{Decoration, Sort};
use super::sort::is_comment;
use super::source::Source;
use crate::text;

/// How far into a file its header can start.
const HEADER_BYTES: usize = 8192;

/// The decorations that precede `span` or start it, and none that starts before `floor`.
///
/// `all` holds those of the file, in order. `name` is where the item's name starts. An item takes
/// the directives around a conditional attribute, but not those that it lies between:
///
/// ```text
/// #if NET              stays, since its `#endif` comes after the item
/// #if DEBUG            ┐
/// [Trace]              │ decorations
/// #endif               ┘
/// void Run() {}
/// #endif
/// ```
pub(super) fn attached(
    source: &Source,
    all: &[Decoration],
    span: &Range<usize>,
    name: usize,
    floor: usize,
) -> Range<usize> {
    let split = all.partition_point(|other| other.range.start < span.start);
    let in_head = all[split..].iter().take_while(|other| other.range.start < name);
    let first = first_attached(source, &all[..split], span.start, unopened(in_head), floor);
    let start = if first < split { all[first].range.start } else { span.start };
    let (mut reached, mut end) = (start, start);
    let (mut depth, mut is_decorated) = (0_usize, false);
    for Decoration { range, sort } in &all[first..] {
        let gap = source.text().get(reached..range.start);
        if range.end >= span.end || !gap.is_some_and(|gap| is_filler(source, gap)) {
            break;
        }
        reached = range.end;
        match sort {
            Sort::If => depth += 1,
            Sort::EndIf => depth = depth.saturating_sub(1),
            Sort::Else => {}
            _ => is_decorated = true,
        }
        if depth == 0 && is_decorated {
            end = reached;
        }
    }
    if end > start {
        // A plain comment between the decorations and the code goes with the decorations.
        while let Some(comment) = comment_end_after(source, end).filter(|&next| next < span.end) {
            end = comment;
        }
    }
    start..end
}

/// The end of the comment that only blank space parts from `offset`.
fn comment_end_after(source: &Source, offset: usize) -> Option<usize> {
    let text = source.text();
    let rest = text[offset..].trim_ascii_start();
    if !source.starts_comment(rest) {
        return None;
    }
    let start = text.len() - rest.len();
    let comment = source.nodes_over(&(start..start + 1)).into_iter().find(is_comment)?;
    Some(text::trimmed(text, start..comment.end_byte()).end)
}

/// How many conditions `decorations` close without having opened them.
fn unopened<'a>(decorations: impl Iterator<Item = &'a Decoration>) -> usize {
    let (mut depth, mut unopened) = (0, 0);
    for decoration in decorations {
        match decoration.sort {
            Sort::If => depth += 1,
            Sort::EndIf if depth > 0 => depth -= 1,
            Sort::EndIf => unopened += 1,
            _ => {}
        }
    }
    unopened
}

/// The index of the first of `above` that goes with the code at `start`, or else its length.
fn first_attached(
    source: &Source,
    above: &[Decoration],
    mut start: usize,
    mut unopened: usize,
    floor: usize,
) -> usize {
    let text = source.text();
    let mut first = above.len();
    // A condition that holds neither a decoration nor a part of the item is left alone.
    let mut is_wanted = unopened > 0;
    for (index, Decoration { range, sort }) in above.iter().enumerate().rev() {
        let Some(gap) = text.get(range.end..start) else { break };
        if range.start < floor || !is_filler(source, gap) {
            break;
        }
        match sort {
            Sort::If | Sort::Else if unopened == 0 => break,
            Sort::If => unopened -= 1,
            Sort::Else => {}
            Sort::EndIf => unopened += 1,
            Sort::Comment if has_blank_line(gap) || !text::starts_line(text, range.start) => break,
            Sort::Comment | Sort::Doc if is_file_header(source, range) => break,
            Sort::Comment if unopened > 0 => {}
            Sort::Comment | Sort::Doc | Sort::Attribute => is_wanted = true,
        }
        start = range.start;
        if unopened == 0 {
            if !is_wanted {
                break;
            }
            (first, is_wanted) = (index, false);
        }
    }
    first
}

fn has_blank_line(gap: &str) -> bool {
    gap.split('\n').skip(1).filter(|line| text::is_blank(line)).count() > 1
}

/// Whether `gap` holds only blank space and line comments.
pub(super) fn is_filler(source: &Source, gap: &str) -> bool {
    let mut rest = gap.trim_ascii_start();
    while source.starts_comment(rest) {
        let Some((_, after)) = rest.split_once('\n') else { return false };
        rest = after.trim_ascii_start();
    }
    rest.is_empty()
}

/// Whether `comment` is about the whole file: a directive, or any line of a licence notice.
fn is_file_header(source: &Source, comment: &Range<usize>) -> bool {
    let Some(language) = source.language() else { return false };
    if comment.start > HEADER_BYTES {
        return false;
    }
    let (text, header) = (source.text(), &language.description().header);
    let says = |phrases: &[String], line: &str| {
        let line = line.trim_ascii_start();
        let markers = &language.description().comment_markers;
        let words = line.trim_start_matches(|character: char| {
            character.is_whitespace() || markers.iter().any(|marker| marker.contains(character))
        });
        phrases.iter().any(|phrase| line.starts_with(phrase) || words.starts_with(phrase))
    };
    let own = &text[comment.clone()];
    if says(&header.directives, own) || own.lines().any(|line| says(&header.notices, line)) {
        return precedes_code(source, comment.start);
    }
    // A notice runs on through the line comments below it, which repeat its marker.
    let marker = own.split_whitespace().next();
    let above = text[..text::line_start(text, comment.start)].lines().rev();
    let mut run = above.take_while(|line| line.split_whitespace().next() == marker);
    run.any(|line| says(&header.notices, line)) && precedes_code(source, comment.start)
}

/// Whether only comments come before `offset`, apart from a first line that opens the file.
fn precedes_code(source: &Source, offset: usize) -> bool {
    let text = source.text();
    let mut start = text::next_line_start(text, 0);
    while start < offset {
        let end = text::next_line_start(text, start).min(offset);
        let line = text::trimmed(text, start..end);
        if !line.is_empty() && !source.in_comment(line.start) {
            return false;
        }
        start = end;
    }
    true
}
