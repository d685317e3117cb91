//! Edits the text between tags, where a space or a line break that is added would be content.
//!
//! ```text
//! <v>1.0</v>       append `-beta`       <v>1.0-beta</v>
//! ```

use std::ops::Range;

use tenon_sdk::Item;

use super::body::has_tags;
use super::decorations::without_margins;
use super::placement::{Placement, Side};
use super::slot::Slot;
use crate::locate::{Site, label};
use crate::refusal::Refusal;
use crate::request::{Operation, Part};
use crate::structure::Source;
use crate::text::{self, Splice};

/// The one reading of an edit in running text. `None` leaves the edit to the rules for code.
pub(super) fn reading<'a>(
    source: &'a Source,
    site: Option<&Site<'a>>,
    operation: Operation,
    content: &str,
) -> Result<Option<Placement<'a>>, Refusal> {
    if !has_tags(source) {
        return Ok(None);
    }
    let Some(site) = site else { return refuse_stray_code(source, content).map(|()| None) };
    let side = match operation {
        Operation::InsertBefore => Side::Before,
        _ => Side::After,
    };
    let is_insert = matches!(operation, Operation::InsertBefore | Operation::InsertAfter);
    Ok(match (site, operation) {
        (_, Operation::Wrap) => refuse_wrap_in_value(source, &site.range()).map(|()| None)?,
        (Site::Text { range, .. }, _) if is_insert => at_anchor(source, range, side, content),
        (Site::Text { range, .. }, _) => (content.is_empty() && is_in_value(source, range))
            .then(|| Splice::new(range.clone(), "").into()),
        (Site::Item { item, .. }, Operation::Append) => in_body(source, item, side, content),
        (Site::Item { item, part: Part::Body }, _) if is_insert => {
            in_body(source, item, side, content)
        }
        (Site::Item { item, part: Part::Head }, Operation::InsertAfter) => {
            in_body(source, item, Side::Before, content)
        }
        (Site::Item { item, .. }, _) if is_insert => {
            if item.parent.is_none() {
                refuse_stray_code(source, content)?;
            }
            let point = if side == Side::Before { item.whole.start } else { item.whole.end };
            is_in_value(source, &item.whole).then(|| Splice::new(point..point, content).into())
        }
        (Site::Item { item, part: Part::Body }, Operation::Replace) => {
            as_value(source, item, content)
        }
        (Site::Item { item, part: Part::Whole }, Operation::Replace) if content.is_empty() => {
            is_in_value(source, &item.whole).then(|| Splice::new(item.whole.clone(), "").into())
        }
        (Site::Item { item, part: Part::Whole }, Operation::Replace)
            if is_lone_value(source, item, content) =>
        {
            return Err(Refusal::LoneValue(label(source, item)));
        }
        _ => None,
    })
}

fn fills_lines(source: &Source, range: &Range<usize>) -> bool {
    text::starts_line(source.text(), range.start) && text::ends_line(source.text(), range.end)
}

/// Whether `range` stands within a line of text whose blank space counts.
fn is_in_value(source: &Source, range: &Range<usize>) -> bool {
    source.is_verbatim_at(range.start)
        && !fills_lines(source, &text::trimmed(source.text(), range.clone()))
}

/// All that lies between an element's two tags.
fn room(source: &Source, item: &Item) -> Option<Range<usize>> {
    let closer = text::trimmed(source.text(), item.body.end.max(item.head.end)..item.whole.end);
    (!closer.is_empty()).then_some(item.head.end..closer.start)
}

/// `content` at `point`, with a space at each end where it would be glued to a word.
fn parted<'a>(source: &'a Source, point: usize, content: &str) -> Slot<'a> {
    let (before, after) = source.text().split_at(point);
    let gap = |left: &str, right: &str| {
        let joins =
            left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric);
        if joins { " " } else { "" }.to_owned()
    };
    Slot {
        before: gap(before, content),
        after: gap(content, after),
        ..Slot::exactly(source, point..point)
    }
}

fn at_anchor<'a>(
    source: &'a Source,
    anchor: &Range<usize>,
    side: Side,
    content: &str,
) -> Option<Placement<'a>> {
    let (text, marks) = (source.text(), source.punctuation());
    let point = if side == Side::Before { anchor.start } else { anchor.end };
    let (before, after) = text.split_at(point);
    let is_word = |character| marks.is_word(character);
    let is_in_word = before.ends_with(is_word) && after.starts_with(is_word);
    if source.is_in_word_list(point) && !is_in_word {
        return Some(parted(source, point, content).literal(content));
    }
    let filled = text::trimmed(text, anchor.clone());
    // A hyphen at the content's edge makes it more of the anchor's word.
    let is_joint = |character: char| is_word(character) && !character.is_alphanumeric();
    let carries_word_on = match side {
        Side::Before => content.ends_with(is_joint) && after.starts_with(is_word),
        Side::After => content.starts_with(is_joint) && before.ends_with(is_word),
    };
    let is_exact =
        !fills_lines(source, &filled) && (source.is_verbatim_at(point) || carries_word_on);
    is_exact.then(|| Splice::new(point..point, content).into())
}

