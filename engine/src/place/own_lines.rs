//! Puts inserted content on lines of its own, above or below an anchor.

use std::ops::Range;

use tenon_sdk::Indentation;

use super::layout::Slot;
use super::{columns, separators};
use crate::structure::Source;
use crate::text::{self, Splice, width};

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
    as_lines_above(if starts_with_break(content) {
        &content[text::next_line_start(content, 0)..]
    } else {
        content
    })
}

pub(super) fn lines_above(source: &Source, range: &Range<usize>, content: &str) -> Vec<Splice> {
    let text = source.text();
    let solid = text::trimmed(text, range.clone());
    if !text::starts_line(text, solid.start) {
        return Vec::new();
    }
    let mut target = text::indentation_at(text, solid.start).to_owned();
    if source.indentation() != Indentation::Verbatim && columns::closes_block(&text[solid.start..])
    {
        target += &columns::unit(text);
    }
    if text::starts_line(text, range.start) {
        return Slot::above(source, range.start, target).readings(as_lines_above(content));
    }
    // The anchor starts with the break of the line before, so the content follows that line.
    Slot::below(source, text::line_end(text, range.start), target).readings(as_lines_below(content))
}

pub(super) fn lines_below(source: &Source, range: &Range<usize>, content: &str) -> Vec<Splice> {
    let text = source.text();
    let solid = text::trimmed(text, range.clone());
    let trailer = separators::after_trailer(source, solid.end);
    if !text::ends_line(text, trailer) {
        return Vec::new();
    }
    let line_end = text::line_end(text, trailer);
    let is_verbatim = source.indentation() == Indentation::Verbatim;
    let target = match is_verbatim {
        true if starts_with_break(content) => String::new(),
        true => text::indentation_at(text, solid.start).to_owned(),
        false => indentation_below(source, &solid, line_end),
    };
    if range.end > line_end {
        // The anchor has ended its line, so a break at the content's start is a blank line.
        let last_break = text::without_break(&text[..text::line_start(text, range.end)]).len();
        return Slot::below(source, last_break.max(line_end), target)
            .readings(as_lines_above(content));
    }
    Slot::below(source, line_end, target).readings(as_lines_below(content))
}

/// The indentation of a line that follows `solid`: that of its siblings, or of the block it opens.
fn indentation_below(source: &Source, solid: &Range<usize>, line_end: usize) -> String {
    let text = source.text();
    let anchor = &text[text::line_start(text, solid.start)..solid.end];
    let last = text::indentation_at(text, solid.end);
    let starts = std::iter::successors(Some(text::line_start(text, solid.start)), |&start| {
        Some(text::next_line_start(text, start)).filter(|&next| next < solid.end)
    });
    let code_lines = starts.filter(|&start| {
        !(text::ends_line(text, start) || start > solid.start && source.in_string(start))
    });
    let outermost = code_lines
        .map(|start| text::indentation_at(text, start))
        .min_by_key(|indent| width(indent))
        .unwrap_or(last);
    let following = text[line_end..].trim_ascii_start();
    let next = if following.is_empty() {
        ""
    } else {
        text::indentation_at(text, text.len() - following.len())
    };
    let opens_empty_block = columns::opens_block(source, text::line_at(text, solid.end))
        && width(next) <= width(last)
        && (columns::closes_block(following) || source.indentation() == Indentation::Significant);
    let own = if opens_empty_block {
        format!("{last}{}", columns::unit(text))
    } else if columns::open_brackets(anchor) > 0 {
        last.to_owned()
    } else {
        // The last line of a statement may be a deeper continuation of its first.
        statement_indentation(source, solid.end)
            .filter(|indent| width(indent) < width(outermost))
            .unwrap_or(outermost)
            .to_owned()
    };
    if width(next) > width(&own) { next.to_owned() } else { own }
}

/// The indentation at which the statement that ends with `;` at `end` began.
fn statement_indentation(source: &Source, end: usize) -> Option<&str> {
    let text = source.text();
    text[..end].ends_with(';').then_some(())?;
    let nodes = source.nodes_over(&(end - 1..end));
    let statement =
        nodes.iter().rev().find(|node| node.is_named()).filter(|node| node.end_byte() == end)?;
    Some(text::indentation_at(text, statement.start_byte()))
}
