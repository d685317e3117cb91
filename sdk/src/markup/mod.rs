//! What the packs for HTML, Vue and Svelte share: one reading of a text's tags, from which come
//! both the verdict and the text that the grammar is given.
//!
//! The grammars pair tags by rules of their own, and stumble over much that browsers take. So the
//! tags are paired here, and the [mask](Markup::mask) leaves the grammar no other way to read them.
//! Nothing here recurses.

mod code;
mod describe;
mod mask;
mod names;
mod pair;
mod scan;
mod shown;
mod spans;
mod tag;

use std::ops::Range;

pub use describe::language;

use crate::{Diagnostic, Severity, Span};

/// Whose rules a text is read by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flavor {
    /// A page or a fragment, read as leniently as browsers do. Its grammar is `tree-sitter-html`.
    Html,
    /// A single-file component. Its grammar is Svelte's, which has a node for code in braces.
    Vue,
    /// A component. Its grammar is `tree-sitter-svelte-ng`.
    Svelte,
}

/// What a tag such as `{#if a}` or `{% else %}` does to its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It starts the block.
    Opens,
    /// It starts another branch.
    Parts,
    /// It ends the block.
    Closes,
}

/// A start tag.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: Range<usize>,
    /// Its attributes, in order.
    pub attributes: Vec<Attribute>,
    is_self_closed: bool,
    /// Whether only its name could be read.
    is_broken: bool,
}

/// One attribute of a [`Tag`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Attribute {
    /// Its name, or all of a Svelte `{...spread}`.
    pub name: Range<usize>,
    /// Its value, with any quotes or braces.
    pub value: Option<Range<usize>>,
}

/// An element, as a pack's own rules see it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Element<'a> {
    /// Its start tag.
    pub tag: &'a Tag,
    /// Whether no element or block holds it.
    pub is_top_level: bool,
    /// The start tag of the element before it, where only blank space and comments part the two.
    pub follows: Option<&'a Tag>,
}

/// A part of a text that is not plain text.
#[derive(Debug)]
struct Piece {
    range: Range<usize>,
    kind: Kind,
    fate: Fate,
}

#[derive(Debug)]
enum Kind {
    Start(Tag),
    /// An end tag, with its name.
    End(Range<usize>),
    /// A comment or a doctype, in the form that the grammar knows.
    Aside,
    /// The content of a script or a style.
    Raw,
    /// Code in braces.
    Code,
    /// A tag of a Svelte block, with its keyword.
    Block(Turn, Range<usize>),
}

/// How a tag came to be paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    /// The piece at this index is its other half. For a block's branch, that is its first tag.
    Paired(usize),
    /// It needs no other half.
    Alone,
    /// Its end tag is left out, as it may be.
    Omitted,
    Unpaired,
}

#[derive(Debug, Default)]
struct Faults {
    errors: Vec<Diagnostic>,
    /// What a browser or a compiler gets over, and no edit should bring.
    slips: Vec<Diagnostic>,
}

impl Faults {
    fn error(&mut self, message: impl Into<String>, range: Range<usize>) {
        self.errors.push(Diagnostic::syntax(message, range));
    }

    fn slip(&mut self, message: impl Into<String>, range: Range<usize>) {
        self.slips.push(Diagnostic::unbalanced(message, range));
    }
}

/// A text with its tags found and paired.
#[derive(Debug)]
pub struct Markup<'a> {
    text: &'a str,
    flavor: Flavor,
    pieces: Vec<Piece>,
    faults: Faults,
    is_template: bool,
}

impl<'a> Markup<'a> {
    /// Reads `text`. Where a template's tags were masked in it, `turns` says in order where its
    /// blocks were, since each branch may open the same element.
    pub fn read(text: &'a str, flavor: Flavor, turns: &[(usize, Turn)]) -> Self {
        let (mut pieces, mut faults) = scan::scan(text, flavor);
        pair::pair(text, flavor, &mut pieces, turns, &mut faults);
        Self { text, flavor, pieces, faults, is_template: !turns.is_empty() }
    }

