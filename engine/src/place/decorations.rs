//! Replaces an item or its head, and keeps the docs, modifiers and delimiter that the content lacks.

use tenon_sdk::Item;

use super::delimiters;
use super::placement::{Placement, Role};
use crate::structure::{Sort, Source};
use crate::text;

/// An item has no line break at its ends, so the content's own would only add a blank line.
pub(super) fn without_margins(content: &str) -> &str {
    let filled = text::trimmed(content, 0..content.len());
    if filled.is_empty() {
        return content;
    }
    &content[text::line_start(content, filled.start)..text::line_end(content, filled.end)]
}

pub(super) fn replace_whole<'a>(
    source: &'a Source,
    item: &'a Item,
    content: &'a str,
) -> impl Iterator<Item = Placement<'a>> + 'a {
    let content = without_comment_above(source, item, without_margins(content));
    delimiters::replace(source, item.whole.clone(), content, Role::Sibling(item))
        .map(move |placement| with_old_decorations(source, item, placement))
        .map(move |placement| with_old_docstring(source, item, placement))
}

/// An ordinary comment above an item is no part of it, so content that repeats one would double it.
fn without_comment_above<'c>(source: &Source, item: &Item, content: &'c str) -> &'c str {
    let is_comment = |line: &&str| source.starts_comment(line.trim_ascii_start());
    let comments: Vec<&str> = content.split_inclusive('\n').take_while(is_comment).collect();
    let above = &source.text()[..text::line_start(source.text(), item.whole.start)];
    let is_above = |count: &usize| {
        let sent = comments[..*count].iter().rev().map(|line| line.trim_ascii());
        sent.eq(above.lines().rev().take(*count).map(str::trim_ascii))
    };
    let own = source.text()[item.whole.clone()].lines().next().unwrap_or_default().trim_ascii();
    if comments.first().is_some_and(|first| first.trim_ascii() == own) {
        return content;
    }
    let repeated = (1..=comments.len()).rfind(is_above).unwrap_or_default();
    let rest = &content[comments[..repeated].concat().len()..];
    if rest.is_empty() { content } else { rest }
}

/// The item of `brought` that takes the place of `old`: its namesake, or else the first.
fn successor<'i>(brought: &'i [Item], old: &Item) -> Option<&'i Item> {
    brought.iter().find(|new| new.name == old.name).or(brought.first())
}

/// Gives the item that `placement` brings the old one's docs and attributes, unless it has its own,
/// and likewise its modifiers, such as `export`. `placement` replaces `old` from its start.
pub(super) fn with_old_decorations<'a>(
    source: &Source,
    old: &Item,
    mut placement: Placement<'a>,
) -> Placement<'a> {
    let text = source.text();
    let after_decorations =
        |text: &str, item: &Item| text::trimmed(text, item.decorations.end..item.head.end).start;
    let lead = after_decorations(text, old).clamp(old.whole.start, old.head.start);
    let (decorations, modifiers) = (&text[old.whole.start..lead], &text[lead..old.head.start]);
    if decorations.is_empty() && modifiers.is_empty() {
        return placement;
    }
    let trial = placement.trial(source);
    let (result, brought) = (trial.result.text(), trial.items());
    let (start, head, has_decorations, has_modifiers) = match successor(&brought, old) {
        Some(new) => {
            let lead = after_decorations(result, new);
            // A comment above the content may be a doc that its new place does not count as one.
            let has_own = trial.brought.contains(&new.decorations.start)
                && !new.decorations.is_empty()
                || result[trial.brought.start..lead.max(trial.brought.start)].trim_ascii()
                    == decorations.trim_ascii();
            (lead, new.head.start, has_own, lead < new.head.start)
        }
        // Content that is no item, such as a comment, would hand them on to the next one.
        None if trial.result.has_grammar_error() != Some(true) => return placement,
        // The grammar cannot read the content, so its first characters must tell.
        None => {
            let start = text::trimmed(result, trial.brought.clone()).start;
            let content = &result[start..trial.brought.end];
            let has_decorations = content.chars().next() == decorations.chars().next();
            (start, start, has_decorations, content.contains(modifiers))
        }
    };
    for (offset, kept, is_brought) in
        [(head, modifiers, has_modifiers), (start, decorations, has_decorations)]
    {
        if !is_brought {
            placement.main.text.insert_str(offset.saturating_sub(trial.brought.start), kept);
        }
    }
    placement
}

/// Keeps a docstring that stands below the item's value, unless the content brings one.
fn with_old_docstring<'a>(
    source: &Source,
    old: &Item,
    mut placement: Placement<'a>,
) -> Placement<'a> {
    let docstring_of = |source: &Source, item: &Item| {
        let last = source.code_before(item.whole.end).filter(|last| last.sort == Sort::String)?;
        let is_below = last.range.start >= item.body.end.max(item.head.end) || item.body.is_empty();
        let mut docstrings = source.docstrings_within(last.range.clone()).into_iter();
        docstrings.find(|range| is_below && range.end == last.range.end)
    };
    let Some(docstring) = docstring_of(source, old) else { return placement };
    let trial = placement.trial(source);
    let brought = trial.items();
    let lacking = successor(&brought, old)
        .filter(|new| docstring_of(&trial.result, new).is_none() && new.kinds == old.kinds);
    if let Some(new) = lacking {
        let line_end = text::line_end(trial.result.text(), new.whole.end).min(trial.brought.end);
        let above =
            text::without_break(&source.text()[..text::line_start(source.text(), docstring.start)]);
        let kept = source.text().get(above.len().max(old.head.end)..docstring.end);
        placement.main.text.insert_str(line_end - trial.brought.start, kept.unwrap_or_default());
    }
    placement
}
