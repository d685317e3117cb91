//! Tenon's language pack for Vue's single-file components.

mod rules;

use tenon_sdk::markup::{self, Flavor, Markup};
use tenon_sdk::{Diagnostic, Document, Language, LanguagePack, Span, export_pack};

/// The top-level blocks. The kind `setup` tells one script from the other.
const BLOCKS: &[&str] = &[
    r#"(document (script_element PAIR)
         @item.script @item.setup @item.block @item.element)
       (#match? @_tag "\\ssetup\\b")"#,
    "(document (script_element PAIR)
       @item.script @item.block @item.element)",
    "(document (style_element PAIR)
       @item.style @item.block @item.element)",
    "(document (element PAIR)
       @item.block @item.element)",
    r#"(document (element (self_closing_tag TAG) @_tag) @item.block @item.element)
       (#match? @_tag "/>$")"#,
];

/// The pack, with the language `vue`.
#[derive(Default)]
pub struct VuePack;

impl LanguagePack for VuePack {
    fn languages(&self) -> Vec<Language> {
        let grammar = tree_sitter_svelte_ng::LANGUAGE;
        vec![markup::language("vue", Flavor::Vue, grammar, BLOCKS, "").extensions(&["vue"])]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        let markup = read(document);
        let mut found = rules::broken(document.text, &markup);
        found.extend(rules::dialect(document.text, &markup));
        found.extend(rules::ignored(&markup));
        found.extend(markup.findings(document.previous.is_some()));
        Some(found)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        read(document).mask()
    }

    fn spans(&self, document: &Document<'_>) -> Vec<Span> {
        read(document).spans()
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        read(document).structure_limit()
    }
}

export_pack!(VuePack);

fn read<'a>(document: &Document<'a>) -> Markup<'a> {
    Markup::read(document.text, Flavor::Vue, &[])
}
