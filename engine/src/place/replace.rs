//! Replaces the text that an anchor matched.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::columns::{self, Correction};
use super::layout::Slot;
use super::{Placement, Placements, item, later, neighbours, separators};
use crate::locate::{label, without_line_numbers};
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, Splice, indentation, width};

pub(super) fn text<'a>(
    source: &'a Source,
    range: Range<usize>,
    anchor: &'a str,
    content: &'a str,
) -> Placements<'a> {
    let matched = &source.text()[range.clone()];
    let range = range.start..range.end - kept_break(matched, content).len();
    let warning = old_body_warning(source, &range, content);
    let exact = readings(source, range.clone(), anchor, content);
    let exact = exact.into_iter().map(move |splice| Placement { splice, note: warning.clone() });
    let widened = later(move || {
        let item = neighbours::headed_by(source, &range);
        item.into_iter().flat_map(move |item| as_whole_item(source, item, content))
    });
    Box::new(exact.chain(widened))
}

/// The line break, or half of one, that ends the match and that the content does not bring.
fn kept_break<'m>(matched: &'m str, content: &str) -> &'m str {
    if content.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']) {
        return "";
    }
    let line = matched.strip_suffix('\r').unwrap_or(text::without_break(matched));
    &matched[line.len()..]
}

fn readings(source: &Source, range: Range<usize>, anchor: &str, content: &str) -> Vec<Splice> {
    let text = source.text();
    let as_sent = Splice::new(range.clone(), content);
    let unnumbered =
        without_line_numbers(anchor).filter(|_| !text[range.clone()].contains(anchor.trim_ascii()));
    let anchor = unnumbered.as_deref().unwrap_or(anchor);
    let mut slot = Slot::over(source, range.clone());
    let (anchor_indent, content_indent) = (first_indentation(anchor), first_indentation(content));
    let matched = &text[slot.range.clone()];
    if text::is_blank(matched) || text::is_blank(content) {
        return vec![as_sent];
    }
    if source.indentation() == Indentation::Verbatim {
        let keeps_indent = !anchor_indent.is_empty() && anchor_indent == content_indent;
        return if keeps_indent && text[range].starts_with(anchor_indent) {
            vec![as_sent]
        } else {
            slot.readings(content).into_iter().take(1).collect()
        };
    }
    let cuts_indentation = !anchor_indent.is_empty() && range.start > slot.range.start;
    if cuts_indentation && is_cut_from_the_file(source, &range, anchor, content) {
        return vec![as_sent];
    }
    let corrected =
        correction(&slot, anchor, content).map(|correction| slot.corrected(content, &correction));
    let leftmost = matched
        .lines()
        .skip(1)
        .filter(|line| !text::is_blank(line))
        .map(|line| width(indentation(line)))
        .min();
    slot.at_file_columns = leftmost.is_some_and(|column| column < width(&slot.target));
    let mut readings: Vec<Splice> = corrected.into_iter().chain(slot.readings(content)).collect();
    if !anchor_indent.is_empty() && content_indent.is_empty() {
        // Content that only drops the anchor's indentation can mean nothing else.
        readings.retain(|splice| splice.text != matched);
        readings.push(slot.literal(content));
    }
    readings
}

/// Whether an anchor that starts inside its line's indentation was merely cut there, and not
/// written at another depth. The rest of that indentation then stays.
fn is_cut_from_the_file(
    source: &Source,
    range: &Range<usize>,
    anchor: &str,
    content: &str,
) -> bool {
    let has_later_lines = |text: &str| text.trim_ascii().contains('\n');
    let starts_alike = first_indentation(anchor) == first_indentation(content);
    let later_lines_agree = match has_later_lines(anchor) {
        true => Correction::between(anchor, &source.text()[range.clone()], false).is_none(),
        false => !has_later_lines(content),
    };
    starts_alike && later_lines_agree || has_later_lines(content) && source.in_string(range.start)
}

/// The correction that the anchor needed, if the content is written the same way.
fn correction<'a>(slot: &Slot<'a>, anchor: &'a str, content: &str) -> Option<Correction<'a>> {
    let text = slot.source.text();
    let matched = &text[slot.range.clone()];
    let starts_line = text::line_start(text, slot.range.start) == slot.range.start;
    let correction = Correction::between(anchor, matched, starts_line)?;
    let content_indent = first_indentation(content);
    if !first_indentation(anchor).is_empty() {
        return (!content_indent.is_empty() && content_indent != slot.target).then_some(correction);
    }
    // A bare first line says nothing, so the later ones must. Where they are only shifted, the
    // content may still be at the file's columns, unless it starts as the anchor does.
    let later_lines_differ = Correction::between(anchor, matched, false).is_some();
    let starts_alike = anchor.lines().take(2).eq(content.lines().take(2));
    let applies = later_lines_differ && (starts_alike || !correction.is_shift());
    (applies && content_indent.is_empty()).then_some(correction)
}

/// The indentation of the first line that has any text.
fn first_indentation(text: &str) -> &str {
    text::indentation_at(text, text::trimmed(text, 0..text.len()).start)
}

fn as_whole_item<'a>(
    source: &'a Source,
    item: &'a Item,
    content: &'a str,
) -> impl Iterator<Item = Placement> + 'a {
    // Only an item of the same kind can stand in: `a=1, b` reads as an assignment, not a function.
    let is_whole_item = move |splice: &Splice| {
        let result = source.spliced(splice);
        let landed = text::trimmed(result.text(), splice.landed());
        let brought =
            || super::items(&result).iter().filter(|new| landed.contains(&new.head.start));
        let is_alike = |new: &Item| new.kinds.iter().any(|kind| item.kinds.contains(kind));
        brought().any(|new| is_alike(new) && !new.body.is_empty())
            && brought().any(|new| separators::after_trailer(&result, new.whole.end) >= landed.end)
    };
    let note = Some(Note::Widened(label(source, item)));
    item::replace_whole(source, item, content)
        .filter(is_whole_item)
        .map(move |splice| Placement { splice, note: note.clone() })
}

/// Where indentation makes blocks, a head with a new body is valid above the old body.
fn old_body_warning(source: &Source, range: &Range<usize>, content: &str) -> Option<Note> {
    let text = source.text();
    let matched = text::trimmed(text, range.clone());
    let last_line = content.trim_ascii_end().rsplit_once('\n')?.1;
    let ends_head = columns::opens_block(source, &text[matched.clone()]);
    let brings_body = !columns::opens_block(source, last_line) && !columns::closes_block(last_line);
    if source.indentation() != Indentation::Significant || !ends_head || !brings_body {
        return None;
    }
    let item =
        neighbours::headed_by(source, &matched).filter(|item| item.head.end == matched.end)?;
    Some(Note::OldBodyRemains(label(source, item)))
}
