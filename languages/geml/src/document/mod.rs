//! A GEML document: its blocks, its references and what is wrong with it.
//!
//! Every offset counts bytes in the original text. A line ends at LF or CRLF.

mod attributes;
mod blocks;
mod check;
mod coordinate;
mod emphasis;
mod flow;
mod inline;
mod interpolation;
mod lines;
mod links;
mod names;
mod prose;
mod shields;
mod structure;
mod target;
#[cfg(test)]
mod tests;
mod verbatim;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

pub use attributes::Attributes;
pub use flow::{Flow, Inline, Style};
pub use names::is_valid_id;
pub(crate) use names::{is_name_letter, normalized};
pub use structure::ListItem;

use blocks::Addressed;
use interpolation::Metadata;
use links::Links;
use prose::Prose;
use structure::Structure;

/// Which text of the GEML 1.0 specification a document is read by.
///
/// Documents are addressed and edited by the current one. The earlier one is asked only whether a
/// document that has errors was valid before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edition {
    #[default]
    Current,
    Earlier,
}

/// A parsed document. Any text is one: [`check`](Self::check) says what is wrong with it.
pub struct Document<'a> {
    text: &'a str,
    edition: Edition,
    structure: Structure<'a>,
    metadata: Metadata<'a>,
    blocks: Vec<Block>,
    /// By [`Self::key`], of the listed ids and then of the aliases.
    first_with_id: HashMap<String, usize>,
    /// By a heading's index, the id that the current edition derives where it is listed by another.
    aliases: HashMap<usize, String>,
    prose: OnceLock<HashMap<String, Prose>>,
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
    /// Its first line and any that continue it, with the line break.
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

/// An id as spelled in a link, an auto-reference, a footnote reference, or an attribute.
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
        Self::parse_as(text, Edition::Current)
    }

    fn parse_as(text: &'a str, edition: Edition) -> Self {
        let structure = Structure::parse(text, edition);
        let metadata = Metadata::collect(&structure, edition);
        let Addressed { blocks, outermost, aliases } =
            blocks::address(text, &structure, &metadata, edition);
        let mut document = Self {
            text,
            edition,
            structure,
            metadata,
            blocks,
            first_with_id: HashMap::new(),
            aliases,
            prose: OnceLock::new(),
            outermost,
            links: OnceLock::new(),
        };
        let indexed = || document.blocks.iter().enumerate();
        let aliases =
            indexed().filter_map(|(index, _)| Some((index, document.aliases.get(&index)?)));
        let mut first_with_id = HashMap::with_capacity(document.blocks.len());
        for (index, id) in indexed().map(|(index, block)| (index, &block.id)).chain(aliases) {
            if !id.is_empty() {
                first_with_id.entry(document.key(id).into_owned()).or_insert(index);
            }
        }
        document.first_with_id = first_with_id;
        document
    }

    /// The text that was parsed.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The blocks that have an id, in document order, nested ones and duplicates included.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The first block with this id, in any Unicode normalization form.
    ///
    /// A heading without an explicit id answers to the one that either edition of the
    /// specification derives: `# stock_level` is listed as `stocklevel`, and is `stock_level` too.
    pub fn block(&self, id: &str) -> Option<&Block> {
        self.blocks.get(*self.first_with_id.get(&*self.key(id))?)
    }

    /// The other id that a heading answers to.
    pub(crate) fn alias(&self, block: &Block) -> Option<&str> {
        let alias = self.aliases.get(&self.index_at(block.span.start)?)?;
        Some(alias.as_str()).filter(|alias| !alias.is_empty())
    }

    /// The prose that has an address, by its normalized form.
    pub(crate) fn prose(&self) -> &HashMap<String, Prose> {
        self.prose.get_or_init(|| match self.edition {
            Edition::Current => prose::addresses(&self.structure),
            Edition::Earlier => HashMap::new(),
        })
    }

    /// The lines of a top-level element's head.
    pub(crate) fn head_of(&self, element: &Element) -> Range<usize> {
        self.structure.node_at(element.span.start).map_or(&element.span, |node| &node.head).clone()
    }

    /// The form in which ids compare.
    fn key<'id>(&self, id: &'id str) -> Cow<'id, str> {
        if self.edition == Edition::Current { normalized(id) } else { Cow::Borrowed(id) }
    }

    fn index_at(&self, start: usize) -> Option<usize> {
        self.blocks.binary_search_by_key(&start, |block| block.span.start).ok()
    }

    fn block_at(&self, start: usize) -> Option<&Block> {
        self.blocks.get(self.index_at(start)?)
    }

    /// Every top-level construct in document order. A heading does not take in its section.
    pub fn outermost(&self) -> &[Element] {
        &self.outermost
    }

    /// The references in document order, but for those whose id comes from `{{key}}`.
    pub fn references(&self) -> &[Reference] {
        &self.links().references
    }

    /// Whether a block of an unknown type, such as a profile's, spells the reference `target`.
    /// What that means there is not known, so it is not among the [references](Self::references).
    pub fn may_refer_to(&self, target: &str) -> bool {
        let is_unknown = |kind| !check::BLOCK_TYPES.contains(&kind);
        let mut nodes =
            self.structure.nodes.iter().filter(|node| node.kind().is_some_and(is_unknown));
        nodes.any(|node| {
            let text = &self.text[node.span.clone()];
            text.match_indices(target).any(|(at, _)| {
                let end = at + target.len();
                let is_own_id =
                    node.attributes.id.is_some_and(|id| id.range().end == node.span.start + end);
                let is_close = node.span.start + at >= node.body().range().end;
                !is_own_id
                    && !is_close
                    && !text[..at].ends_with(is_name_letter)
                    && !text[end..].starts_with(is_name_letter)
            })
        })
    }

    /// The value of `key` in the `meta` blocks, without quotes. The first block that has it counts.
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
