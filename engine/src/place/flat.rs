//! Statements in a language that starts them all at the margin.

use std::ops::Range;

use super::own_lines::starts_with_break;
use super::placement::Side;
use super::slot::Slot;
use crate::structure::Source;
use crate::text;

/// Whether the two halves of a wrap around `lines` make a conditional at the margin.
pub(super) fn is_conditional(
    source: &Source,
    lines: &Range<usize>,
    content: &str,
    closing: &str,
) -> bool {
    source.syntax().flat && {
        let below = Slot::below(source, lines.end, String::new()).literal(closing).main;
        let above = Slot { others: vec![below], ..Slot::above(source, lines.start, String::new()) };
        let trial = above.trial(content);
        trial.result.parts_conditional(&trial.brought)
    }
}

/// The statement that `anchor` is in but does not finish, where a keyword leads both it and the content.
/// Its arguments may be any words, so the content would pass for more of them.
///
/// ```text
/// RUN apk add \      anchor `RUN apk add`, content `USER app`
///     curl
/// ```
pub(super) fn statement_around(
    source: &Source,
    anchor: &Range<usize>,
    side: Side,
    content: &str,
) -> Option<Range<usize>> {
    if !source.syntax().flat {
        return None;
    }
    let edge = if side == Side::Before { anchor.start } else { anchor.end };
    let (keyword, statement) = statement_at(source, edge - usize::from(side == Side::After))?;
    if edge <= statement.start || statement.end <= edge {
        return None;
    }
    let trial = Slot::above(source, statement.start, String::new()).trial(content);
    let Some(start) = trial.code().next().map(|first| first.range.start) else {
        // A comment needs a line of its own, which it can have between continued lines.
        let is_in_line =
            !text::starts_line(source.text(), edge) && !text::ends_line(source.text(), edge);
        return (is_in_line && source.starts_comment(content)).then_some(statement);
    };
    let (own, new) = statement_at(&trial.result, start)?;
    // An argument can be a keyword in lower case, as in `apk add`.
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    let is_laid_out = text::indentation_at(trial.result.text(), start).is_empty()
        && (is_lower(keyword) || starts_with_break(content) || content.ends_with('\n'));
    let is_whole = new.start == start && new.end <= trial.brought.end && new.len() > own.len();
    (is_whole && (!is_lower(own) || is_laid_out)).then_some(statement)
}

/// The keyword and the bytes of the top-level statement at `offset`, if one leads it.
fn statement_at(source: &Source, offset: usize) -> Option<(&str, Range<usize>)> {
    let text = source.text();
    let bytes = source.nodes_over(&(offset..offset + 1)).get(1)?.byte_range();
    text.get(bytes.clone())?;
    let statement = text::trimmed(text, bytes);
    let first = source.token_at(statement.start).filter(|first| first.is_mark())?;
    first.text.starts_with(|c| source.punctuation().is_word(c)).then_some((first.text, statement))
}
