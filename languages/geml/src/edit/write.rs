//! Replaces one block, or its head or body, and keeps its id.

use std::mem::discriminant;

use super::{EditError, Plan, as_lines, find, with_id};
use crate::document::{Document, Element, ElementKind, Shape, is_valid_id};

/// A part of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// All of it. For a heading, that is its section.
    #[default]
    Whole,
    /// Its first line, and any that continue it.
    Head,
    /// The rest, without a closing fence.
    Body,
}

/// Puts `content` in the place of one part of the block `id`.
pub fn write(
    document: &Document<'_>,
    id: &str,
    content: &str,
    part: Part,
) -> Result<Plan, EditError> {
    let block = find(document, id)?;
    if content.trim().is_empty() {
        return Err(EditError::Empty);
    }
    let (range, content) = match part {
        Part::Body => (&block.body, content.to_owned()),
        Part::Whole => {
            let new = Document::parse(content);
            (&block.span, forced(&new, only_block(&new).ok_or(EditError::NotOneBlock)?, id))
        }
        Part::Head => {
            let new = Document::parse(content.trim_start_matches(['\r', '\n']));
            let head = only_block(&new).filter(|head| {
                new.text()[new.head_of(head).end..].trim().is_empty()
                    && is_alike(&head.kind, &block.shape)
            });
            (&block.head, forced(&new, head.ok_or(EditError::NotAHead)?, id))
        }
    };
    let plan = Plan::of(range.clone(), as_lines(document.text(), range, &content));
    Ok(Plan { keeps_ids: true, encloses: (part == Part::Body).then(|| id.to_owned()), ..plan })
}

fn is_alike(head: &ElementKind, shape: &Shape) -> bool {
    let wanted = match shape {
        Shape::Typed { .. } => ElementKind::Typed,
        Shape::Heading { level, .. } => ElementKind::Heading(*level),
        Shape::Footnote => ElementKind::Footnote,
    };
    discriminant(head) == discriminant(&wanted)
}

/// The element that starts a text which is one block or one section.
fn only_block<'a>(new: &'a Document<'_>) -> Option<&'a Element> {
    let (first, rest) = new.outermost().split_first()?;
    let is_alone = match first.kind {
        ElementKind::Heading(rank) => rest
            .iter()
            .all(|other| !matches!(other.kind, ElementKind::Heading(level) if level <= rank)),
        ElementKind::Prose => false,
        _ => rest.is_empty(),
    };
    is_alone.then_some(first)
}

/// The text of `new`, with `id` on its element `first`.
fn forced(new: &Document<'_>, first: &Element, id: &str) -> String {
    let text = new.text();
    let own = new.blocks().first().filter(|block| block.span.start == first.span.start);
    let (at, addition) = match (own, &first.attributes) {
        (Some(own), _) if !own.declarations.is_empty() => {
            return with_id(text, 0..text.len(), own, id);
        }
        // An automatic id in another script cannot be spelled as an attribute.
        (Some(own), _) if own.id == id && !is_valid_id(id) => return text.to_owned(),
        // An explicit id would keep only one of the two that this heading answers to.
        (Some(own), _) if new.alias(own).is_some() && new.block(id) == Some(own) => {
            return text.to_owned();
        }
        (_, Some(braces)) if text[braces.start + 1..].starts_with(['}', ' ']) => {
            (braces.start + 1, format!("#{id}"))
        }
        (_, Some(braces)) => (braces.start + 1, format!("#{id} ")),
        (_, None) => {
            let head = &text[new.head_of(first)];
            (first.span.start + head.trim_end().len(), format!(" {{#{id}}}"))
        }
    };
    [&text[..at], &addition, &text[at..]].concat()
}
