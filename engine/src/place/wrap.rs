//! Puts lines above and below a target, and indents the target's own one level.
//!
//! ```text
//! def f():            content `try:`                     def f():
//!     s = """a        closing `finally:⏎    stop()`          try:
//! b"""                                                           s = """a
//!                                                        b"""
//!                                                            finally:
//!                                                                stop()
//! ```

use std::ops::Range;

use tenon_sdk::Indentation;

use super::body::Body;
use super::decorations::without_margins;
use super::placement::Placement;
use super::slot::Slot;
use super::{delete, doubt, flat, own_lines, tabs};
use crate::locate::{Site, label};
use crate::refusal::Refusal;
use crate::request::Part;
use crate::structure::{Sort, Source, is_among};
use crate::text::{self, Splice};

pub(super) fn readings<'a>(
    source: &'a Source,
    site: &Site<'a>,
    content: &str,
    closing: &str,
) -> Result<Vec<Placement<'a>>, Refusal> {
    let (text, lines) = (source.text(), target_lines(source, site)?);
    let column = match flat::is_conditional(source, &lines, content, closing) {
        true => String::new(),
        false => own_lines::column_of_first_code(source, &text::trimmed(text, lines.clone())),
    };
    let is_prose = source.language().is_some() && source.indentation() == Indentation::Verbatim;
    let level = if is_prose || source.syntax().flat { String::new() } else { tabs::unit(text) };
    let mut indents: Vec<Splice> =
        moving_lines(source, &lines).map(|start| Splice::new(start..start, &level)).collect();
    // The first line's is written with the content, which has to come before it.
    let mut above = Slot::above(source, lines.start, column.clone()).like_item(0..0);
    if indents.first().is_some_and(|first| first.range.start == lines.start) {
        above.after += &indents.remove(0).text;
    }
    let (content, closing) = (without_margins(content), without_margins(closing));
    let below = Slot::below(source, lines.end, column).like_item(0..0);
    let close = |others: Vec<Splice>| Slot { others, ..below.clone() }.readings(closing);
    above.others.clone_from(&indents);
    if text::is_blank(closing) {
        return kept_whole(source, &lines, above.readings(content));
    }
    // Each half is read in a tree that has the other.
    above.others.push(below.literal(closing).main);
    let with_closing =
        |opening: Placement<'a>| close([opening.main].into_iter().chain(indents.clone()).collect());
    kept_whole(source, &lines, above.readings(content).into_iter().flat_map(with_closing).collect())
}

/// The lines to wrap, without the last one's break.
fn target_lines(source: &Source, site: &Site<'_>) -> Result<Range<usize>, Refusal> {
    let refuse =
        |cause: &str| Err(Refusal::Arguments(format!("wrap takes whole lines, and {cause}")));
    let text = source.text();
    let mut range = text::trimmed(text, site.range());
    if let Site::Item { item, part } = *site {
        doubt::check_extent(source, item, part)?;
        if part == Part::Body {
            range =
                Body::of(source, item).ok_or_else(|| Refusal::NoBody(label(source, item)))?.inner();
            // Inside another statement, a docstring would be none.
            let docstring = source
                .docstrings_within(range.clone())
                .into_iter()
                .find(|it| it.start == range.start);
            range.start =
                docstring.filter(|it| it.end < range.end).map_or(range.start, |it| it.end);
            range = text::trimmed(text, range);
        }
        if !super::trailer::fills_lines(source, &range) {
            return refuse("the target shares a line with other code. `replace` it instead");
        }
    }
    if range.is_empty() {
        return refuse("the target is empty");
    }
    let first = text::trimmed(text, text::line_start(text, range.start)..range.end).start;
    let start = text::line_start(text, source.attributes_start(first).unwrap_or(first));
    let lines = start..text::line_end(text, range.end);
    if source.in_string(lines.start) || source.in_string(lines.end) || !is_whole(source, &lines) {
        return refuse(
            "the target's lines hold only part of a statement. Quote all of it, or send its `item`",
        );
    }
    Ok(lines)
}