/// Puts `content` first or last in an element whose text reaches its tag.
fn in_body<'a>(
    source: &'a Source,
    item: &Item,
    side: Side,
    content: &str,
) -> Option<Placement<'a>> {
    let (text, room) = (source.text(), room(source, item)?);
    let point = if side == Side::Before { room.start } else { room.end };
    if source.is_verbatim_at(point) {
        return Some(Splice::new(point..point, content).into());
    }
    let is_set_off = match side {
        Side::Before => text::ends_line(text, point),
        Side::After => text::starts_line(text, point),
    };
    if is_set_off {
        return None;
    }
    let (content, mut slot) = (without_margins(content), parted(source, point, content));
    slot.target = text::indentation_at(text, point).to_owned();
    let placement = slot.inline(content).into_iter().next()?;
    let trial = placement.trial(source);
    let inside = trial.brought.start + 1;
    let is_code = trial.result.region_around(&(inside..inside)).is_some()
        || trial.result.unread_region_at(inside).is_some();
    let starts_list = || {
        text::is_blank(&text[room.clone()])
            && fills_lines(source, &item.whole)
            && !trial.result.is_verbatim_at(trial.brought.start)
            && (content.contains('\n') || !trial.items().is_empty())
    };
    (!is_code && !starts_list()).then_some(placement)
}

/// Makes `content` exactly the text of an element that holds a value, or nothing yet.
fn as_value<'a>(source: &'a Source, item: &Item, content: &str) -> Option<Placement<'a>> {
    let room = room(source, item).filter(|it| it.is_empty() || source.is_verbatim_at(it.start))?;
    let placement = Placement::from(Splice::new(room.clone(), without_margins(content)));
    let is_value = content.is_empty() || placement.trial(source).result.is_verbatim_at(room.start);
    is_value.then_some(placement)
}

/// Whether plain text would take the place of a whole element, where it was meant for the body.
fn is_lone_value(source: &Source, item: &Item, content: &str) -> bool {
    let (Some(room), content) = (room(source, item), content.trim_ascii()) else { return false };
    let opener = source.text()[item.head.clone()].chars().next();
    let is_in_sentence = source.is_verbatim_at(item.whole.start)
        || !fills_lines(source, &item.whole) && !source.is_verbatim_at(room.start);
    if content.is_empty() || is_in_sentence || opener.is_none_or(|it| content.contains(it)) {
        return false;
    }
    let trial = Slot::exactly(source, item.whole.clone()).trial(content);
    trial.items().is_empty()
        && !trial.brought.clone().any(|offset| trial.result.is_in_expression(offset))
}

fn refuse_wrap_in_value(source: &Source, target: &Range<usize>) -> Result<(), Refusal> {
    let (text, target) = (source.text(), text::trimmed(source.text(), target.clone()));
    let edges = [text::line_start(text, target.start), text::line_end(text, target.end)];
    if !edges.iter().any(|&edge| source.is_verbatim_at(edge)) {
        return Ok(());
    }
    let cause = "wrap adds lines and indentation, and blank space counts in the text around the \
                 target. `replace` it instead";
    Err(Refusal::Arguments(cause.to_owned()))
}

/// Refuses a definition in the language of one of the file's regions, which outside them is text.
fn refuse_stray_code(source: &Source, content: &str) -> Result<(), Refusal> {
    let (items, mut tried) = (source.items()?, Vec::new());
    for region in source.regions()? {
        if tried.contains(&&region.language) {
            continue;
        }
        tried.push(&region.language);
        let language = region.source.language().cloned();
        let code = Source::new(region.source.path(), content.to_owned(), language);
        let Some(first) = code.items().unwrap_or_default().first() else { continue };
        let is_around = |item: &&Item| text::contains(&item.whole, &region.range);
        if code.has_grammar_error() == Some(false)
            && let Some(holder) = items.iter().rfind(is_around)
        {
            return Err(Refusal::Arguments(format!(
                "{} would stand outside every block of {}, as plain text. `append` it to the item `{}`",
                label(&code, first),
                region.language,
                holder.name
            )));
        }
    }
    Ok(())
}
