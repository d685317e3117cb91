//! Tenon's language pack for Markdown: its items are sections, and every text is valid.

mod headings;
mod sections;

use tenon_sdk::{Diagnostic, Document, Indentation, Item, Language, LanguagePack, export_pack};

/// The pack, with the one language `markdown`.
#[derive(Default)]
pub struct MarkdownPack;

impl LanguagePack for MarkdownPack {
    fn languages(&self) -> Vec<Language> {
        let markdown = Language::new("markdown")
            .extensions(&["md", "markdown", "mdown", "mkd"])
            .indentation(Indentation::Verbatim)
            .comment_markers(&["<!--"]);
        vec![markdown]
    }

    fn validate(&self, _document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(Vec::new())
    }

    fn items(&self, document: &Document<'_>) -> Vec<Item> {
        sections::sections(document.text)
    }
}

export_pack!(MarkdownPack);