/// Whether the lines are whole statements or elements, as far as a tree can tell.
fn is_whole(source: &Source, lines: &Range<usize>) -> bool {
    let (first, last) = (source.code_after(lines.start), source.code_before(lines.end));
    let Some((first, last)) = first.zip(last).filter(|(first, _)| first.range.start < lines.end)
    else {
        return true;
    };
    let before_delimiter = source
        .code_before(last.range.start)
        .filter(|_| source.punctuation().is_delimiter(last.text));
    let mut ends = before_delimiter.iter().chain([&last]).map(|token| token.range.end);
    // Where indentation makes the blocks, a line's own nodes can be the head of a longer entry.
    let entry = first.path.array_windows().rfind(|[outer, _]| source.is_block(outer));
    let last_of_entry = entry.and_then(|[_, entry]| source.code_before(entry.end_byte()));
    let goes_on = source.indentation() == Indentation::Significant
        && source.starts_statement(&first)
        && last_of_entry.is_some_and(|last| last.range.start > lines.end);
    !source.parts_conditional(lines)
        && !goes_on
        && (first.is_in_error()
            || last.is_in_error()
            || ends.any(|end| delete::is_whole_nodes(source, &(first.range.start..end))))
}

/// The starts of the lines that are indented: not blank ones, nor those of strings or the margin.
fn moving_lines<'s>(source: &'s Source, lines: &Range<usize>) -> impl Iterator<Item = usize> + 's {
    let (text, end) = (source.text(), lines.end);
    let starts =
        std::iter::successors(Some(lines.start), move |&at| Some(text::next_line_start(text, at)));
    starts.take_while(move |&start| start < end).filter(move |&start| {
        let first = source.token_at(start).filter(|token| token.range.start == start);
        !text::ends_line(text, start)
            && !source.in_string(start)
            && !first.is_some_and(|token| source.is_at_margin(&token))
    })
}

/// Drops each reading in which a string of the target has another value, or code is no longer code.
fn kept_whole<'a>(
    source: &Source,
    lines: &Range<usize>,
    mut readings: Vec<Placement<'a>>,
) -> Result<Vec<Placement<'a>>, Refusal> {
    let tokens: Vec<_> =
        source.tokens_after(lines.start).take_while(|it| it.range.start < lines.end).collect();
    readings.retain(|placed| {
        let (splices, result) = (placed.splices(), placed.trial(source).result);
        let mut shifts = splices.iter().peekable();
        let mut shift = 0;
        source.is_broken_in(&result)
            || tokens.iter().all(|old| {
                while let Some(splice) = shifts.next_if(|it| it.range.start <= old.range.start) {
                    shift += splice.text.len();
                }
                let is_text = old
                    .path
                    .last()
                    .is_some_and(|node| is_among(node, &source.syntax().indented_strings));
                result.token_at(old.range.start + shift).is_some_and(|new| {
                    new.sort == old.sort
                        && (old.sort != Sort::String || is_text || new.text == old.text)
                })
            })
    });
    if readings.is_empty() {
        return Err(Refusal::Unconfirmed(
            "change a string of the target, or make a string or comment of its code".to_owned(),
        ));
    }
    readings.retain(|placed| stays_in_its_statement(source, lines, placed));
    if readings.is_empty() {
        return Err(Refusal::Unconfirmed(
            "take the target out of the statement above it, which has no brackets".to_owned(),
        ));
    }
    Ok(readings)
}

/// Whether the body of `if (a)` is still inside it, which it is not behind a new `lock();`.
fn stays_in_its_statement(source: &Source, lines: &Range<usize>, placed: &Placement<'_>) -> bool {
    let Some(first) = source.code_after(lines.start) else { return true };
    let holder = first.largest_started().checked_sub(1).and_then(|depth| first.path.get(depth));
    let Some(holder) = holder.filter(|_| !source.starts_statement(&first)) else { return true };
    let result = placed.trial(source).result;
    let new = result.token_at(text::carry(&placed.splices(), first.range.end - 1));
    first.range.start >= lines.end
        || first.is_in_error()
        || source.is_broken_in(&result)
        || new.is_none_or(|new| {
            new.path.iter().any(|node| {
                node.kind_id() == holder.kind_id() && node.start_byte() == holder.start_byte()
            })
        })
}
