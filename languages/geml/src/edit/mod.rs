//! Edits to a document by block id, as plans that touch no file.

mod rename;
mod revert;
mod write;

use std::collections::HashMap;
use std::ops::Range;

pub use rename::{Renaming, rename, rename_references};
pub use revert::{block_text, revert};
pub use write::{Part, write};

use crate::document::{Block, Document, ElementKind, Shape};

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum EditError {
    #[error("No block has the id `#{0}`. geml_list_ids lists them.")]
    UnknownId(String),
    #[error("The text is empty. To remove a block, use geml_delete_block.")]
    Empty,
    #[error(
        "The text must be exactly one block or section. To change only its prose, use part \"body\"; to add more, use geml_add_block."
    )]
    NotOneBlock,
    #[error("A head is one line: an opening fence for a block, or a heading for a section.")]
    NotAHead,
    #[error(
        "The text would not stay inside its block, since it holds a closing fence or a heading of the same rank, or leaves a fence open. Use a longer fence around it, or geml_add_block."
    )]
    Escapes,
    #[error("The id `#{0}` would be lost. Keep it in the text, or delete it first.")]
    LosesId(String),
    #[error("That would leave the document empty.")]
    EmptiesDocument,
    #[error("The id `#{0}` is taken.")]
    IdTaken(String),
    #[error("`{0}` is not a valid id: use letters, digits, `-` and `_`.")]
    InvalidId(String),
    #[error("`#{0}` comes from its heading's text. Write the heading with an explicit id first.")]
    AutomaticId(String),
    #[error(
        "`#{id}` seems to have been renamed, since `#{other}` is the same block. Use geml_rename_id."
    )]
    LooksRenamed { id: String, other: String },
}

/// Where new content goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position<'a> {
    /// At the end of the document.
    Append,
    /// Before the block with this id.
    Before(&'a str),
    /// After the block with this id, or after a heading's section.
    After(&'a str),
}

/// Replacements in a document's text, with what must still be true after them.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// In order and apart. The caller gives their line breaks the document's own form.
    pub splices: Vec<(Range<usize>, String)>,
    /// Whether every id must survive.
    keeps_ids: bool,
    /// A block that must end where its new text does.
    encloses: Option<String>,
}

impl Plan {
    fn of(range: Range<usize>, text: String) -> Self {
        Self { splices: vec![(range, text)], ..Self::default() }
    }

    /// Checks that the result has the structure that was meant.
    pub fn confirm(&self, old: &Document<'_>, new: &Document<'_>) -> Result<(), EditError> {
        // What follows an edit keeps its distance from the end, whatever the edit's length.
        let from_end = |document: &Document<'_>, offset: usize| document.text().len() - offset;
        if let [(range, _)] = self.splices.as_slice() {
            let starts_by_end: HashMap<usize, usize> = fenced(new)
                .map(|span| (from_end(new, span.end), from_end(new, span.start)))
                .collect();
            let is_intact = |span: &Range<usize>| {
                let start = starts_by_end.get(&from_end(old, span.end));
                start.is_some_and(|&start| {
                    span.start < range.end || start == from_end(old, span.start)
                })
            };
            if !fenced(old).filter(|span| span.end > range.end).all(is_intact) {
                return Err(EditError::Escapes);
            }
        }
        if let Some(id) = &self.encloses {
            let end = |document: &Document<'_>| {
                document.block(id).map(|block| from_end(document, block.span.end))
            };
            if end(old) != end(new) {
                return Err(EditError::Escapes);
            }
        }
        let is_lost = |block: &&Block| {
            new.block(&block.id).is_none()
                && old.alias(block).is_none_or(|id| new.block(id).is_none())
        };
        match old.blocks().iter().find(|block| self.keeps_ids && is_lost(block)) {
            Some(lost) => Err(EditError::LosesId(lost.id.clone())),
            None => Ok(()),
        }
    }
}

/// The spans of the typed blocks that are at the top level or have an id.
fn fenced<'a>(document: &'a Document<'_>) -> impl Iterator<Item = &'a Range<usize>> {
    let outermost =
        document.outermost().iter().filter(|element| matches!(element.kind, ElementKind::Typed));
    let named = document.blocks().iter().filter(|block| matches!(block.shape, Shape::Typed { .. }));
    outermost.map(|element| &element.span).chain(named.map(|block| &block.span))
}

/// An id without the `#` that callers may put before it.
pub fn bare_id(id: &str) -> &str {
    let id = id.trim();
    id.strip_prefix('#').unwrap_or(id)
}

/// The block with this id.
pub fn find<'a>(document: &'a Document<'_>, id: &str) -> Result<&'a Block, EditError> {
    document.block(id).ok_or_else(|| EditError::UnknownId(id.to_owned()))
}

/// Inserts blocks or prose, with a blank line towards each neighbour that has text.
pub fn add(
    document: &Document<'_>,
    content: &str,
    position: Position<'_>,
) -> Result<Plan, EditError> {
    if content.trim().is_empty() {
        return Err(EditError::Empty);
    }
    let text = document.text();
    let at = match position {
        Position::Append => text.len(),
        Position::Before(id) => find(document, id)?.span.start,
        Position::After(id) => find(document, id)?.span.end,
    };
    let has_text = |line: Option<&str>| line.is_some_and(|line| !line.trim().is_empty());
    let break_if = |needed: bool| if needed { "\n" } else { "" };
    let spaced = [
        break_if(at > 0 && !text[..at].ends_with('\n')),
        break_if(has_text(text[..at].lines().next_back())),
        content,
        break_if(!content.ends_with('\n')),
        break_if(has_text(text[at..].lines().next())),
    ];
    Ok(Plan { keeps_ids: true, ..Plan::of(at..at, spaced.concat()) })
}

/// Removes the lines of each block. Unknown ids are skipped.
pub fn delete(document: &Document<'_>, ids: &[&str]) -> Result<Plan, EditError> {
    let mut spans: Vec<Range<usize>> =
        ids.iter().filter_map(|id| document.block(id)).map(|block| block.span.clone()).collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|later, earlier| {
        let overlaps = later.start <= earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    let non_blank_bytes =
        |text: &str| text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
    let removed: usize =
        spans.iter().map(|span| non_blank_bytes(&document.text()[span.clone()])).sum();
    if !spans.is_empty() && removed == non_blank_bytes(document.text()) {
        return Err(EditError::EmptiesDocument);
    }
    Ok(Plan {
        splices: spans.into_iter().map(|span| (span, String::new())).collect(),
        ..Plan::default()
    })
}

/// `content` in the place of `range`, ending its last line unless that ends the document.
fn as_lines(text: &str, range: &Range<usize>, content: &str) -> String {
    let needs_break = range.end < text.len() && !content.ends_with('\n');
    let continues_line = range.start > 0 && !text[..range.start].ends_with('\n');
    [if continues_line { "\n" } else { "" }, content, if needs_break { "\n" } else { "" }].concat()
}

/// The source of `block`, with `id` wherever its own is spelled.
fn with_id(text: &str, within: Range<usize>, block: &Block, id: &str) -> String {
    let mut source = text[within.clone()].to_owned();
    for place in block.declarations.iter().rev() {
        source.replace_range(place.start - within.start..place.end - within.start, id);
    }
    source
}
