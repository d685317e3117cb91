//! Tenon's language pack for YAML: tree-sitter for structure, and libyaml's parser for validity.

mod depth;
mod events;
mod format;
mod grammar;
mod pattern_facts;
mod templates;
mod validate;

use std::ops::Range;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Header, Indentation, Language,
    LanguagePack, Punctuation, export_pack, formatters,
};

use crate::templates::Template;

/// What starts a comment that directs a tool for the whole file.
const DIRECTIVES: &[&str] = &[
    "#cloud-config",
    "#%RAML",
    "#@data/values",
    "yaml-language-server:",
    "yamllint ",
    "$schema:",
    "@package ",
];

/// The pack, with the one language `yaml`.
#[derive(Default)]
pub struct YamlPack;

impl LanguagePack for YamlPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(grammar::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["double_quote_scalar", "single_quote_scalar"])
            .lists(&["flow_mapping", "flow_sequence"])
            .blocks(&["block_node", "block_mapping", "block_sequence"])
            .indented_strings(&["block_scalar"]);
        let marks = Punctuation::default()
            .word_characters("_-")
            .bullets(&["-"])
            .binders(&[":"])
            .joiners(&[])
            .qualifiers(&[])
            .closing_words(&[])
            .top_level_gap(1);
        let yaml = Language::new("yaml")
            .extensions(&["yaml", "yml"])
            .file_names(&[".clang-format", ".clang-tidy", ".clangd", ".yamllint", "CITATION.cff"])
            .indentation(Indentation::Significant)
            .header(Header::with_directives(DIRECTIVES))
            .comment_markers(&["#"])
            .definitions(Definitions::default().checked_by_pack())
            .formatter("yamlfmt")
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![formatters::of_node_projects(yaml)]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(match Template::of(document, validate::validate) {
            Some(template) => template.findings(),
            None => validate::validate(document.text),
        })
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        Template::of(document, validate::validate)?.mask()
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        let template = Template::of(document, validate::validate);
        template.map(|template| template.conditionals()).unwrap_or_default()
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        depth::structure_limit(document.text)
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        format::format(document)
    }
}

export_pack!(YamlPack);
