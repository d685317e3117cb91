//! Edits an item, or its head or body.

use tenon_sdk::Item;

use super::body::{Body, binder};
use super::decorations::{self, with_old_decorations, without_margins};
use super::placement::{Placement, Placements, Role, Side};
use super::slot::{Slot, ending_its_comment};
use super::{beside, delete, doubt, replace, shared};
use crate::locate::label;
use crate::refusal::Refusal;
use crate::request::Part;
use crate::structure::Source;
use crate::text;

pub(super) fn place<'a>(
    source: &'a Source,
    item: &'a Item,
    part: Part,
    side: Option<Side>,
    content: &'a str,
) -> Result<Placements<'a>, Refusal> {
    doubt::check_extent(
        source,
        item,
        if side.is_some() && part == Part::Head { Part::Whole } else { part },
    )?;
    let body = || Body::of(source, item).ok_or_else(|| Refusal::NoBody(label(source, item)));
    Ok(match (part, side) {
        (Part::Whole, Some(side)) | (Part::Head, Some(side @ Side::Before)) => {
            beside::item(source, item, side, content)
        }
        (Part::Whole, None) if shared::shares_its_value(source, item) && content.is_empty() => {
            return Err(Refusal::SharedValue(label(source, item)));
        }
        (Part::Whole, None) if content.is_empty() => {
            doubt::check_directives(source, item, "")?;
            delete::item(source, item)
        }
        (Part::Whole, None) if is_lone_value(source, item, content) => {
            return Err(Refusal::LoneValue(label(source, item)));
        }
        (Part::Whole, None) => {
            let mut readings = decorations::replace_whole(source, item, content).peekable();
            if let Some(Placement { main, .. }) = readings.peek() {
                let kept =
                    source.text().get(item.whole.start..main.range.start).unwrap_or_default();
                doubt::check_directives(source, item, &[kept, &main.text].concat())?;
            }
            Box::new(readings)
        }
        (Part::Head, None) if content.is_empty() => delete::fragment(source, item.head.clone()),
        (Part::Head, None) => replace_head(source, item, content),
        (Part::Head, Some(Side::After)) => match Body::of(source, item) {
            Some(body) => body.insert(Side::Before, content),
            None => beside::item(source, item, Side::After, content),
        },
        (Part::Body, None) if content.is_empty() => body()?.clear(),
        (Part::Body, None) => body()?.replace(content),
        (Part::Body, Some(side)) => body()?.insert(side, content),
    })
}

/// Whether `content` is no item, and is one value in the place of a key or a constant: `10` for
/// `TIMEOUT = 5`. Valid or not, that is a slip.
fn is_lone_value(source: &Source, item: &Item, content: &str) -> bool {
    let Some(binder) = binder(source, item) else { return false };
    // A definition starts with a keyword, and may give way to any statement.
    let first = source.token_at(item.head.start);
    if first.is_some_and(|first| first.is_mark() && first.range != binder.range)
        && Body::of(source, item).is_some_and(|body| body.is_lines())
    {
        return false;
    }
    let content = without_margins(content);
    let whole = Slot::over(source, item.whole.clone()).like_item(item.whole.clone());
    let starts_with_item = |placement: &Placement<'_>| {
        let trial = placement.trial(source);
        let Some(first) = trial.code().next() else { return true };
        let is_started = |new: &Item| new.whole.contains(&first.range.start);
        trial.items().first().is_some_and(is_started) && !source.is_broken_in(&trial.result)
    };
    if whole.readings(content).iter().any(starts_with_item) {
        return false;
    }
    let end = if item.body.is_empty() { item.head.end } else { item.body.end };
    let before = if item.body.start > item.head.end || item.body.is_empty() { " " } else { "" };
    let value = Slot { before: before.to_owned(), ..Slot::exactly(source, item.head.end..end) };
    let is_value = |placement: &Placement<'_>| {
        let trial = placement.trial(source);
        let near = trial.result.items_within(trial.brought.clone()).unwrap_or_default();
        let is_its_body = |new: &Item| Some(&new.body) == trial.code_range().as_ref();
        !source.is_broken_in(&trial.result) && near.iter().any(is_its_body)
    };
    value.readings(content.trim_ascii_start()).iter().any(is_value)
}

/// The content may bring the body's opening bracket, and may leave out the head's last mark.
fn replace_head<'a>(source: &'a Source, item: &'a Item, content: &'a str) -> Placements<'a> {
    let (text, marks) = (source.text(), source.punctuation());
    let content = without_margins(content);
    let mut openers = marks.brackets.iter().map(|(opener, _)| opener);
    let opener = openers.find(|opener| text[item.body.clone()].starts_with(*opener));
    let mut ends = vec![item.head.end];
    if let Some(opener) = opener.filter(|opener| content.trim_ascii_end().ends_with(*opener)) {
        ends = vec![item.body.start + opener.len()];
    } else if let Some(binder) =
        binder(source, item).filter(|mark| mark.range.start > item.head.start)
    {
        let before_binder = text[..binder.range.start].trim_ascii_end().len();
        ends.insert(usize::from(content.contains(binder.text)), before_binder);
    }
    let warning = replace::old_body_warning(source, &item.head, content);
    Box::new(ends.into_iter().flat_map(move |end| {
        let target = item.whole.start..end;
        let slot = Slot::over(source, target.clone()).like_item(target.clone());
        let warning = warning.clone();
        slot.readings(content).into_iter().map(move |placement| {
            let placement =
                with_old_decorations(source, item, ending_its_comment(source, placement));
            let target = text::trimmed(text, target.clone());
            placement.claiming(target, Role::Sibling(item)).noting(warning.clone())
        })
    }))
}
