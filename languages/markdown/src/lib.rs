//! Tenon's language pack for Markdown: its items are sections, and every text is valid.

mod depth;
mod headings;
mod sections;

use tenon_sdk::{
    Diagnostic, Document, Indentation, Item, Language, LanguagePack, Punctuation, export_pack,
    limits,
};

/// The pack, with the one language `markdown`.
#[derive(Default)]
pub struct MarkdownPack;

impl LanguagePack for MarkdownPack {
    fn languages(&self) -> Vec<Language> {
        let markdown = Language::new("markdown")
            .extensions(&["md", "markdown", "mdown", "mkd"])
            .indentation(Indentation::Verbatim)
            .punctuation(Punctuation::default().qualifiers(&[]))
            .comment_markers(&["<!--"]);
        vec![markdown]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(depth::require_shallow(document.text).err().into_iter().collect())
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        let text = document.text;
        depth::require_shallow(text)
            .and_then(|()| limits::require_room(text, depth::TREE_BYTES))
            .err()
    }

    fn items(&self, document: &Document<'_>) -> Vec<Item> {
        sections::sections(document.text)
    }
}

export_pack!(MarkdownPack);
