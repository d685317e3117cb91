//! Whole lines: where new ones go beside an anchor, and which ones a delete empties.

use std::ops::Range;

use tenon_sdk::Indentation;

use super::bullets::{column_at, leads_line};
use super::slot::Slot;
use super::{next_line, trailer};
use crate::structure::{Sort, Source, Token, is_among};
use crate::text::{self};

pub(super) fn starts_with_break(content: &str) -> bool {
    content.starts_with('\n') || content.starts_with("\r\n")
}

/// The slot supplies the break that ends the content's last line, and the next line's indentation.
pub(super) fn as_lines_above(content: &str) -> &str {
    let unindented = content.trim_end_matches([' ', '\t']);
    if unindented.ends_with('\n') { text::without_break(unindented) } else { content }
}

/// The slot supplies the break that starts the content's first line.
pub(super) fn as_lines_below(content: &str) -> &str {
    let start = if starts_with_break(content) { text::next_line_start(content, 0) } else { 0 };
    as_lines_above(&content[start..])
}

/// `range` as whole lines, where nothing else is on them.
pub(super) fn emptied(text: &str, range: Range<usize>) -> Range<usize> {
    let filled = text::trimmed(text, range.clone());
    if !text::starts_line(text, filled.start) || !text::ends_line(text, filled.end) {
        return range;
    }
    let start = match text::starts_line(text, range.start) {
        true => text::line_start(text, range.start),
        false => text::next_line_start(text, range.start),
    };
    let end = text::next_line_start(text, filled.end).max(text::line_start(text, range.end));
    // A file with no final line break stays without one.
    if text[..end].ends_with('\n') {
        start..end
    } else {
        text::without_break(&text[..start]).len()..end
    }
}

/// The column of the first line of code in `range`. Its comments and directives may stand elsewhere.
pub(super) fn column_of_first_code(source: &Source, range: &Range<usize>) -> String {
    let tokens = source.tokens_after(range.start).take_while(|token| token.range.start < range.end);
    let mut leaders =
        tokens.filter(|token| token.sort != Sort::Comment && leads_line(source, token.range.start));
    let is_significant = source.indentation() == Indentation::Significant;
    let first = if source.token_at(range.start).is_some_and(|first| source.is_at_margin(&first)) {
        let margins = &source.syntax().margins;
        // The later lines of a directive, such as a macro's, are no code of their own.
        leaders.find(|token| {
            !source.is_at_margin(token) && !token.path.iter().any(|node| is_among(node, margins))
        })
    } else {
        leaders.next().filter(|_| is_significant)
    };
    column_at(source, first.map_or(range.start, |first| first.range.start.max(range.start)))
}

/// The docstring that the code at `offset` is, unless `content` is meant to come before it.
pub(super) fn docstring_at(source: &Source, offset: usize, content: &str) -> Option<Range<usize>> {
    let first = source.code_after(offset).filter(|first| first.sort == Sort::String)?;
    let is_comment =
        |line: &str| text::is_blank(line) || source.starts_comment(line.trim_ascii_start());
    let mut docstrings = source.docstrings_within(first.range.clone()).into_iter();
    docstrings
        .find(|docstring| docstring.start == first.range.start && !content.lines().all(is_comment))
}

/// Where the content's lines go, and the content without the breaks that its slots supply.
pub(super) struct OwnLines<'a> {
    /// One for each column that they may have, best first.
    pub slots: Vec<Slot<'a>>,
    pub content: &'a str,
}

pub(super) fn above<'a>(
    source: &'a Source,
    anchor: &Range<usize>,
    content: &'a str,
) -> Option<OwnLines<'a>> {
    let text = source.text();
    let filled = text::trimmed(text, anchor.clone());
    let mut target = column_at(source, filled.start);
    if !text::starts_line(text, filled.start) {
        // After a bullet, the content takes the anchor's place, or else goes above the bullet.
        let slot = Slot::exactly(source, filled.start..filled.start);
        let outer = text::indentation_at(text, filled.start).to_owned();
        let slots = vec![
            Slot { after: format!("\n{target}"), ..slot },
            Slot::above(source, filled.start, outer),
        ];
        let content = as_lines_above(content.trim_ascii_start());
        return leads_line(source, filled.start).then_some(OwnLines { slots, content });
    }
    let first = source.token_at(filled.start).filter(|first| first.range.start == filled.start);
    if first.is_some_and(|first| source.closes_block(&first))
        && !next_line::starts_clause(source, content)
    {
        target = next_line::last_in_block(source, filled.start);
    }
    let like_anchor = |slot| vec![Slot { model: filled.clone(), ..slot }];
    Some(if text::starts_line(text, anchor.start) {
        let slot = Slot::above(source, anchor.start, target);
        OwnLines { slots: like_anchor(slot), content: as_lines_above(content) }
    } else {
        // The anchor starts with the break of the line before, so the content follows that line.
        let slot = Slot::below(source, text::line_end(text, anchor.start), target);
        OwnLines { slots: like_anchor(slot), content: as_lines_below(content) }
    })
}

/// `carries_on` says that the content is more of the anchor's own expression.
pub(super) fn below<'a>(
    source: &'a Source,
    anchor: &Range<usize>,
    content: &'a str,
    carries_on: bool,
) -> Option<OwnLines<'a>> {
    let text = source.text();
    let filled = text::trimmed(text, anchor.clone());
    let end = trailer::end(source, filled.end);
    if !text::ends_line(text, end) {
        return None;
    }
    let mut targets = match source.indentation() {
        Indentation::Verbatim if starts_with_break(content) => vec![String::new()],
        Indentation::Verbatim => vec![text::indentation_at(text, filled.start).to_owned()],
        _ if carries_on => vec![next_line::continuation(source, &filled)],
        _ => next_line::columns(source, &filled, content),
    };
    let mut line_end = text::line_end(text, end);
    let mut lines = as_lines_below(content);
    if anchor.end > line_end {
        // The anchor has ended its line, so a break at the content's start is a blank line.
        line_end =
            line_end.max(text::without_break(&text[..text::line_start(text, anchor.end)]).len());
        lines = as_lines_above(content);
    }
    if starts_top_level(source, line_end, lines) {
        targets.insert(0, String::new());
    }
    let slot = |target| Slot { model: filled.clone(), ..Slot::below(source, line_end, target) };
    Some(OwnLines { slots: targets.into_iter().map(slot).collect(), content: lines })
}

/// Whether `lines` start at column 0 after a top-level gap, where a top-level item has just ended.
fn starts_top_level(source: &Source, line_end: usize, lines: &str) -> bool {
    let first = text::trimmed(lines, 0..lines.len()).start;
    let is_top_level =
        |next: Token<'_>| text::line_start(source.text(), next.range.start) == next.range.start;
    source.indentation() == Indentation::Significant
        && text::line_start(lines, first) == first
        && text::count_breaks(&lines[..first]) >= source.punctuation().top_level_gap
        && source.code_after(line_end).is_none_or(is_top_level)
}
