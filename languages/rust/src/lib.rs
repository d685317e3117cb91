//! Tenon's language pack for Rust: tree-sitter for structure, and syn for validity.

mod aliases;
mod depth;
mod dialect;
mod format;
mod incomplete;
mod pattern_facts;
mod pieces;
mod prescan;
mod servers;
mod shortcut;
mod validate;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Header, ImportAlias, Language,
    LanguagePack, Punctuation, export_pack,
};

const LISTS: &[&str] = &[
    "arguments",
    "array_expression",
    "closure_parameters",
    "enum_variant_list",
    "field_declaration_list",
    "field_initializer_list",
    "for_lifetimes",
    "ordered_field_declaration_list",
    "parameters",
    "slice_pattern",
    "struct_pattern",
    "token_tree",
    "tuple_struct_pattern",
    "type_arguments",
    "type_parameters",
    "use_bounds",
    "use_list",
    "where_clause",
];

const BLOCKS: &[&str] = &[
    "block",
    "declaration_list",
    "field_declaration_list",
    "ordered_field_declaration_list",
    "enum_variant_list",
    "match_block",
    "macro_definition",
];

/// The pack, with the one language `rust`.
#[derive(Default)]
pub struct RustPack;

impl LanguagePack for RustPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_rust::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .import_manifests(aliases::MANIFESTS)
            .strings(&["string_literal", "raw_string_literal", "char_literal"])
            .lists(LISTS)
            .tuples(&["tuple_expression", "tuple_pattern", "tuple_type"])
            .blocks(BLOCKS);
        let marks = Punctuation::default().closing_words(&["else", "where"]);
        let definitions = Definitions::default()
            .keywords(&[
                "fn",
                "struct",
                "enum",
                "trait",
                "type",
                "mod",
                "const",
                "static",
                "macro_rules",
            ])
            .containers(&["impl", "trait", "mod", "struct", "enum"])
            .qualifiers(&["cfg"]);
        let rust = Language::new("rust")
            .extensions(&["rs"])
            .shebangs(&["rust-script"])
            .header(Header::none())
            .comment_markers(&["//", "/*"])
            .definitions(definitions)
            .formatter("rustfmt")
            .servers(servers::servers())
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![rust]
    }

    fn stays_valid(&self, document: &Document<'_>) -> bool {
        document.previous.is_some_and(|previous| shortcut::stays_valid(previous, document.text))
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(validate::validate(document.text, document.previous))
    }

    fn import_aliases(&self, manifest: &Document<'_>) -> Vec<ImportAlias> {
        aliases::of(manifest).unwrap_or_default()
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        format::format(document)
    }
}

export_pack!(RustPack);
