//! Tenon's language pack for Svelte's components.

mod exports;
mod rules;

use tenon_sdk::markup::{self, Flavor, Markup};
use tenon_sdk::{Diagnostic, Document, Language, LanguagePack, Mask, Span, export_pack};

/// The top-level blocks. The kind `module` tells one script from the other.
const BLOCKS: &[&str] = &[
    r#"(document (script_element PAIR)
         @item.script @item.module @item.block @item.element)
       (#match? @_tag "\\s(context=.)?module\\b")"#,
    "(document (script_element PAIR)
       @item.script @item.block @item.element)",
    "(document (style_element PAIR)
       @item.style @item.block @item.element)",
];

/// The mask shows the grammar a block as an element, and a snippet's name as its first attribute.
const SNIPPETS: &str = r#"
((element (start_tag (tag_name) . (attribute) @name) @_tag @head_end (end_tag) @closer) @item.snippet
 (#match? @_tag "^\\{\\s*#snippet"))
"#;

/// The pack, with the language `svelte`.
#[derive(Default)]
pub struct SveltePack;

impl LanguagePack for SveltePack {
    fn languages(&self) -> Vec<Language> {
        let grammar = tree_sitter_svelte_ng::LANGUAGE;
        let svelte = markup::language("svelte", Flavor::Svelte, grammar, BLOCKS, SNIPPETS);
        vec![svelte.extensions(&["svelte"])]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        let markup = read(document);
        let mut found = rules::broken(document.text, &markup);
        found.extend(markup.findings(document.previous.is_some()));
        let unjudged = exports::of_snippet(document.text);
        found.extend(unjudged.map(|_| Diagnostic::dialect("a component that exports a snippet")));
        Some(found)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        let masked = read(document).mask();
        // The host leaves alone a script in which anything is masked.
        let Some(export) = exports::of_snippet(document.text) else { return masked };
        let mut mask = Mask::new(masked.as_deref().unwrap_or(document.text));
        mask.write(export, "xxxxxx");
        mask.finish()
    }

    fn spans(&self, document: &Document<'_>) -> Vec<Span> {
        read(document).spans()
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        read(document).structure_limit()
    }
}

export_pack!(SveltePack);

fn read<'a>(document: &Document<'a>) -> Markup<'a> {
    Markup::read(document.text, Flavor::Svelte, &[])
}
