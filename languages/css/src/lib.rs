//! Tenon's language pack for CSS. The grammar judges validity.

use tenon_sdk::{
    Document, Formatted, Grammar, Header, Language, LanguagePack, Punctuation, export_pack,
    formatters,
};

/// The pack, with the one language `css`.
#[derive(Default)]
pub struct CssPack;

impl LanguagePack for CssPack {
    fn languages(&self) -> Vec<Language> {
        // `arguments` is no list: spaces separate values as often as commas do.
        let grammar = Grammar::new(tree_sitter_css::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string_value"])
            .lists(&["selectors"])
            .blocks(&["block", "keyframe_block_list"])
            .terminated(&["declaration"]);
        let marks = Punctuation::default().word_characters("_-").joiners(&[]).qualifiers(&[]);
        let css = Language::new("css")
            .extensions(&["css"])
            .header(Header::with_directives(&["/*!", "stylelint-disable ", "biome-ignore-all"]))
            .comment_markers(&["/*"])
            .formatter("biome")
            .punctuation(marks)
            .grammar(grammar);
        vec![css]
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        formatters::biome(document, "")
    }
}

export_pack!(CssPack);
