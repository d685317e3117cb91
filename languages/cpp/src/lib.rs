//! Tenon's language pack for C++, and for the headers of C. The grammar judges validity.

mod pattern_facts;

use std::ops::Range;

use tenon_sdk::preprocessor::{self, Flavor};
use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Language, LanguagePack, Punctuation,
    export_pack, formatters,
};

const LISTS: &[&str] = &[
    "argument_list",
    "base_class_clause",
    "enumerator_list",
    "field_initializer_list",
    "initializer_list",
    "lambda_capture_specifier",
    "parameter_list",
    "preproc_params",
    "template_argument_list",
    "template_parameter_list",
];

/// A declared name, or one inside other declarators, as in `*&name` and `(*name)(int)`.
const DECLARATOR: &str = "[$leaf
  (pointer_declarator declarator: [$leaf (_ declarator: $leaf) (reference_declarator $leaf)])
  (reference_declarator $leaf)
  (array_declarator declarator: [$leaf (_ declarator: $leaf)])
  (function_declarator declarator: (parenthesized_declarator (_ declarator: $leaf)))]";

/// The same for a function, which a pointer or reference may be returned from.
const FUNCTION: &str = "[(function_declarator declarator: $leaf)
  (pointer_declarator declarator: [
    (function_declarator declarator: $leaf)
    (_ (function_declarator declarator: $leaf))])
  (reference_declarator (function_declarator declarator: $leaf))]";

const PLAIN: &str = "[(identifier) (field_identifier) (operator_name) (destructor_name)] @name";

/// `Box::size`, `Box<T>::size` and `n::Box::size`. The innermost qualifier is the owner.
const QUALIFIED: &str = "[(_ $last)
  (_ $outer name: (_ $last))
  (_ $outer name:
    (_ $outer name: (_ $last)))]";
const LAST: &str = "scope: [(namespace_identifier) @owner (template_type name: (_) @owner)]
  name: [(identifier) (operator_name) (destructor_name)] @name";

/// A variable without a value. Any other declarator around a name makes it a function's.
const OBJECT: &str = "[(identifier) @name
  (pointer_declarator declarator: [
    (identifier) @name
    (pointer_declarator declarator: (identifier) @name)
    (array_declarator declarator: (identifier) @name)])
  (array_declarator declarator: [(identifier) @name (_ declarator: (identifier) @name)])]";

/// Queries cannot recurse, so the nesting of declarators is spelled out here, once. `outer` is what
/// the query asks of each qualifier before the owner.
fn expand(query: &str, outer: &str) -> String {
    let around = |leaf| DECLARATOR.replace("$leaf", leaf);
    query
        .replace("$function", &FUNCTION.replace("$leaf", PLAIN))
        .replace("$owned", &FUNCTION.replace("$leaf", &QUALIFIED.replace("$last", LAST)))
        .replace("$outer", outer)
        .replace("$object", OBJECT)
        .replace("$variable", &around("(identifier) @name"))
        .replace("$binding", &around("(identifier) @bind"))
        .replace("$member", &around("(field_identifier) @bind.field"))
        .replace("$field", &around("(field_identifier) @name"))
        .replace("$type", &around("[(type_identifier) (primitive_type)] @name"))
}

const BLOCKS: &[&str] = &[
    "compound_statement",
    "declaration_list",
    "field_declaration_list",
    "enumerator_list",
    "case_statement",
    "template_declaration",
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
    "access_specifier",
];

fn flavor(document: &Document<'_>) -> Flavor {
    if document.path.ends_with(".h") { Flavor::Header } else { Flavor::Cpp }
}

/// The pack, with the one language `cpp`.
#[derive(Default)]
pub struct CppPack;

impl LanguagePack for CppPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_cpp::LANGUAGE)
            .items(&expand(include_str!("../queries/items.scm"), "scope: (_)? @owner"))
            .calls(&expand(include_str!("../queries/calls.scm"), ""))
            .judges()
            .errors(include_str!("../queries/errors.scm"))
            .strings(&["string_literal", "raw_string_literal", "char_literal"])
            .lists(LISTS)
            .blocks(BLOCKS)
            .margins(MARGINS);
        let marks = Punctuation::default().closing_words(&["else", "catch"]).joiners(&[]);
        let definitions = Definitions::default()
            .keywords(&["define", "class", "struct", "union", "enum"])
            .containers(&["class", "struct", "union", "enum", "namespace", "extern"])
            .qualifiers(&["template"])
            .overloads();
        let cpp = Language::new("cpp")
            .extensions(&["cpp", "cc", "cxx", "hpp", "hh", "hxx", "h"])
            .comment_markers(&["//", "/*"])
            .lexicon(preprocessor::lexicon())
            .definitions(definitions)
            .formatter("clang-format")
            .servers(vec![tenon_sdk::LanguageServer::clangd()])
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![cpp]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(preprocessor::check(document.text, flavor(document)))
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        preprocessor::mask(document.text, flavor(document))
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        preprocessor::conditionals(document.text)
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        formatters::clang_format(document)
    }
}

export_pack!(CppPack);
