//! Edits an item, or its head or body.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::layout::Slot;
use super::{Placement, Placements, Side, columns, delete, insert, items};
use crate::editor::Part;
use crate::locate::label;
use crate::refusal::Refusal;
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
        let is_bracketed = source.indentation() != Indentation::Verbatim
            && brackets(&source.text()[item.body.clone()]).is_some();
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
    let content = without_margins(content);
    // Many grammars leave a member's `,` or `;` outside it, and content brings its own.
    let repeated = [",", ";"]
        .iter()
        .any(|mark| content.ends_with(mark) && source.text()[item.whole.end..].starts_with(mark));
    let range = item.whole.start..item.whole.end + usize::from(repeated);
    let readings = Slot::over(source, range).readings(content);
    readings.into_iter().map(move |splice| with_old_decorations(source, item, splice))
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
    let inside = || match body.inner.is_empty()
        || content.contains('\n') && body.is_bracketed && !text::starts_line(text, body.inner.start)
    {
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
    let slot = match body.is_bracketed {
        true => Slot {
            range: item.body.start + 1..item.body.end - 1,
            after: format!("\n{outer}"),
            ..Slot::below(
                source,
                item.body.start + 1,
                format!("{outer}{}", columns::unit(source.text())),
            )
        },
        false => {
            Slot::below(source, text::line_end(source.text(), item.head.end), outer.to_owned())
        }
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
        None if result.tree().is_none_or(|tree| !tree.root_node().has_error()) => return splice,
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
