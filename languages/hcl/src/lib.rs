//! Tenon's language pack for HCL: tree-sitter for structure, and hcl-edit for validity.

mod validate;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Language, LanguagePack, Punctuation,
    export_pack,
};

/// The pack, with the one language `hcl`.
#[derive(Default)]
pub struct HclPack;

impl LanguagePack for HclPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_hcl::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string_lit", "quoted_template", "heredoc_template"])
            .interpolations(&["template_interpolation"])
            .lists(&["tuple", "function_arguments"])
            .blocks(&["body", "block"]);
        // The grammar has no node for a block's braces, so they bind and close it as words do.
        let mut marks = Punctuation::default()
            .word_characters("_-")
            .closing_words(&["}"])
            .binders(&["=", ":", "{"])
            .qualifiers(&[])
            .top_level_gap(1);
        marks.quotes = "\"".to_owned();
        let hcl = Language::new("hcl")
            .extensions(&["hcl", "tf", "tfvars", "tofu", "nomad"])
            .comment_markers(&["#", "//", "/*"])
            .definitions(Definitions::default().repeatable_kinds(&["table"]))
            .formatter("terraform")
            .punctuation(marks)
            .grammar(grammar);
        vec![hcl]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(validate::validate(document))
    }

    fn format(&self, _document: &Document<'_>) -> Formatted {
        Formatted::command(&["terraform", "fmt", "-no-color", "-"])
    }
}

export_pack!(HclPack);
