//! Tenon's language pack for Dockerfiles: tree-sitter for structure, and parse-dockerfile for
//! validity.

mod dialect;
mod instructions;
mod mask;
mod tags;
mod validate;

use std::ops::Range;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Grammar, Header, Language, LanguagePack, Punctuation,
    export_pack,
};

const DIRECTIVES: &[&str] = &["syntax=", "syntax =", "escape=", "escape =", "check=", "check ="];

/// The pack, with the one language `dockerfile`.
#[derive(Default)]
pub struct DockerfilePack;

impl LanguagePack for DockerfilePack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_containerfile::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["json_string", "heredoc_block"])
            .lists(&["json_string_array"])
            .flat();
        let mut marks = Punctuation::default()
            .word_characters("_-")
            .binders(&["="])
            .joiners(&[])
            .qualifiers(&[])
            .closing_words(&[])
            .top_level_gap(1);
        // The shell's `case` leaves round brackets unbalanced.
        marks.brackets.retain(|(opener, _)| opener != "(");
        let dockerfile = Language::new("dockerfile")
            .extensions(&["dockerfile", "Dockerfile", "containerfile", "Containerfile"])
            .file_names(&[
                "Dockerfile",
                "Containerfile",
                "dockerfile",
                "Dockerfile.*",
                "Containerfile.*",
            ])
            .header(Header::with_directives(DIRECTIVES))
            .comment_markers(&["#"])
            .definitions(Definitions::default().repeatable_kinds(&["table"]))
            .punctuation(marks)
            .grammar(grammar);
        vec![dockerfile]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        let found = validate::validate(document.text);
        Some(dialect::findings(document, &found).unwrap_or(found))
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        tags::conditionals(document.text)
    }
}

export_pack!(DockerfilePack);
