//! Tenon's language pack for Go. The grammar and gosyn both judge validity, since each accepts
//! some code that the other rightly refuses.

mod aliases;
mod lexicon;
mod mask;
mod pattern_facts;
mod servers;
mod strict;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Header, ImportAlias, Language,
    LanguagePack, Punctuation, export_pack,
};

const LISTS: &[&str] = &[
    "argument_list",
    "expression_list",
    "literal_value",
    "parameter_list",
    "type_arguments",
    "type_parameter_list",
];

const BLOCKS: &[&str] = &[
    "block",
    "statement_list",
    "field_declaration_list",
    "interface_type",
    "import_spec_list",
    "var_spec_list",
    "const_declaration",
];

/// The pack, with the one language `go`.
#[derive(Default)]
pub struct GoPack;

impl LanguagePack for GoPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_go::LANGUAGE)
            .judges()
            .items(include_str!("../queries/items.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .import_manifests(aliases::MANIFESTS)
            .strings(&["interpreted_string_literal", "raw_string_literal", "rune_literal"])
            .lists(LISTS)
            .blocks(BLOCKS)
            .documented(&["package_clause", "import_declaration"])
            .margins(&["labeled_statement"]);
        let marks = Punctuation::default().closing_words(&["case", "default"]);
        let definitions = Definitions::default()
            .keywords(&["func", "type"])
            .containers(&["struct", "interface", "const", "var", "type"])
            .repeatable_names(&["_", "init"]);
        let go = Language::new("go")
            .extensions(&["go"])
            .header(Header::with_directives(&["//go:build", "+build"]))
            .comment_markers(&["//", "/*"])
            .lexicon(lexicon::lexicon())
            .definitions(definitions)
            .formatter("gofmt")
            .servers(servers::servers())
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![go]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(strict::validate(document))
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn import_aliases(&self, manifest: &Document<'_>) -> Vec<ImportAlias> {
        aliases::of(manifest).unwrap_or_default()
    }

    fn format(&self, _document: &Document<'_>) -> Formatted {
        Formatted::command(&["gofmt"])
    }
}

export_pack!(GoPack);
