//! Edits an item, or its head or body.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::layout::Slot;
use super::{Placement, Placements, Side, columns, delete, insert, items, separators};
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
    let body = Body::of(source, item);
    let splices = |splices: Vec<Splice>| -> Placements<'a> {
        Box::new(splices.into_iter().map(Placement::from))
    };
    // Where a body is lines below the head, an empty one can still be filled.
    let can_have_body = !item.body.is_empty()
        || source.indentation() == Indentation::Verbatim
        || !source.text()[item.head.clone()].ends_with([';', ',']);
    Ok(match (part, side) {
        (Part::Body, _) if !can_have_body => return Err(Refusal::NoBody(label(source, item))),
        (Part::Whole, Some(side)) | (Part::Head, Some(side @ Side::Before)) => {
            insert::beside_item(source, item, side, content)
        }
        (Part::Whole, None) if content.is_empty() => delete::item(source, item.whole.clone()),
        (Part::Whole, None) => Box::new(replace_whole(source, item, content).map(Placement::from)),
        (Part::Head, None) if content.is_empty() => delete::text(source, item.head.clone()),
        (Part::Head, None) => {
            Box::new(replace_head(source, item, &body, content).map(Placement::from))
        }
        (Part::Head, Some(Side::After)) if !body.is_bracketed => {
            insert::beside(source, item.head.clone(), Side::After, content)
        }
        (Part::Body, None) if content.is_empty() => delete::text(source, body.inner),
        (Part::Body, None) => splices(replace_body(source, item, &body, content)),
        (_, Some(_)) if body.inner.is_empty() => splices(fill(source, item, &body, content)),
        (Part::Head, Some(_)) => insert::beside(source, body.inner, Side::Before, content),
        (Part::Body, Some(side)) => insert::beside(source, body.inner, side, content),
    })
}

/// A body, with the brackets told from what they hold.
struct Body {
    is_bracketed: bool,
    /// What the brackets hold, or all of a body without them.
    inner: Range<usize>,
}

impl Body {
    fn of(source: &Source, item: &Item) -> Self {
        let can_have_brackets = match source.indentation() {
            Indentation::Verbatim => false,
            // A block whose one statement is `[a, b]` has none of its own.
            Indentation::Significant => !source.text()[item.head.clone()].ends_with(':'),
            _ => true,
        };
        let is_bracketed =
            can_have_brackets && brackets(&source.text()[item.body.clone()]).is_some();
        let margin = usize::from(is_bracketed);
        Self {
            is_bracketed,
            inner: text::trimmed(source.text(), item.body.start + margin..item.body.end - margin),
        }
    }
}

/// The opening bracket of a text that one pair encloses, unlike `(a) + (b)`.
fn brackets(text: &str) -> Option<char> {
    let (open, close) = [('{', '}'), ('[', ']'), ('(', ')')]
        .into_iter()
        .find(|&(open, close)| text.starts_with(open) && text.ends_with(close))?;
    let mut depth = 0_isize;
    let mut inside = text[1..text.len() - 1].split('"').step_by(2).flat_map(str::chars);
    let closed_early = open != '{'
        && inside.any(|character| {
            depth += isize::from(character == open) - isize::from(character == close);
            depth < 0
        });
    (!closed_early).then_some(open)
}

/// An item has no line break at its ends, so the content's own would only add a blank line.
fn without_margins(content: &str) -> &str {
    let first = text::trimmed(content, 0..content.len());
    let last_line =
        &content[text::line_start(content, first.start)..text::line_end(content, first.end)];
    if first.is_empty() { content } else { last_line }
}

pub(super) fn replace_whole<'a>(
    source: &'a Source,
    item: &'a Item,
    content: &'a str,
) -> impl Iterator<Item = Splice> + 'a {
    let content = without_comment_above(source, item, without_margins(content));
    let (content, end) = with_trailer(source, item, content);
    // The last element of a strict list takes no comma.
    let without_comma = content.strip_suffix(',').map(str::to_owned);
    std::iter::once(content)
        .chain(without_comma)
        .flat_map(move |content| Slot::over(source, item.whole.start..end).readings(&content))
        .map(move |splice| with_old_decorations(source, item, splice))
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
    let repeated = (1..=comments.len()).rfind(is_above).unwrap_or_default();
    let rest = &content[comments[..repeated].concat().len()..];
    if rest.is_empty() { content } else { rest }
}

/// The content, and the end of what it replaces. An item's `,` or `;` and its trailing comment lie
/// outside it, and go if the content brings its own.
fn with_trailer(source: &Source, item: &Item, content: &str) -> (String, usize) {
    let end = item.whole.end;
    let after = &source.text()[end..];
    let mark = [",", ";"].into_iter().find(|mark| after.starts_with(mark)).unwrap_or_default();
    let code_end = separators::end_of_code(source, content).unwrap_or(content.len());
    let (code, comment) = content.split_at(code_end);
    let lacking = if code.ends_with(mark) { "" } else { mark };
    let old_end = match text::is_blank(comment) {
        true => end + mark.len(),
        false => separators::after_trailer(source, end),
    };
    ([code, lacking, comment].concat(), old_end)
}

