//! Supplies the terminator or separator that a statement or a member ends in.

use std::ops::Range;

use super::placement::{Placement, Placements, Role, Side, later};
use super::slot::{Slot, ending_its_comment};
use super::trailer;
use crate::report::Note;
use crate::structure::{Source, Token, is_among};
use crate::text::{self, Splice};

/// Replaces `target`, and leaves one delimiter after the code.
///
/// ```text
/// a: u8, // old      content `a: u16 // new`      a: u16, // new
/// ```
pub(super) fn replace<'a>(
    source: &'a Source,
    target: Range<usize>,
    content: &'a str,
    role: Role<'a>,
) -> impl Iterator<Item = Placement<'a>> + 'a {
    let slot = Slot::over(source, target.clone()).like_item(target.clone());
    let (first, end) = with_old_delimiter(&slot, content);
    let fallbacks = later({
        let slot = slot.clone();
        move || with_other_delimiters(&slot, content)
    });
    let slot = Slot { range: slot.range.start..end, ..slot };
    std::iter::once(first).chain(fallbacks).flat_map(move |written| {
        let (target, note) = (target.clone(), (written != content).then_some(Note::Delimiter));
        slot.readings(&written).into_iter().map(move |placement| {
            ending_its_comment(source, placement)
                .claiming(target.clone(), role)
                .noting(note.clone())
        })
    })
}

/// `content` as its code, and the comments after that.
fn split<'c>(slot: &Slot<'_>, content: &'c str) -> (&'c str, &'c str) {
    content.split_at(slot.code_end(content).unwrap_or_default())
}

fn ends_terminated_node(source: &Source, token: &Token<'_>) -> bool {
    token.parent().is_some_and(|node| is_among(&node, &source.syntax().terminated))
}

/// The content, and where what it replaces ends. The delimiter and the comment that follow the
/// slot stay, unless the content brings its own.
fn with_old_delimiter(slot: &Slot<'_>, content: &str) -> (String, usize) {
    let (source, marks, end) = (slot.source, slot.source.punctuation(), slot.range.end);
    let following = trailer::delimiter_after(source, end);
    let line_end = trailer::end(source, end);
    let needs_terminator = source
        .code_before(end)
        .is_some_and(|last| last.text == marks.terminator && ends_terminated_node(source, &last));
    if line_end == end && !needs_terminator {
        return (content.to_owned(), end);
    }
    let (code, comment) = split(slot, content);
    let mark = match &following {
        _ if needs_terminator && !code.ends_with(&marks.block_brackets.1) => &marks.terminator,
        Some(mark) => &source.text()[mark.clone()],
        None => "",
    };
    let lacks_mark = !code.is_empty() && !code.ends_with(mark);
    if lacks_mark && following.is_some() && text::is_blank(comment) {
        return (content.to_owned(), end);
    }
    let end =
        if text::is_blank(comment) { following.map_or(end, |mark| mark.end) } else { line_end };
    ([code, if lacks_mark { mark } else { "" }, comment].concat(), end)
}

/// The last element of a strict list takes no separator, and a statement may need its terminator.
fn with_other_delimiters(slot: &Slot<'_>, content: &str) -> Vec<String> {
    let marks = slot.source.punctuation();
    let (code, comment) = split(slot, content);
    let was_terminated = slot.source.text()[slot.range.clone()].ends_with(&marks.terminator);
    match code.strip_suffix(&marks.separator) {
        Some(bare) => vec![[bare, comment].concat()],
        None if was_terminated && !code.is_empty() && !code.ends_with(&marks.terminator) => {
            vec![[code, &marks.terminator, comment].concat()]
        }
        None => Vec::new(),
    }
}

/// The readings of `content` in `slot`, with the delimiters that it or its `neighbour` lacks.
///
/// ```text
/// a {                 a {
///   color: red          color: red;      a terminator, which only the last may leave out
/// }                     top: 0;
///                     }
/// ```
pub(super) fn insert<'a>(
    slot: &Slot<'a>,
    neighbour: &Range<usize>,
    side: Side,
    content: &'a str,
    is_item: bool,
) -> Placements<'a> {
    let (as_sent, delimited) = (slot.clone(), slot.clone());
    let as_sent = later(move || as_sent.readings(content));
    let Some(ending) = Ending::of(slot.source, neighbour, is_item) else {
        return Box::new(as_sent);
    };
    let delimited = later(move || ending.supplied(delimited, side, content));
    if ending.is_needed {
        Box::new(delimited.chain(as_sent))
    } else {
        Box::new(as_sent.chain(delimited))
    }
}

/// Whether what follows `range` could pass for more of it, without a terminator between the two.
pub(super) fn is_needed_after(source: &Source, range: &Range<usize>) -> bool {
    Ending::of(source, range, false).is_some_and(|ending| ending.is_needed)
}

/// How a statement or an element that is in no list ends.
#[derive(Clone, Copy)]
struct Ending<'a> {
    mark: &'a str,
    /// Where its own mark would go, if it has none.
    lacking: Option<usize>,
    /// Whether the grammar might take the next one for more of it, so that no check would tell.
    is_needed: bool,
}

impl<'a> Ending<'a> {
    fn of(source: &'a Source, range: &Range<usize>, is_item: bool) -> Option<Self> {
        let (text, marks) = (source.text(), source.punctuation());
        let end = trailer::delimiter_after(source, range.end).map_or(range.end, |mark| mark.end);
        let last = source.code_before(end)?;
        let ended = &last.path[source.largest_ended(&last)..];
        let has_mark = last.is_mark() && marks.is_delimiter(last.text);
        let lacking = (!has_mark).then_some(last.range.end);
        if ended.iter().any(|node| is_among(node, &source.syntax().terminated)) {
            return Some(Self { mark: &marks.terminator, lacking, is_needed: true });
        }
        if has_mark {
            let is_own_separator = last.text == marks.separator && ended.len() > 1;
            let ending = Self { mark: last.text, lacking, is_needed: false };
            return (is_item || is_own_separator).then_some(ending);
        }
        // The last of several, such as the arms of a match, may leave out what the others end in.
        let own = ended.first()?;
        let earlier =
            own.prev_named_sibling().filter(|earlier| earlier.kind_id() == own.kind_id())?;
        let is_separated = text.get(earlier.byte_range())?.ends_with(&marks.separator);
        is_separated.then_some(Self { mark: &marks.separator, lacking, is_needed: false })
    }

    /// The readings in which the content, or the neighbour before it, gets this mark.
    fn supplied(self, mut slot: Slot<'a>, side: Side, content: &str) -> Vec<Placement<'a>> {
        let (source, (code, comment)) = (slot.source, split(&slot, content));
        if code.is_empty() {
            return Vec::new();
        }
        let mut contents = Vec::new();
        if !code.ends_with(self.mark) {
            contents.push([code, self.mark, comment].concat());
        }
        if let (Side::After, Some(end)) = (side, self.lacking) {
            slot.others.push(Splice::new(end..end, self.mark));
            contents.push(content.to_owned());
        }
        // Not all that may follow a declaration is one, and a nested rule takes no terminator.
        let takes_its_mark = |content: &String| {
            let trial = slot.trial(content);
            let mark = trial.code_backward().next().filter(|last| last.text == self.mark);
            !source.is_broken_in(&trial.result)
                && mark.is_none_or(|mark| ends_terminated_node(source, &mark))
        };
        contents.retain(|content| !self.is_needed || takes_its_mark(content));
        let readings = contents.iter().flat_map(|content| slot.readings(content));
        readings.map(|placement| placement.noting([Note::Delimiter])).collect()
    }
}
