//! The language pack: blocks as items, and the checker as the validator.

use std::ops::Range;

use tenon_sdk::{
    Diagnostic, Document as Source, Indentation, Item, Language, LanguagePack, Punctuation, limits,
};

use crate::document::{Block, Document, Shape, normalized};

/// What the parser takes for each punctuation mark.
const TREE_BYTES: usize = 150;

/// The pack, with the one language `geml`.
#[derive(Default)]
pub struct GemlPack;

impl LanguagePack for GemlPack {
    fn languages(&self) -> Vec<Language> {
        let geml = Language::new("geml")
            .extensions(&["geml"])
            .indentation(Indentation::Verbatim)
            .punctuation(Punctuation::default().qualifiers(&[]))
            .comment_markers(&["%%"]);
        vec![geml]
    }

    fn validate(&self, source: &Source<'_>) -> Option<Vec<Diagnostic>> {
        Some(match self.structure_limit(source) {
            Some(excess) => vec![excess],
            None => Document::parse(source.text).check(source.siblings),
        })
    }

    fn structure_limit(&self, source: &Source<'_>) -> Option<Diagnostic> {
        limits::require_room(source.text, TREE_BYTES).err()
    }

    fn items(&self, source: &Source<'_>) -> Vec<Item> {
        Document::parse(source.text).blocks().iter().map(|block| item(source.text, block)).collect()
    }

    fn references(&self, source: &Source<'_>, name: &str) -> Vec<Range<usize>> {
        let id = name.strip_prefix('#').unwrap_or(name);
        let document = Document::parse(source.text);
        let own = document.references().iter().filter(|reference| {
            let path = reference.document.as_deref().map(|path| path.trim_start_matches("./"));
            normalized(&reference.id) == normalized(id)
                && path.is_none_or(|path| path == source.file_name())
        });
        own.map(|reference| reference.range.clone()).collect()
    }
}

#[cfg(feature = "register")]
tenon_sdk::export_pack!(GemlPack);

fn item(text: &str, block: &Block) -> Item {
    let mut item = Item::new(&block.kind, &block.id, filled_lines(text, &block.span));
    item.parent = block.parent;
    item.head = filled_lines(text, &block.head);
    match block.shape {
        Shape::Heading { .. } => item.kinds.insert(0, "section".to_owned()),
        Shape::Typed { .. } => item.kinds.push("block".to_owned()),
        Shape::Footnote => item.kinds.extend(["footnote", "block"].map(str::to_owned)),
    }
    let body = filled_lines(text, &block.body);
    if !body.is_empty() {
        item.body = body;
    }
    item
}

/// Whole lines, without the blank ones at either end and without the last line break.
fn filled_lines(text: &str, lines: &Range<usize>) -> Range<usize> {
    let part = &text[lines.clone()];
    let last = part.trim_end().len();
    let first = last - part[..last].trim_start().len();
    if first == last {
        return lines.start..lines.start;
    }
    let start = part[..first].rfind('\n').map_or(0, |line_break| line_break + 1);
    let end = part[last..].find(['\r', '\n']).map_or(part.len(), |spaces| last + spaces);
    lines.start + start..lines.start + end
}
