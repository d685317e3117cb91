//! A GEML document: its blocks, its references and what is wrong with it.
//!
//! Every offset counts bytes in the original text. A line ends at LF or CRLF.

mod attributes;
mod blocks;
mod check;
mod emphasis;
mod flow;
mod inline;
mod interpolation;
mod lines;
mod links;
mod structure;
#[cfg(test)]
mod tests;
mod verbatim;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

pub use attributes::Attributes;
pub use flow::{Flow, Inline, Style};
pub use structure::ListItem;

use interpolation::Metadata;
use links::Links;
use structure::Structure;

/// A parsed document. Any text is one: [`check`](Self::check) says what is wrong with it.
pub struct Document<'a> {
    text: &'a str,
    structure: Structure<'a>,
    metadata: Metadata<'a>,
    blocks: Vec<Block>,
    first_with_id: HashMap<String, usize>,
    outermost: Vec<Element>,
    /// Listing and reading blocks needs no inline content, so that is parsed on first use.
    links: OnceLock<Links>,
}

/// A block that has an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its id, without `#`.
    pub id: String,
    /// Its block type, `heading`, or `note` for a footnote.
    pub kind: String,
    /// How it is written.
    pub shape: Shape,
    /// Its whole lines with their line breaks. A heading's is its section.
    pub span: Range<usize>,
    /// Its first line with the line break.
    pub head: Range<usize>,
    /// The rest, without any closing fence.
    pub body: Range<usize>,
    /// The index of the nearest block or section around it that has an id.
    pub parent: Option<usize>,
    /// Where the id is spelled, without `#` or `^`: the attribute or footnote label, then a
    /// labelled close. Empty for an automatic heading id.
    pub declarations: Vec<Range<usize>>,
}

/// How a [`Block`] is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Between fences.
    Typed {
        /// Whether it has its closing fence.
        closed: bool,
    },
    /// As a heading.
    Heading {
        /// The number of `#`.
        level: usize,
        /// The text after interpolation, without attributes.
        text: String,
    },
    /// As `[^id]: text`.
    Footnote,
}

/// A top-level construct, with or without an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// What it is.
    pub kind: ElementKind,
    /// Its whole lines with their line breaks. A heading's is its own line.
    pub span: Range<usize>,
    /// The `{…}` in its first line, braces included.
    pub attributes: Option<Range<usize>>,
    /// Its id, explicit or automatic.
    pub id: Option<String>,
}

/// What an [`Element`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind {
    /// A fenced block.
    Typed,
    /// A heading of this level.
    Heading(usize),
    /// A footnote definition.
    Footnote,
    /// A paragraph, a list or a `%%` line.
    Prose,
}

/// An id as spelled in a link, an auto-reference, a footnote reference, `of=` or `data=`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The path as written, where the reference is to another document.
    pub document: Option<String>,
    /// The id, without `#` or `^`.
    pub id: String,
    /// The id's own bytes.
    pub range: Range<usize>,
}

impl<'a> Document<'a> {
    /// Finds the blocks of `text`.
    pub fn parse(text: &'a str) -> Self {
        let structure = Structure::parse(text);
        let metadata = Metadata::collect(&structure);
        let (blocks, outermost) = blocks::address(text, &structure, &metadata);
        let mut first_with_id = HashMap::with_capacity(blocks.len());
        for (index, block) in blocks.iter().enumerate() {
            first_with_id.entry(block.id.clone()).or_insert(index);
        }
        Self { text, structure, metadata, blocks, first_with_id, outermost, links: OnceLock::new() }
    }

    /// The text that was parsed.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The blocks that have an id, in document order, nested ones and duplicates included.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The first block with this id.
    pub fn block(&self, id: &str) -> Option<&Block> {
        self.blocks.get(*self.first_with_id.get(id)?)
    }

    /// Every top-level construct in document order. A heading does not take in its section.
    pub fn outermost(&self) -> &[Element] {
        &self.outermost
    }

    /// The references in document order, but for those whose id comes from `{{key}}`.
    pub fn references(&self) -> &[Reference] {
        &self.links().references
    }

    /// The value of `key` in the `meta` blocks, without quotes. The last one counts.
    pub fn meta(&self, key: &str) -> Option<&'a str> {
        self.metadata.get(key)
    }

    /// Every key of the `meta` blocks with its [value](Self::meta), in no order.
    pub fn metadata(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.metadata.iter()
    }

    /// The attributes of one of this document's blocks.
    pub fn attributes(&self, block: &Block) -> &Attributes<'a> {
        self.structure.node_at(block.span.start).map_or(Attributes::NONE, |node| &node.attributes)
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| Links::collect(self))
    }
}

/// Whether `id` can be declared and referred to: letters, numbers, `-` and `_`, in any script,
/// since automatic heading ids go beyond the grammar's ASCII names.
pub fn is_valid_id(id: &str) -> bool {
    !id.is_empty() && id.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}
