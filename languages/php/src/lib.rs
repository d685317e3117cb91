//! Tenon's language pack for PHP, with any HTML around it: tree-sitter for structure, and
//! php-rs-parser for validity.

mod misses;
mod pattern_facts;
mod strict;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Grammar, Language, LanguagePack, Punctuation, export_pack,
};

/// `text` is what stands outside the PHP tags. It is printed as written, like a string.
const STRINGS: &[&str] =
    &["encapsed_string", "heredoc", "nowdoc", "shell_command_expression", "string", "text"];

const LISTS: &[&str] = &[
    "anonymous_function_use_clause",
    "arguments",
    "array_creation_expression",
    "attribute_group",
    "base_clause",
    "class_interface_clause",
    "formal_parameters",
    "list_literal",
    "match_block",
    "match_condition_list",
    "namespace_use_group",
];

const BLOCKS: &[&str] = &[
    "compound_statement",
    "declaration_list",
    "enum_declaration_list",
    "colon_block",
    "switch_block",
    "case_statement",
    "default_statement",
];

/// The pack, with the one language `php`.
#[derive(Default)]
pub struct PhpPack;

impl LanguagePack for PhpPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_php::LANGUAGE_PHP)
            .items(include_str!("../queries/items.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(STRINGS)
            .lists(LISTS)
            .blocks(BLOCKS)
            .margins(&["named_label_statement"]);
        let marks = Punctuation::default().closing_words(&[
            "else",
            "elseif",
            "catch",
            "finally",
            "endif",
            "endfor",
            "endforeach",
            "endwhile",
            "endswitch",
        ]);
        let definitions = Definitions::default()
            .keywords(&["function", "class", "const"])
            .containers(&["class", "trait", "enum"]);
        let php = Language::new("php")
            .extensions(&["php", "phtml"])
            .shebangs(&["php"])
            .comment_markers(&["//", "/*", "#"])
            .definitions(definitions)
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![php]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        strict::validate(document.text)
    }
}

export_pack!(PhpPack);
