//! Tenon's language pack for HTML. It is as lenient as browsers are, and takes a page with a
//! template's tags for a dialect.

mod template;
mod template_spans;
mod template_tags;

use std::ops::Range;

use tenon_sdk::markup::{self, Flavor, Markup};
use tenon_sdk::{Diagnostic, Document, Language, LanguagePack, Span, export_pack};

use template::Template;

/// The pack, with the language `html`.
#[derive(Default)]
pub struct HtmlPack;

impl LanguagePack for HtmlPack {
    fn languages(&self) -> Vec<Language> {
        let html = markup::language("html", Flavor::Html, tree_sitter_html::LANGUAGE, &[], "");
        vec![html.extensions(&["html", "htm"])]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        let template = Template::of(document.text);
        let mut found = template.findings(document.previous);
        found.extend(read(&template).findings(document.previous.is_some()));
        Some(found)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        let template = Template::of(document.text);
        read(&template).mask().or(template.masked)
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        Template::of(document.text).conditionals
    }

    fn spans(&self, document: &Document<'_>) -> Vec<Span> {
        let mut spans = read(&Template::of(document.text)).spans();
        spans.extend(template_spans::of(document.text));
        spans
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        read(&Template::of(document.text)).structure_limit()
    }
}

export_pack!(HtmlPack);

fn read<'a>(template: &'a Template<'_>) -> Markup<'a> {
    Markup::read(template.plain(), Flavor::Html, &template.turns)
}
