//! Tenon's language pack for C#. The grammar judges validity, with its gaps masked, and the pack
//! pairs the directives.

mod branches;
mod directives;
mod mask;
mod pattern_facts;
mod tokens;

use std::ops::Range;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Language, LanguagePack, Punctuation,
    export_pack,
};

const STRINGS: &[&str] = &[
    "character_literal",
    "interpolated_string_expression",
    "raw_string_literal",
    "string_literal",
    "verbatim_string_literal",
];

const LISTS: &[&str] = &[
    "anonymous_object_creation_expression",
    "argument_list",
    "attribute_argument_list",
    "attribute_list",
    "base_list",
    "bracketed_argument_list",
    "bracketed_parameter_list",
    "collection_expression",
    "enum_member_declaration_list",
    "initializer_expression",
    "list_pattern",
    "parameter_list",
    "property_pattern_clause",
    "switch_expression",
    "tuple_expression",
    "tuple_type",
    "type_argument_list",
    "type_parameter_list",
];

const BLOCKS: &[&str] = &[
    "block",
    "declaration_list",
    "enum_member_declaration_list",
    "accessor_list",
    "switch_body",
    "switch_section",
];

const MARGINS: &[&str] = &[
    "preproc_define",
    "preproc_endif",
    "preproc_endregion",
    "preproc_error",
    "preproc_if",
    "preproc_invalid",
    "preproc_line",
    "preproc_nullable",
    "preproc_pragma",
    "preproc_region",
    "preproc_undef",
    "preproc_warning",
    "preproc_else",
    "labeled_statement",
];

/// The pack, with the one language `csharp`.
#[derive(Default)]
pub struct CSharpPack;

impl LanguagePack for CSharpPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_c_sharp::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .judges()
            .errors(include_str!("../queries/errors.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(STRINGS)
            .interpolations(&["interpolation"])
            .lists(LISTS)
            .blocks(BLOCKS)
            .margins(MARGINS);
        let marks = Punctuation::default().closing_words(&["else", "catch", "finally"]);
        let definitions = Definitions::default()
            .keywords(&["class", "struct", "record", "interface", "enum", "void"])
            .containers(&["class", "struct", "record", "interface", "enum", "namespace"])
            .overloads();
        let csharp = Language::new("csharp")
            .extensions(&["cs", "csx"])
            .shebangs(&["dotnet", "dotnet-script"])
            .comment_markers(&["//", "/*"])
            .lexicon(tokens::LEXICON.clone())
            .definitions(definitions)
            .formatter("csharpier")
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![csharp]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(directives::errors(document.text))
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        directives::conditionals(document.text)
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        Formatted::command(&["csharpier", "format", "--stdin-path", document.path])
    }
}

export_pack!(CSharpPack);
