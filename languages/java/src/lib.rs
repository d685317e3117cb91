//! Tenon's language pack for Java. The grammar judges validity, with its gaps masked.

mod code;
mod mask;
mod pattern_facts;
mod patterns;

use tenon_sdk::{
    Definitions, Document, Formatted, Grammar, Indent, Language, LanguagePack, Punctuation,
    export_pack,
};

const LISTS: &[&str] = &[
    "annotation_argument_list",
    "argument_list",
    "array_initializer",
    "element_value_array_initializer",
    "enum_body",
    "formal_parameters",
    "inferred_parameters",
    "record_pattern_body",
    "throws",
    "type_arguments",
    "type_list",
    "type_parameters",
];

const BLOCKS: &[&str] = &[
    "block",
    "class_body",
    "interface_body",
    "enum_body",
    "enum_body_declarations",
    "annotation_type_body",
    "constructor_body",
    "module_body",
    "switch_block",
    "switch_block_statement_group",
];

/// The pack, with the one language `java`.
#[derive(Default)]
pub struct JavaPack;

impl LanguagePack for JavaPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_java::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .errors(include_str!("../queries/errors.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(&["string_literal", "character_literal"])
            .interpolations(&["string_interpolation"])
            .lists(LISTS)
            .blocks(BLOCKS)
            .margins(&["labeled_statement"]);
        let marks = Punctuation::default()
            .word_characters("_$")
            .closing_words(&["else", "catch", "finally"]);
        let definitions = Definitions::default()
            .keywords(&["class", "record", "interface", "enum", "void"])
            .containers(&["class", "record", "interface", "enum", "new"])
            .overloads();
        let java = Language::new("java")
            .extensions(&["java"])
            .shebangs(&["java"])
            .comment_markers(&["//", "/*"])
            .lexicon(code::LEXICON.clone())
            .definitions(definitions)
            .formatter("google-java-format")
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![java]
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        // Imports are left alone: one edit may add an import that only the next one uses.
        let mut words =
            vec!["google-java-format", "--skip-removing-unused-imports", "--skip-sorting-imports"];
        if matches!(document.indent(), Some(Indent::Spaces(4))) {
            words.push("--aosp");
        }
        words.push("-");
        Formatted::command(&words)
    }
}

export_pack!(JavaPack);
