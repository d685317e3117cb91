//! Edits an item, or its head or body.

use tenon_sdk::Item;

use super::body::{Body, binder};
use super::decorations::{self, with_old_decorations, without_margins};
use super::placement::{Placement, Placements, Role, Side};
use super::slot::{Slot, ending_its_comment};
use super::{beside, delete, delimiters, doubt, replace, shared};
use crate::locate::label;
use crate::refusal::Refusal;
use crate::request::Part;
use crate::structure::Source;
use crate::text::{self, Splice};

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
        (Part::Body, None) => replace_body(source, item, body()?, content),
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

/// The flags after a value stay, unless the content brings its own.
fn replace_body<'a>(
    source: &'a Source,
    item: &'a Item,
    body: Body<'a>,
    content: &'a str,
) -> Placements<'a> {
    if let Some(block) = block_for_value(source, item, content) {
        return Box::new(std::iter::once(block));
    }
    let old = &source.text()[item.body.clone()];
    let mut value = old;
    while let Some(rest) = without_flag(source, value) {
        value = rest;
    }
    let brings_flag = || {
        let end = Slot::exactly(source, item.body.clone()).code_end(content).unwrap_or_default();
        without_flag(source, without_terminator(source, &content[..end])).is_some()
    };
    if value.len() == old.len() || value.is_empty() || brings_flag() {
        return body.replace(content);
    }
    let bare = without_terminator(source, content.trim_ascii());
    let range = item.body.start..item.body.start + value.len();
    Box::new(delimiters::replace(source, range, bare, Role::Inside(item)))
}

fn without_terminator<'c>(source: &Source, code: &'c str) -> &'c str {
    code.strip_suffix(&source.punctuation().terminator).unwrap_or(code).trim_ascii_end()
}

/// `value` without the flag that ends it, in any case and with any spaces: `! IMPORTANT`.
fn without_flag<'c>(source: &Source, value: &'c str) -> Option<&'c str> {
    let without = |rest: &'c str, last: char| {
        Some(rest.strip_suffix(|own: char| own.eq_ignore_ascii_case(&last))?.trim_ascii_end())
    };
    let mut flags = source.syntax().value_flags.iter().filter(|flag| !flag.is_empty());
    flags.find_map(|flag| flag.chars().rev().try_fold(value, without))
}

/// A block in the place of a function's binder and value, where behind the binder it would be a
/// value of another sort: `fun a() = { … }` gives a lambda, and runs nothing.
fn block_for_value<'a>(source: &'a Source, item: &'a Item, content: &str) -> Option<Placement<'a>> {
    let (text, content) = (source.text(), content.trim_ascii());
    let opener = &source.punctuation().block_opener;
    let is_function = item.kinds.iter().any(|kind| kind == "function" || kind == "method");
    if !is_function || !content.contains(opener) || text[item.body.clone()].starts_with(opener) {
        return None;
    }
    let binder = binder(source, item)?.range;
    let target = binder.start..item.body.end;
    let opened = |slot: &Slot<'_>| {
        let trial = slot.trial(content);
        let node = trial.code().next().filter(|first| first.text == opener)?.parent()?;
        let is_whole = node.end_byte() == trial.code_range()?.end;
        (is_whole && trial.result.is_block(&node) && !source.is_broken_in(&trial.result))
            .then(|| node.kind_id())
    };
    let value = Slot::exactly(source, item.body.clone()).like_item(item.body.clone());
    // A comment behind the binder stays.
    let mut slot = match text.get(binder.end..item.body.start).is_some_and(text::is_blank) {
        true => Slot { range: target.clone(), ..value.clone() },
        false => Slot { others: vec![Splice::new(binder, "")], ..value.clone() },
    };
    text::indentation_at(text, slot.range.start).clone_into(&mut slot.target);
    let kind = opened(&slot)?;
    let trial = value.trial(content);
    if trial.code().next()?.parent()?.kind_id() == kind {
        return None;
    }
    let placement = slot.readings(content).into_iter().next()?;
    Some(ending_its_comment(source, placement).claiming(target, Role::Inside(item)))
}

/// The content may bring the body's opening bracket, and may leave out the head's last mark.
fn replace_head<'a>(source: &'a Source, item: &'a Item, content: &'a str) -> Placements<'a> {
    let (text, marks) = (source.text(), source.punctuation());
    let content = without_margins(content);
    let mut openers = marks.brackets.iter().map(|(opener, _)| opener);
    let opener = openers.find(|opener| text[item.body.clone()].starts_with(*opener));
    let last = source.code_before(item.head.end).filter(|last| last.range.end > item.head.start);
    // A comment that ends the head's line stays, unless the content brings its own.
    let keeps_comment = source.in_comment(item.head.end.saturating_sub(1))
        && Slot::over(source, item.head.clone()).code_end(content)
            == Some(content.trim_ascii_end().len());
    let code_end = last.as_ref().filter(|_| keeps_comment).map(|last| last.range.end);
    let mut ends = vec![code_end.unwrap_or(item.head.end)];
    if let Some(opener) = opener.filter(|opener| content.trim_ascii_end().ends_with(*opener)) {
        ends = vec![item.body.start + opener.len()];
    } else if let Some(binder) =
        binder(source, item).filter(|mark| mark.range.start > item.head.start)
    {
        let before_binder = text[..binder.range.start].trim_ascii_end().len();
        ends.insert(usize::from(content.contains(binder.text)), before_binder);
    }
    ends.extend(last.filter(|last| last.text == marks.terminator).map(|last| last.range.start));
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
