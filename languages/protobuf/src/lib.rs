//! Tenon's language pack for Protocol Buffers: tree-sitter for structure, and protox for validity.

mod clashes;
mod editions;
mod mask;
mod validate;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Grammar, Language, LanguagePack, Lexeme, LexemeKind,
    Lexicon, Punctuation, export_pack,
};

const COMMENT_MARKERS: &[&str] = &["//", "/*"];

/// The pack, with the one language `protobuf`.
#[derive(Default)]
pub struct ProtobufPack;

impl LanguagePack for ProtobufPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_proto::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string"])
            .lists(&["field_options", "ranges", "reserved_field_names"])
            .blocks(&["message_body", "enum_body", "service", "oneof", "rpc"]);
        let definitions = Definitions::default().repeatable_kinds(&["option", "extend"]);
        let protobuf = Language::new("protobuf")
            .extensions(&["proto"])
            .comment_markers(COMMENT_MARKERS)
            .definitions(definitions)
            .punctuation(Punctuation::default().qualifiers(&[]).top_level_gap(1))
            .grammar(grammar);
        vec![protobuf]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(validate::validate(document))
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }
}

fn lexicon() -> Lexicon {
    Lexicon::new(COMMENT_MARKERS)
}

/// The lexemes of `text`, without its comments.
fn code<'a>(lexicon: &'a Lexicon, text: &'a str) -> Vec<Lexeme<'a>> {
    lexicon.lexemes(text).filter(|lexeme| lexeme.kind != LexemeKind::Comment).collect()
}

export_pack!(ProtobufPack);
