//! Tenon's language pack for C. The grammar judges validity.

mod pattern_facts;

use std::ops::Range;

use tenon_sdk::preprocessor::{self, Flavor};
use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Language, LanguagePack, Punctuation,
    export_pack, formatters,
};

const LISTS: &[&str] =
    &["argument_list", "enumerator_list", "initializer_list", "parameter_list", "preproc_params"];

/// A declared name, or one inside up to three declarators, as in `(*name)(int)`.
const DECLARATOR: &str = "[$leaf
  (_ declarator: $leaf)
  (_ declarator: (_ declarator: $leaf))
  (_ declarator: (_ declarator: (_ declarator: $leaf)))
  (_ declarator: (parenthesized_declarator (_ declarator: $leaf)))]";

/// A variable without a value. Any other declarator around a name makes it a function's.
const OBJECT: &str = "[(identifier) @name
  (pointer_declarator declarator: [
    (identifier) @name
    (pointer_declarator declarator: (identifier) @name)
    (array_declarator declarator: (identifier) @name)])
  (array_declarator declarator: [(identifier) @name (_ declarator: (identifier) @name)])]";

/// Queries cannot recurse, so the nesting of declarators is spelled out here, once.
fn expand(query: &str) -> String {
    let around = |leaf| DECLARATOR.replace("$leaf", leaf);
    query
        .replace("$function", &around("(function_declarator declarator: (identifier) @name)"))
        .replace("$object", OBJECT)
        .replace("$variable", &around("(identifier) @name"))
        .replace("$binding", &around("(identifier) @bind"))
        .replace("$field", &around("(field_identifier) @name"))
        .replace("$type", &around("[(type_identifier) (primitive_type)] @name"))
}

const BLOCKS: &[&str] = &[
    "compound_statement",
    "declaration_list",
    "field_declaration_list",
    "enumerator_list",
    "case_statement",
    "preproc_if",
    "preproc_ifdef",
    "preproc_else",
    "preproc_elif",
    "preproc_elifdef",
];

const MARGINS: &[&str] = &[
    "preproc_if",
    "preproc_ifdef",
    "preproc_else",
    "preproc_elif",
    "preproc_elifdef",
    "preproc_def",
    "preproc_function_def",
    "preproc_include",
    "preproc_call",
    "labeled_statement",
];

/// The pack, with the one language `c`.
#[derive(Default)]
pub struct CPack;

impl LanguagePack for CPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_c::LANGUAGE)
            .items(&expand(include_str!("../queries/items.scm")))
            .calls(&expand(include_str!("../queries/calls.scm")))
            .judges()
            .errors(include_str!("../queries/errors.scm"))
            .strings(&["string_literal", "char_literal"])
            .lists(LISTS)
            .blocks(BLOCKS)
            .margins(MARGINS);
        let marks = Punctuation::default().closing_words(&["else"]).joiners(&[]);
        let definitions = Definitions::default()
            .keywords(&["define", "struct", "union", "enum"])
            .containers(&["struct", "union", "enum", "extern"]);
        let c = Language::new("c")
            .extensions(&["c"])
            .comment_markers(&["//", "/*"])
            .lexicon(preprocessor::lexicon())
            .definitions(definitions)
            .formatter("clang-format")
            .servers(vec![tenon_sdk::LanguageServer::clangd()])
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![c]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(preprocessor::check(document.text, Flavor::C))
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        preprocessor::mask(document.text, Flavor::C)
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        preprocessor::conditionals(document.text)
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        formatters::clang_format(document)
    }
}

export_pack!(CPack);
