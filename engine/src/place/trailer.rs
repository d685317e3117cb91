//! What follows a piece of code on its line and belongs to it: a delimiter, and a comment.

use std::ops::Range;

use tenon_sdk::Indentation;

use crate::structure::{Sort, Source};
use crate::text;

/// The separator or terminator that follows `offset` on its line.
pub(super) fn delimiter_after(source: &Source, offset: usize) -> Option<Range<usize>> {
    if source.indentation() == Indentation::Verbatim {
        return None;
    }
    let (text, marks) = (source.text(), source.punctuation());
    let start = offset + text::indentation(&text[offset..]).len();
    let mut delimiters = [&marks.separator, &marks.terminator].into_iter();
    let mark = delimiters.find(|mark| !mark.is_empty() && text[start..].starts_with(*mark))?;
    Some(start..start + mark.len())
}

/// The end of the delimiter after `offset`, or of its line if only comments follow there.
pub(super) fn end(source: &Source, offset: usize) -> usize {
    let text = source.text();
    let after_mark = delimiter_after(source, offset).map_or(offset, |mark| mark.end);
    if !source.starts_comment(text[after_mark..].trim_start_matches([' ', '\t'])) {
        return after_mark;
    }
    let line_end = text::line_end(text, after_mark);
    let tokens = source.tokens_after(after_mark);
    let mut on_line = tokens.take_while(|token| token.range.start < line_end).peekable();
    let only_comments = on_line.peek().is_some()
        && on_line.all(|token| {
            token.sort == Sort::Comment && text::contains(&(after_mark..line_end), &token.range)
        });
    if only_comments { line_end } else { after_mark }
}

/// The comment that ends the line after `offset`, past any delimiter.
pub(crate) fn comment_after(source: &Source, offset: usize) -> Option<Range<usize>> {
    let after_mark = delimiter_after(source, offset).map_or(offset, |mark| mark.end);
    let comment = text::trimmed(source.text(), after_mark..end(source, offset));
    (!comment.is_empty()).then_some(comment)
}

/// Whether `range` and its trailer have their lines to themselves.
pub(super) fn fills_lines(source: &Source, range: &Range<usize>) -> bool {
    text::starts_line(source.text(), range.start)
        && text::ends_line(source.text(), end(source, range.end))
}
