//! Inserts content within a line, and tells whether it belongs there.

use std::ops::Range;

use super::placement::{Placement, Placements, Role, Side};
use super::slot::{Slot, ending_its_comment};
use super::{elements, trailer};
use crate::structure::{Sort, Source, Token, is_among};
use crate::text;

/// The content at `point`, with a space where it would be glued to a neighbouring token.
pub(super) fn in_line<'a>(
    source: &'a Source,
    point: usize,
    side: Side,
    content: &str,
) -> Vec<Placement<'a>> {
    let (text, marks) = (source.text(), source.punctuation());
    let mut slot = Slot::exactly(source, point..point);
    let is_word = |character: Option<char>| character.is_some_and(|c| marks.is_word(c));
    let (before, after) = (text[..point].chars().next_back(), text[point..].chars().next());
    // An anchor that ends inside a word means that very spot.
    if !(is_word(before) && is_word(after)) {
        let is_element = is_at_spaced_element(source, point, side)
            && !content.starts_with(' ')
            && !content.ends_with(' ');
        if is_word(before) && is_word(content.chars().next()) || is_element && side == Side::After {
            slot.before.push(' ');
        }
        let is_keyword =
            || content.chars().all(|c| marks.is_word(c)) && leads_into(source, point, content);
        if is_word(content.chars().next_back())
            && (is_word(after) || side == Side::Before && is_keyword())
            || is_element && side == Side::Before
        {
            slot.after.push(' ');
        }
    }
    let code = content.trim_ascii();
    let is_statement = code.len() > marks.terminator.len() && code.ends_with(&marks.terminator);
    let role = if is_statement { Role::Lines } else { Role::Phrase };
    let finish = |placement| ending_its_comment(source, placement).inserting(role);
    slot.inline(content).into_iter().map(finish).collect()
}

/// Whether an element of a list without separators ends at `point`, or starts there.
fn is_at_spaced_element(source: &Source, point: usize, side: Side) -> bool {
    let byte = if side == Side::After { point.saturating_sub(1) } else { point };
    source.nodes_over(&(byte..byte + 1)).windows(2).any(|pair| {
        let edge = if side == Side::After { pair[1].end_byte() } else { pair[1].start_byte() };
        is_among(&pair[0], &source.syntax().spaced_lists) && pair[1].is_named() && edge == point
    })
}

/// Whether `content` is one more element for the list without separators that reaches `point`. A
/// bare word could as well be the next statement.
pub(super) fn is_spaced_element(source: &Source, point: usize, content: &str) -> bool {
    let is_word = content.starts_with(|character| source.punctuation().is_word(character));
    let is_alone = !content.contains(char::is_whitespace) && !source.starts_comment(content);
    !is_word && is_alone && is_at_spaced_element(source, point, Side::After)
}

/// How firmly content hangs on the code before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Bond {
    /// It starts something of its own.
    None,
    /// It could carry that code on, or be the next element of a list: `-1`, `*rest`.
    Possible,
    /// It carries that code on: `.clone()`, `+ 1`, or `[0]` after a name.
    Certain,
}

/// What the tree makes of `content` right at `point`.
pub(super) fn bond(source: &Source, point: usize, content: &str) -> Bond {
    let (marks, code) = (source.punctuation(), content.trim_ascii_start());
    let starts_with_word = code.starts_with(|c| marks.is_word(c));
    let stands_alone =
        code.starts_with(|c| marks.quotes.contains(c)) || source.starts_comment(code);
    if stands_alone || starts_with_word && content.strip_prefix(' ') != Some(code) {
        return Bond::None;
    }
    let Some(previous) = source.code_before(point) else { return Bond::None };
    let trial = Slot::exactly(source, previous.range.end..previous.range.end).trial(content);
    let Some(first) = trial.code().next().filter(Token::is_mark) else { return Bond::None };
    if marks.is_delimiter(first.text) {
        return Bond::Certain;
    }
    if source.is_broken_in(&trial.result) {
        return Bond::None;
    }
    let ends_operand = !previous.is_mark()
        || marks.is_closer(previous.text)
        || previous.text.ends_with(|c| marks.is_word(c));
    let holder = first.path[..first.largest_started()].last();
    if !ends_operand || holder.is_none_or(|holder| source.is_block(holder) || holder.is_error()) {
        return Bond::None;
    }
    if marks.is_opener(first.text) {
        let follows_name = previous.sort == Sort::Code
            && previous.text.ends_with(|c| marks.is_word(c))
            && !previous.text.starts_with(|c: char| c.is_ascii_digit());
        let is_block = first.text == marks.block_brackets.0;
        return if follows_name && !is_block { Bond::Certain } else { Bond::Possible };
    }
    if first.largest_started() + 1 < first.path.len() && !starts_with_word {
        return Bond::None;
    }
    let is_spaced = trial.result.text()[first.range.end..].starts_with(' ');
    if is_spaced || first.is_among(&marks.joiners) { Bond::Certain } else { Bond::Possible }
}

/// Whether `content` leads into the code at `point`, as `pub `, `&` and `self.` do.
pub(super) fn leads_into(source: &Source, point: usize, content: &str) -> bool {
    let marks = source.punctuation();
    let is_spaced = content.ends_with(' ');
    if content.chars().all(|character| marks.is_word(character)) {
        // A keyword such as `async`, which would also pass for a name in a list.
        let slot = Slot { after: " ".to_owned(), ..Slot::exactly(source, point..point) };
        let trial = slot.trial(content);
        let leads = |word: Token<'_>| {
            word.is_mark()
                && word.parent().is_some_and(|node| {
                    node.start_byte() == word.range.start && node.end_byte() > trial.brought.end
                })
        };
        return trial.result.has_grammar_error() == Some(false)
            && trial.code().next().is_some_and(leads);
    }
    if content.contains('\n')
        || !is_spaced && content.ends_with(|c| marks.is_word(c) || marks.quotes.contains(c))
    {
        return false;
    }
    let trial = Slot::exactly(source, point..point).trial(content);
    let Some(last) = trial.code_backward().next() else { return false };
    let ends_statement = last.text == marks.terminator || last.text == marks.block_brackets.1;
    let opens_lines = last.text == marks.block_brackets.0
        || last.is_among(&marks.binders)
            && trailer::fills_lines(source, &(point..text::line_end(source.text(), point)));
    let is_unfinished = last.is_mark()
        && last.text != marks.separator
        && !marks.is_closer(last.text)
        && last.parent().is_some_and(|parent| parent.end_byte() > trial.brought.end);
    !ends_statement && (is_spaced || is_unfinished && !opens_lines)
}

/// Inserts beside a value, which takes only more elements, or what makes a larger value of it.
pub(super) fn to_value<'a>(
    source: &'a Source,
    value: Range<usize>,
    side: Side,
    content: &'a str,
    role: Role<'a>,
) -> Placements<'a> {
    let point = if side == Side::Before { value.start } else { value.end };
    let attaches = match side {
        Side::Before => leads_into(source, point, content),
        Side::After => content.starts_with(' ') || bond(source, point, content) != Bond::None,
    };
    let readings = match attaches {
        true => in_line(source, point, side, content),
        false => elements::beside_whole(source, &value, side, content),
    };
    Box::new(readings.into_iter().map(move |placement| placement.inserting(role)))
}
