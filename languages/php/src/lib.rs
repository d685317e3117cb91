//! Tenon's language pack for PHP, with any HTML around it. The grammar judges validity.

use tenon_sdk::{Grammar, Language, LanguagePack, export_pack};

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

/// The pack, with the one language `php`.
#[derive(Default)]
pub struct PhpPack;

impl LanguagePack for PhpPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_php::LANGUAGE_PHP)
            .items(include_str!("../queries/items.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(STRINGS)
            .lists(LISTS);
        let php = Language::new("php")
            .extensions(&["php", "phtml"])
            .shebangs(&["php"])
            .comment_markers(&["//", "/*", "#"])
            .grammar(grammar);
        vec![php]
    }
}

export_pack!(PhpPack);
