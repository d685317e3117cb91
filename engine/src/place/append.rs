//! Adds content last in a file or an item, or behind an item, after the gap that its neighbours have.

use tenon_sdk::Item;

use super::body::{Body, has_tags};
use super::gap::{Newcomer, after_gap};
use super::own_lines::as_lines_below;
use super::placement::{Placement, Role, Side, Trial};
use super::slot::Slot;
use super::{beside, doubt};
use crate::locate::label;
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::Part;
use crate::structure::Source;
use crate::text::{self, Splice};

/// How many readings are tried. They are worked out at once, as each holds its own spaced content.
const READINGS: usize = 4;

pub(super) fn to_item<'a>(
    source: &'a Source,
    item: &'a Item,
    content: &str,
) -> Result<Vec<Placement<'a>>, Refusal> {
    doubt::check_extent(source, item, Part::Body)?;
    let body = Body::of(source, item).ok_or_else(|| Refusal::NoBody(label(source, item)))?;
    if !body.holds_a_sequence() {
        let name = label(source, item);
        return Err(Refusal::Arguments(format!(
            "{name} holds one value, and nothing can be appended to that. `replace` its part \"body\""
        )));
    }
    let place = |content: &str| {
        let readings =
            Body::of(source, item).into_iter().flat_map(|body| body.insert(Side::After, content));
        readings.take(READINGS).map(|placed| placed.reclaimed(Role::Inside(item))).collect()
    };
    let (inner, items) = (body.inner(), source.items()?);
    if inner.is_empty() {
        return Ok(place(content));
    }
    let parent = items.iter().position(|other| std::ptr::eq(other, item));
    let readings = spaced(source, (parent, inner.end), content, place);
    match readings.first().and_then(|placed| clause_around(&placed.trial(source), item)) {
        Some(word) => Err(Refusal::Arguments(format!(
            "{} ends in its `{word}` clause, which would take the content. Send `insert_after` \
             with the line that it should follow",
            label(source, item)
        ))),
        None => Ok(readings),
    }
}

/// The word that starts a clause of `item` in which the content has landed, such as `rescue`.
fn clause_around(trial: &Trial, item: &Item) -> Option<String> {
    let (result, first) = (&trial.result, trial.code().next()?);
    let starts = first.path.iter().map(|node| node.start_byte());
    let inside = starts.filter(|start| (item.head.end..trial.brought.start).contains(start));
    let mut leads = inside.filter_map(|start| result.token_at(start));
    Some(leads.find(|lead| lead.is_among(&result.punctuation().closing_words))?.text.to_owned())
}

pub(super) fn behind_item<'a>(
    source: &'a Source,
    item: &'a Item,
    content: &str,
) -> Vec<Placement<'a>> {
    let place = |content: &str| {
        let readings = beside::item(source, item, Side::After, content).take(READINGS);
        readings
            .filter(|placed| {
                placed
                    .notes
                    .iter()
                    .all(|note| !matches!(note, Note::BesideItem(_) | Note::JoinedItem(_)))
            })
            .map(|placed| placed.reclaimed(Role::Sibling(item)))
            .collect()
    };
    spaced(source, (item.parent, item.whole.end), content, place)
}

/// The very end comes first, unless items can only stand above it: inside JSON's outer brackets,
/// or before a tag that closes the code.
pub(super) fn to_file<'a>(source: &'a Source, content: &str) -> Vec<Placement<'a>> {
    let text = source.text();
    if text::is_blank(text) {
        let lines = format!("{}\n", text::without_break(content));
        return vec![Splice::new(text::line_start(text, text.len())..text.len(), lines).into()];
    }
    let (code_end, end) = (text.trim_ascii_end().len(), text::without_break(text).len());
    let blanks = text::count_breaks(&text[code_end..end]);
    let mut readings = spaced(source, (None, code_end), content, |content| {
        let mut lines = as_lines_below(content);
        for _ in 0..blanks {
            lines = lines.strip_prefix('\n').unwrap_or(lines);
        }
        let slot = Slot::below(source, end, String::new());
        let readings = match source.syntax().tab_indented {
            true => slot.readings(lines),
            false => vec![slot.literal(lines)],
        };
        readings.into_iter().map(|placed| placed.inserting(Role::Lines)).collect()
    });
    let brings_items = |placed: &Placement<'_>| {
        let trial = placed.trial(source);
        !trial.items().is_empty() && !source.is_broken_in(&trial.result)
    };
    let last = source.items().unwrap_or_default().iter().rfind(|item| item.parent.is_none());
    if let Some(last) = last.filter(|_| !readings.iter().any(brings_items)) {
        let mut above = behind_item(source, last, content);
        let is_better = above.first().is_some_and(brings_items);
        above.retain(|placed| {
            is_better
                || readings.iter().all(|end| end.breaks_grammar(source))
                    && !placed.breaks_grammar(source)
        });
        let note = Note::BehindLastItem(label(source, last));
        readings.splice(..0, above.into_iter().map(|placed| placed.noting([note.clone()])));
        // Nothing can follow the one element that holds a whole document.
        if has_tags(source) && readings.iter().all(|placed| placed.breaks_grammar(source)) {
            let inside = to_item(source, last, content).unwrap_or_default().into_iter();
            let note = Note::JoinedItem(label(source, last));
            readings.extend(inside.map(|placed| placed.noting([note.clone()])));
        }
    }
    readings
}

/// The readings that `place` gives for the content with its gap. That depends on what the content
/// is, which only a first placement can tell.
fn spaced<'a>(
    source: &'a Source,
    (parent, end): (Option<usize>, usize),
    content: &str,
    place: impl Fn(&str) -> Vec<Placement<'a>>,
) -> Vec<Placement<'a>> {
    let close = place(&after_gap(content, 0));
    let Some(trial) = close.first().map(|placed| placed.trial(source)) else { return close };
    let (brought, code) = (trial.items(), trial.code_range());
    let first =
        brought.first().filter(|item| code.is_none_or(|code| item.whole.start <= code.start));
    let starts_line = trial.result.text()[trial.brought.clone()].contains('\n');
    match (Newcomer { source, parent, end, first }).gap() {
        gap if gap > 0 && starts_line => place(&after_gap(content, gap)),
        _ => close,
    }
}
