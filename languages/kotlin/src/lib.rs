//! Tenon's language pack for Kotlin. The grammar judges validity, with its gaps masked.

mod code;
mod mask;
mod pattern_facts;
mod separators;
mod tokens;
mod words;

use tenon_sdk::{
    Definitions, Document, Escape, Grammar, Language, LanguagePack, Lexicon, Punctuation, Quoted,
    export_pack,
};

const LISTS: &[&str] = &[
    "class_parameters",
    "collection_literal",
    "delegation_specifiers",
    "enum_class_body",
    "function_type_parameters",
    "function_value_parameters",
    "lambda_parameters",
    "multi_variable_declaration",
    "type_arguments",
    "type_parameters",
    "value_arguments",
];

const BLOCKS: &[&str] =
    &["block", "class_body", "enum_class_body", "lambda_literal", "when_expression"];

/// The pack, with the one language `kotlin`.
#[derive(Default)]
pub struct KotlinPack;

impl LanguagePack for KotlinPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_kotlin_ng::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .errors(include_str!("../queries/errors.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(&["string_literal", "multiline_string_literal", "character_literal"])
            .interpolations(&["interpolation"])
            .lists(LISTS)
            .leading_lists(&["enum_class_body"])
            .blocks(BLOCKS);
        let marks = Punctuation::default()
            .closing_words(&["else", "catch", "finally"])
            .joiners(&[".", "?", "?.", "?:", ":", "::", "="])
            .top_level_gap(1);
        let lexicon = Lexicon::new(&["//", "/*"])
            .string(Quoted::block("`", "`", Escape::None))
            .string(Quoted::block("\"\"\"", "\"\"\"", Escape::None));
        let definitions = Definitions::default()
            .keywords(&["fun", "class", "interface", "object", "typealias"])
            .containers(&["class", "interface", "object"])
            .repeatable_kinds(&["initializer"])
            .overloads();
        let kotlin = Language::new("kotlin")
            .extensions(&["kt", "kts"])
            .shebangs(&["kotlin"])
            .comment_markers(&["//", "/*"])
            .lexicon(lexicon)
            .definitions(definitions)
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![kotlin]
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }
}

export_pack!(KotlinPack);