    /// Its errors in order, and then its slips, such as a `<div>` that is never closed.
    ///
    /// Where the text `is_edited`, slips make it a [dialect](Diagnostic::dialect), so that an edit
    /// may keep them and add none. Otherwise they are warnings, as a new file may be half of a page.
    pub fn findings(self, is_edited: bool) -> Vec<Diagnostic> {
        let Faults { errors: mut found, slips } = self.faults;
        found.sort_by_key(|error| error.range.start);
        if !is_edited {
            let warning = |slip: Diagnostic| {
                Diagnostic::new(Severity::Warning, "unpaired", slip.message, slip.range)
            };
            found.extend(slips.into_iter().map(warning));
        } else if !slips.is_empty() {
            found.push(Diagnostic::dialect("markup whose tags or quotes do not all pair up"));
            found.extend(slips);
        }
        found
    }

    /// Whether every tag was read and has what it needs, so that [`elements`](Self::elements) can
    /// be relied on.
    pub fn is_sound(&self) -> bool {
        self.faults.errors.is_empty() && self.faults.slips.is_empty()
    }

    /// Its elements, in the order in which they start.
    pub fn elements(&self) -> Vec<Element<'_>> {
        let (mut elements, mut depth, mut reached) = (Vec::new(), 0_usize, 0);
        let mut follows = None;
        for piece in &self.pieces {
            if !self.text[reached..piece.range.start].trim().is_empty() {
                follows = None;
            }
            reached = piece.range.end;
            follows = match (&piece.kind, piece.fate) {
                (Kind::Start(tag), fate) => {
                    elements.push(Element { tag, is_top_level: depth == 0, follows });
                    depth += usize::from(matches!(fate, Fate::Paired(_)));
                    (fate == Fate::Alone).then_some(tag)
                }
                (Kind::Block(Turn::Opens, _), Fate::Paired(_)) => {
                    depth += 1;
                    None
                }
                (Kind::End(_) | Kind::Block(Turn::Closes, _), Fate::Paired(start)) => {
                    depth = depth.saturating_sub(1);
                    self.pieces[start].tag()
                }
                (Kind::Aside, _) => follows,
                _ => None,
            };
        }
        elements
    }

    /// Each stretch of plain text that no element holds.
    pub fn top_level_text(&self) -> Vec<Range<usize>> {
        let (mut gaps, mut reached) = (Vec::new(), 0);
        for piece in &self.pieces {
            if piece.range.start >= reached {
                gaps.push(reached..piece.range.start);
            }
            let last =
                if let Fate::Paired(other) = piece.fate { &self.pieces[other] } else { piece };
            reached = reached.max(piece.range.end).max(last.range.end);
        }
        gaps.push(reached..self.text.len());
        let filled = |gap: Range<usize>| {
            let start = gap.end - self.text[gap.clone()].trim_start().len();
            (start < gap.end).then_some(start..gap.end)
        };
        gaps.into_iter().filter_map(filled).collect()
    }

    /// The answer to [`LanguagePack::mask`](crate::LanguagePack::mask).
    pub fn mask(&self) -> Option<String> {
        mask::mask(self)
    }

    /// The answer to [`LanguagePack::spans`](crate::LanguagePack::spans).
    pub fn spans(&self) -> Vec<Span> {
        spans::of(self)
    }

    /// The answer to [`LanguagePack::structure_limit`](crate::LanguagePack::structure_limit).
    pub fn structure_limit(&self) -> Option<Diagnostic> {
        shown::structure_limit(self)
    }
}

impl Piece {
    fn tag(&self) -> Option<&Tag> {
        match &self.kind {
            Kind::Start(tag) => Some(tag),
            _ => None,
        }
    }
}

impl Tag {
    fn named(name: Range<usize>) -> Self {
        Self { name, attributes: Vec::new(), is_self_closed: false, is_broken: false }
    }

    /// The value of the attribute `name` in `text`, without its quotes. Empty where it has none.
    pub fn attribute<'a>(&self, text: &'a str, name: &str) -> Option<&'a str> {
        let found = self.attributes.iter().find(|each| text[each.name.clone()] == *name)?;
        Some(found.value.clone().map_or("", |value| text[value].trim_matches(['"', '\''])))
    }
}
