//! The column of a new line that follows some code.
//!
//! ```text
//! x()                 after a statement, its own column and not that of its last line
//!     .y();
//! if a {              after a head, that of the block that it opens
//!     b();
//! ```

use std::ops::Range;

use tenon_sdk::Indentation;
use tree_sitter::Node;

use super::bullets::{column_at, leads_line};
use super::{tabs, trailer};
use crate::structure::{Source, Token, is_among};
use crate::text::{self, width};

/// The columns that `content` may have below `anchor`, which ends its line, best first.
pub(super) fn columns(source: &Source, anchor: &Range<usize>, content: &str) -> Vec<String> {
    let text = source.text();
    let own = text::indentation_at(text, anchor.end).to_owned();
    let end = trailer::delimiter_after(source, anchor.end).map_or(anchor.end, |mark| mark.end);
    let Some(last) = source.code_before(end) else {
        return vec![if source.tree().is_none() { at_least_next(text, own, end) } else { own }];
    };
    if last.range.end <= text::line_start(text, anchor.end) {
        // The anchor ends in a comment on a line of its own.
        return vec![own];
    }
    if last.range.end > end || last.range.start < text::line_start(text, anchor.start) {
        // The anchor ends in a string, or opens one.
        let opens = last.range.start >= text::line_start(text, anchor.end)
            && last
                .path
                .last()
                .is_some_and(|node| is_among(node, &source.syntax().indented_strings));
        return vec![if opens { at_least_next(text, own, end) } else { own }];
    }
    let mut columns = after_token(source, anchor, &last);
    // One label follows another at its column: `case 2:` after `case 1:`.
    let keyword = source.token_at(text::line_start(text, last.range.start) + own.len());
    let repeats_keyword = keyword.is_some_and(|word| {
        word.is_mark() && content.split_ascii_whitespace().next() == Some(word.text)
    });
    if repeats_keyword
        && last.is_among(&source.punctuation().binders)
        && source.indentation() != Indentation::Significant
    {
        return vec![own];
    }
    // A closer alone is the end of a wrap, whose opener went in at the anchor's column.
    let is_lone_closer = source.punctuation().is_closer(content.trim_ascii());
    if starts_clause(source, content)
        && !is_lone_closer
        && source.has_grammar_error() == Some(false)
    {
        // It belongs to the statement around the anchor, unless the anchor is that statement.
        let outer = columns
            .first()
            .and_then(|inner| inner.strip_suffix(&tabs::unit(text)))
            .map(str::to_owned);
        let may_be_own =
            source.closes_block(&last) || source.indentation() == Indentation::Significant;
        let place = if may_be_own { columns.len() } else { 0 };
        columns.splice(place..place, outer);
    }
    columns
}

/// The column of a line that carries on the expression which `anchor` ends.
pub(super) fn continuation(source: &Source, anchor: &Range<usize>) -> String {
    let text = source.text();
    let own = text::indentation_at(text, anchor.end).to_owned();
    let statement_start = source.code_before(anchor.end).and_then(|last| {
        let holder = last.path[..source.largest_ended(&last)]
            .iter()
            .rposition(|node| is_sequence(source, node))?;
        let statement =
            last.path.get(holder + 1).filter(|_| source.is_block(&last.path[holder]))?;
        Some(statement.start_byte())
    });
    let is_first_line =
        statement_start.is_some_and(|start| start >= text::line_start(text, anchor.end));
    let carries_on = |next: &Token<'_>| {
        next.is_mark()
            && !source.closes_block(next)
            && next.largest_started() + 1 == next.path.len()
    };
    match source.code_after(anchor.end).filter(carries_on) {
        Some(next) => text::indentation_at(text, next.range.start).to_owned(),
        None if is_first_line => own + &tabs::unit(text),
        None => own,
    }
}

/// The column of a new last line in the block that the token at `closer` ends.
pub(super) fn last_in_block(source: &Source, closer: usize) -> String {
    let outer = column_at(source, closer);
    let columns = source.code_before(closer).map(|last| after_token(source, &last.range, &last));
    let inner = columns.into_iter().flatten().filter(|inner| width(inner) > width(&outer));
    inner.min_by_key(|inner| width(inner)).unwrap_or_else(|| outer + &tabs::unit(source.text()))
}

/// Whether `content` starts by closing a block, or with its next clause.
pub(super) fn starts_clause(source: &Source, content: &str) -> bool {
    let (marks, content) = (source.punctuation(), content.trim_ascii_start());
    let is_word = |character| marks.is_word(character);
    let starts_with = |word: &String| {
        let rest = content.strip_prefix(word);
        rest.is_some_and(|rest| !(word.ends_with(is_word) && rest.starts_with(is_word)))
    };
    marks.brackets.iter().map(|(_, closer)| closer).chain(&marks.closing_words).any(starts_with)
}