fn replace_head<'a>(
    source: &'a Source,
    item: &'a Item,
    body: &Body,
    content: &'a str,
) -> impl Iterator<Item = Splice> + 'a {
    let text = source.text();
    let content = without_margins(content);
    let opener = text.get(item.body.start..=item.body.start).filter(|_| body.is_bracketed);
    let end = if opener.is_some_and(|opener| content.ends_with(opener)) {
        item.body.start + 1
    } else {
        item.head.end
    };
    // Content may leave out the `:` or `=` that ends the head.
    let before_mark =
        text[..item.head.end].strip_suffix([':', '=']).map(|rest| rest.trim_ascii_end().len());
    let ends = [Some(end), before_mark.filter(|&end| end > item.head.start)].into_iter().flatten();
    let readings =
        ends.flat_map(move |end| Slot::over(source, item.whole.start..end).readings(content));
    readings.map(move |splice| with_old_decorations(source, item, splice))
}

fn replace_body(source: &Source, item: &Item, body: &Body, content: &str) -> Vec<Splice> {
    let text = source.text();
    let content = without_margins(content);
    let is_block = body.is_bracketed
        || source.indentation() == Indentation::Significant
            && text[item.head.clone()].ends_with(':');
    let outgrows_line =
        is_block && content.contains('\n') && !text::starts_line(text, body.inner.start);
    let inside = || match body.inner.is_empty() || outgrows_line {
        true => fill(source, item, body, content),
        false => Slot::over(source, body.inner.clone()).readings(content),
    };
    if !body.is_bracketed {
        return inside();
    }
    let whole = Slot::over(source, item.body.clone()).readings(content.trim_ascii_start());
    let is_value = text[item.head.clone()].ends_with([':', '=']);
    let brings_brackets = brackets(content.trim_ascii()) == brackets(&text[item.body.clone()]);
    if is_value || brings_brackets {
        [whole, inside()].concat()
    } else {
        [inside(), whole].concat()
    }
}

/// Makes `content` all of a body, on lines of its own.
fn fill(source: &Source, item: &Item, body: &Body, content: &str) -> Vec<Splice> {
    let outer = text::indentation_at(source.text(), item.head.start);
    let deeper = format!("{outer}{}", columns::unit(source.text()));
    let slot = if body.is_bracketed {
        let range = item.body.start + 1..item.body.end - 1;
        Slot { after: format!("\n{outer}"), range, ..Slot::below(source, item.body.start, deeper) }
    } else if body.inner.is_empty() {
        Slot::below(source, text::line_end(source.text(), item.head.end), outer.to_owned())
    } else {
        Slot { range: item.head.end..item.body.end, ..Slot::below(source, item.head.end, deeper) }
    };
    slot.readings(text::without_break(content))
}

/// Gives the item that `splice` brings the old one's docs and attributes, unless it has its own,
/// and likewise its `export`. `splice` replaces `old` from its start.
fn with_old_decorations(source: &Source, old: &Item, mut splice: Splice) -> Splice {
    let text = source.text();
    let lead =
        |text: &str, item: &Item| text::trimmed(text, item.decorations.end..item.head.end).start;
    let (decorations, export) =
        (&text[old.whole.start..lead(text, old)], &text[lead(text, old)..old.head.start]);
    if decorations.is_empty() && export.is_empty() {
        return splice;
    }
    let result = source.spliced(&splice);
    let landed = splice.landed();
    let brought = || items(&result).iter().filter(|new| landed.contains(&new.head.start));
    let outermost = brought().next().map(|first| first.parent);
    let namesake = brought().find(|new| new.name == old.name && Some(new.parent) == outermost);
    let (start, head, has_decorations, has_export) = match namesake.or_else(|| brought().next()) {
        Some(new) => (
            lead(result.text(), new),
            new.head.start,
            !new.decorations.is_empty(),
            lead(result.text(), new) < new.head.start,
        ),
        // Content that is no item, such as a comment, would hand them on to the next one.
        None if result.has_grammar_error() != Some(true) => return splice,
        // The grammar cannot read the content, so its first characters must tell.
        None => {
            let start = text::trimmed(result.text(), landed.clone()).start;
            let content = &result.text()[start..landed.end];
            let has_decorations = content.chars().next() == decorations.chars().next();
            (start, start, has_decorations, content.contains(export))
        }
    };
    for (offset, kept, is_brought) in
        [(head, export, has_export), (start, decorations, has_decorations)]
    {
        if !is_brought {
            splice.text.insert_str(offset.saturating_sub(landed.start), kept);
        }
    }
    splice
}
