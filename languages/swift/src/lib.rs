//! Tenon's language pack for Swift. The grammar judges validity, with its gaps masked.

mod code;
mod directives;
mod mask;
mod pattern_facts;
mod tokens;

use std::ops::Range;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Escape, Grammar, Header, Language, LanguagePack, Lexicon,
    Punctuation, Quoted, export_pack,
};

use crate::code::Code;
use crate::directives::Directives;

const STRINGS: &[&str] =
    &["line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal"];

const LISTS: &[&str] = &[
    "array_literal",
    "capture_list",
    "enum_type_parameters",
    "lambda_function_type_parameters",
    "tuple_type",
    "type_arguments",
    "type_parameters",
    "value_arguments",
];

const BLOCKS: &[&str] = &[
    "class_body",
    "computed_property",
    "enum_class_body",
    "function_body",
    "protocol_body",
    "protocol_property_requirements",
    "statements",
    "willset_didset_block",
];

/// The pack, with the one language `swift`.
#[derive(Default)]
pub struct SwiftPack;

impl LanguagePack for SwiftPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_swift::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .errors(include_str!("../queries/errors.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .judges()
            .strings(STRINGS)
            .interpolations(&["interpolated_expression", "raw_str_interpolation"])
            .lists(LISTS)
            .blocks(BLOCKS)
            .margins(&["directive"]);
        let marks = Punctuation::default()
            .word_characters("_$")
            .closing_words(&["else", "catch"])
            .top_level_gap(1);
        let mut lexicon = Lexicon::new(&["//", "/*"]);
        lexicon.strings.retain(|kind| kind.opener != "'");
        let lexicon = lexicon
            .string(Quoted::block("\"\"\"", "\"\"\"", Escape::Backslash))
            .string(Quoted::block("#\"", "\"#", Escape::None))
            .string(Quoted::block("##\"", "\"##", Escape::None))
            .string(Quoted::block("#\"\"\"\n", "\"\"\"#", Escape::None))
            .string(Quoted::block("#/", "/#", Escape::None));
        let types = ["class", "struct", "enum", "protocol", "extension", "actor"];
        let definitions = Definitions::default()
            .keywords(&[&types[..], &["func", "typealias"]].concat())
            .containers(&types)
            .qualifiers(&["available", "static", "async"])
            .repeatable_kinds(&["extension"])
            .overloads();
        let swift = Language::new("swift")
            .extensions(&["swift"])
            .shebangs(&["swift"])
            .comment_markers(&["//", "/*"])
            .header(Header::with_directives(&["swift-tools-version"]))
            .lexicon(lexicon)
            .definitions(definitions)
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![swift]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        if !has_directives(document.text) {
            return Some(Vec::new());
        }
        Some(Directives::of(&Code::new(document.text)).errors)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        if !has_directives(document.text) {
            return Vec::new();
        }
        let code = Code::new(document.text);
        Directives::of(&code).conditionals(&code)
    }
}

fn has_directives(text: &str) -> bool {
    text.contains("#if") || text.contains("#e")
}

export_pack!(SwiftPack);