fn is_sequence(source: &Source, node: &Node<'_>) -> bool {
    source.is_block(node) || is_among(node, &source.syntax().lists)
}

/// `own`, or the indentation of the next line after `offset` if that is deeper.
fn at_least_next(text: &str, own: String, offset: usize) -> String {
    let next = text::trimmed(text, offset..text.len());
    let next = text::indentation_at(text, next.start);
    if width(next) > width(&own) { next.to_owned() } else { own }
}

/// The columns below `anchor`, whose `last` token ends its line.
fn after_token(source: &Source, anchor: &Range<usize>, last: &Token<'_>) -> Vec<String> {
    let (text, marks) = (source.text(), source.punctuation());
    let own = column_at(source, last.range.start);
    let ended = statements_ended_by(source, last);
    let awaits_block =
        source.indentation() == Indentation::Significant && last.is_among(&marks.binders);
    if ended.is_empty() || awaits_block || closes_what_starts_at(source, last, ended[0]) {
        return vec![inside_opened_block(source, last, awaits_block), own];
    }
    // The largest that the anchor quotes from its first line, or else the smallest.
    let quoted_from =
        if marks.bullets.is_empty() { text::line_start(text, anchor.start) } else { anchor.start };
    let best = ended.iter().position(|&start| start >= quoted_from).unwrap_or(ended.len() - 1);
    let (outer, inner) = ended.split_at(best);
    let starts = inner.iter().chain(outer.iter().rev());
    let mut columns: Vec<String> = starts.map(|&start| column_at(source, start)).collect();
    // What `last` ends may be a tag or a label, with more of its block below it.
    let next = source.code_after(last.range.end).filter(|next| !source.closes_block(next));
    let next = next.map(|next| column_at(source, next.range.start));
    if source.is_at_margin(last)
        || next.as_ref().is_some_and(|next| width(next) > width(&columns[0]))
    {
        columns.splice(0..0, next);
    }
    columns.extend([own, text::indentation_at(text, anchor.start).to_owned()]);
    columns.dedup();
    columns
}

/// Whether the token after `last` closes the node at `start`, which `last` then only opens.
fn closes_what_starts_at(source: &Source, last: &Token<'_>, start: usize) -> bool {
    source.code_after(last.range.end).is_some_and(|next| {
        let closed = next.path[..next.largest_started()].last();
        let is_pair = next.largest_started() + 1 < next.path.len()
            && !next.text.starts_with(|c| source.punctuation().is_word(c));
        is_pair
            && source.closes_block(&next)
            && closed.is_some_and(|node| node.start_byte() == start)
    })
}

/// Where each statement or element starts that `last` ends and that leads a line, outermost first.
fn statements_ended_by(source: &Source, last: &Token<'_>) -> Vec<usize> {
    let element = source
        .code_before(last.range.start)
        .filter(|_| last.text == source.punctuation().separator);
    let last = element.as_ref().unwrap_or(last);
    let largest = source.largest_ended(last).max(1);
    // The body of an `if` without brackets has no siblings, so what follows it follows the `if`.
    let has_siblings = |depth: usize| {
        depth == largest
            || source.syntax().blocks.is_empty()
            || is_sequence(source, &last.path[depth - 1])
    };
    let depths = (largest..last.path.len())
        .filter(|&depth| last.path[depth].is_named() && has_siblings(depth));
    let firsts = depths.filter_map(|depth| source.code_after(last.path[depth].start_byte()));
    firsts.map(|first| first.range.start).filter(|&start| leads_line(source, start)).collect()
}

/// The column of the first line inside what `last` leaves open.
fn inside_opened_block(source: &Source, last: &Token<'_>, awaits_block: bool) -> String {
    let (text, own) = (source.text(), column_at(source, last.range.start));
    let next = source.code_after(last.range.end);
    let closes_it = |next: &Token<'_>| {
        let closed = next.path[..next.largest_started()].last();
        let line_start = text::line_start(text, last.range.start);
        source.closes_block(next) && closed.is_some_and(|node| node.start_byte() >= line_start)
    };
    match next.as_ref().map(|next| column_at(source, next.range.start)) {
        Some(deeper) if width(&deeper) > width(&own) => deeper,
        _ if awaits_block || next.as_ref().is_some_and(closes_it) => own + &tabs::unit(text),
        _ => own,
    }
}
