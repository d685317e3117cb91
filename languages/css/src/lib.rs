//! Tenon's language pack for CSS, SCSS and Less: tree-sitter for structure, raffia for validity.

mod mask;
mod parser;
mod pattern_facts;
mod preprocessed;
mod statements;
mod strict;
mod tokens;

use tenon_sdk::{
    Diagnostic, Document, Formatted, Grammar, Header, Language, LanguagePack, Punctuation,
    export_pack, formatters,
};

/// The pack, with the languages `css`, `scss` and `less`.
#[derive(Default)]
pub struct CssPack;

impl LanguagePack for CssPack {
    fn languages(&self) -> Vec<Language> {
        // `arguments` is no list: spaces separate values as often as commas do.
        let grammar = Grammar::new(tree_sitter_css::LANGUAGE)
            .value_flags(&["!important", "!default", "!global"])
            .items(include_str!("../queries/items.scm"))
            .strings(&["string_value"])
            .lists(&["selectors"])
            .blocks(&["block", "keyframe_block_list"])
            .terminated(&["declaration"]);
        let marks = Punctuation::default().word_characters("_-").joiners(&[]).qualifiers(&[]);
        let patterns = pattern_facts::patterns();
        let [scss, less] = preprocessed::languages(&grammar, &marks, &patterns);
        let css = Language::new("css")
            .extensions(&["css"])
            .header(Header::with_directives(&["/*!", "stylelint-disable ", "biome-ignore-all"]))
            .comment_markers(&["/*"])
            .formatter("biome")
            .punctuation(marks)
            .patterns(patterns)
            .grammar(grammar);
        vec![formatters::of_node_projects(css), scss, less]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(match preprocessed::syntax(document.language) {
            Some(syntax) => preprocessed::validate(document, syntax),
            None => strict::validate(document),
        })
    }

    fn stays_valid(&self, document: &Document<'_>) -> bool {
        preprocessed::syntax(document.language).is_none() && strict::stays_valid(document)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        match preprocessed::syntax(document.language) {
            Some(syntax) => preprocessed::mask(document.text, syntax),
            None => mask::mask(document.text),
        }
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        formatters::biome(document, "")
    }
}

export_pack!(CssPack);
